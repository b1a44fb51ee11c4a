"""What Roundhouse does for each built-in game, beyond the rules in `games/`."""
