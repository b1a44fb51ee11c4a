"""An event's stages: their settings, their titles and who plays in them."""
