"""Curators' decisions on traits: the values that they hold, how they find their traits again, and their patches."""
