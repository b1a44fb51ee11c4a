import pytest

from tests.support.brackets import Draw
from tests.support.pit import OnlineTable
from tournaments.hosted.pit.organising import PitSettings
from tournaments.online import tables, turns
from tournaments.online.hosted_game import GameSettings
from tournaments.online.settings import set_up_game

pytestmark = pytest.mark.django_db


def in_lobbies(cup):
    names = dict(cup.event.entrants.values_list("pk", "name"))
    running = tables.unfinished(event=cup.event).order_by("pk")
    return [cup.pairing(names[seat["entrant"]] for seat in match.seats) for match in running]


def online_pit(players):
    cup = Draw(players)
    set_up_game(*cup.desk, "pit", PitSettings(online=True, options={"hands": 1}))
    sizes = {"smallest_table": 3, "largest_table": 3, "advance_per_table": 1}
    cup.send("PATCH", "stages/1/", open_at_once=True, **sizes)
    cup.open()
    return cup


def test_an_online_result_opens_the_next_lobby_with_nobody_at_the_desk():
    cup = online_pit(5)
    assert in_lobbies(cup) == ["3-4-5"]
    phones = [cup.phone(name) for name in ("P3", "P4", "P5")]
    table = OnlineTable(cup.event.matches.get(), phones).arrive().open_market().trade_to_corners()
    table.act(1, "corner")
    turns.advance(table.pk)
    assert in_lobbies(cup) == ["1-2-4"]
    cup.finish(5, 3, 4)
    assert in_lobbies(cup) == ["1-2-5"]


def test_a_table_left_too_short_for_the_game_goes_to_the_desk():
    cup = online_pit(5)
    cup.mark("dropped", "P2")
    cup.finish(3, 4, 5)
    assert cup.tables("open") == ["1-3"]
    assert not tables.unfinished(table__round__number=2).exists()


def test_a_replay_gets_a_new_lobby():
    cup = Draw(2, "double-elimination")
    set_up_game(*cup.desk, "empire-builder", GameSettings(online=True))
    cup.open()
    cup.send("PUT", "rounds/1/tables/1/online/", online=False)
    seats = [{"player": name, "place": 1} for name in ("P1", "P2")]
    cup.send("PUT", "rounds/1/tables/1/result/", seats=seats, confirm=["tied_table"])
    assert in_lobbies(cup) == []
    cup.send("POST", "rounds/1/tables/1/result/decision/", decision="replay")
    assert in_lobbies(cup) == ["1-2"]
