"""The pages of a club's league."""
