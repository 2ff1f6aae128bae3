"""What people decide about the contents of a store."""
