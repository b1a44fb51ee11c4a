"""How a logged play's places are stored.

The events that hold plays put high scores first, so a play that was won low keeps its places.
"""

from collections.abc import Sequence
from dataclasses import replace

from tournaments.scoring import Line, Scoring, decide_places


def to_store(lines: Sequence[Line], *, lowest_wins: bool) -> list[Line]:
    """Refuses lines that give no places."""
    places = decide_places(lines, Scoring(), lowest_wins=lowest_wins)
    if not lowest_wins:
        return list(lines)
    return [replace(line, place=place) for line, place in zip(lines, places, strict=True)]


def follows_scores(stored: Sequence[Line], *, lowest_wins: bool) -> bool:
    """Whether the scores alone, with any declared winner, give a stored play's places."""
    if all(line.score is None for line in stored):
        return False
    unplaced = [replace(line, place=None) for line in stored]
    by_score = decide_places(unplaced, Scoring(), lowest_wins=lowest_wins)
    return by_score == decide_places(stored, Scoring())


def goes_against(stored: Sequence[Line], rule: bool) -> bool:
    """Whether its places follow its scores only the other way from a game's `lowest_wins`."""
    either_way = follows_scores(stored, lowest_wins=rule)
    return follows_scores(stored, lowest_wins=not rule) and not either_way
