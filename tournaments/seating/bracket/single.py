"""Single elimination, at any size of table."""

from collections.abc import Sequence
from functools import lru_cache

from tournaments.seating.bracket.graph import FINAL, Graph, Node, Source, main_key
from tournaments.seating.bracket.steps import steps_before_final
from tournaments.seating.sizes import TableSizes


@lru_cache(maxsize=64)
def single_elimination(
    players: int, sizes: TableSizes, going_on: int = 1, *, third_place: bool = False
) -> Graph:
    """Each step is seeded in a snake, as if every seed had held so far."""
    if players < 2:
        return Graph(players, ())
    steps, nodes = steps_before_final(players, sizes, going_on), []
    field = [Source(seed) for seed in range(1, players + 1)]
    for step, (count, byes) in enumerate(steps, 1):
        to_final = len(steps) - step + 1
        tables = [
            Node(main_key(to_final, best), "main", step, to_final, sources, going_on)
            for best, sources in enumerate(_snake(field[byes:], count), byes + 1)
        ]
        nodes += tables
        field = field[:byes] + [
            Source(table=table.key, place=place)
            for place in range(1, going_on + 1)
            for table in (tables if place % 2 else tables[::-1])
        ]
    final = Node(FINAL, "main", len(steps) + 1, 0, tuple(field))
    nodes = _top_to_bottom([*nodes, final])
    third = _third_place(nodes, sizes.largest) if third_place else []
    return Graph(players, (*nodes, *third))


def _snake(field: Sequence[Source], count: int) -> list[tuple[Source, ...]]:
    """The best seeds have any short tables."""
    tables: list[list[Source]] = [[] for _table in range(count)]
    for row, start in enumerate(range(0, len(field), count)):
        seats = field[start : start + count]
        open_ = tables[-len(seats) :]
        for table, source in zip(open_[::-1] if row % 2 else open_, seats, strict=True):
            table.append(source)
    return [*map(tuple, tables)]


def _top_to_bottom(nodes: Sequence[Node]) -> list[Node]:
    """Step by step, each in the order of the seats that it feeds."""
    by_key, order, to_visit = {node.key: node for node in nodes}, dict[str, int](), [FINAL]
    while to_visit:
        if (key := to_visit.pop()) not in order:
            order[key] = len(order)
            to_visit += [source.table for source in by_key[key].sources[::-1] if source.table]
    return sorted(nodes, key=lambda node: (node.step, order[node.key]))


def _third_place(nodes: Sequence[Node], seats: int) -> list[Node]:
    """For the beaten semi-finalists, or as many from each table as one table can hold."""
    semi_finals = [node for node in nodes if node.to_final == 1]
    if len(semi_finals) < 2:
        return []
    sources = tuple(
        Source(table=node.key, place=node.going_on + beaten)
        for beaten in range(1, seats // len(semi_finals) + 1)
        for node in semi_finals
        if node.going_on + beaten <= len(node.sources)
    )
    return [Node("third", "third", 1, 1, sources)]
