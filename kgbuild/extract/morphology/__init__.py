"""Morphological descriptions to clauses and traits, after Cui, Boufford & Selden 2010 (doi:10.1002/asi.21246)."""
