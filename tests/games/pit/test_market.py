import pytest

from games.engine import SPECTATOR
from games.pit import ENGINE
from tests.games.pit.scenes import MIXED, Match, cards, kinds, refused

FOUR = (
    "4 Wheat 3 Barley 2 Corn",
    "3 Wheat 2 Barley 4 Coffee",
    "2 Wheat 4 Barley 3 Corn",
    "5 Coffee 4 Corn",
)


def test_rivals_see_only_the_count_of_an_offer():
    match = Match(*MIXED)
    (shown,) = match.act(0, "offer", "2 Coffee")
    public = {"type": "offer", "seat": 0, "offer": 1, "count": 2, "palm": "out"}
    assert ENGINE.visible(shown, 1) == ENGINE.visible(shown, SPECTATOR) == public
    assert ENGINE.visible(shown, 0) == public | {"cards": cards("2 Coffee")}
    assert match.view(1)["offers"] == [{"id": 1, "seat": 0, "count": 2, "palm": "out"}]
    assert match.view(0)["hand"]["offer"] == cards("2 Coffee")


def test_only_the_two_sides_learn_what_moved():
    match = Match(*MIXED)
    (trade,) = match.act(1, "take", "2 Barley", offer=match.offer(0, "2 Coffee"))
    public = {"type": "trade", "seats": [1, 0], "count": 2, "offers": [1]}
    assert ENGINE.visible(trade, 2) == ENGINE.visible(trade, SPECTATOR) == public
    assert ENGINE.visible(trade, 0) == public | {"gave": ["Coffee"] * 2, "got": ["Barley"] * 2}
    assert (match.held(0), match.held(1)) == (cards("4 Wheat 5 Barley"), cards("3 Wheat 6 Coffee"))


def test_matching_offers_wait_until_one_is_taken_with_the_other():
    match = Match(*MIXED)
    first = match.offer(0, "2 Coffee")
    match.offer(1, "2 Barley")
    assert match.offers() == [(0, 2, "out"), (1, 2, "out")]
    match.act(1, "take", offer=first)
    assert (match.offers(), match.held(0)) == ([], cards("4 Wheat 5 Barley"))


def test_a_changed_offer_has_a_new_id():
    match = Match(*MIXED)
    old = match.offer(0, "2 Coffee")
    assert kinds(match.act(0, "offer", "2 Barley")) == ["withdraw", "offer"]
    assert match.offers() == [(0, 2, "out")]
    with refused("offer_gone"):
        match.act(1, "take", "2 Wheat", offer=old)


def test_an_offer_can_be_withdrawn():
    match = Match(*MIXED)
    match.offer(0, "1 Wheat")
    assert match.act(0, "withdraw") == ({"type": "withdraw", "seat": 0, "offer": 1},)
    with refused("no_offer"):
        match.act(0, "withdraw")


def test_one_offer_has_one_taker():
    match = Match(*MIXED)
    offer = match.offer(0, "2 Coffee")
    match.act(1, "take", "2 Barley", offer=offer)
    with refused("offer_gone"):
        match.act(2, "take", "2 Wheat", offer=offer)


def test_unrelated_trades_succeed_in_either_order():
    results = []
    for order in (1, -1):
        match = Match(*FOUR)
        takes = [(1, match.offer(0, "2 Corn")), (3, match.offer(2, "2 Wheat"))]
        for seat, offer in takes[::order]:
            match.act(seat, "take", "2 Coffee", offer=offer)
        results.append((match.view()["trades"], match.state.market.held))
    assert results[0] == results[1]
    assert results[0][0] == 2


@pytest.mark.parametrize(
    ("gave", "got", "lapses"),
    [
        ("2 Barley", "2 Coffee", True),
        ("2 Wheat", "2 Coffee", False),
        ("2 Barley", "2 Barley", False),
    ],
)
def test_an_offer_lapses_once_the_hand_no_longer_covers_it(gave, got, lapses):
    match = Match(*MIXED)
    match.offer(0, "3 Barley")
    happenings = match.act(0, "take", gave, offer=match.offer(1, got))
    assert kinds(happenings) == ["trade"] + ["lapse"] * lapses
    assert match.offers() == ([] if lapses else [(0, 3, "out")])


