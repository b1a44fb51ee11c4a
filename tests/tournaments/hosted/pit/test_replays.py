"""The replay of each finished hand, and what it must not show."""

import re
from collections import Counter

import pytest
from django.test import Client

from games.pit import ENGINE
from games.pit.recap import finished_hands
from tests.support.pit import OnlineTable, Time
from tournaments.models import Match
from tournaments.online.replay import replayed

pytestmark = pytest.mark.django_db


def hand(table, number):
    return Client().get(f"/api/v1/matches/{table.key}/hands/{number}/")


def held(table):
    return [table.view(seat)["hand"]["cards"] for seat in range(3)]


def after_trades(recap):
    hands = [Counter(cards) for cards in recap["dealt"]]
    for trade in recap["trades"]:
        for seat, gave, got in zip(
            trade["seats"], trade["cards"], trade["cards"][::-1], strict=True
        ):
            assert Counter(gave) <= hands[seat]
            hands[seat] += Counter(got)
            hands[seat] -= Counter(gave)
    return [sorted(cards.elements()) for cards in hands]


def test_each_hand_is_shown_once_it_has_ended_and_not_before():
    table = OnlineTable.quick(hands=2)
    page = f"/matches/{table.key}/replay/"
    assert hand(table, 1).status_code == 409
    table.arrive()
    for number, winner, points in [(1, 1, [0, 85, 0]), (2, 0, [100, 0, 0])]:
        dealt = held(table)
        table.open_market().trade_to_corners()
        assert hand(table, number).status_code == 409
        assert Client().get(page).status_code == (302 if number == 1 else 200)
        at_the_bell = held(table)
        table.act(winner, "corner")
        recap = hand(table, number).json()
        assert recap.keys() == {"number", "dealer", "dealt", "trades", "ending"}
        assert (recap["dealt"], after_trades(recap)) == (dealt, at_the_bell)
        assert (recap["ending"]["points"], "secrets" in recap["ending"]) == (points, False)
        shown = Client().get(page).text
        assert re.findall(r'<option value="(\d)"', shown) == ["1", "2"][:number]
        assert str(table.match.seed) not in shown + hand(table, number).text
        assert [hand(table, other).status_code for other in (0, number + 1)] == [404, 409]


def test_void_hands_are_replayed_and_a_paused_tables_next_deal_is_not(monkeypatch):
    time = Time(monkeypatch)
    table = OnlineTable.quick(hand_minutes=0.1).arrive()
    time.run(120, step=8, until=lambda: table.match.status == "paused")
    assert [hand(table, n).json()["ending"] for n in (1, 2, 3)] == [{"type": "void"}] * 3
    table.order(table.actors[0], "resume")
    assert (table.view(None)["deal"], hand(table, 4).status_code) == (4, 409)


def test_reading_a_log_never_yields_the_hand_in_play():
    table = OnlineTable.quick().arrive().open_market().trade_to_corners()
    table.act(0, "corner")
    match = table.open_market().trade_to_corners().match
    steps = (step for *_who, step in replayed(match, match.action_count))
    assert [recap["number"] for recap in finished_hands(steps)] == [1]
    assert ENGINE.load(match.snapshot).deals == 2


def test_a_log_that_stops_short_is_refused():
    table = OnlineTable.quick(hands=1).arrive().open_market().trade_to_corners()
    table.act(0, "corner")
    table.match.actions.filter(action__type="corner").delete()
    assert hand(table, 1).json()["code"] == "damaged_log"


def test_a_private_events_hands_are_for_those_who_may_see_it(evening):
    table = OnlineTable.quick(hands=1).arrive().open_market().trade_to_corners()
    table.act(0, "corner")
    Match.objects.update(event=evening.event)
    assert hand(table, 1).status_code == 404
    assert evening.api().get(f"/api/v1/matches/{table.key}/hands/1/").status_code == 200


def test_the_guided_game_deals_what_its_lessons_need():
    client = Client()
    page = client.post("/play/guided/?game=pit", follow=True).text
    cards = OnlineTable(Match.objects.get(), []).view(0)["hand"]["cards"]
    assert Counter(cards) == {"Wheat": 4, "Barley": 3, "Coffee": 2, "Bear": 1}
    assert 'id="coach"' in page
    assert "Corner the market" in page


def test_the_result_is_listed_by_place_and_each_player_keeps_their_number():
    table = OnlineTable.quick(hands=1).arrive().open_market().trade_to_corners()
    table.act(2, "corner")
    Match.objects.update(seats=[seat | {"name": ""} for seat in table.match.seats])
    page = Client().get(f"/matches/{table.key}/").text
    listed = re.findall(r"Player (\d)\s*</strong>.*?Place (\d)", page, re.S)
    assert listed == [("3", "1"), ("1", "2"), ("2", "2")]
