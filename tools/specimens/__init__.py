"""What train_specimens.py trains on, and how."""
