"""Records that take the place of others inherit their identifiers, and so their decisions."""
