import json
import random
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from games import registry
from tests.support.evening import refused
from tests.support.pit import OnlineTable
from tournaments.accounts.actor import Actor
from tournaments.models import Action, Match
from tournaments.online import matches, turns
from tournaments.online.frames import match_update
from tournaments.online.live_match import LiveMatch
from tournaments.online.replay import replay

pytestmark = pytest.mark.django_db


def frames(match):
    return [json.loads(text) for text in match_update(LiveMatch(match, timezone.now()))["frames"]]


def test_a_game_starts_when_everyone_is_ready_and_nobody_sees_cards_before():
    table = OnlineTable.quick().arrive(0, 1)
    assert table.match.status == "waiting"
    assert [frame["view"]["hand"] for frame in frames(table.match)] == [None] * 4
    with refused("not_playing"):
        table.act(0, "ready")
    table.arrive(2)
    assert [bool(frame["view"]["hand"]) for frame in frames(table.match)] == [True] * 3 + [False]


def test_the_host_can_fill_the_empty_seats_with_bots():
    match = matches.create_quick_game(Actor(), "pit", {}, ["human"] * 3)
    host, guest = (Actor(links=[matches.sit_down(match, Actor(), "Sample")]) for _ in range(2))
    table = OnlineTable(match, [host, guest]).arrive()
    with refused("forbidden"):
        table.order(guest, "start")
    table.order(host, "start")
    assert [seat["bot"] for seat in table.match.seats] == [None, None, "normal"]


def test_an_action_sent_again_is_applied_once_whether_or_not_it_would_still_be_legal():
    table = OnlineTable.quick().arrive()
    assert table.act(0, "ready", "a") == table.act(0, "ready", "a")
    for seat in (1, 2):
        table.act(seat, "ready", "a")
    card = table.view(0)["hand"]["cards"][:1]
    assert table.act(0, "offer", "b", cards=card) == table.act(0, "offer", "b", cards=card)
    assert [offer["id"] for offer in table.view(0)["offers"]] == [1]
    assert Action.objects.filter(seat=0).count() == 2


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [("corner", {}, "no_corner"), ("tick", {"at": 10**9}, "host_only"), ("x", {}, "bad_action")],
)
def test_a_refused_action_changes_nothing(kind, fields, code):
    table = OnlineTable.quick().arrive().open_market()
    before = Match.objects.values().get()
    with refused(code):
        table.act(0, kind, **fields)
    assert Match.objects.values().get() == before


@pytest.mark.parametrize("seed", range(10))
def test_frames_do_not_depend_on_what_their_viewer_may_not_know(seed):
    table = OnlineTable.quick(["human"] * 4, bull_and_bear=True).arrive().open_market()
    table.act(1, "offer", cards=table.view(1)["hand"]["cards"][:1])
    engine, match, dice = registry.engine("pit"), table.match, random.Random(seed)
    state = engine.load(match.snapshot)
    own, *others = state.market.held
    pile = [card for hand in others for card in hand]
    dice.shuffle(pile)
    dealt = [tuple(sorted(pile.pop() for _ in hand)) for hand in others]
    offers = (replace(state.market.offers[0], cards=dealt[0][:1]),)
    twin = table.match
    twin.seed, twin.seats[1]["link"] = seed, "another"
    market = replace(state.market, held=(own, *dealt), offers=offers)
    twin.snapshot = engine.dump(replace(state, market=market, seed=seed))
    seen, seen_in_twin = (
        [frame | {"clock_ms": 0} for frame in frames(each)] for each in (match, twin)
    )
    assert (seen[0], seen[-1]) == (seen_in_twin[0], seen_in_twin[-1])
    assert seen[1:4] != seen_in_twin[1:4]


def test_the_market_opens_by_itself_and_a_pause_stops_its_clock(time):
    table = OnlineTable.quick().arrive()
    time.run(10)
    table.order(table.actors[0], "pause")
    time.run(100)
    table.order(table.actors[0], "resume")
    assert table.view(0)["phase"] == "sorting"
    time.run(6)
    assert table.view(0)["phase"] == "trading"


def test_an_outage_does_not_use_up_the_hand(time):
    table = OnlineTable.quick().arrive().open_market()
    time.now += timedelta(hours=1)
    turns.advance(table.pk)
    table.arrive()
    assert (table.match.status, table.view(0)["deal"], table.match.clock_ms) == (
        "playing",
        1,
        15000,
    )


def test_a_bot_plays_for_someone_who_left_until_they_return(time):
    table = OnlineTable.quick().arrive().open_market()
    matches.check_in(table.pk, 2, "second tab")
    matches.check_out(table.pk, 2, "socket")
    assert frames(table.match)[0]["seats"][2]["connected"]
    matches.check_out(table.pk, 2, "second tab")
    assert not frames(table.match)[0]["seats"][2]["connected"]
    time.run(56)
    assert Action.objects.filter(seat=2).count() == 1
    time.run(30)
    assert Action.objects.filter(seat=2).count() > 1
    table.arrive(2)
    assert table.match.seats[2]["stand_in"] is None


