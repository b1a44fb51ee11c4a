"""The rules of the example game."""

from pathlib import Path

import pytest

from games.engine import HOST, Refusal

EXAMPLE = Path(__file__).parents[2] / "examples/pig"
ROLL, HOLD = {"type": "roll"}, {"type": "hold"}


@pytest.fixture
def pig(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    from roundhouse_pig import ENGINE

    return ENGINE


def played_out(pig, levels, seed):
    state = pig.setup({}, len(levels), seed)
    while not pig.outcome(state):
        [seat] = pig.due(state).seats
        action = pig.bot(pig.view(state, seat), levels[seat], 0)
        state = pig.load(pig.dump(pig.apply(state, seat, action).state))
    return state


def test_a_turn_wins_its_rolls_unless_one_is_a_one(pig):
    for seed in range(30):
        first = pig.apply(pig.setup({}, 2, seed), 0, ROLL).state
        if first.die == 1:
            assert (first.scores, first.turn) == ([0, 0], 1)
            continue
        second = pig.apply(first, 0, ROLL).state
        ended = second if second.die == 1 else pig.apply(second, 0, HOLD).state
        assert ended.scores == [0 if second.die == 1 else first.die + second.die, 0]
        assert (ended.turn, ended.at_stake) == (1, 0)


@pytest.mark.parametrize(
    ("seat", "action", "rule"),
    [
        (1, ROLL, "not_your_turn"),
        (0, HOLD, "bad_action"),
        (0, {"type": "stop"}, "bad_action"),
        (HOST, ROLL, "bad_action"),
    ],
)
def test_what_the_rules_do_not_allow_is_refused(pig, seat, action, rule):
    with pytest.raises(Refusal) as refusal:
        pig.apply(pig.setup({}, 2, 0), seat, action)
    assert refusal.value.rule == rule


def test_nobody_is_shown_the_seed(pig):
    assert "987654321" not in str(pig.view(pig.setup({}, 2, 987654321), 0))


def test_every_game_ends_with_a_whole_round_and_the_hard_bot_wins_most(pig):
    games = [played_out(pig, ["easy", "hard"], seed) for seed in range(100)]
    assert all(max(game.scores) >= 100 and game.turn == 0 for game in games)
    assert sum(pig.outcome(game).places[1] == 1 for game in games) > 55
