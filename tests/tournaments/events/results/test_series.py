import csv
import io

import pytest
from django.core.management import call_command
from django.test import Client

from tests.support.archives import bring
from tests.support.evening import Evening, refused
from tests.support.html_forms import OpenForm
from tests.support.series import SeriesTable
from tournaments.events.lookups import find_round
from tournaments.events.results import recording
from tournaments.events.rounds import lifecycle
from tournaments.events.rounds.data import round_data
from tournaments.events.setup.copies import copy_event
from tournaments.events.standings.current import current_standings
from tournaments.exchange.archive.exporting import make_archive
from tournaments.exchange.exports import export
from tournaments.leagues.sources import games_of
from tournaments.models import AuditEntry, Event, Game

pytestmark = pytest.mark.django_db
GAMES = ("88-70", "64-91", "102-99")


def test_games_count_for_nothing_until_they_make_one_result():
    series = SeriesTable()
    series.at_desk(*GAMES[:2])
    assert series.state == ("playing", "1-1")
    assert series.column("games") == {"Ana": 0, "Bo": 0}
    assert [seat["place"] for seat in series.table["seats"]] == [None, None]
    series.at_desk(*GAMES)
    assert series.state == ("accepted", "2-1")
    assert series.column("games") == {"Ana": 1, "Bo": 1}
    assert series.column("score_difference") == {"Ana": "1", "Bo": "-1"}
    logged = AuditEntry.objects.latest("pk").details["result"]
    assert logged == "Ana 2 (88✓ 64 102✓), Bo 1 (70 91✓ 99)"
    series.at_desk("88-70", "64-91", "98-99")
    assert series.column("rank") == {"Bo": 1, "Ana": 2}


def test_a_series_at_a_table_of_three_with_a_drawn_game():
    series = SeriesTable(size=3)
    series.at_desk("W--", "5-5-1", "-W-")
    assert series.state == ("playing", "1-1-0")
    series.at_desk("W--", "5-5-1", "-W-", "1-9-2")
    assert series.column("rank") == {"Bo": 1, "Ana": 2, "Chidi": 3}
    assert {seat["extras"]["drawn_games"] for seat in series.table["seats"]} == {"1"}


@pytest.mark.parametrize(
    ("games", "won", "code"),
    [
        ((), (3, 0), "impossible_series"),
        ((), (2, 2), "impossible_series"),
        ((), (88, 70), "impossible_series"),
        ((), (2, -1), "impossible_series"),
        ((), (2, "0.5"), "impossible_series"),
        (("W-", "W-", "-W"), None, "impossible_series"),
        (("W-", "W-"), (2, 1), "impossible_series"),
        (("W-",), (0, 2), "impossible_series"),
        (("88-",), None, "bad_game"),
        (("-", "W-"), None, "bad_game"),
        (("W-W",), None, "bad_game"),
        ((), None, "empty_result"),
        ((), (1, 1), "stopped_short"),
    ],
)
def test_impossible_series_are_refused(games, won, code):
    series = SeriesTable()
    with refused(code):
        series.at_desk(*games, won=won)
    assert series.table["revision"] == 0


def test_a_series_stops_short_only_where_the_stage_allows_draws():
    series = SeriesTable()
    series.at_desk(*GAMES[:2], time_called=True)
    assert series.state == ("accepted", "1-1")
    assert series.column("rank") == {"Ana": 1, "Bo": 1}
    final = SeriesTable(format="knockout")
    with refused("series_unfinished"):
        final.at_desk(*GAMES[:2], time_called=True)
    with refused("series_unfinished"):
        final.at_desk(won=(1, 0), confirmed=["stopped_short"])


def test_a_forfeit_ends_a_series_unless_two_are_left_to_play_it():
    series = SeriesTable()
    series.at_desk("88-70", forfeit=0)
    assert series.column("rank") == {"Bo": 1, "Ana": 2}
    three = SeriesTable(size=3)
    three.at_desk("9-1-1", "-4-3", forfeit=0)
    assert three.state == ("playing", "-1-0")
    three.at_desk("9-1-1", "-4-3", "-W-", forfeit=0)
    assert three.column("rank") == {"Bo": 1, "Chidi": 2, "Ana": 3}


