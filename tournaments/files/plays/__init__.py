"""Plays from a spreadsheet, BG Stats or BoardGameGeek. See `docs/reference/play-files.md`."""

from tournaments.files.plays.reading import PlayFile, read_play_log
from tournaments.files.plays.records import LoggedPlay, LoggedSeat, Person, PlayLog, Skipped, Source
from tournaments.files.plays.roles import ROLES, SHAPES, PlayOptions, Role, Shape

__all__ = [
    "ROLES",
    "SHAPES",
    "LoggedPlay",
    "LoggedSeat",
    "Person",
    "PlayFile",
    "PlayLog",
    "PlayOptions",
    "Role",
    "Shape",
    "Skipped",
    "Source",
    "read_play_log",
]
