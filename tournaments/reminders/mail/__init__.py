"""Reminders for the members who have asked for them."""
