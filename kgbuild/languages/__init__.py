"""The words and patterns of each language."""
