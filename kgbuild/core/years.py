"""A year as the literature prints it, to build patterns from."""

YEAR = r"(?:1[789]|20)\d\d"
