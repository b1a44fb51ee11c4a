"""The whole installation as one file: making it, keeping it and going back to it."""
