"""Annotations and stores in the formats of other tools."""
