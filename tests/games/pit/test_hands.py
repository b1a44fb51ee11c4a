import pytest

from games.engine import HOST, Due, Outcome
from games.pit import ENGINE
from games.pit.cards import corner_in
from games.pit.scoring import places
from tests.games.pit.scenes import CORNERED, MIXED, Match, cards, kinds, refused


@pytest.mark.parametrize(
    ("held", "kind"),
    [
        ("9 Corn", "plain"),
        ("9 Corn 1 Barley", "plain"),
        ("9 Corn 1 Wheat", "plain"),
        ("8 Corn 1 Bull", "bull"),
        ("8 Corn 1 Bull 1 Barley", "bull"),
        ("8 Corn 1 Bull 1 Wheat", "bull"),
        ("9 Corn 1 Bull", "double"),
        ("8 Corn 1 Wheat", None),
        ("7 Corn 1 Bull 2 Wheat", None),
        ("9 Corn 1 Bear", None),
        ("8 Corn 1 Bull 1 Bear", None),
    ],
)
def test_what_makes_a_corner(held, kind):
    assert corner_in(tuple(cards(held))) == (kind and ("Corn", kind))


@pytest.mark.parametrize(
    ("hands", "totals"),
    [
        (("9 Wheat", "9 Barley 1 Bull", "9 Coffee 1 Bear"), [100, -20, -20]),
        (("9 Wheat", "8 Barley 1 Bull 1 Bear", "9 Coffee 1 Barley"), [100, -40, 0]),
        (("8 Wheat 1 Bull", "9 Barley 1 Wheat", "9 Coffee 1 Bear"), [100, 0, -20]),
        (("9 Wheat 1 Bull", "9 Barley 1 Bear", "9 Coffee"), [200, -20, 0]),
    ],
)
def test_bull_and_bear_scores(hands, totals):
    match = Match(*hands, bull_and_bear=True)
    match.act(0, "corner")
    assert match.view()["totals"] == totals


def test_cards_on_offer_count_for_corners_and_penalties():
    match = Match("9 Wheat", "9 Barley 1 Bull", "9 Coffee 1 Bear", bull_and_bear=True)
    match.offer(0, "2 Wheat")
    match.offer(2, "1 Bear")
    assert match.act(0, "corner")[0] == {
        "type": "corner",
        "winner": 0,
        "commodity": "Wheat",
        "kind": "plain",
        "bull": 1,
        "bear": 2,
        "points": [100, -20, -20],
        "totals": [100, -20, -20],
        "trades": 0,
    }


def test_a_player_may_hold_out_for_the_double():
    match = Match(
        "8 Wheat 1 Bull 1 Barley", "8 Barley 1 Wheat 1 Bear", "9 Coffee", bull_and_bear=True
    )
    assert match.view(0)["hand"]["corner"] == {"commodity": "Wheat", "kind": "bull"}
    match.act(0, "take", "1 Barley", offer=match.offer(1, "1 Wheat"))
    with refused("bear_spoils_corner"):
        match.act(1, "corner")
    assert match.act(0, "corner")[0]["kind"] == "double"


def test_a_false_claim_is_refused():
    with refused("no_corner"):
        Match(*MIXED).act(0, "corner")


def test_the_first_bell_wins_and_its_ringer_deals():
    match = Match(*CORNERED, dealer=0)
    old = match.offer(0, "1 Wheat")
    assert kinds(match.act(1, "corner")) == ["corner", "deal"]
    with refused("market_closed"):
        match.act(2, "corner")
    view = match.view()
    assert (view["totals"], view["dealer"], view["deal"], view["offers"]) == ([0, 85, 0], 1, 2, [])
    assert match.open(*MIXED).offer(0, "1 Wheat") != old


def test_the_market_opens_when_everyone_is_ready():
    match = Match()
    match.act(1, "ready")
    assert ENGINE.due(match.state) == Due((0, 2), 15_000)
    with refused("already_ready"):
        match.act(1, "ready")
    with refused("market_closed"):
        match.act(1, "offer", f"1 {match.held(1)[0]}")
    match.act(0, "ready")
    assert kinds(match.act(2, "ready")) == ["ready", "open"]


def test_the_market_opens_by_itself_after_fifteen_seconds():
    match = Match()
    assert match.act(HOST, "tick", at=14_999) == ()
    assert kinds(match.act(HOST, "tick", at=15_000)) == ["open"]
    assert ENGINE.due(match.state) == Due((0, 1, 2), 615_000)


def test_a_phase_begun_by_a_player_is_timed_from_the_next_tick():
    match = Match(*CORNERED)
    match.act(HOST, "tick", at=5_000)
    match.act(0, "corner")
    assert ENGINE.due(match.state).deadline_ms == 5_000
    assert match.act(HOST, "tick", at=200_000) == ()
    match.act(HOST, "tick", at=0)
    assert (match.state.now_ms, match.view()["deadline_ms"]) == (200_000, 215_000)


def test_a_hand_that_runs_out_of_time_is_dealt_again_by_the_same_dealer():
    match = Match(dealer=2, hand_minutes=0.5, hands=1)
    first = match.state.market.held
    assert kinds(match.run_out_of_time()) == ["void", "deal"]
    assert (match.state.now_ms, match.view()["dealer"]) == (45_000, 2)
    assert match.state.market.held != first


def test_three_void_hands_in_a_row_pause_the_table():
    match = Match()
    match.run_out_of_time()
    match.open(*CORNERED).act(0, "corner")
    with refused("not_paused"):
        match.act(HOST, "resume")
    for _ in range(2):
        assert [kinds(match.run_out_of_time())[1] for _ in range(3)] == ["deal", "deal", "pause"]
        assert ENGINE.due(match.state) == Due(())
        assert kinds(match.act(HOST, "resume")) == ["deal"]


def test_the_first_to_the_target_wins():
    match = Match(*CORNERED, target=200)
    match.act(0, "corner")
    assert ENGINE.outcome(match.state) is None
    assert kinds(match.open(*CORNERED).act(0, "corner")) == ["corner", "end"]
    assert ENGINE.outcome(match.state) == Outcome((1, 2, 2), (200, 0, 0))
    assert ENGINE.due(match.state) == Due(())
    with refused("game_over"):
        match.act(1, "corner")


def test_a_number_of_hands_replaces_the_target():
    match = Match(*CORNERED, target=50, hands=2)
    match.act(2, "corner")
    match.run_out_of_time()
    match.open(*CORNERED).act(1, "corner")
    assert ENGINE.outcome(match.state) == Outcome((3, 1, 2), (0, 85, 80))


def test_calling_time_lets_the_hand_in_play_finish():
    match = Match()
    assert kinds(match.act(HOST, "call_time")) == ["time_called"]
    with refused("time_already_called"):
        match.act(HOST, "call_time")
    assert kinds(match.open(*CORNERED).act(1, "corner")) == ["corner", "end"]


def test_calling_time_ends_a_paused_match():
    match = Match()
    for _ in range(3):
        match.run_out_of_time()
    match.act(HOST, "call_time")
    assert ENGINE.outcome(match.state) == Outcome((1, 1, 1), (0, 0, 0))


def test_a_match_of_one_deal_ends_even_if_void():
    assert kinds(Match(one_deal=True).run_out_of_time()) == ["void", "end"]


def test_places_go_by_total_then_corners_and_are_otherwise_shared():
    assert places([(100, 1), (100, 2), (-20, 0), (100, 1), (160, 1)]) == (3, 2, 5, 3, 1)
