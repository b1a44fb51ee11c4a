"""At any point of a game, a spoilt action or question is played or refused, and nothing worse."""

import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import registry
from games.engine import Refusal
from tests.support.mutation import BAD_VALUES, seeded, spoilt

QUERIES = [
    {"type": "build", "to": "Boston", "start": 900},
    {"type": "run", "to": 900, "thrifty": True},
    {"type": "route", "to": "Denver", "then": 5, "way": "fastest"},
]
# Well-formed values get past the shape's check, to the rules.
PLAUSIBLE = [*BAD_VALUES, *range(0, 2000, 40), "Wheat", "Bull", "Bear", "Coal", "Chicago"]


@cache
def moments(game):
    """States of a game between bots, each with the seat that moved next and its action."""
    engine, found = registry.engine(game), []
    state = engine.setup({}, 3, 1)
    for step in range(120):
        if not (seats := engine.due(state).seats):
            break
        seat = seats[step % len(seats)]
        if action := engine.bot(engine.view(state, seat), "easy", step):
            found.append((state, seat, action))
            state = engine.apply(state, seat, action).state
    return found


@pytest.mark.parametrize("game", ["pit", "empire-builder"])
def test_spoilt_actions_and_questions(game):
    engine, played = registry.engine(game), []

    @seeded(150)
    @given(st.data(), st.randoms(use_true_random=True))
    def run(data, chance):
        state, seat, action = chance.choice(moments(game))
        # An action of another moment is well formed, but out of place.
        action = chance.choice([action, chance.choice(moments(game))[2]])
        action = data.draw(st.just(action) | spoilt(action, PLAUSIBLE))
        with suppress(Refusal):
            after = engine.apply(state, seat, action).state
            played.append(json.dumps([action, engine.dump(after)], allow_nan=False))
            assert "\\u0000" not in played[-1]
        trial = {"type": "trial", "action": action}
        query = data.draw(st.just(trial) | spoilt(chance.choice(QUERIES), PLAUSIBLE))
        with suppress(Refusal):
            engine.is_hint(query)
            json.dumps(engine.advise(engine.view(state, seat), query), allow_nan=False)

    run()
    assert len(played) > 10
