"""Bot games salted with random actions, legal and not."""

import json
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import BOT_LEVELS, HOST, SPECTATOR, Refusal
from games.pit import ENGINE
from games.pit.cards import BULL_AND_BEAR, covers
from games.pit.state import Swap
from tests.games.pit.scenes import MIXED, Match

each_game = pytest.mark.parametrize("seed", range(24))


def setup(seed):
    options = {"bull_and_bear": seed // 6 % 2 == 1, "silent": seed >= 12, "hands": 2}
    return ENGINE.setup(options, 3 + seed % 6, seed)


def random_action(random, state):
    seat = random.choice(state.seats)
    if random.random() < 0.02:
        return HOST, {"type": "tick", "at": state.now_ms + random.choice([1, 20_000, 400_000])}
    if state.phase == "paused":
        return HOST, {"type": "resume"}
    if random.random() < 0.6:
        view = ENGINE.view(state, seat)
        return seat, ENGINE.bot(view, random.choice(BOT_LEVELS), random.getrandbits(32))
    start = random.randrange(9)
    some = {"cards": [*state.market.held[seat][start : start + random.randint(1, 3)]]}
    named = {"offer": state.market.last_offer_id - random.randrange(3)}
    kind, fields = random.choice(
        [
            ("offer", some),
            ("take", named),
            ("take", named | some),
            ("accept", some),
            ("accept", named | some),
            ("withdraw", {}),
            ("corner", {}),
        ]
    )
    return seat, {"type": kind} | fields


@cache
def history(seed):
    """Each accepted (state before, seat, action, what it gave) of one whole game."""
    random, state, steps = Random(seed), setup(seed), []
    while ENGINE.outcome(state) is None:
        seat, action = random_action(random, state)
        try:
            applied = ENGINE.apply(state, seat, action)
        except Refusal:
            continue
        steps.append((state, seat, action, applied))
        state = applied.state
    return steps


@each_game
def test_cards_are_conserved_and_hand_sizes_never_change(seed):
    for before, _, _, applied in history(seed):
        state, market = applied.state, applied.state.market
        pack = Counter({commodity.name: 9 for commodity in state.commodities})
        pack.update(BULL_AND_BEAR * state.options.bull_and_bear)
        assert Counter(card for held in market.held for card in held) == pack
        if state.deals == before.deals:
            assert [*map(len, market.held)] == [*map(len, before.market.held)]
        assert all(covers(market.held[offer.seat], offer.cards) for offer in market.offers)
        assert len({offer.seat for offer in market.offers}) == len(market.offers)


@each_game
def test_replaying_the_log_through_storage_gives_the_same_state(seed):
    state = setup(seed)
    for number, (before, seat, action, applied) in enumerate(history(seed)):
        if number % 10 == 0:
            state = ENGINE.load(json.loads(json.dumps(ENGINE.dump(state))))
        assert state == before
        replayed = ENGINE.apply(state, seat, json.loads(json.dumps(action)))
        assert json.loads(json.dumps(replayed.happenings)) == [*applied.happenings]
        state = replayed.state
    assert state == history(seed)[-1][3].state


@each_game
def test_a_screen_can_follow_the_offers_and_scores_from_happenings_alone(seed):
    offers, totals = [], Counter()
    for *_, applied in history(seed):
        for seen in (ENGINE.visible(happening, SPECTATOR) for happening in applied.happenings):
            if seen["type"] == "offer":
                offers.append(seen["offer"])
            elif seen["type"] in ("withdraw", "lapse", "trade"):
                for gone in seen.get("offers") or [seen["offer"]]:
                    offers.remove(gone)
            elif seen["type"] in ("corner", "void"):
                offers.clear()
                totals.update(dict(enumerate(seen.get("points", []))))
        view = ENGINE.view(applied.state, SPECTATOR)
        assert [offer["id"] for offer in view["offers"]] == offers
        assert view["totals"] == [totals[seat] for seat in applied.state.seats]


def disguised(state, viewer, random):
    """The same table with another seed, rivals' commodities renamed and their memories changed."""
    names = [commodity.name for commodity in state.commodities]
    renamed = dict(zip(names, random.sample(names, len(names)), strict=True))

    def hide(seat, cards):
        return cards if seat == viewer else tuple(sorted(renamed.get(c, c) for c in cards))

    market = replace(
        state.market,
        held=tuple(hide(seat, held) for seat, held in enumerate(state.market.held)),
        offers=tuple(replace(o, cards=hide(o.seat, o.cards)) for o in state.market.offers),
        swaps=tuple(
            swaps if seat == viewer else (Swap(1, 0, ("Bull",), ("Bear",)),)
            for seat, swaps in enumerate(state.market.swaps)
        ),
    )
    return replace(state, seed=state.seed + 1, market=market), hide


def reshuffled(state, viewer, random):
    """Rivals' cards dealt among them afresh, the Bull and the Bear included."""
    rivals = [seat for seat in state.seats if seat != viewer]
    pack = [card for seat in rivals for card in state.market.held[seat]]
    random.shuffle(pack)
    held = [*state.market.held]
    for seat in rivals:
        held[seat] = tuple(sorted(pack.pop() for _ in held[seat]))
    return replace(state, market=replace(state.market, held=tuple(held)))


@each_game
def test_states_that_differ_only_in_secrets_give_identical_frames(seed):
    random, compared = Random(seed), 0
    for before, seat, action, applied in history(seed):
        viewer = random.choice([SPECTATOR, *before.seats])
        twin, hide = disguised(before, viewer, random)
        frame = json.dumps(ENGINE.view(before, viewer))
        assert json.dumps(ENGINE.view(reshuffled(twin, viewer, random), viewer)) == frame
        # A trade of one's own, a corner and a new deal are meant to tell something.
        told = any(
            each["type"] in ("corner", "deal") or viewer in each.get("seats", ())
            for each in applied.happenings
        )
        if not told:
            hidden = {"cards": [*hide(seat, action["cards"])]} if "cards" in action else {}
            other = ENGINE.apply(twin, seat, action | hidden)
            assert frames(other, viewer) == frames(applied, viewer)
            compared += other != applied
    assert compared > 0


def frames(applied, viewer):
    seen = [ENGINE.visible(happening, viewer) for happening in applied.happenings]
    return json.dumps([seen, ENGINE.view(applied.state, viewer)])


def test_a_deal_shows_each_seat_its_own_cards_and_spectators_none():
    match = Match()
    _, deal = match.run_out_of_time()
    public = {"type": "deal", "deal": 2, "dealer": match.state.dealer, "counts": [9, 9, 9]}
    assert ENGINE.visible(deal, SPECTATOR) == public
    assert ENGINE.visible(deal, 1) == public | {"cards": match.held(1)}
    assert [match.view(seat)["hand"] for seat in (SPECTATOR, -1, 3)] == [None] * 3


WORDS = st.sampled_from(["offer", "take", "accept", "tick", "corner", "Wheat", "%(x)s", "\ud800"])
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=5,
)
ALMOST = st.fixed_dictionaries(
    {"type": WORDS}, optional=dict.fromkeys(["cards", "offer", "at"], ANYTHING)
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(seat=st.sampled_from([HOST, 0]), action=ANYTHING | ALMOST)
def test_any_json_is_played_or_refused_and_never_changes_the_given_state(seat, action):
    state = Match(*MIXED).state
    stored = ENGINE.dump(state)
    try:
        ENGINE.apply(state, seat, action)
    except Refusal as refusal:
        str(refusal).encode()
    assert ENGINE.dump(state) == stored
