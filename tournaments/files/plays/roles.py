"""The shapes that a spreadsheet of plays can have, and what a column can hold in each."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from tournaments.common.translation import gettext_noop as _
from tournaments.files.options import ReadOptions


class Shape(StrEnum):
    ROW_PER_SEAT = "seats"
    ROW_PER_PLAY = "plays"
    COLUMN_PER_PLAYER = "columns"
    COLUMN_PER_PLAY = "weeks"
    CROSS_TABLE = "cross"
    PLAYERS = "players"


class Role(StrEnum):
    UNUSED = "unused"
    DATE = "date"
    GAME = "game"
    NUMBER = "number"
    NOTE = "note"
    PLAYER = "player"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    PLAYER_ID = "player_id"
    PLAYERS = "players"
    FINISHER = "finisher"
    FINISHERS = "finishers"
    PARTNER = "partner"
    PARTNERS = "partners"
    SIDE = "side"
    SCORE = "score"
    PLACE = "place"
    WINNER = "winner"
    LOSER = "loser"
    RESULT = "result"
    PLACES = "places"
    RUNNING_TOTAL = "running_total"
    PLAYED = "played"
    OPPONENT = "opponent"
    AGAINST = "against"


SHAPES = {
    Shape.ROW_PER_SEAT: _("A row for each player in each play"),
    Shape.ROW_PER_PLAY: _("A row for each play, with names in it"),
    Shape.COLUMN_PER_PLAYER: _("A column for each player"),
    Shape.COLUMN_PER_PLAY: _("A column for each week or play"),
    Shape.CROSS_TABLE: _("A cross-table"),
    Shape.PLAYERS: _("Only a list of players"),
}
_UNUSED = {Role.UNUSED: _("Leave out")}
_OF_A_PLAY = _UNUSED | {
    Role.DATE: _("Date"),
    Role.GAME: _("Name of the game"),
    Role.NOTE: _("Note"),
}
_OF_A_PERSON = {
    Role.PLAYER: _("Player"),
    Role.FIRST_NAME: _("First name"),
    Role.LAST_NAME: _("Last name"),
    Role.PLAYER_ID: _("Member number"),
}
_OF_PARTNERS = {Role.PARTNER: _("A partner"), Role.PARTNERS: _("Partners in one cell")}
_OF_A_GRID = {
    Role.SCORE: _("Scores"),
    Role.PLACE: _("Places"),
    Role.RUNNING_TOTAL: _("Running totals"),
}
_DECLARED = {Role.WINNER: _("Who won"), Role.LOSER: _("Who lost")}
ROLES: Mapping[Shape, Mapping[Role, str]] = {
    Shape.ROW_PER_SEAT: {
        **_OF_A_PLAY,
        Role.NUMBER: _("Play, round or table number"),
        **_OF_A_PERSON,
        **_OF_PARTNERS,
        Role.SIDE: _("Side or team"),
        Role.SCORE: _("Score"),
        Role.PLACE: _("Place"),
        Role.WINNER: _("Won: yes or no"),
    },
    Shape.ROW_PER_PLAY: {
        **_OF_A_PLAY,
        Role.PLAYER: _("A player"),
        Role.FINISHER: _("A player, in finishing order"),
        **_OF_PARTNERS,
        Role.PLAYERS: _("Several players in one cell"),
        Role.FINISHERS: _("Several players, in finishing order"),
        Role.SCORE: _("A player's score"),
        Role.PLACE: _("A player's place"),
        Role.RESULT: _("Result, such as 11-7"),
        Role.PLACES: _("Everyone's places"),
        **_DECLARED,
    },
    Shape.COLUMN_PER_PLAYER: {
        **_OF_A_PLAY,
        **_OF_A_GRID,
        Role.PLAYED: _("Deck or faction played"),
        **_DECLARED,
    },
    Shape.COLUMN_PER_PLAY: {
        **_UNUSED,
        **_OF_A_PERSON,
        **_OF_A_GRID,
    },
    Shape.CROSS_TABLE: {
        **_UNUSED,
        Role.NUMBER: _("Player's number in the table"),
        **_OF_A_PERSON,
        Role.OPPONENT: _("A round's opponent"),
        Role.RESULT: _("Result of the round on its left"),
        Role.AGAINST: _("Results against this player"),
    },
    Shape.PLAYERS: _UNUSED | _OF_A_PERSON,
}
NAME_ROLES = (
    *(Role.PLAYER, Role.FIRST_NAME, Role.LAST_NAME, Role.PARTNER, Role.PARTNERS),
    *(Role.FINISHER, Role.FINISHERS, Role.PLAYERS),
)
FIGURE_ROLES = (Role.SCORE, Role.PLACE, Role.RUNNING_TOTAL)
MAY_REPEAT: Mapping[Shape, Collection[Role]] = {
    Shape.ROW_PER_SEAT: {Role.NUMBER},
    Shape.ROW_PER_PLAY: {*NAME_ROLES, *FIGURE_ROLES, Role.RESULT, Role.WINNER, Role.LOSER},
    Shape.COLUMN_PER_PLAYER: {*FIGURE_ROLES, Role.PLAYED},
    Shape.COLUMN_PER_PLAY: FIGURE_ROLES,
    Shape.CROSS_TABLE: {Role.OPPONENT, Role.RESULT, Role.AGAINST},
    Shape.PLAYERS: (),
}


@dataclass(frozen=True)
class PlayOptions(ReadOptions):
    """`tables` is for a night that may have had several: "one", "skip", or the seats at each."""

    layout: Shape | None = None
    columns: Sequence[Role] = ()
    lowest_wins: bool = False
    tables: str | None = None


class KnownNames(NamedTuple):
    """The `name_key` of each of the club's players and games."""

    players: frozenset[str] = frozenset()
    games: frozenset[str] = frozenset()


NOBODY = KnownNames()


# The club's own export, which has a row for each seat.
EXPORTED_COLUMNS = {
    "date": Role.DATE,
    "game": Role.GAME,
    "play": Role.NUMBER,
    "player": Role.PLAYER,
    "side": Role.SIDE,
    "score": Role.SCORE,
    "place": Role.PLACE,
    "result": Role.WINNER,
    "note": Role.NOTE,
}


@dataclass(frozen=True)
class ColumnMap:
    """`reasons` says why a column has its role, where its heading does not make that plain."""

    shape: Shape
    roles: Sequence[Role]
    reasons: Mapping[int, str] = field(default_factory=dict)

    def all(self, *wanted: Role) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in wanted]

    def first(self, wanted: Role) -> int | None:
        return next(iter(self.all(wanted)), None)

    @property
    def used(self) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role != Role.UNUSED]