@pytest.mark.parametrize("by", ["game", "scoring"])
def test_lowest_wins_and_the_usual_range_are_about_a_games_scores(by):
    series = SeriesTable(game="Golf")
    keys = {"score_range": [60, 110], "score_weight": 1, "rank_by": ["score"]}
    if by == "game":
        Game.objects.update(lowest_wins=True)
    else:
        keys |= {"lowest_wins": True, "score_weight": -1}
    series.score_by(**keys)
    with refused("unusual_score"):
        series.at_desk("880-70")
    series.at_desk("880-70", confirmed=["unusual_score"])
    series.at_desk("880-70", *GAMES[1:])
    assert series.state == ("accepted", "1-2")
    assert [(row["label"], row["points"]) for row in series.rows()] == [("Bo", "2"), ("Ana", "1")]
    (game,) = games_of(series.event)
    assert [(seat.place, seat.score) for seat in game.seats] == [(2, None), (1, None)]


def test_each_new_game_is_checked_against_the_tables_total():
    series = SeriesTable()
    series.score_by(table_total=100)
    with refused("unusual_score") as question:
        series.at_desk("60-41")
    assert list(question.value.details) == ["Game 1: The scores add up to 101, not 100."]
    series.at_desk("60-41", confirmed=["unusual_score"])
    series.at_desk("60-41", "70-30")
    assert series.state == ("accepted", "2-0")


def test_games_are_judged_again_when_the_rule_changes():
    series = SeriesTable()
    series.at_desk(*GAMES)
    series.score_by(lowest_wins=True)
    assert series.state == ("accepted", "1-2")
    series.score_by(lowest_wins=False)
    Game.objects.create(club=series.club, name="Golf", lowest_wins=True)
    series.set(game="Golf")
    assert series.state == ("accepted", "1-2")
    series.at_desk("70-88", won=(1, 2))
    series.set(game="")
    assert series.state == ("accepted", "1-2")


def test_two_phones_enter_the_same_games_and_confirm_only_an_ending_that_they_saw():
    series = SeriesTable(reporting="confirmed")
    series.from_phone("Ana", "W-", revision=0)
    series.from_phone("Bo", "88-70", revision=0)
    assert series.table["seats"][0]["games"] == [{"score": "88", "outcome": "won"}]
    with refused("stale_revision"):
        series.from_phone("Ana", "70-88", revision=0)
    with refused("no_report"):
        recording.answer_report(series.event, series.phone("Ana"), 1, 1, revision=2, agree=True)
    series.from_phone("Ana", "W-", *GAMES[1:], revision=1)
    assert series.state == ("pending", "2-1")
    assert series.table["seats"][0]["games"][0]["score"] == "88"
    series.from_phone("Bo", *GAMES[:2], revision=2)
    assert series.state == ("pending", "2-1")
    series.from_phone("Bo", won=(2, 1), revision=0)
    assert series.state == ("accepted", "2-1")
    with refused("result_final"):
        series.from_phone("Bo", won=(1, 2))


def test_a_page_that_is_behind_does_not_undo_a_correction():
    series = SeriesTable(games_to_win=3, reporting="trusted")
    series.from_phone("Ana", "88-70")
    series.at_desk("68-70")
    series.from_phone("Ana", "88-70", "W-", revision=1)
    assert series.state == ("playing", "1-1")
    with refused("stale_revision"):
        series.from_phone("Bo", "88-70", revision=1, time_called=True)
    with refused("stale_revision"):
        series.at_desk("68-70", "W-", "W-", "W-", revision=2)
    series.at_desk("68-70", "W-", "W-", "W-", revision=2, may_be_resent=True)
    assert series.state == ("accepted", "3-1")


def test_a_version_is_restored_as_under_way_or_as_stopped():
    series = SeriesTable()
    series.at_desk("W-")
    series.at_desk("W-", time_called=True)
    for version, status in ((1, "playing"), (2, "accepted")):
        recording.restore_result(*series.desk, 1, 1, version, series.table["revision"])
        assert series.state == (status, "1-0")


def test_a_finished_series_keeps_its_length_and_one_under_way_takes_the_new():
    series = SeriesTable()
    series.at_desk("W-")
    series.set(games_to_win=3)
    series.at_desk("W-", "W-")
    series.set(games_to_win=2)
    assert (series.state, series.table["games_to_win"]) == (("playing", "2-0"), 3)
    series.at_desk(won=(3, 1))
    series.at_desk(won=(3, 2))
    assert series.state == ("accepted", "3-2")


