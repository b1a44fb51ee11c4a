"""What the readers return. Every `row` is the number that a spreadsheet shows beside it."""

import datetime
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from tournaments.files.account import ColumnAccount


@dataclass(frozen=True)
class RosterRow:
    row: int
    name: str
    nickname: str = ""
    team: str = ""
    contact: str = ""
    partner: "RosterRow | None" = None
    pair_name: str = ""


@dataclass(frozen=True)
class Roster:
    people: list[RosterRow]
    notes: list[str]


@dataclass(frozen=True)
class FilePlayer:
    """`key` is the file's `player_id`, or else the `name_key` of the name."""

    key: str
    name: str
    team: str


@dataclass(frozen=True)
class FilePair:
    """`lineups` has each round's two, as indexes into `people`. The last are in it now."""

    name: str
    people: list[str]
    lineups: dict[int, list[int]]


@dataclass(frozen=True)
class FileSeat:
    row: int
    player: str
    score: Decimal | None
    place: int | None
    winner: bool
    extras: dict[str, Decimal]
    forfeit: bool = False
    side: int | None = None
    seat_name: str = ""
    faction: str = ""


@dataclass(frozen=True)
class FileTable:
    """`name` is empty unless the file calls the table something other than its number.

    `lowest_wins` is None if the file has no such column.
    """

    number: int
    name: str
    row: int
    date: datetime.date | None
    seats: list[FileSeat]
    game: str = ""
    lowest_wins: bool | None = None


@dataclass(frozen=True)
class FileRound:
    """`idle` are ranked in its stage without a game."""

    number: int
    tables: list[FileTable]
    byes: list[str]
    idle: list[str] = field(default_factory=list)

    @property
    def is_played(self) -> bool:
        return bool(self.tables or self.byes)


class FileEntry(NamedTuple):
    group: int | None = None
    seed: int | None = None
    retired: bool = False


@dataclass(frozen=True)
class FileStage:
    """`format` is as `row` has it, or empty. `entries` are by player. `rulings` are in order."""

    name: str
    row: int
    format: str
    first_round: int
    entries: dict[str, FileEntry]
    rulings: list[list[list[str]]]


@dataclass(frozen=True)
class ResultsFile:
    players: list[FilePlayer]
    rounds: list[FileRound]
    notes: list[str]
    columns: list[ColumnAccount] = field(default_factory=list, compare=False)
    # Empty for a file that says nothing of stages.
    stages: list[FileStage] = field(default_factory=list)
    dropped: frozenset[str] = frozenset()
    unranked: frozenset[str] = frozenset()
    ghosts: frozenset[str] = frozenset()
    bots: frozenset[str] = frozenset()
    # By player. Either every player is a pair, or none is.
    pairs: dict[str, FilePair] = field(default_factory=dict)


@dataclass(frozen=True)
class PenaltyRow:
    """For a player or for a team, never both. A negative `amount` is a bonus."""

    row: int
    player: str
    player_id: str
    team: str
    amount: Decimal
    reason: str
    round: int | None
    stage: str = ""
