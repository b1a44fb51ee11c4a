"""Bringing a club's plays along: the preview, matching its players, and the import itself."""