def test_the_last_rounds_may_be_longer():
    evening = Evening(smallest_table=2, largest_table=2, games_to_win=2)
    with refused("last_round_unknown"):
        evening.set(closing_games_to_win=[3])
    with refused("series_shrinks"):
        evening.set(planned_rounds=3, closing_games_to_win=[4, 3])
    evening.set(planned_rounds=3, closing_games_to_win=[3, 4])
    evening.enter(2)
    for number, games in enumerate((2, 3, 4), 1):
        evening.seat_in_order(2)
        (table,) = round_data(evening.event, find_round(evening.event, number))["tables"]
        assert table["games_to_win"] == games
        evening.record(1, [games, 1], number)
        lifecycle.close_round(*evening.desk, number)
    copy = copy_event(evening.event, evening.owner, "Again", None).stages.get()
    assert (copy.games_to_win, copy.closing_games_to_win) == (2, [3, 4])


def test_the_api_takes_games_or_totals():
    series = SeriesTable(public=True)
    url = series.api_url + "rounds/1/tables/1/result/"

    def put(ana, bo, **rest):
        seats = [{"player": "Ana", **ana}, {"player": "Bo", **bo}]
        return series.api().put(url, {"seats": seats, **rest}, format="json")

    reply = put({"games": [{"score": 88}, {}]}, {"games": [{"score": 70}, {"outcome": "won"}]})
    assert (reply.data["status"], reply.data["games_to_win"]) == ("playing", 2)
    assert reply.data["seats"][0]["games"][1] == {"score": None, "outcome": "lost"}
    assert put({"score": 3}, {"score": 0}).status_code == 400
    assert put({"score": 1, "place": 1}, {"score": 2, "place": 2}).status_code == 400
    assert put({"score": 1, "extras": {"drawn_games": 1}}, {"score": 0}).status_code == 200
    assert [seat["extras"] for seat in series.table["seats"]] == [{"drawn_games": "1"}] * 2
    assert put({"score": 2}, {"score": 1}).data["status"] == "accepted"


def test_games_are_exported_and_kept_in_an_archive():
    series = SeriesTable()
    series.at_desk(*GAMES)

    def column(kind, name, event=series.event):
        text = export(event, kind, "csv").decode("utf-8-sig")
        return [row[name] for row in csv.DictReader(io.StringIO(text))]

    assert (column("results", "score"), column("results", "drawn_games")) == (["2", "1"], ["0"] * 2)
    assert column("games", "score") == ["88", "64", "102", "70", "91", "99"]
    other = Evening()
    bring(make_archive(series.event, series.owner), other.club)
    arrived = other.club.events.exclude(pk=other.event.pk).get()
    assert round_data(arrived, find_round(arrived, 1))["tables"][0]["games_to_win"] == 2
    assert column("games", "outcome", arrived) == column("games", "outcome")


@pytest.mark.parametrize(
    ("games", "options"),
    [
        (("88-70", "D-D", "5-5"), {}),
        (("88-70", "-W"), {"time_called": True}),
        (("88-70",), {"won": (2, 1)}),
        ((), {"won": (0, 2)}),
    ],
)
def test_saving_the_desks_form_as_it_is_drawn_changes_nothing(games, options):
    series = SeriesTable()
    series.at_desk(*games, **options)
    before = series.state, series.table["seats"]
    assert OpenForm(series.browser(), series.url + "desk/", "result-1").send().status_code == 204
    assert (series.state, series.table["seats"]) == before


def test_the_format_tab_sets_the_lengths():
    evening = Evening(planned_rounds=5)

    def save(**typed):
        form = OpenForm(evening.browser(), evening.url + "desk/format/", "stage-form")
        assert form.send({f"stage1-{k}": v for k, v in typed.items()}).status_code == 204
        return evening.event.stages.values_list("games_to_win", "closing_games_to_win").get()

    assert save(games_to_win=2, closing_1=3) == (2, [3, 3])
    assert save(closing_0=4) == (2, [3, 4])
    assert save(closing_1="") == (2, [4])


