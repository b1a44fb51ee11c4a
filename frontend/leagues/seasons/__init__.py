"""A season's table, and its organiser's pages."""
