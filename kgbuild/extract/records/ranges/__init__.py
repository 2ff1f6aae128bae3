"""Where a taxon is said to occur: which names are its places, what is claimed of each, and where each lies."""
