"""The review of a finished game: how it went, and the turns that cost a player most."""
