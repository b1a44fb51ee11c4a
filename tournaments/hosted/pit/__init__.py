"""Pit's score sheets: one for a whole switching event, or one for a table with real cards."""
