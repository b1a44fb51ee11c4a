"""Commands that print a link for setting up or signing in."""
