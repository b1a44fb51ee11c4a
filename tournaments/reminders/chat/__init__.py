"""Pairings and results for a club's chat, through a webhook."""
