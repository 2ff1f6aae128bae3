"""Documents to annotations, with no I/O and no RDF. `extractor` runs the parts in order."""
