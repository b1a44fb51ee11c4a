"""Replaying a ladder, held to a model that keeps each player's rung as a number."""

from random import Random

import pytest

from tournaments.scoring.rungs import Joins, Leaves, Move, Placed, Wins, in_reach, replay

START = [*map(Joins, "ABCDE")]


@pytest.mark.parametrize(("swaps", "order"), [(False, "AEBCD"), (True, "AECDB")])
def test_a_winning_challenger_takes_the_defenders_rung(swaps, order):
    assert replay([*START, Wins("E", "B", swaps)]) == ([*order], {5: Move(5, 2)})


@pytest.mark.parametrize("swaps", [False, True])
def test_a_winner_who_is_the_higher_already_stays_put(swaps):
    assert replay([*START, Wins("B", "E", swaps)]) == ([*"ABCDE"], {})


def test_those_who_are_away_take_up_none_of_the_reach():
    assert in_reach("ABCDE", 5, 2, ()) == [*"CD"]
    assert in_reach("ABCDE", 5, 2, "CD") == [*"AB"]
    assert in_reach("ABCDE", 2, 3, ()) == ["A"]
    assert in_reach("ABCDE", 1, 3, ()) == []


def modelled(rung, happening):
    """The rungs afterwards, by player."""
    who, mine = happening.player, rung.get(happening.player)
    if isinstance(happening, Joins):
        return rung if mine else rung | {who: len(rung) + 1}
    if not mine:
        return rung
    if isinstance(happening, Leaves):
        return {other: at - (at > mine) for other, at in rung.items() if other != who}
    if isinstance(happening, Placed):
        to = min(happening.rung, len(rung))
    else:
        to = min(mine, rung.get(happening.defender, mine))
        if happening.swaps and to < mine:
            return rung | {who: to, happening.defender: mine}
    return {x: at + (to <= at < mine) - (mine < at <= to) for x, at in rung.items()} | {who: to}


@pytest.mark.parametrize("seed", range(4))
def test_any_history_follows_the_model(seed):
    dice = Random(seed)
    for _ladder in range(100):
        history, rung, moves = [], {}, {}
        for position in range(dice.randint(0, 60)):
            one, other = dice.sample(range(8), 2)
            won = Wins(one, other, dice.random() < 0.4)
            kinds = [Joins(one), Leaves(one), Placed(one, dice.randint(1, 9)), won]
            history += dice.choices(kinds, [4, 1, 1, 6])
            before, rung = rung, modelled(rung, history[-1])
            if one in before and one in rung and before[one] != rung[one]:
                moves[position] = before[one], rung[one]
        assert sorted(rung.values()) == list(range(1, len(rung) + 1))
        assert replay(history) == (sorted(rung, key=rung.get), moves)