def test_hidden_standings_hide_the_games_so_far():
    series = SeriesTable(public=True)
    series.at_desk("8877-70")
    assert "8877✓" in Client().get(series.url).text
    series.set(standings_hidden=True)
    assert "8877" not in Client().get(series.url).text
    assert "8877" not in Client().get(series.api_url + "rounds/1/").text


def test_a_slip_has_a_line_for_each_game():
    series = SeriesTable(games_to_win=3)
    slips = series.browser().get(series.url + "print/slips/").text
    assert [f"Game {number}" in slips for number in (1, 5, 6)] == [True, True, False]


def test_a_brackets_last_steps_are_longer_and_its_picture_has_the_games_so_far():
    evening = Evening("bracket", smallest_table=2, largest_table=2, games_to_win=2, public=True)
    evening.set(closing_games_to_win=[3, 3])
    evening.enter(8)
    api = evening.api()
    for games in (2, 3, 3):
        number = evening.draw()
        tables = api.get(f"{evening.api_url}rounds/{number}/").data["tables"]
        assert {table["games_to_win"] for table in tables} == {games}
        with refused("series_unfinished"):
            evening.record(tables[0]["number"], [1, 1], number)
        for table in tables[: None if len(tables) > 1 else 0]:
            evening.record(table["number"], [games, 1], number)
    one, other = (seat["player_id"] for seat in tables[0]["seats"])
    seats = [{"player": one, "games": [{"outcome": "won"}]}, {"player": other}]
    path = f"{evening.api_url}rounds/3/tables/{tables[0]['number']}/result/"
    api.put(path, {"seats": seats}, format="json")
    final = api.get(evening.api_url + "stages/1/picture/").json()["tables"][-1]
    assert (final["status"], [seat["score"] for seat in final["seats"]]) == ("playing", ["1", "0"])


def test_an_export_of_a_game_that_is_won_low_reads_back_in_as_a_series(tmp_path):
    series = SeriesTable(game="Golf")
    Game.objects.update(lowest_wins=True)
    series.event.refresh_from_db()
    series.at_desk(*GAMES)
    (tmp_path / "results.csv").write_bytes(export(series.event, "results", "csv"))
    call_command("import_results", tmp_path / "results.csv", "--event", "again")
    rows = current_standings(Event.objects.get(slug="again")).rows
    assert [(row["label"], row["score_difference"]) for row in rows] == [("Bo", "1"), ("Ana", "-1")]


def test_games_won_are_not_added_to_the_scores_of_single_games(tmp_path):
    night = SeriesTable(games_to_win=1, planned_rounds=2, closing_games_to_win=[2])
    metrics = ["score", "score_difference", "share_of_winner", "game_win_rate"]
    scoring = tmp_path / "scoring.toml"
    scoring.write_text(f"place_points = [1, 0]\nrank_by = {metrics}")
    night.score_by(place_points=[1, 0], rank_by=metrics)
    night.at_desk(won=(80, 40))

    def figures(event):
        event.refresh_from_db()
        return {row["label"]: [row[x] for x in metrics] for row in current_standings(event).rows}

    figures(night.event)
    number = night.draw()
    won = {"Ana": 1, "Bo": 2}
    night.record(1, [won[name] for name in night.plan(number)[0][1]], number)
    expected = {"Ana": ["80", "40", "1", "0.5"], "Bo": ["40", "-40", "0.5", "0.5"]}
    assert figures(night.event) == expected

    (file := tmp_path / "results.csv").write_bytes(export(night.event, "results", "csv"))
    call_command("import_results", file, "--event", "again", "--scoring", scoring)
    again = Event.objects.get(slug="again")
    assert figures(again) == expected
    assert export(again, "results", "csv").count(b"games_to_win") == 1


@pytest.mark.parametrize(
    ("games", "rows"),
    [(("88-70", "-W"), 4), (GAMES, 3), (("W-", "W-"), 3), (("W-", "D-D", "W-"), 4)],
)
def test_a_series_that_is_over_shows_no_empty_game(games, rows):
    series = SeriesTable()
    series.at_desk(*games)
    page = series.browser().get(series.url + "desk/").text
    assert page.count('class="series-game"') == rows
    assert ("series-games over" in page) == (series.table["status"] == "accepted")
