"""The link scorer: the taxa that a place, habitat, time or person may belong to, and how likely each is."""
