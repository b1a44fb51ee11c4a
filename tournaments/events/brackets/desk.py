"""What the desk needs to know to run a bracket."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.events.brackets.drawing import tables_to_open
from tournaments.events.brackets.places import left_outside, seeds_shown
from tournaments.events.brackets.reading import in_seed_order
from tournaments.events.format import format_of
from tournaments.events.names import Name, name_side, names
from tournaments.models import RoundState, Stage, Table
from tournaments.scoring import by_side
from tournaments.seating.bracket import Bracket, BracketTable

_LISTED = 12
_FIRST_TABLES_SHOWN = 64


class Player(NamedTuple):
    id: int
    label: str
    seed: int | None = None


class TiedTable(NamedTuple):
    """`level` are those between whom the desk must choose, the higher seed first."""

    table: Table
    step: str
    level: list[Player]


@dataclass(frozen=True)
class BracketDesk:
    """`to_open` has the first few of `ready` tables, each as its step and its players."""

    is_complete: bool
    ready: int
    to_open: list[tuple[str, list[str]]]
    tied: list[TiedTable]
    # Round and table numbers of open tables that have no card on the desk's page: their numbers
    # have since gone to a later round, or their own round is closed.
    reopened: list[tuple[int, int]]
    outside: list[Player]


def bracket_desk(stage: Stage) -> BracketDesk | None:
    if (bracket := format_of(stage).bracket(drafts=True)) is None:
        return None
    known, ready = names(stage.event_id), tables_to_open(stage, bracket)
    newest = {drawn.number: drawn.round for drawn in sorted(bracket.drawn.values())}
    in_play = (bracket.drawn[table.node.key] for table in bracket.having("open"))
    latest = max(newest.values(), default=0)
    earlier = stage.rounds.filter(state=RoundState.CLOSED, number__lt=latest)
    closed = set(earlier.values_list("number", flat=True))
    return BracketDesk(
        is_complete=bracket.is_complete,
        ready=len(ready),
        to_open=[
            (bracket.graph.title(table.node.key), [known[pk].label for pk in table.players])
            for table in ready[:_LISTED]
        ],
        tied=_tied_tables(stage, bracket, known),
        reopened=[
            (each.round, each.number)
            for each in in_play
            if newest[each.number] > each.round or each.round in closed
        ],
        outside=[Player(e.entrant_id, known[e.entrant_id].label) for e in left_outside(stage)],
    )


def _tied_tables(stage: Stage, bracket: Bracket, known: Mapping[int, Name]) -> list[TiedTable]:
    if not (tied := {table.node.key: table for table in bracket.having("tied")[:_LISTED]}):
        return []
    seated = Table.objects.filter(round__stage=stage, seats__position=1)
    rows = seated.filter(key__in=tied).select_related("round")
    return [_tied(row, tied[row.key], bracket, known) for row in rows.order_by("number")]


def _tied(
    row: Table, table: BracketTable, bracket: Bracket, known: Mapping[int, Name]
) -> TiedTable:
    level = bracket.level_at(table)
    players = [
        Player(side[0], name_side([known[pk].label for pk in side]), bracket.seeds[side[0]])
        for side in by_side(level, [table.played[pk].side for pk in level])
    ]
    return TiedTable(row, bracket.graph.title(row.key), players)


def seed_lines(stage: Stage) -> dict[int, int | None]:
    """By entrant id, in seed order, for all who hold a place in the stage."""
    shown = seeds_shown(stage)
    return shown | {e.entrant_id: None for e in in_seed_order(stage) if e.entrant_id not in shown}


def first_tables(stage: Stage) -> list[tuple[bool, list[Player]]]:
    """Each first-round table's players, or a seed with a bye, from the top of the bracket down."""
    if (bracket := format_of(stage).bracket(drafts=True)) is None:
        return []
    known, lines = names(stage.event_id), []
    for table in bracket.tables.values():
        seeded = [
            Player(seat.player, known[seat.player].label, seat.source.seed)
            for seat in table.seats
            if seat.source.seed and seat.player
        ]
        if seeded and table.node.step == 1:
            lines.append((False, seeded))
        else:
            lines += [(True, [player]) for player in seeded]
    return lines[:_FIRST_TABLES_SHOWN]
