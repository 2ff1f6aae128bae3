"""Annotations to RDF, its validation, the store, and the named queries."""
