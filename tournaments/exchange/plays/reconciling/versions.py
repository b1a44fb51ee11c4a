"""A play in the club's own terms, so that a file's and a stored one can be compared."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from tournaments.common.play_outcomes import Outcome

# The id of one of the club's players or games, or a text for one that only the file has.
Known = int | str
_TOLD_AND_UNTOLD = ({Outcome.WON, Outcome.PLAYED}, {Outcome.LOST, Outcome.PLAYED})


class Seat(NamedTuple):
    player: Known
    score: Decimal | None
    place: int | None


class Version(NamedTuple):
    """Only an event's table can have no game. A play with an `outcome` has no places."""

    day: date | None
    game: Known | None
    seats: frozenset[Seat]
    outcome: str = ""

    @property
    def result(self) -> tuple[frozenset[Seat], str]:
        return self.seats, self.outcome

    @property
    def players(self) -> frozenset[Known]:
        return frozenset([seat.player for seat in self.seats])

    @property
    def scores(self) -> tuple[Decimal, ...]:
        return tuple(sorted([seat.score for seat in self.seats if seat.score is not None]))

    @property
    def ranked(self) -> list[Seat]:
        return sorted(self.seats, key=lambda s: (s.place is None, s.place, str(s.player)))


class Difference(StrEnum):
    DATE = "date"
    GAME = "game"
    PLAYERS = "players"
    RESULT = "result"


# Says whose name is not to be compared.
Mask = Callable[[Known], bool]
Figure = tuple[Known | None, Decimal | int | None]


def is_stranger(player: Known) -> bool:
    return isinstance(player, str)


def figures(seats: Iterable[Seat], mask: Mask = lambda _player: False) -> list[Figure]:
    """Scores if there are any, since places also depend on which way the game was won."""
    seats = list(seats)
    scored = any(seat.score is not None for seat in seats)
    return [(None if mask(s.player) else s.player, s.score if scored else s.place) for s in seats]


def in_any_order(items: Iterable[Hashable]) -> Hashable:
    return frozenset(Counter(items).items())


def outcome(seats: Iterable[Seat], mask: Mask) -> Hashable:
    return in_any_order(figures(seats, mask))


def agree(one: Version, other: Version) -> bool:
    """Whether they can be one result, of which one records more, such as scores beside places."""
    if one.outcome != other.outcome and {one.outcome, other.outcome} not in _TOLD_AND_UNTOLD:
        return False
    theirs = {seat.player: seat for seat in other.seats}
    return one.players == theirs.keys() and all(
        (own.place == 1) == (their.place == 1)
        and (None in (own.place, their.place) or own.place == their.place)
        and (None in (own.score, their.score) or own.score == their.score)
        for own, their in ((seat, theirs[seat.player]) for seat in one.seats)
    )


def is_upside_down(one: Version, other: Version) -> bool:
    """Whether they have the same scores, each placed by them alone but the opposite way."""
    return (
        set(figures(one.seats)) == set(figures(other.seats))
        and len(one.scores) == len(one.seats)
        and {_direction(one), _direction(other)} == {1, -1}
    )


def _direction(version: Version) -> int:
    """1 if the lowest score is placed first, -1 if the highest is, and 0 if neither."""
    for sign in (1, -1):
        order = sorted(sign * score for score in version.scores)
        if all(s.place == order.index(sign * (s.score or Decimal())) + 1 for s in version.seats):
            return sign
    return 0


def differences(own: Version, other: Version) -> dict[Difference, int]:
    """Each way in which they differ, and about how many cells of a sheet that takes."""
    found = {}
    if own.day != other.day:
        found[Difference.DATE] = 1
    if own.game != other.game and None not in (own.game, other.game):
        found[Difference.GAME] = 1
    ours, theirs = figures(own.seats), figures(other.seats)
    if (cast := own.players) == (other_cast := other.players):
        if own.result != other.result:
            cells = len(set(ours) - set(theirs)) if own.scores else 1
            found[Difference.RESULT] = max(cells, 1)
        return found
    found[Difference.PLAYERS] = max(len(cast - other_cast), len(other_cast - cast))
    # One who takes another's seat takes their result too. One who joins the table brings their own.
    if len(ours) == len(theirs):
        swapped = (cast ^ other_cast).__contains__
        is_same = outcome(own.seats, swapped) == outcome(other.seats, swapped)
    else:
        is_same = set(ours) < set(theirs) or set(theirs) < set(ours)
    return found if is_same and own.outcome == other.outcome else found | {Difference.RESULT: 1}
