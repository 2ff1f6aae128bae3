"""What is known before any document is read: English, glossaries, names, places and ontologies."""
