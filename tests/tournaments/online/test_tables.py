import pytest
from django.test import Client

from tests.support.evening import NAMES, refused
from tests.support.pit import OnlineTable
from tournaments.events.entrants import entering
from tournaments.events.rounds import clock, lifecycle
from tournaments.events.seating import seats
from tournaments.hosted.pit.organising import PitSettings
from tournaments.models import Match, Result
from tournaments.online import tables, turns
from tournaments.online.settings import set_up_game


def online_round(evening, players=3, **settings):
    settings = {"online": True, "options": {"hands": 1}} | settings
    set_up_game(*evening.desk, "pit", PitSettings(**settings))
    evening.enter(players)
    evening.seat_in_order(3)
    return OnlineTable(Match.objects.get(table_number=1), [evening.phone(n) for n in NAMES[:3]])


def test_an_online_tables_result_enters_the_standings_once(evening):
    table = online_round(evening).arrive().open_market().trade_to_corners()
    assert table.key in evening.phone_browser("Bo").get(evening.url + "me/").text
    with refused("table_online"):
        evening.report("Ana", 1, [1, 2, 3])
    table.act(1, "corner")
    turns.advance(table.pk)
    tables.hand_in_result(table.match)
    assert evening.column() == {"Bo": "10", "Ana": "4", "Chidi": "4"}
    assert (Result.objects.get().source, table.match.due_at) == ("online", None)


@pytest.mark.parametrize(("rule", "rank"), [("counts", 1), ("forfeit", 3)])
def test_the_event_says_how_a_seat_that_a_bot_finished_is_scored(evening, time, rule, rank):
    table = online_round(evening, stand_in_rule=rule).arrive().open_market().trade_to_corners()
    table.order(evening.owner, "bot_in", 1)
    time.run(10)
    assert evening.column("rank")["Bo"] == rank


def test_a_series_is_one_match_after_another_and_one_result(evening):
    evening.set(games_to_win=2)
    table, starters = online_round(evening), []
    for winner in ("Bo", "Ana", "Bo"):
        match = tables.unfinished().get()
        order = [seat["name"] for seat in match.seats]
        starters.append(order[0])
        if match.pk != table.pk:
            assert match.key in evening.phone_browser("Bo").get(f"/matches/{table.key}/").text
            assert match.key in evening.phone_browser("Bo").get(evening.url + "me/").text
        assert {*evening.column("games").values()} == {0}
        table = OnlineTable(match, [evening.phone(name) for name in order])
        table.arrive().open_market().trade_to_corners().act(order.index(winner), "corner")
        turns.advance(table.pk)
        tables.hand_in_result(table.match)
    assert starters == ["Ana", "Bo", "Chidi"]
    assert not tables.unfinished().exists()
    assert evening.column() == {"Bo": "10", "Ana": "6", "Chidi": "2"}
    lines = Result.objects.get(status="accepted").lines.order_by("pk")
    assert [(line.score, len(line.games)) for line in lines] == [(1, 3), (2, 3), (0, 3)]


def test_at_the_no_show_deadline_bots_play_for_the_missing(evening, time):
    table = online_round(evening, no_show_minutes=2).arrive(0)
    time.run(110, step=10)
    assert table.match.status == "waiting"
    time.run(20, step=10)
    assert [seat["stand_in"] for seat in table.match.seats] == [None, "away", "away"]


def test_the_round_clock_and_extra_time_reach_the_table(evening, time):
    evening.set(round_minutes=1)
    table = online_round(evening, options={"target": 5000}).arrive().open_market()
    clock.run_clock(*evening.desk, 1, "start")
    clock.set_extra_time(*evening.desk, 1, 1, 1)
    time.run(116)
    assert not table.view(0)["time_called"]
    time.run(6)
    table.trade_to_corners().act(0, "corner")
    assert table.match.outcome == {"places": [1, 2, 2], "scores": [100, 0, 0]}


def test_the_desks_result_stands_over_a_game_that_ends_later(evening):
    table = online_round(evening).arrive().open_market().trade_to_corners()
    evening.record(1, [1, 2, 3])
    table.act(0, "corner")
    turns.advance(table.pk)
    assert evening.column("rank") == {"Chidi": 1, "Bo": 2, "Ana": 3}


def test_changing_a_seat_asks_before_ending_a_game_and_opens_a_new_lobby(evening):
    table = online_round(evening, 6).arrive()
    pair = evening.id("Ana"), evening.id("Dara")
    with refused("abandons_game"):
        seats.swap_players(*evening.desk, 1, *pair)
    seats.swap_players(*evening.desk, 1, *pair, ["abandons_game"])
    lobbies = Match.objects.filter(status="waiting").order_by("table_number")
    assert [match.seats[0]["name"] for match in lobbies] == ["Dara", "Ana"]
    assert (table.match.status, table.match.outcome) == ("finished", None)
    assert (
        evening.phone_browser("Ana").get(f"/matches/{table.key}/").url
        == f"/matches/{lobbies[1].key}/"
    )
    lifecycle.unpublish_round(*evening.desk, 1)
    assert not tables.unfinished().exists()


def test_one_table_of_a_round_with_real_cards_can_go_online_and_back(evening):
    set_up_game(*evening.desk, "pit", PitSettings())
    evening.enter(6)
    evening.seat_in_order(3)
    tables.set_online(*evening.desk, 1, 2, True)
    with refused("table_busy"):
        tables.set_online(*evening.desk, 1, 2, True)
    assert [match.table_number for match in tables.unfinished()] == [2]
    tables.set_online(*evening.desk, 1, 2, False)
    assert not tables.unfinished().exists()


def test_a_call_reaches_the_desk(evening):
    table = online_round(evening)
    table.order(evening.phone("Ana"), "call")
    assert "Calling you" in evening.browser().get(evening.url + "desk/").text
    with refused("forbidden"):
        table.order(evening.phone("Ana"), "pause")
    table.order(evening.owner, "answer")
    assert "Calling you" not in evening.browser().get(evening.url + "desk/").text


def test_a_private_events_match_is_private_and_its_voice_link_is_for_players(evening):
    table = online_round(evening, voice_url="https://voice.example.org/room")
    paths = [f"/matches/{table.key}/", f"/api/v1/matches/{table.key}/"]
    assert [Client().get(path).status_code for path in paths] == [404, 404]
    evening.set(public=True)
    assert "voice.example.org" not in Client().get(paths[0]).text
    assert "voice.example.org" in evening.phone_browser("Ana").get(paths[0]).text
    with refused("bad_url"):
        set_up_game(*evening.desk, "pit", PitSettings(voice_url="javascript:alert(1)"))


def test_bots_fill_a_table_without_taking_a_rank(evening):
    set_up_game(
        *evening.desk, "pit", PitSettings(online=True, pace="instant", options={"hands": 1})
    )
    entering.add_bots(*evening.desk, 3, "easy")
    evening.draw()
    while due := Match.objects.exclude(due_at=None).first():
        turns.advance(due.pk)
    assert [(row["games"], row["rank"]) for row in evening.rows()] == [(1, None)] * 3
    assert evening.club.players.count() == 0


def test_a_smaller_table_uses_the_most_valuable_of_the_events_commodities(evening):
    table = online_round(evening, options={"commodities": ["oats", "Corn", "Sugar", "Wheat"]})
    assert table.view(None)["rules"]["commodities"] == ["Wheat", "Corn", "Sugar"]
