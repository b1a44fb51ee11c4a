"""Players are known by their seeds."""

from collections import Counter
from random import Random

import pytest

from tournaments.seating import TableSizes
from tournaments.seating.bracket import (
    Bracket,
    Drawn,
    Finish,
    double_elimination,
    single_elimination,
)

PAIRS = TableSizes(2, 2)
SIZES = range(2, 65)


def play(graph, order=sorted, retired=(), each_time=None):
    """`order` gives a table's players, the winner first. Returns the bracket and its games."""
    seeds, drawn, games = {n: n for n in range(1, graph.size + 1)}, {}, []
    while True:
        bracket = Bracket(graph, seeds, drawn, retired)
        assert not bracket.stale
        if each_time:
            each_time(bracket)
        if not (ready := bracket.having("ready")):
            assert bracket.is_complete
            return bracket, games
        seated = [player for table in ready for player in table.players]
        assert len(seated) == len(set(seated))
        for table in ready:
            games.append(finish := order(table.players))
            result = {player: Finish(place=place) for place, player in enumerate(finish, 1)}
            drawn[table.node.key] = Drawn(len(games), 1, table.players, result)


def by_chance(seed):
    dice = Random(seed)
    return lambda players: dice.sample(players, len(players))


def ranks(bracket):
    orders = {player: each.order for player, each in bracket.standings().items()}
    return {p: 1 + sum(other < own for other in orders.values()) for p, own in orders.items()}


def those_in_lead(bracket):
    standings = bracket.standings().values()
    still_in = [each.order for each in standings if each.state == "in" and each.table != "third"]
    assert len(standings) == bracket.graph.size
    assert all(
        order < out.order for order in set(still_in) for out in standings if out.state == "out"
    )


def test_eight_seeds_keep_their_paths_after_an_upset():
    _bracket, games = play(
        single_elimination(8, PAIRS), lambda at: [8, 1] if 1 in at else sorted(at)
    )
    assert games[:6] == [[8, 1], [4, 5], [2, 7], [3, 6], [4, 8], [2, 3]]


@pytest.mark.parametrize("size", SIZES)
def test_single_elimination_at_two_seats(size):
    graph = single_elimination(size, PAIRS)
    full = 2 ** (size - 1).bit_length()
    assert [n for n in range(1, size + 1) if graph.has_bye(n)] == [*range(1, full - size + 1)]
    bracket, games = play(graph)
    assert len(games) == size - 1
    assert all(sum(game) - 1 in (2, 4, 8, 16, 32, 64) for game in games)
    assert ranks(bracket) == {1: 1} | {
        seed: 2 ** ((seed - 1).bit_length() - 1) + 1 for seed in range(2, size + 1)
    }
    with_third = single_elimination(size, PAIRS, third_place=True)
    bracket, games = play(with_third, by_chance(size), each_time=those_in_lead)
    assert len(games) == size - 1 + (size > 3)
    assert sorted(ranks(bracket).values())[:4] == [1, 2, 3, 4][:size]


@pytest.mark.parametrize("size", SIZES)
def test_nobody_is_out_of_double_elimination_before_a_second_loss(size):
    for replay in (True, False):
        graph = double_elimination(size, replay_final=replay)
        bracket, games = play(graph, by_chance(size), each_time=those_in_lead)
        rank, losses = ranks(bracket), Counter(loser for _winner, loser in games)
        champion, second = sorted(rank, key=rank.get)[:2]
        upset = bracket.tables["final"].seats[1].outcome == "won"
        assert len(games) == 2 * size - 2 + (upset and replay)
        assert losses.pop(champion, 0) <= 1
        assert losses.pop(second) == (1 if upset and not replay else 2)
        assert [*losses.values()] == [2] * (size - 2)
        shared = [1, 2, 3, 4, 5, 5, 7, 7, *[9] * 4, *[13] * 4, *[17] * 8, *[25] * 8]
        assert sorted(rank.values()) == [*shared, *[33] * 16, *[49] * 16][:size]


