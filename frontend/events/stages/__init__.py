"""The page on which an event's stages and their formats are chosen."""
