"""Running a bracket: its places, its tables, and what a tie or a correction does to them."""
