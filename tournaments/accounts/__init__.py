"""Clubs, roles, links and tokens."""
