"""Routes and plans, for bots and for the table's hints. Nothing here changes a game."""
