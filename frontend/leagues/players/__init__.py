"""Pages for ratings, profiles and a club's list of players."""