def test_a_seat_given_to_a_bot_stays_with_it_until_it_is_given_back():
    table = OnlineTable.quick().arrive()
    host, guest, _other = table.actors
    with refused("forbidden"):
        table.order(guest, "bot_in", 0)
    table.order(host, "bot_in", 1)
    with refused("bot_has_seat"):
        table.arrive(1).act(1, "ready")
    table.order(guest, "bot_out", 1)
    table.act(1, "ready")
    assert table.view(1)["ready"] == [1]


def test_a_host_who_pauses_and_leaves_does_not_hold_the_table():
    table = OnlineTable.quick().arrive()
    host, guest, _other = table.actors
    table.order(host, "pause")
    with refused("forbidden"):
        table.order(guest, "resume")
    matches.check_out(table.pk, 0, "socket")
    table.order(guest, "resume")
    assert table.match.status == "playing"


def test_a_quick_game_that_everyone_left_keeps_their_places(time):
    table = OnlineTable.quick(["human", "easy", "easy"]).arrive()
    matches.check_out(table.pk, 0, "socket")
    time.run(600, step=60)
    assert (table.match.status, table.match.due_at) == ("paused", None)
    assert table.arrive().match.status == "playing"


def test_three_void_hands_pause_the_table_until_the_host_resumes(time):
    table = OnlineTable.quick(hand_minutes=0.1).arrive()
    time.run(80)
    assert (table.match.status, table.view(0)["deal"]) == ("paused", 3)
    table.order(table.actors[0], "resume")
    assert (table.match.status, table.view(0)["deal"]) == ("playing", 4)


def test_bots_move_at_a_persons_pace(time):
    table = OnlineTable.quick(["easy"] * 3)
    time.run(20, step=1)
    times = [action.clock_ms for action in Action.objects.filter(seat=0).order_by("seq")]
    assert len(times) >= 2
    assert min(later - earlier for earlier, later in pairwise(times)) >= 1500
    with refused("not_finished"):
        replay(table.match, 0)


def test_instant_bots_finish_and_the_log_replays_to_the_same_end(evening, client):
    game = {"game": "pit", "options": {"target": 150}, "seats": ["easy", "normal", "hard"]}
    instant = game | {"pace": "instant"}
    assert client.post("/api/v1/matches/", instant, "application/json").status_code == 401
    made = evening.api().post("/api/v1/matches/", instant).json()
    match = Match.objects.get(key=made["id"])
    while Match.objects.filter(status="playing").exists():
        turns.advance(match.pk)
    done = client.get(f"/api/v1/matches/{made['id']}/").json()
    assert done["status"] == "finished"
    assert done["scores"][done["places"].index(1)] >= 150
    last = client.get(f"/api/v1/matches/{made['id']}/replay/?start={done['actions']}").json()
    [step] = last["steps"]
    assert step["view"] == OnlineTable(match, []).view(None)
    assert [len(secret["hand"]["cards"]) for secret in step["secrets"]] == [9, 9, 9]
    assert client.get(made["url"] + "replay/").status_code == 200


@pytest.mark.parametrize(
    "game",
    [
        {"game": "chess", "seats": ["easy"] * 3},
        {"game": "pit", "seats": ["easy"] * 2},
        {"game": "pit", "seats": ["easy"] * 8, "options": {"deck": "classic"}},
        {"game": "pit", "seats": ["easy"] * 3, "options": {"target": -1}},
        {"game": "pit", "seats": ["easy"] * 3, "options": {"hand_minutes": float("nan")}},
        {"game": "pit", "seats": ["easy", "easy", "genius"]},
    ],
)
def test_a_bad_quick_game_is_refused(client, game):
    reply = client.post("/api/v1/matches/", json.dumps(game), "application/json")
    assert (reply.status_code, Match.objects.count()) == (400, 0)


def test_an_option_may_be_a_decimal(client):
    game = {"game": "pit", "seats": ["human"] * 3, "options": {"hand_minutes": 2.5}}
    assert client.post("/api/v1/matches/", game, "application/json").json()["status"] == "waiting"
    assert Match.objects.get().options == {"hand_minutes": 2.5}


def test_a_match_that_is_deleted_while_its_bot_thinks_is_let_go(time, monkeypatch):
    table = OnlineTable.quick(["easy"] * 3)
    monkeypatch.setattr(
        registry.engine("pit"), "bot", lambda *_: Match.objects.all().delete() and None
    )
    time.run(10)
    assert not Match.objects.filter(pk=table.pk).exists()
