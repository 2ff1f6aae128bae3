"""English: data only. It is read through `language_for`, and never imported."""
