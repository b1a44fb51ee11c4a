"""The API of leagues: plays, players, ratings and seasons."""
