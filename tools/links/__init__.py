"""The parts of train_links.py."""
