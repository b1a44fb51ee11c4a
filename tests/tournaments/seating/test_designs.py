from itertools import combinations
from random import Random

import pytest

from scripts.seating_catalogue.__main__ import shape_from, try_a_group
from tournaments.seating.designs.catalogue import entries
from tournaments.seating.designs.constructions import full_designs, longest_design


def assert_repeat_free(design, empty=0):
    points = design[0].size
    assert all(sorted(round_.ravel()) == list(range(points)) for round_ in design)
    tables = [sorted(table) for round_ in design.tolist() for table in round_]
    assert all(table[-2] < points - empty for table in tables)
    pairs = [(a, b) for table in tables for a, b in combinations(table, 2) if b < points - empty]
    assert len(pairs) == len(set(pairs))


@pytest.mark.parametrize("entry", entries(), ids=lambda e: f"{e.tables}x{e.size}-{e.empty}")
def test_each_catalogue_entry_is_what_it_claims(entry):
    design = entry.design()
    assert design.shape == (entry.rounds, entry.tables, entry.size)
    assert_repeat_free(design, entry.empty)


@pytest.mark.parametrize("size", range(2, 9))
def test_every_construction_is_repeat_free(size):
    for tables in range(1, 33):
        assert_repeat_free(full_designs(tables, size, 100)[0])


@pytest.mark.parametrize(
    ("tables", "size", "rounds"),
    [(1, 4, 1), (3, 4, 1), (4, 4, 5), (6, 6, 3), (9, 3, 13), (16, 4, 21), (25, 5, 31), (27, 7, 27)],
)
def test_the_constructions_reach_so_many_rounds(tables, size, rounds):
    assert len(longest_design(tables, size, 100)) == rounds


@pytest.mark.parametrize("shape", ["9x3x4", "11x3x4"])
def test_the_symmetry_search_finds_a_design(shape):
    rng = Random(0)
    entry = next(filter(None, (try_a_group(shape_from(shape), 20, rng) for _try in range(200))))
    assert len(entry.design()) == 4
    assert_repeat_free(entry.design(), entry.empty)