@pytest.mark.parametrize(("size", "first_rematch"), [(8, 3), (16, 4), (32, 5), (64, 7)])
def test_losers_drop_crossed(size, first_rematch):
    """In that lower round, two drops from the same part of the draw can no longer be kept apart."""
    graph, behind, earliest = double_elimination(size), {}, []
    for node in graph.nodes:
        if node.section == "lower":
            one, other = (behind.get(source.table, {source.table}) for source in node.sources)
            behind[node.key] = one | other
            if any(feeds(graph, a, b) or feeds(graph, b, a) for a in one for b in other):
                earliest.append(node.step)
    assert min(earliest) == first_rematch


def feeds(graph, early, late):
    node = graph.destination(early, 1)
    return node.section == "main" and (node.key == late or feeds(graph, node.key, late))


@pytest.mark.parametrize("largest", range(3, 7))
def test_any_table_size_comes_down_to_one_final(largest):
    for smallest, going_on in {
        (s, k) for s in (2, largest - 1, largest) for k in (1, 2, largest // 2)
    }:
        sizes = TableSizes(smallest, largest)
        for size in SIZES:
            graph = single_elimination(size, sizes, going_on, third_place=True)
            fed = [source for node in graph.nodes for source in node.sources]
            assert len(fed) == len(set(fed))
            assert all(node.going_on < len(node.sources) <= largest for node in graph.nodes)
            byes = [seed for seed in range(1, size + 1) if graph.has_bye(seed)]
            assert byes == [*range(1, len(byes) + 1)]
            bracket, _games = play(graph)
            rank = [rank for _seed, rank in sorted(ranks(bracket).items())]
            assert len(rank) == size
            assert rank[:2] == [1, 2]


def test_tables_are_as_large_as_the_game_needs_wherever_they_can_be():
    for size in range(6, 65):
        for going_on in (1, 2):
            graph = single_elimination(size, TableSizes(3, 4), going_on)
            assert {len(node.sources) for node in graph.nodes} <= {3, 4}
    sixteen = single_elimination(16, TableSizes(3, 4), 1).nodes
    assert [[source.seed for source in node.sources] for node in sixteen[:2]] == [
        [1, 8, 9, 16],
        [2, 7, 10, 15],
    ]
    assert len(sixteen) == 5


def test_one_more_player_only_takes_away_a_bye():
    before, after = (single_elimination(size, PAIRS) for size in (6, 7))
    assert [node.key for node in after.nodes if node not in before.nodes] == [
        "main-2-2",
        "main-1-2",
    ]


@pytest.mark.parametrize("size", [2, 3, 5, 8, 13, 21])
def test_whoever_retires_is_passed_over(size):
    dice = Random(size)
    for graph in (
        single_elimination(size, PAIRS, third_place=True),
        single_elimination(size, TableSizes(3, 4), 2, third_place=True),
        double_elimination(size),
    ):
        for gone in range(1, size + 1):
            retired = set(dice.sample(range(1, size + 1), gone))
            bracket, games = play(graph, by_chance(size), retired, those_in_lead)
            assert retired.isdisjoint(player for game in games for player in game)
            winners = {p for p, each in bracket.standings().items() if each.state == "won"}
            assert len(winners - retired) == len(winners) == (gone < size)


def test_only_a_tie_that_matters_must_be_decided():
    graph = single_elimination(8, TableSizes(4, 4), 2)
    first, final = graph.nodes[0].key, graph.nodes[-1].key
    assert not graph.is_tied(first, [1, 1, 3, 3])
    assert graph.is_tied(first, [1, 2, 2, 4])
    assert graph.is_tied(first, [1, None, None, None])
    assert graph.is_tied(final, [1, 1, 3, 4])
    assert not graph.is_tied(final, [1, 2, 2, 4])


def test_each_step_has_a_name():
    def titles(graph):
        return [*dict.fromkeys(graph.title(node.key) for node in graph.nodes)]

    assert titles(single_elimination(12, PAIRS, third_place=True)) == [
        *("Opening round", "Quarter-finals", "Semi-finals", "Final", "Third place")
    ]
    assert titles(single_elimination(19, PAIRS))[:2] == ["Opening round", "Last 16"]
    assert titles(single_elimination(32, PAIRS))[:2] == ["Last 32", "Last 16"]
    assert titles(double_elimination(5)) == [
        *("Upper round 1", "Upper round 2", "Upper final"),
        *("Lower round 1", "Lower round 2", "Lower final", "Final", "Replayed final"),
    ]
