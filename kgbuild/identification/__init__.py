"""The multi-access key: which species a specimen is likeliest to be, and what to look at next."""
