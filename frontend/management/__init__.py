"""Management commands that need the pages' addresses."""
