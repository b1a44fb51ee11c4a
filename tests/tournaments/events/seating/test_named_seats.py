import csv
import io
from dataclasses import replace

import pytest

from tests.support.evening import Evening, refused
from tests.support.html_forms import OpenForm
from tournaments.events.cuts.advancing import start_next_stage
from tournaments.events.lookups import find_round
from tournaments.events.results.recording import record_result
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import constraints, seats
from tournaments.events.seating.report import seating_report
from tournaments.events.setup.copies import copy_event
from tournaments.events.stages.editing import update_stage
from tournaments.events.standings.best_as import best_as
from tournaments.exchange.exports import export
from tournaments.exchange.imports import EventImport, import_results
from tournaments.files import read_results
from tournaments.live.frames import read_frames
from tournaments.scoring import preset

pytestmark = pytest.mark.django_db
WINDS = ["East", "South", "West", "North"]


def named(ready_made="", players=4, **settings):
    evening = Evening(ready_made, seat_names=WINDS, public=True, **settings)
    evening.enter(players)
    return evening


def table_of(event, **options):
    rows = best_as(event, **{"staff": True} | options)
    return [(x["name"], x["rank"], x["player"], x["score"], x["games"]) for x in rows]


def imported(evening, data):
    source = EventImport(read_results(data), preset("club"), {"name": "Again"})
    return import_results(evening.club, evening.owner, source).event


def test_the_desk_names_the_seats_of_this_stage_and_those_to_come():
    evening = Evening("swiss-final")
    form = OpenForm(evening.browser(), f"{evening.url}desk/format/", "stage-form")
    form.send({"stage1-seat_names": " East，South , West,North,", "stage1-factions": "Elves"})
    copy = copy_event(*evening.desk, "Copy", None)
    assert [*copy.stages.values_list("seat_names", "factions")] == [(WINDS, ["Elves"])] * 2
    OpenForm(evening.browser(), f"{evening.url}desk/format/", "stage-form").send()
    assert evening.event.stages.get(order=1).seat_names == WINDS
    for names in ["East", "east"], ["East", " "], ["2", "1"]:
        with refused("bad_names"):
            evening.set(seat_names=names)


def test_the_name_is_shown_wherever_the_number_was(client):
    evening = named(largest_table=5, players=5)
    evening.seat_in_order(5)
    desk = evening.browser()
    pages = [f"print/{kind}/" for kind in ("by-name", "by-table", "slips")]
    for path in "", "rounds/1/", "desk/", "desk/rounds/1/plan/", *pages:
        assert "North" in desk.get(evening.url + path).text, path
    assert ">South</strong>" in evening.phone_browser("Bo").get(f"{evening.url}me/").text
    [table] = client.get(f"{evening.api_url}rounds/1/").json()["tables"]
    assert [(x["seat"], x["seat_name"]) for x in table["seats"]] == [*enumerate([*WINDS, ""], 1)]
    [shown] = read_frames(evening.event.pk).bodies["seating"]["tables"]
    assert [seat.get("seat_name") for seat in shown["seats"]] == [*WINDS, None]
    assert b"North" in export(evening.event, "seating", "csv")


@pytest.mark.parametrize(
    ("ready_made", "sides"),
    [
        *((name, "") for name in ("rotation", "swiss", "random", "up-and-down", "knockout")),
        *((name, "2v2") for name in ("rotation", "knockout")),
    ],
)
def test_at_one_table_everyone_has_every_seat_in_any_format(ready_made, sides):
    evening = named(ready_made)
    evening.set(planned_rounds=4, sides=sides)
    tables = []
    for number in range(1, 5):
        tables.append(evening.plan(evening.draw("results_missing"))[0][1])
        evening.record(1, [9, 5, 9, 5], number)
    assert len({pair for table in tables for pair in enumerate(table)}) == 16
    if sides and ready_made == "knockout":
        assert len({frozenset(table[start::2]) for table in tables for start in (0, 1)}) == 2


def test_a_bracket_gives_the_first_seat_to_whoever_has_not_had_it():
    evening = named("bracket", smallest_table=2, largest_table=2)
    first, second = evening.plan(evening.draw())[0].values()
    evening.record(1, [1, 0])
    evening.record(2, [0, 1])
    assert [*evening.plan(evening.draw())[0].values()] == [[second[1], first[0]]]


def test_names_carry_into_a_final_where_a_lock_still_holds_and_a_repeat_is_reported():
    evening = named("rotation-final", planned_rounds=1)
    update_stage(*evening.desk, 2, {"choose_seats": False, "planned_rounds": 2})
    evening.play(evening.draw())
    start_next_stage(*evening.desk, 1)
    before, final = evening.plan(1)[0][1], evening.plan(evening.draw())[0][1]
    assert all(a != b for a, b in zip(before, final, strict=True))
    evening.play(2)
    evening.draw(publish=False)
    seats.set_seating(*evening.desk, 3, [[evening.id(name) for name in final]])
    constraints.lock_seats(*evening.desk, 3, [evening.id(final[1])], True)
    lifecycle.redraw_round(*evening.desk, 3)
    again = evening.plan(3)[0][1]
    assert again[1] == final[1]
    assert again != final
    lines = seating_report(find_round(evening.event, 3))["compromises"]
    assert f"{final[1]} has the same seat again: South." in lines


