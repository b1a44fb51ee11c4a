"""Random play, legal and not, on small goals and with events drawn far more often than usual."""

import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.empire_builder import ENGINE
from games.empire_builder.board import BOARD
from games.empire_builder.cards import DEMAND_CARDS, GOODS
from games.empire_builder.events import EVENTS
from games.empire_builder.rules.track import footholds
from games.empire_builder.state import COLOURS
from games.empire_builder.trains import TRAINS
from games.engine import HOST, Refusal
from tests.games.empire_builder.scenes import Scene

ACTIONS_A_GAME = 450


def random_options(random):
    switches = ["rich_start", "fast_trains", "loans", "late_rent", "reverse_anywhere"]
    return {switch: random.random() < 0.4 for switch in switches} | {
        "deal": random.choice([3, 4, 5]),
        "rent": random.choice([0, 4, 40]),
        "start_cash": random.choice([40, 150]),
        "goal_cash": 170,
        "goal_cities": random.choice([2, 6]),
        "ending": random.choice(["one_more_turn", "equal_turns"]),
    }


def wander(random, start, steps, edges=()):
    """A random path that keeps to `edges` where it can."""
    path = [start]
    for _ in range(steps):
        exits = BOARD.exits[path[-1]]
        path.append(random.choice([to for to in exits if exits[to] in edges] or list(exits)))
    return path


def random_action(random, game, seat):
    """Near enough to legal that it often is."""
    player = game.players[seat]
    at = random.choice(BOARD.majors).centre if player.at is None else player.at
    city = BOARD.mileposts[at].city
    good = random.choice([*player.loads, *(city.goods if city else ()), "Oil"])
    built = {edge for other in game.players for edge in other.track}
    line = wander(random, random.choice(sorted(footholds(player.track))), random.randint(1, 4))
    return random.choice(
        [
            {"type": "keep", "cards": list(player.hand[:3])},
            {"type": "place", "milepost": at},
            {"type": "move", "path": wander(random, at, random.randint(1, 5), built)[1:]},
            {"type": "move", "path": wander(random, at, 1, built)[1:], "defer_rent": True},
            {"type": random.choice(["load", "drop", "lose_load"]), "good": good},
            {"type": "deliver", "card": random.choice([*player.hand, 1]), "good": good},
            {"type": "build", "sections": [line[i : i + 2] for i in range(len(line) - 1)]},
            {"type": "upgrade", "train": random.choice(list(TRAINS))},
            {"type": "borrow", "amount": random.randint(0, 22)},
            {"type": "colour", "colour": random.choice(COLOURS)},
            {"type": "discard"},
            {"type": "undo"},
        ]
    )


def next_try(random, state):
    seat = random.choice(ENGINE.due(state).seats)
    luck = random.random()
    if luck < 0.001:
        return HOST, {"type": "call_time"}
    if luck < 0.3:
        return seat, ENGINE.bot(ENGINE.view(state, seat), random.choice(["easy", "normal"]), 0)
    if luck < 0.4:
        seat = random.choice(state.game.seats)
    return seat, random_action(random, state.game, seat)


def eventful_setup(options, seats, seed):
    state = ENGINE.setup(options, seats, seed)
    others = [card for card in state.deck.cards if card not in EVENTS]
    top = [*others[:30], *EVENTS]
    Random(seed).shuffle(top)
    state.deck.cards = (*others[30:], *top)
    return state


def check_invariants(state):
    game = state.game
    held = [card for player in game.players for card in player.hand]
    cards = [*held, *game.discards, *state.deck.cards, *(effect.card for effect in game.effects)]
    assert sorted(cards) == [*DEMAND_CARDS, *EVENTS]
    carried = Counter(good for player in game.players for good in player.loads)
    in_bank = ENGINE.view(state, None)["chips"]
    for name, good in GOODS.items():
        assert 0 <= in_bank[name] == good.chips - carried[name]
    claims = [edge for player in game.players for edge in player.claims]
    assert len(claims) == len(set(claims))
    assert len({player.colour for player in game.players}) == len(game.players)
    for player in game.players:
        assert min(player.cash, player.bank_debt, game.turn.moves_left) >= 0
        assert len(player.loads) <= player.capacity


def from_the_bank(happenings):
    signs = {"borrowed": 1, "taxed": -1, "built": -1, "upgraded": -1}
    total = 0
    for happening in happenings:
        kind, amount = happening["type"], happening.get("amount", happening.get("cost", 0))
        total += happening["payout"] if kind == "delivered" else signs.get(kind, 0) * amount
        total -= amount if kind == "repaid" and happening["to"] is None else 0
    return total


def cash_in_play(state):
    return sum(player.cash for player in state.game.players)


@pytest.mark.parametrize("seed", range(10))
def test_random_play_conserves_everything_survives_storage_and_replays(seed):
    random = Random(seed)
    options, seats = random_options(random), 2 + seed % 5
    state, log, refusals = eventful_setup(options, seats, seed), [], 0
    while len(log) + refusals < ACTIONS_A_GAME and ENGINE.outcome(state) is None:
        seat, action = next_try(random, state)
        stored = json.dumps(ENGINE.dump(state))
        restored = ENGINE.load(json.loads(stored))
        assert restored == state
        try:
            applied = ENGINE.apply(restored, seat, action)
        except Refusal as refusal:
            refusals += bool(str(refusal))
        else:
            log.append((seat, action))
            check_invariants(applied.state)
            assert json.loads(json.dumps(applied.happenings)) == list(applied.happenings)
            if action["type"] != "undo":
                gained = cash_in_play(applied.state) - cash_in_play(state)
                assert gained == from_the_bank(applied.happenings)
            state = applied.state
        assert json.dumps(ENGINE.dump(restored)) == stored, "apply changed the state it was given"
    replayed = eventful_setup(options, seats, seed)
    for seat, action in log:
        replayed = ENGINE.apply(replayed, seat, action).state
    assert replayed == state
    assert min(len(log), refusals) > 10


FIELDS = ["type", "path", "sections", "good", "card", "cards", "milepost", "amount", "train", "to"]
WORDS = ["move", "build", "load", "deliver", "keep", "place", "borrow", "upgrade", "run", "Oil"]
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(FIELDS), inner),
    max_leaves=6,
)
SHAPED_JUNK = st.builds(
    lambda kind, field, value: {"type": kind, field: value},
    st.sampled_from(WORDS),
    st.sampled_from(FIELDS[1:]),
    JUNK,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(JUNK | SHAPED_JUNK)
def test_input_of_any_shape_is_played_or_refused_in_words(junk):
    state = Scene(loans=True).state
    calls = (
        lambda: ENGINE.apply(state, 0, junk),
        lambda: ENGINE.advise(ENGINE.view(state, 0), junk),
    )
    for call in calls:
        try:
            answer = call()
        except Refusal as refusal:
            answer = json.dumps([str(refusal), refusal.params])
        assert answer
    assert state == Scene(loans=True).state
