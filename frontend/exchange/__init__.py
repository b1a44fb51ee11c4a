"""Pages for importing plays, and for archives."""
