"""Training the ranker of owners."""
