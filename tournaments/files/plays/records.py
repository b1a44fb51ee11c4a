"""What every reader of plays returns."""

import datetime
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from tournaments.common import limits
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused

MOST_PLAYS = 50_000


class Source(StrEnum):
    SPREADSHEET = "sheet"
    BG_STATS = "bgstats"
    BGG = "bgg"


class Person(NamedTuple):
    """`key` is the same in a later copy of the file. A guest stands for anyone without a name."""

    key: str
    name: str
    is_guest: bool = False


class LoggedSeat(NamedTuple):
    """Partners have one `side`. Places run over the seats even so, as in 1, 1, 3, 3, which lets a
    play be known among those that were stored without sides.
    """

    person: str
    score: Decimal | None = None
    place: int | None = None
    winner: bool = False
    side: int | None = None


class LoggedPlay(NamedTuple):
    """`position` is a spreadsheet's row, or counts another file's plays from 1.

    The first of `keys` identifies the play for good; any other is its key in another source.
    `as_written` has its seats before they were placed, if the file has no rule for its game.
    `apart` has each player's own result, if partners' differed and were joined into one.
    A co-operative or solo play has an `outcome`, and its seats have only their shared score.
    """

    position: int
    game: str
    played_on: datetime.date | None
    seats: tuple[LoggedSeat, ...]
    keys: tuple[str, ...] = ()
    note: str = ""
    as_written: tuple[LoggedSeat, ...] = ()
    apart: tuple[LoggedSeat, ...] = ()
    outcome: str = ""


class Skipped(NamedTuple):
    position: int
    code: str
    reason: str
    game: str = ""
    played_on: datetime.date | None = None


@dataclass
class LoggedPlays:
    source: Source
    people: dict[str, Person] = field(default_factory=dict)
    plays: list[LoggedPlay] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, play: LoggedPlay) -> None:
        check_play_count(len(self.plays) + 1)
        self.plays.append(play)

    def meet(self, person: Person) -> str:
        self.people.setdefault(person.key, person)
        if len(self.people) > limits.ENTRANTS:
            raise TooMuch(_("A file may name %(limit)s players."), limits.ENTRANTS)
        return person.key

    def skip(
        self, position: int, why: Refused, game: str = "", played_on: datetime.date | None = None
    ) -> None:
        """Leave out one play. What concerns the whole file is raised again."""
        if why.code == TooMuch.CODE or why.code.startswith("ambiguous_"):
            raise why
        self.skipped.append(Skipped(position, why.code, why.message, game, played_on))


class TooMuch(Refused):
    CODE = "file_too_large"

    def __init__(self, message: str, limit: int) -> None:
        super().__init__(message % {"limit": f"{limit:,}"}, code=self.CODE)


def check_play_count(count: int) -> None:
    if count > MOST_PLAYS:
        raise TooMuch(_("A file may have %(limit)s plays. Import it in parts."), MOST_PLAYS)
