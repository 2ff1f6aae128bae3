"""The groups of words and patterns that make a language. Each is read from one TOML file."""
