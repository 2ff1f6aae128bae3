"""Annotations to nodes, and their validation."""
