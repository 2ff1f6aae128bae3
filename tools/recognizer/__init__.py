"""The parts of train_recognizer.py."""
