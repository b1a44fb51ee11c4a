"""The shapes that a spreadsheet of plays can have, and what a column can hold in each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tournaments.common.translation import gettext_noop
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
    Shape.ROW_PER_SEAT: gettext_noop("A row for each player in each play"),
    Shape.ROW_PER_PLAY: gettext_noop("A row for each play, with names in it"),
    Shape.COLUMN_PER_PLAYER: gettext_noop("A column for each player"),
    Shape.PLAYERS: gettext_noop("Only a list of players"),
}
_UNUSED = {Role.UNUSED: gettext_noop("Leave out")}
_OF_A_PLAY = _UNUSED | {
    Role.DATE: gettext_noop("Date"),
    Role.GAME: gettext_noop("Name of the game"),
    Role.NOTE: gettext_noop("Note"),
}
_OF_A_PERSON = {
    Role.PLAYER: gettext_noop("Player"),
    Role.FIRST_NAME: gettext_noop("First name"),
    Role.LAST_NAME: gettext_noop("Last name"),
    Role.PLAYER_ID: gettext_noop("Member number"),
}
ROLES: Mapping[Shape, Mapping[Role, str]] = {
    Shape.ROW_PER_SEAT: {
        **_OF_A_PLAY,
        Role.NUMBER: gettext_noop("Play, round or table number"),
        **_OF_A_PERSON,
        Role.SCORE: gettext_noop("Score"),
        Role.PLACE: gettext_noop("Place"),
        Role.WINNER: gettext_noop("Won: yes or no"),
    },
    Shape.ROW_PER_PLAY: {
        **_OF_A_PLAY,
        Role.PLAYER: gettext_noop("A player"),
        Role.FINISHER: gettext_noop("A player, in finishing order"),
        Role.PLAYERS: gettext_noop("Several players in one cell"),
        Role.SCORE: gettext_noop("A player's score"),
        Role.PLACE: gettext_noop("A player's place"),
        Role.WINNER: gettext_noop("Winner's name"),
    },
    Shape.COLUMN_PER_PLAYER: {
        **_OF_A_PLAY,
        Role.SCORE: gettext_noop("This player's score"),
        Role.PLACE: gettext_noop("This player's place"),
        Role.WINNER: gettext_noop("Winner's name"),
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
