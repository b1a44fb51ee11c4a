"""A series is one result, in which a seat's score is the games that it won."""

from collections.abc import Iterable

from tournaments.scoring.records import Line

# The extra number that counts a series' other games. Every series has it, even as 0, and that is
# how one is known wherever results go, such as into a file and back.
DRAWN_GAMES = "drawn_games"


def is_series(lines: Iterable[Line]) -> bool:
    """If so, the most games won come first, whichever way a game is won."""
    return any(DRAWN_GAMES in line.extras for line in lines)
