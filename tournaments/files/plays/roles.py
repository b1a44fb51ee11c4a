"""The shapes that a spreadsheet of plays can have, and what a column can hold in each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tournaments.common.translation import gettext_noop as _
from tournaments.files.options import ReadOptions


class Shape(StrEnum):
    ROW_PER_SEAT = "seats"
    ROW_PER_PLAY = "plays"
    COLUMN_PER_PLAYER = "columns"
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
    SCORE = "score"
    PLACE = "place"
    WINNER = "winner"


SHAPES = {
    Shape.ROW_PER_SEAT: _("A row for each player in each play"),
    Shape.ROW_PER_PLAY: _("A row for each play, with names in it"),
    Shape.COLUMN_PER_PLAYER: _("A column for each player"),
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
ROLES: Mapping[Shape, Mapping[Role, str]] = {
    Shape.ROW_PER_SEAT: {
        **_OF_A_PLAY,
        Role.NUMBER: _("Play, round or table number"),
        **_OF_A_PERSON,
        Role.SCORE: _("Score"),
        Role.PLACE: _("Place"),
        Role.WINNER: _("Won: yes or no"),
    },
    Shape.ROW_PER_PLAY: {
        **_OF_A_PLAY,
        Role.PLAYER: _("A player"),
        Role.FINISHER: _("A player, in finishing order"),
        Role.PLAYERS: _("Several players in one cell"),
        Role.SCORE: _("A player's score"),
        Role.PLACE: _("A player's place"),
        Role.WINNER: _("Winner's name"),
    },
    Shape.COLUMN_PER_PLAYER: {
        **_OF_A_PLAY,
        Role.SCORE: _("This player's score"),
        Role.PLACE: _("This player's place"),
        Role.WINNER: _("Winner's name"),
    },
    Shape.PLAYERS: _UNUSED | _OF_A_PERSON,
}


@dataclass(frozen=True)
class PlayOptions(ReadOptions):
    """What is left out is guessed. `columns` has a role for each column, from the left."""

    layout: Shape | None = None
    columns: Sequence[Role] = ()
    lowest_wins: bool = False


@dataclass(frozen=True)
class ColumnMap:
    shape: Shape
    roles: Sequence[Role]

    def all(self, *wanted: Role) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in wanted]

    def first(self, wanted: Role) -> int | None:
        return next(iter(self.all(wanted)), None)

    @property
    def used(self) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role != Role.UNUSED]
