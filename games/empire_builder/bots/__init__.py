"""Bots. Each decision is made afresh from the view, so a bot can take over any seat at any time."""
