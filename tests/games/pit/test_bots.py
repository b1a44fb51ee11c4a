from dataclasses import replace
from itertools import islice

import pytest

from games.chance import Chance
from games.engine import BOT_LEVELS, SPECTATOR
from games.pit import ENGINE
from games.pit.bots import pause_ms
from games.pit.bots.floor import Floor
from games.pit.bots.rivals import Rival
from games.pit.playout import play_out
from games.pit.state import Swap
from tests.games.pit.scenes import CORNERED, MIXED, Match, refused

each_level = pytest.mark.parametrize("level", BOT_LEVELS)


def choices(match, seat, level):
    return [ENGINE.bot(match.view(seat), level, seed) for seed in range(40)]


def remember(match, *swaps):
    market = replace(match.state.market, swaps=(swaps, (), ()), trades=len(swaps))
    match.state = replace(match.state, market=market)


@each_level
def test_a_bot_gets_ready_once_and_rings_when_it_can(level):
    match = Match()
    assert ENGINE.bot(match.view(0), level, 0) == {"type": "ready"}
    match.act(0, "ready")
    assert ENGINE.bot(match.view(0), level, 0) is None
    assert ENGINE.bot(match.view(SPECTATOR), level, 0) is None
    assert ENGINE.bot(Match(*CORNERED).view(0), level, 0) == {"type": "corner"}


@each_level
@pytest.mark.parametrize(
    "held", ["9 Wheat 1 Bear", "8 Wheat 1 Bull 1 Bear", "5 Wheat 3 Barley 1 Bull 1 Bear"]
)
def test_a_bot_passes_the_bear_and_keeps_the_bull(level, held):
    match = Match(held, *MIXED[1:], bull_and_bear=True)
    for action in choices(match, 0, level):
        assert {"Bear"} <= set(action["cards"]) <= {"Bear", "Barley"}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_gives_up_a_commodity_that_a_rival_hoards(level):
    match = Match("5 Wheat 4 Barley", *MIXED[1:])
    assert {action["cards"][0] for action in choices(match, 0, level)} == {"Barley"}
    remember(match, *(Swap(n, 1, ("Coffee",), ("Barley",)) for n in range(1, 13)))
    assert {action["cards"][0] for action in choices(match, 0, level)} == {"Wheat"}


def test_a_hard_bot_avoids_taking_back_what_it_has_just_passed():
    match = Match("7 Wheat 2 Barley", *MIXED[1:])
    remember(match, Swap(1, 1, ("Coffee",) * 2, ("Wheat",) * 2))
    returning, fresh = match.offer(1, "2 Coffee"), match.offer(2, "2 Wheat")
    taken = [action["offer"] for action in choices(match, 0, "hard")]
    assert taken.count(fresh) > 5 * taken.count(returning)


def test_a_hard_bot_does_not_feed_the_rival_who_keeps_what_it_is_given():
    match = Match("5 Wheat 2 Barley 2 Coffee", *MIXED[1:])
    remember(match, Swap(1, 1, ("Coffee",) * 2, ("Barley",) * 2))
    match.state = replace(match.state, market=replace(match.state.market, trades=20))
    match.offer(1, "2 Wheat")
    assert all(action["cards"] == ["Barley"] * 2 for action in choices(match, 0, "hard"))


def test_an_offer_cannot_be_of_more_cards_than_are_left_unseen():
    view = Match("7 Wheat 2 Barley", *MIXED[1:]).view(0)
    rival = Rival(Floor(view, view["hand"]), 1)
    assert rival.offering(2)["Wheat"] > 0 == rival.offering(3)["Wheat"]


def test_a_hard_bot_collects_a_cheaper_commodity_once_that_is_enough_to_win():
    match = Match("4 Wheat 5 Coffee", *MIXED[1:])
    remember(match, Swap(1, 1, ("Wheat",), ("Coffee",)))
    assert ENGINE.advise(match.view(0), {"type": "hint"})["keep"] == "Wheat"
    match.state = replace(match.state, totals=(450, 0, 0))
    assert ENGINE.advise(match.view(0), {"type": "hint"})["keep"] == "Coffee"


def with_rivals_cards_shuffled(state, seat):
    market, rivals = state.market, [other for other in state.seats if other != seat]
    pack = iter(Chance(1).shuffled(card for other in rivals for card in market.held[other]))
    held = [
        tuple(sorted(islice(pack, len(cards)))) if other in rivals else cards
        for other, cards in enumerate(market.held)
    ]
    offers = [
        replace(offer, cards=held[offer.seat][: len(offer.cards)])
        if offer.seat in rivals
        else offer
        for offer in market.offers
    ]
    swaps = [() if other in rivals else own for other, own in enumerate(market.swaps)]
    shuffled = replace(market, held=tuple(held), offers=tuple(offers), swaps=tuple(swaps))
    assert shuffled.held != market.held
    return replace(state, market=shuffled, seed=state.seed + 1)


@each_level
def test_a_bot_chooses_the_same_whatever_its_rivals_hold(level):
    for step in play_out(ENGINE.setup({"hands": 1, "bull_and_bear": True}, 6, 0), [level] * 6, 0):
        real, shuffled = (
            ENGINE.bot(ENGINE.view(state, 0), level, step.at_ms)
            for state in (step.state, with_rivals_cards_shuffled(step.state, 0))
        )
        assert real == shuffled


@each_level
@pytest.mark.parametrize("silent", [False, True])
@pytest.mark.parametrize("seats", ENGINE.seat_counts)
def test_a_table_of_like_minds_reaches_its_corners(level, silent, seats):
    options = {"hands": 3, "silent": silent, "bull_and_bear": seats % 2 == 0}
    *_, last = play_out(ENGINE.setup(options, seats, seats), [level] * seats, seed=1)
    assert (sum(last.state.corners), last.state.deals) == (3, 3)


def test_a_hard_bot_wins_well_over_its_share_of_hands_against_easy_ones():
    *_, last = play_out(ENGINE.setup({"hands": 200}, 6, 0), ["hard"] + ["easy"] * 5, seed=0)
    assert last.state.totals[0] > 1.6 * sum(last.state.totals) / 6


def test_bots_take_a_human_time_over_each_action():
    pauses = {pause_ms(seed) for seed in range(200)}
    assert 1500 <= min(pauses) < 1700 < 3300 < max(pauses) <= 3500


def test_a_hint_names_what_to_collect_and_a_legal_action():
    match = Match(*MIXED)
    hint = ENGINE.advise(match.view(0), {"type": "hint"})
    assert hint["keep"] == "Wheat"
    assert ENGINE.apply(match.state, 0, hint["action"]).happenings[0]["type"] == "offer"
    with refused("players_only"):
        ENGINE.advise(match.view(SPECTATOR), {"type": "hint"})
    with refused("bad_query"):
        ENGINE.advise(match.view(0), {"type": "route"})
