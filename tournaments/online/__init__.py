"""Hosts a game at a table. It knows games only through `games.engine` and the registry."""
