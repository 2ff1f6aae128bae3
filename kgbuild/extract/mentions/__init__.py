"""Entities, their relations, and records, after Nguyen, Gabud & Ananiadou 2019 (doi:10.3897/BDJ.7.e29626)."""
