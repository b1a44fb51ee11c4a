"""Logged plays, seasons, players and ratings. `docs/leagues.md` is the manual."""