def test_factions_come_from_phones_the_desk_and_the_api_and_survive_a_correction(client):
    evening = named(factions=["Elves", "Giants"], reporting="trusted")
    evening.seat_in_order()
    ids = [evening.id(name) for name in evening.plan()[0][1]]

    def factions(reader=client):
        seats = reader.get(f"{evening.api_url}rounds/1/").json()["tables"][0]["seats"]
        return [seat["faction"] for seat in seats]

    form = OpenForm(evening.phone_browser("Ana"), f"{evening.url}me/", "report")
    form.send({f"score-{pk}": str(pk) for pk in ids} | {f"faction-{ids[1]}": "Giants"})
    assert factions() == ["", "Giants", "", ""]
    given = ["ELVES", "Giants", "<b>Own", ""]
    body = [{"player": pk, "score": pk, "faction": x} for pk, x in zip(ids, given, strict=True)]
    path = f"{evening.api_url}rounds/1/tables/1/result/"
    evening.api().put(path, {"seats": body}, format="json")
    form = OpenForm(evening.browser(), f"{evening.url}desk/", "result")
    form.send({f"score-{ids[0]}": "0", f"faction-{ids[3]}": "Elves"})
    assert factions() == ["Elves", "Giants", "<b>Own", "Elves"]
    assert "&lt;b&gt;Own" in (page := client.get(evening.url).text)
    assert "<b>Own" not in page
    evening.set(standings_hidden=True)
    assert factions() == [""] * 4


@pytest.fixture
def played():
    """Ana wins twice as East. The Elves are Ana's, then Bo's. Dara forfeits the second game."""
    evening = named()
    for number, scores in (1, [30, 20, 10, 5]), (2, [40, 20, 10, 0]):
        evening.seat_in_order()
        entries = evening.seats(1, scores, number)
        entries[number - 1] = replace(entries[number - 1], faction="Elves")
        entries[3] = replace(entries[3], forfeit=number == 2)
        record_result(*evening.desk, number, 1, entries)
    evening.set(factions=["Elves"])
    return evening


def test_best_as_ranks_each_players_best_game(played, client):
    assert table_of(played.event) == [
        ("East", 1, "Ana", "40", 2),
        ("South", 1, "Bo", "20", 2),
        ("West", 1, "Chidi", "10", 2),
        ("North", 1, "Dara", "5", 1),
        ("Elves", 1, "Ana", "30", 1),
        ("Elves", 2, "Bo", "20", 1),
    ]
    assert "Best as Elves" in client.get(f"{played.url}?best_as=faction:Elves").text
    rows = client.get(f"{played.api_url}best-as/").json()["results"]
    sheet = csv.DictReader(io.StringIO(export(played.event, "best_as", "csv").decode("utf-8-sig")))
    assert [x["points"] for x in sheet] == [x["points"] for x in rows]
    assert rows[0]["points"] == "11"


def test_best_as_shows_no_more_than_the_standings_do(played, client):
    played.set(standings_top=1)
    rows = client.get(f"{played.api_url}best-as/").json()["results"]
    assert {row["player"] for row in rows} == {"Ana"}
    played.set(standings_hidden=True)
    assert client.get(f"{played.api_url}best-as/").json()["results"] == []
    assert client.get(f"{played.url}export/best_as.csv").status_code == 403
    assert "Best as" not in client.get(f"{played.url}?best_as=faction:Elves").text
    assert len(played.api().get(f"{played.api_url}best-as/").json()["results"]) == 6


@pytest.mark.parametrize("games_to_win", [1, 2])
def test_an_export_reads_back_in(played, games_to_win):
    played.event.stages.update(games_to_win=games_to_win)
    again = imported(played, export(played.event, "results", "csv"))
    assert [*again.stages.values_list("seat_names", "factions")] == [(WINDS, ["Elves"])]
    assert table_of(again) == table_of(played.event)


def test_words_under_seat_are_its_names_or_else_factions():
    head = "round,player,seat,score\n1,Ana,Italy,3\n1,Bo,France,2\n1,Cy,Russia,1\n"
    event = imported(Evening(), f"{head}2,Ana,France,1\n2,Bo,italy,5\n".encode())
    assert event.stages.get().seat_names == ["Italy", "France", "Russia"]
    assert table_of(event)[:2] == [("Italy", 1, "Ana", "3", 1), ("Italy", 2, "Bo", "5", 1)]
    event = imported(Evening(), f"{head}2,Ana,Russia,1\n2,Bo,Italy,5\n".encode())
    assert [*event.stages.values_list("seat_names", "factions")] == [
        ([], ["France", "Italy", "Russia"])
    ]
