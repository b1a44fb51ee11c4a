"""A results file's names for seats, and its factions, as those of a stage."""

from collections.abc import Sequence
from dataclasses import replace

from tournaments.common import limits
from tournaments.common.text import name_key
from tournaments.files import FileRound, FileTable
from tournaments.files.seat_labels import names_in_common
from tournaments.models import Stage


def take_names(stage: Stage, rounds: Sequence[FileRound]) -> Sequence[FileRound]:
    """Give the stage, unsaved, the lists that it lacks. Returns the rounds to be stored.

    Names that are not the same seat at every table, as when a power is left out, become factions.
    """
    tables = (table for each in rounds for table in each.tables)
    names = names_in_common([seat.seat_name for seat in table.seats] for table in tables)
    if names is None:
        rounds = [replace(each, tables=[*map(_as_factions, each.tables)]) for each in rounds]
    played = {seat.faction for each in rounds for table in each.tables for seat in table.seats}
    factions = {name_key(name): name for name in sorted(played) if name}
    stage.seat_names = stage.seat_names or names or []
    stage.factions = stage.factions or list(factions.values())[: limits.FACTIONS]
    return rounds


def _as_factions(table: FileTable) -> FileTable:
    return replace(table, seats=[replace(s, faction=s.faction or s.seat_name) for s in table.seats])
