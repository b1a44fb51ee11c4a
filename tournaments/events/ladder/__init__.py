"""A challenge ladder: its history, its rungs, and making and withdrawing challenges."""
