"""The store on disk: its generations and manifest, the graphs that documents share, and the named queries."""
