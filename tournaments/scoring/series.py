"""A series is one result, in which a seat's score is the games that it won."""

from collections.abc import Iterable

from tournaments.scoring.records import Line

# The extra number that counts a series' other games. A single result may have it too.
DRAWN_GAMES = "drawn_games"


def is_series(lines: Iterable[Line]) -> bool:
    """If so, the most games won come first, whichever way a game is won."""
    return any(line.in_series for line in lines)
