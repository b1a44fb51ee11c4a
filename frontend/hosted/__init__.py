"""The pages of each built-in game."""
