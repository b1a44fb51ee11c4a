from itertools import combinations

import pytest

from tournaments.seating import TableSizes
from tournaments.seating.bracket import double_elimination, single_elimination
from tournaments.seating.group_seeds import Qualifier, paths_in, seeds_from_groups

TWO = TableSizes(2, 2)


def drawn(groups, each, graph, rest=()):
    """Names such as A1 by seed. Within a pot, the later groups have done better."""
    qualifiers = [(group, pot) for pot in range(1, each + 1) for group in range(groups, 0, -1)]
    qualifiers += [(group, each + 1) for group in rest]
    listed = tuple(Qualifier(n, *pair) for n, pair in enumerate(qualifiers))
    seeds = seeds_from_groups(listed, tuple(paths_in(graph)))
    assert sorted(seeds) == [*range(len(listed))]
    return [f"{chr(64 + listed[n].group)}{listed[n].pot}" for n in seeds]


def first_tables(names, graph):
    first = (node for node in graph.nodes if node.section == "main" and node.step == 1)
    return " ".join("-".join(names[source.seed - 1] for source in node.sources) for node in first)


def earliest_meeting(names, graph):
    """Of two from one group, in steps before the final."""
    pairs = combinations(zip(names, paths_in(graph), strict=True), 2)
    return max(
        sum(a == b for a, b in zip(ours[::-1], theirs[::-1], strict=False)) - 1
        for (one, ours), (other, theirs) in pairs
        if one[0] == other[0]
    )


@pytest.mark.parametrize(
    ("groups", "tables"),
    [
        (2, "A1-B2 B1-A2"),
        (4, "A1-B2 C1-D2 B1-A2 D1-C2"),
        (8, "A1-B2 C1-D2 E1-F2 G1-H2 B1-A2 D1-C2 F1-E2 H1-G2"),
    ],
)
def test_two_from_each_group_cross_over(groups, tables):
    for graph in (single_elimination(2 * groups, TWO), double_elimination(2 * groups)):
        assert first_tables(drawn(groups, 2, graph), graph) == tables


@pytest.mark.parametrize("groups", range(2, 25))
def test_two_from_one_group_meet_only_in_the_final(groups):
    graph = single_elimination(2 * groups, TWO)
    names = drawn(groups, 2, graph)
    assert earliest_meeting(names, graph) == 0
    assert {name[1] for name in names[:groups]} == {"1"}


@pytest.mark.parametrize("each", [3, 4])
@pytest.mark.parametrize("groups", range(2, 13))
def test_up_to_four_from_one_group_are_in_different_quarters(groups, each):
    graph = single_elimination(groups * each, TWO)
    assert earliest_meeting(drawn(groups, each, graph), graph) == 1


def test_byes_go_to_the_best_winners():
    assert drawn(3, 2, single_elimination(6, TWO))[:2] == ["C1", "B1"]


@pytest.mark.parametrize("rest", [*combinations(range(1, 7), 4)])
def test_the_best_thirds_do_not_meet_their_own_group_before_the_semi_finals(rest):
    graph = single_elimination(16, TWO)
    assert earliest_meeting(drawn(6, 2, graph, rest), graph) == 1


@pytest.mark.parametrize(("groups", "each"), [(4, 2), (4, 4), (5, 2), (6, 3), (8, 2)])
def test_larger_tables_open_with_nobody_from_one_group(groups, each):
    graph = single_elimination(groups * each, TableSizes(3, 4), 2)
    for table in first_tables(drawn(groups, each, graph), graph).split():
        letters = [name[0] for name in table.split("-")]
        assert len({*letters}) == len(letters)
