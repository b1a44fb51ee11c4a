"""Chances in the stage in play: reading it, working them out apart, and putting them in words."""
