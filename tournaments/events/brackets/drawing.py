"""Which of a bracket's tables can be opened now, and where in the room."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count

from tournaments.events.brackets.histories import take_over_histories
from tournaments.models import EntrantStatus, Round, Stage, Table
from tournaments.seating.bracket import Bracket, BracketTable
from tournaments.seating.records import Seating


def numbers_in_use(bracket: Bracket) -> set[int]:
    """A tied table is kept, in case it is played again."""
    return {table.number for table in bracket.having("open", "tied") if table.number}


def absent_players(stage: Stage) -> set[int]:
    away = stage.entries.exclude(entrant__status=EntrantStatus.PLAYING)
    return set(away.values_list("entrant_id", flat=True))


def tables_to_open(stage: Stage, bracket: Bracket) -> list[BracketTable]:
    """Those whose players are known and here. If the room is short, the furthest behind."""
    absent = absent_players(stage)
    ready = [table for table in bracket.having("ready") if absent.isdisjoint(table.players)]
    if stage.max_tables is None:
        return ready
    free = max(0, stage.max_tables - len(bracket.having("open", "tied")))
    chosen = sorted(ready, key=lambda table: (-table.node.to_final, table.node.section != "third"))
    keys = {table.node.key for table in chosen[:free]}
    return [table for table in ready if table.node.key in keys]


def first_byes(bracket: Bracket, seated: Iterable[Sequence[int]]) -> list[int]:
    """Those who skip the first step, unless their table at the second is open already."""
    busy = {player for table in seated for player in table}.union(bracket.retired)
    return [p for p, seed in bracket.seeds.items() if p not in busy and bracket.graph.has_bye(seed)]


def next_seating(round_: Round, bracket: Bracket, fixed_tables: Mapping[int, int]) -> Seating:
    """The better seed has the first seat. Tables take the lowest numbers that are free."""
    tables = [
        tuple(sorted(table.players, key=bracket.seeds.__getitem__))
        for table in tables_to_open(round_.stage, bracket)
    ]
    taken, held = numbers_in_use(bracket), {}
    for table in tables:
        wanted = (fixed_tables[player] for player in table if player in fixed_tables)
        if number := next((each for each in wanted if each not in taken), None):
            held[table] = number
            taken.add(number)
    free = (number for number in count(1) if number not in taken)
    numbers = [held.get(table) or next(free) for table in tables]
    return Seating(tables, first_byes(bracket, tables) if round_.position == 1 else [], numbers)


def table_for(bracket: Bracket, players: Collection[int]) -> BracketTable | None:
    """The undrawn table that these players make. It may include some who have since retired."""
    for table in bracket.path(next(iter(players))):
        fed = {seat.player for seat in table.seats}
        undrawn = table.status in ("ready", "walkover") and len(players) > table.node.going_on
        if undrawn and {*table.players} <= {*players} <= fed:
            return table
    return None


def store_keys(round_: Round, tables: Mapping[int, Sequence[int]], bracket: Bracket) -> None:
    """`bracket` was read without this round. An emptied table keeps its key, for its history."""
    rows = [row for row in round_.tables.all() if row.number in tables]
    for row in rows:
        found = table_for(bracket, tables[row.number])
        row.key = found.node.key if found else ""
    Table.objects.bulk_update(rows, ["key"], batch_size=500)
    take_over_histories(round_, rows)
