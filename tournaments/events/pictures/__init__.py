"""A stage as a picture: a bracket, or a cross-table for each group."""
