"""Logged plays, seasons, players and ratings. `docs/organisers/leagues.md` is the manual."""
