"""Turn designs into draft plans for real players, with tables of mixed sizes and byes."""

from collections.abc import Iterator
from random import Random

import numpy as np

from tournaments.seating.designs.catalogue import entries_for
from tournaments.seating.designs.constructions import full_designs, longest_design
from tournaments.seating.history import Ints
from tournaments.seating.layout import TableLayout
from tournaments.seating.records import Seating

_TRIES_FOR_EMPTY_SEATS = 12


def designed_drafts(layout: TableLayout, rounds: int, rng: Random) -> Iterator[list[Seating]]:
    """Drafts of up to `rounds` rounds, the most promising first. They ignore the constraints."""
    tables, size, players = len(layout.split), layout.full, len(layout.players)
    if 0 < layout.byes < size:
        # With one more table, those who sit with an empty seat have the byes, which go round.
        design = longest_design(tables + 1, size, rounds)
        yield _draft(design, _spread(design, size - layout.byes, rng), layout, rng)
    empty = tables * size - players + layout.byes
    options = [(design, list[int]()) for design in full_designs(tables, size, rounds)]
    options += [
        (entry.design()[:rounds], list(range(tables * size - empty, tables * size)))
        for entry in entries_for(tables, size)
        if entry.empty == empty > 0
    ]
    for design, gaps in sorted(options, key=lambda option: -len(option[0])):
        yield _draft(design, gaps or _spread(design, empty, rng), layout, rng)


def _spread(design: Ints, count: int, rng: Random) -> list[int]:
    """Points to leave empty. They should never meet, and should seldom sit with the same others."""
    if not count:
        return []
    points = design[0].size
    table_of = design.reshape(len(design), points).argsort(axis=1) // design.shape[2]
    rounds = np.arange(len(design))
    for _try in range(_TRIES_FOR_EMPTY_SEATS if count < design.shape[1] // 2 + 3 else 0):
        order = np.array(rng.sample(range(points), points))
        chosen: list[int] = []
        beside = np.zeros(points, bool)
        overlap = np.zeros(points, np.int64)
        for _gap in range(count):
            if not len(order):
                break
            point = int(order[overlap[order].argmin()])
            chosen.append(point)
            company = design[rounds, table_of[:, point]].ravel()
            beside[company] = True
            overlap += np.bincount(design[rounds, table_of[:, company].T].ravel(), minlength=points)
            order = order[~beside[order]]
        else:
            return chosen
    # In a design from columns, the first points are a column.
    return list(range(count))


def _draft(design: Ints, gaps: list[int], layout: TableLayout, rng: Random) -> list[Seating]:
    """Players beyond the design's points have every bye, until the search shares them out."""
    players = rng.sample(layout.players, len(layout.players))
    points = np.setdiff1d(np.arange(design[0].size), gaps).tolist()
    at = dict(zip(points, players, strict=False))
    return [
        Seating(
            [[at[point] for point in table if point in at] for table in tables], players[len(at) :]
        )
        for tables in design.tolist()
    ]
