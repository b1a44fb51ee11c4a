"""Clubs and their events: the Django app, with pure packages for seating and scoring."""
