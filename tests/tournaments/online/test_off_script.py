"""Online tables when someone is late, absent or looking elsewhere, or taps the wrong button."""

import pytest

from tests.support.evening import refused
from tests.support.pit import OnlineTable
from tests.tournaments.hosted.pit.test_race import Race
from tests.tournaments.online.test_tables import online_round
from tournaments.accounts.actor import Actor
from tournaments.events.rounds import clock, lifecycle
from tournaments.hosted.pit.organising import order_race
from tournaments.models import Match, ResultLine
from tournaments.online import matches, tables, turns
from tournaments.online.hosting import Hosting


def started_without_a_friend(game="pit", options=None, hosting=None):
    kinds = ["human", "easy", "human"]
    match = matches.create_quick_game(Actor(), game, options or {}, kinds, hosting=hosting)
    table = OnlineTable(match, [Actor(links=[matches.sit_down(match, Actor(), "Ana")])]).arrive()
    table.order(table.actors[0], "start")
    return table


@pytest.mark.parametrize(
    ("game", "hosting", "bank"),
    [("pit", None, None), ("empire-builder", Hosting(bank_minutes=9), 540_000)],
)
def test_a_late_friend_takes_over_from_the_bot_that_kept_their_seat(time, game, hosting, bank):
    table = started_without_a_friend(game, hosting=hosting)
    matches.sit_down(table.match, Actor(), "Bo")
    assert table.match.seats[2]["stand_in"] == "away"
    matches.check_in(table.pk, 2, "socket")
    seat = table.match.seats[2]
    assert (seat["name"], seat["bot"], seat["stand_in"]) == ("Bo", None, None)
    assert (seat["bank_ms"], seat["host"]) == (bank, False)
    with refused("table_full"):
        matches.sit_down(table.match, Actor(), "Chidi")


def test_no_seat_is_offered_once_the_game_is_over(db, client):
    table = started_without_a_friend("empire-builder")
    assert "Take a seat" in client.get(f"/matches/{table.key}/").text
    table.order(table.actors[0], "resign")
    assert "Take a seat" not in client.get(f"/matches/{table.key}/").text
    with refused("match_status"):
        matches.sit_down(table.match, Actor(), "Bo")


def test_the_last_hand_is_asked_about_and_can_be_taken_back(evening):
    table = online_round(evening, options={"target": 5000}).arrive().open_market()
    desk, url = evening.browser(), f"/matches/{table.key}/"
    assert desk.post(url + "do/", {"do": "call_time"}).status_code == 422
    assert not table.view(0)["time_called"]
    desk.post(url + "do/", {"do": "call_time", "confirm": "call_time"})
    assert "Undo calling time" in desk.get(url).text
    with refused("forbidden"):
        table.order(evening.phone("Ana"), "play_on")
    desk.post(url + "do/", {"do": "play_on"})
    table.trade_to_corners().act(0, "corner")
    assert (table.match.status, table.view(0)["deal"]) == ("playing", 2)
    assert "Make this the last hand" in desk.get(url).text
    assert "took back calling time" in desk.get(evening.url + "desk/log/").text
    with refused("time_not_called"):
        table.order(evening.owner, "play_on")


def test_time_that_the_clock_called_is_taken_back_only_with_extra_time(evening, time):
    evening.set(round_minutes=1)
    table = online_round(evening).arrive().open_market()
    clock.run_clock(*evening.desk, 1, "start")
    time.run(70, step=10)
    with refused("time_is_up"):
        table.order(evening.owner, "play_on")
    clock.set_extra_time(*evening.desk, 1, 1, 5)
    table.order(evening.owner, "play_on")
    time.run(20, step=10)
    assert not table.view(0)["time_called"]


def forfeits():
    return [line.entrant.name for line in ResultLine.objects.filter(forfeit=True).order_by("pk")]


@pytest.mark.parametrize(("rule", "expected"), [("counts", []), ("forfeit", ["Bo"])])
def test_a_seat_that_a_bot_finished_forfeits_if_the_event_says_so(evening, time, rule, expected):
    table = online_round(evening, stand_in_rule=rule).arrive().open_market().trade_to_corners()
    table.order(evening.owner, "bot_in", 1)
    time.run(10)
    assert forfeits() == expected
    assert evening.column()["Bo"] == ("0" if expected else "10")


@pytest.mark.parametrize(
    ("there", "late", "expected"),
    [
        ((0, 1), (), ["Chidi"]),
        ((0, 1), (2,), []),
        ((0,), (), ["Bo", "Chidi"]),
        ((), (), ["Ana", "Bo", "Chidi"]),
    ],
)
def test_whoever_never_comes_forfeits_if_the_event_says_so(evening, time, there, late, expected):
    options = {"hands": 1, "hand_minutes": 0.2}
    table = online_round(evening, options=options, stand_in_rule="forfeit")
    for seat in there:
        table.arrive(seat)
    table.order(evening.owner, "start")
    for seat in late:
        matches.check_in(table.pk, seat, "socket")
        matches.check_out(table.pk, seat, "socket")
    table.order(evening.owner, "call_time")
    time.run(60, until=ResultLine.objects.exists)
    assert (forfeits(), ResultLine.objects.count()) == (expected, 3)
    assert [evening.column()[name] for name in expected] == ["0"] * len(expected)
    page = evening.browser().get(f"/matches/{table.key}/")
    assert page.text.count("<strong>Forfeit</strong>") == len(expected)


def wanted_at(client, url):
    found = client.get(url).context["next_table"]
    return found and (found.round.number, found.table, found.match and found.match.key)


def test_a_finished_table_and_its_replay_tell_a_player_of_their_next(evening):
    table = online_round(evening).arrive().open_market().trade_to_corners()
    phone, url = evening.phone_browser("Bo"), f"/matches/{table.key}/"
    table.act(1, "corner")
    assert wanted_at(phone, url) is None
    turns.advance(table.pk)
    evening.draw(publish=False)
    assert wanted_at(phone, url) is None
    lifecycle.publish_round(*evening.desk, 2)
    lobby = Match.objects.get(status="waiting").key
    assert wanted_at(phone, url) == wanted_at(phone, url + "replay/") == (2, 1, lobby)
    assert f'href="/matches/{lobby}/"' in phone.get(url).text
    assert wanted_at(phone, f"/matches/{lobby}/") is None
    assert wanted_at(evening.browser(), url) is None
    tables.set_online(*evening.desk, 2, 1, False)
    assert wanted_at(phone, url) == (2, 1, None)
    evening.record(1, [1, 2, 3], number=2)
    assert wanted_at(phone, url) is None


def test_in_a_race_a_player_who_watches_another_table_is_told_of_their_own(evening):
    race = Race(evening, 10, online=True)
    phone, own, other = evening.phone_browser(race.name(1, 0)), race.table(1), race.table(2)
    assert wanted_at(phone, f"/matches/{other['match']}/") == (1, 1, own["match"])
    assert wanted_at(phone, f"/matches/{own['match']}/") is None


def test_a_race_that_starts_again_tells_those_at_its_first_tables(evening):
    race = Race(evening, 3, online=True)
    phone, url = evening.phone_browser("Bo"), f"/matches/{race.table(1)['match']}/"
    order_race(*race.desk, "undo_start", confirmed=["undo_start"])
    assert wanted_at(phone, url) is None
    order_race(*race.desk, "start")
    assert wanted_at(phone, url) == (1, 1, race.table(1)["match"])
