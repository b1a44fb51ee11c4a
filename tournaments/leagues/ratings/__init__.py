"""Players' ratings, from the games that a league counts."""
