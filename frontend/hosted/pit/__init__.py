"""Pit's forms, score sheets and words."""
