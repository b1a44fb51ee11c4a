"""A league's seasons: their rules, standings and close."""
