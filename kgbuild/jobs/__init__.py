"""What the Python API and the commands do: `load`, `annotate`, `train`, and the methods of a store."""
