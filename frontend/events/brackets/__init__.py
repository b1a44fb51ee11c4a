"""The desk during a bracket: opening tables, ties, seeds and places."""
