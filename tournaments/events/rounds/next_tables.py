"""Where each player goes next, in a format whose tables follow from the last round's results."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tournaments.events.format import format_of
from tournaments.events.lookups import latest_round
from tournaments.events.names import Name, names
from tournaments.events.results.tables import TableData
from tournaments.events.rounds.data import round_data
from tournaments.events.stages.queries import is_over
from tournaments.models import ResultStatus, Round
from tournaments.seating.partners.progressive import Onward


class NextTable(NamedTuple):
    """`table` is None for a player who sits out, and `partner` until their table has finished."""

    player_id: int
    label: str
    table: int | None = None
    partner_id: int | None = None
    partner: str | None = None


def winners_at(table: TableData) -> list[int]:
    """Those on the side that has won, even if one of them forfeited. Empty if none has."""
    seats = table["seats"] if table["status"] == ResultStatus.ACCEPTED else []
    first = {seat["seat"] % 2 for seat in seats if seat["place"] == 1 and not seat["forfeit"]}
    return [seat["player_id"] for seat in seats if {seat["seat"] % 2} == first]


@dataclass(frozen=True)
class NextTables:
    """After one round, if nobody joins or leaves. `tables` are that round's, by number."""

    onward: Onward
    tables: Mapping[int, TableData]
    known: Mapping[int, Name]

    @classmethod
    def read(cls, round_: Round) -> "NextTables | None":
        """None if the format does not say, or unless the next round is yet to be published."""
        event, stage = round_.event, round_.stage
        if event.finished_at or not format_of(stage).players_move_on:
            return None
        if latest_round(event) != round_ or is_over(stage):
            return None
        if (onward := format_of(stage).onward(round_)) is None:
            return None
        return cls(onward, {}, names(event.pk)).following(round_data(event, round_)["tables"])

    def following(self, changed: Iterable[TableData]) -> "NextTables":
        """It makes no queries."""
        return replace(self, tables={**self.tables, **{each["number"]: each for each in changed}})

    @cached_property
    def by_player(self) -> dict[int, NextTable]:
        """For those whose own move is settled."""
        tables, known = self.tables.values(), self.known
        unfinished = (table for table in tables if table["status"] != ResultStatus.ACCEPTED)
        playing_on = {seat["player_id"] for table in unfinished for seat in table["seats"]}
        seating = self.onward({each for table in tables for each in winners_at(table)}, playing_on)
        moves = [NextTable(player, known[player].label) for player in seating.byes]
        for number, table in zip(seating.numbers, seating.tables, strict=True):
            for seat, player in enumerate(table):
                if player in known:
                    move = NextTable(player, known[player].label, number)
                    if (partner := table[seat ^ 2]) in known:
                        move = move._replace(partner_id=partner, partner=known[partner].label)
                    moves.append(move)
        return {move.player_id: move for move in moves if move.player_id not in playing_on}
