"""Standings: working them out, storing them, and who may see them."""
