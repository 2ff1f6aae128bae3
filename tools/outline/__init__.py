"""The training data of the outline model."""