@pytest.mark.parametrize(
    ("seat", "kind", "given", "fields", "rule"),
    [
        (1, "offer", "3 Barley", {}, "cards_not_held"),
        (1, "offer", "1 Gold", {}, "cards_not_held"),
        (1, "offer", "1 Wheat 1 Barley", {}, "one_commodity"),
        (1, "offer", "5 Coffee", {}, "bad_action"),
        (1, "offer", None, {"cards": []}, "bad_action"),
        (1, "take", "3 Wheat", {"offer": 1}, "counts_differ"),
        (1, "take", None, {"offer": 1}, "no_offer"),
        (1, "take", "2 Wheat", {"offer": 9}, "offer_gone"),
        (1, "take", "2 Wheat", {"offer": True}, "bad_action"),
        (0, "take", "2 Wheat", {"offer": 1}, "own_offer"),
        (1, "accept", "2 Wheat", {}, "no_signs"),
        (1, "ready", None, {}, "not_sorting"),
        (1, "tick", None, {"at": 10**9}, "host_only"),
        (1, "call_time", None, {}, "host_only"),
        (None, "corner", None, {}, "players_only"),
        (-1, "offer", "1 Wheat", {}, "players_only"),
        (3, "offer", "1 Wheat", {}, "players_only"),
    ],
)
def test_illegal_actions_are_refused_by_name(seat, kind, given, fields, rule):
    match = Match(*MIXED)
    match.offer(0, "2 Coffee")
    with refused(rule):
        match.act(seat, kind, given, **fields)


@pytest.mark.parametrize(
    "given", ["1 Bull", "1 Bull 1 Bear", "3 Wheat 1 Bear", "2 Wheat 1 Bull 1 Bear"]
)
def test_bull_and_bear_go_alone_or_with_one_commodity(given):
    match = Match("8 Wheat 1 Bull 1 Bear", "9 Barley 1 Wheat", "9 Coffee", bull_and_bear=True)
    match.act(2, "take", f"{len(cards(given))} Coffee", offer=match.offer(0, given))
    assert [card for card in match.held(2) if card != "Coffee"] == cards(given)


def test_a_palm_in_sign_takes_the_oldest_offer_of_its_count():
    match = Match(*FOUR, silent=True)
    for seat, given in [(0, "1 Corn"), (2, "2 Wheat"), (1, "2 Barley")]:
        match.offer(seat, given)
    assert match.act(3, "accept", "2 Corn")[-1]["seats"] == [3, 2]
    assert match.offers() == [(0, 1, "out"), (1, 2, "out")]


def test_a_palm_in_sign_takes_the_offer_pointed_at():
    match = Match(*FOUR, silent=True)
    match.offer(2, "2 Wheat")
    newer = match.offer(1, "2 Barley")
    with refused("counts_differ"):
        match.act(3, "accept", "3 Corn", offer=newer)
    assert match.act(3, "accept", "2 Corn", offer=newer)[-1]["seats"] == [3, 1]


def test_palm_in_signs_wait_and_the_oldest_goes_first():
    match = Match(*FOUR, silent=True)
    match.act(3, "accept", "2 Corn")
    match.act(1, "accept", "2 Barley")
    assert match.offers() == [(3, 2, "in"), (1, 2, "in")]
    with refused("palm_out_only"):
        match.act(0, "accept", "2 Wheat", offer=1)
    assert match.act(0, "offer", "2 Wheat")[-1]["seats"] == [0, 3]
    assert match.offers() == [(1, 2, "in")]


def test_a_player_shows_one_sign_and_never_meets_their_own():
    match = Match(*MIXED, silent=True)
    offer = match.offer(0, "2 Coffee")
    with refused("signs_only"):
        match.act(1, "take", "2 Wheat", offer=offer)
    assert kinds(match.act(0, "accept", "2 Barley")) == ["withdraw", "offer"]
    assert match.offers() == [(0, 2, "in")]
