"""A round's life, from its draft to its close."""
