"""Pure functions from text to values."""
