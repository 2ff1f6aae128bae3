"""The traits of a clause: each organ's states, counts and measurements."""
