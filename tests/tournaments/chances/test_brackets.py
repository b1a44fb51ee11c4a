"""A bracket's chances, held to the real bracket played out in every way."""

import os
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from tournaments.chances.brackets import BracketGoal, bracket_chances
from tournaments.chances.records import Need
from tournaments.seating import TableSizes
from tournaments.seating.bracket import (
    Bracket,
    Drawn,
    Finish,
    double_elimination,
    single_elimination,
)

DEPTH = int(os.environ.get("FUZZ_DEPTH", "1"))
SEED = os.environ.get("FUZZ_SEED", "0")
TWO = TableSizes(2, 2)
GRAPHS = {
    "byes": single_elimination(6, TWO),
    "third place": single_elimination(8, TWO, third_place=True),
    "three seats": single_elimination(9, TableSizes(3, 3), 1),
    "two go on": single_elimination(6, TableSizes(3, 4), 2, third_place=True),
    "double": double_elimination(5, replay_final=True),
    "one final": double_elimination(4, replay_final=False),
}


def after(bracket, table, order):
    result = {player: Finish(place=place) for place, player in enumerate(order, 1)}
    drawn = bracket.drawn | {table.node.key: Drawn(1, 1, order, result)}
    return Bracket(bracket.graph, bracket.seeds, drawn, bracket.retired)


def endings(bracket, weight=1.0):
    if not (ready := bracket.having("ready")):
        yield weight, {player: each.order for player, each in bracket.standings().items()}
        return
    orders = list(permutations(ready[0].players))
    for order in orders:
        yield from endings(after(bracket, ready[0], order), weight / len(orders))


def fresh(graph):
    return Bracket(graph, {seed: seed for seed in range(1, graph.size + 1)}, {})


@pytest.mark.parametrize("name", GRAPHS)
def test_claims_and_chances_are_those_of_every_ending(name):
    dice, graph, seen = Random(f"{SEED} {name}"), GRAPHS[name], Counter()
    for turn in range(4 * DEPTH):
        bracket = fresh(graph)
        for _table in range(dice.randint(len(graph.nodes) // 2, len(graph.nodes) - 1)):
            if ready := bracket.having("ready"):
                table = dice.choice(ready)
                bracket = after(bracket, table, dice.sample(table.players, len(table.players)))
        retired, unranked = (dice.sample([*bracket.seeds], turn % n) for n in (3, 2))
        bracket = Bracket(graph, bracket.seeds, bracket.drawn, retired)
        ends = list(endings(bracket))
        for top in range(1, 6):
            is_cut = dice.random() < 0.3
            found = bracket_chances(bracket, BracketGoal(top, unranked, is_cut))
            assert found.exact
            for player in bracket.seeds.keys() - unranked:
                rivals = bracket.seeds.keys() - unranked - {player}
                ahead = [(w, [at[x] < at[player] for x in rivals].count(True)) for w, at in ends]
                level = [[at[x] <= at[player] for x in rivals].count(True) for _w, at in ends]
                share, chance = sum(w for w, count in ahead if count < top), found.by_player[player]
                if top == 1 and player in retired:
                    continue  # The standings give nobody first place for forfeiting a final.
                seen[chance.status] += 1
                assert chance.odds.by_rank == pytest.approx(share), (player, top, bracket.drawn)
                assert not (is_cut and chance.status == "through") or max(level) < top
                if not (retired or unranked or is_cut):
                    assert (chance.status == "open") == (1e-9 < share < 1 - 1e-9)
    assert seen.keys() == {"through", "open", "out"}


def test_only_the_unbeaten_finalist_wins_by_winning_the_first_final():
    bracket = fresh(GRAPHS["double"])
    while (table := bracket.having("ready")[0]).node.key != "final":
        bracket = after(bracket, table, sorted(table.players))
    found = bracket_chances(bracket, BracketGoal(1)).by_player
    assert (found[1].odds.by_rank, found[1].need) == (0.75, Need(2, 1))
    assert (found[2].odds.by_rank, found[2].need) == (0.25, Need(2, 1, goes_on=True))
