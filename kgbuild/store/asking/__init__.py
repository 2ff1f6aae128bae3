"""What a typed parameter or search means in a store, and the taxa and places whose facts roll up to it."""
