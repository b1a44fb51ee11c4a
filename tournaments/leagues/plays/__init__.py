"""Plays that members log outside a tournament."""
