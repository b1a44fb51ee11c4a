"""Forfeits through the forms, the API, history, files and archives."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.evening import Evening
from tests.support.html_forms import OpenForm
from tests.support.imports import Upload
from tournaments.events.lookups import find_round, open_tables
from tournaments.events.results import recording
from tournaments.events.standings.current import compute


@pytest.fixture
def pairs(evening):
    """Ana plays Bo, and Chidi plays Dara."""
    evening.set(smallest_table=2, largest_table=2, public=True)
    evening.score_by("win-draw")
    evening.enter(4)
    evening.seat_in_order(2)
    return evening


def put(evening, table, *seats):
    url = f"{evening.api_url}rounds/1/tables/{table}/result/"
    return evening.api().put(url, {"seats": seats})


def desk_form(evening):
    return OpenForm(evening.browser(), evening.url + "desk/", "result-1-")


def typed(evening, **fields):
    """`score_Ana="3"` is the field of Ana's score."""
    parts = {tuple(key.split("_")): value for key, value in fields.items()}
    return {f"{field}-{evening.id(name)}": value for (field, name), value in parts.items()}


def test_a_walkover_and_a_double_forfeit_finish_their_tables(pairs):
    reply = put(pairs, 1, {"player": "Ana", "forfeit": True}, {"player": "Bo", "score": 7}).json()
    assert [(s["forfeit"], s["walkover"], s["place"], s["score"]) for s in reply["seats"]] == [
        (True, False, None, None),
        (False, True, 1, None),
    ]
    put(pairs, 2, {"player": "Chidi", "forfeit": True}, {"player": "Dara", "forfeit": True})
    assert pairs.column() == {"Bo": "3", "Ana": "0", "Chidi": "0", "Dara": "0"}
    assert [row.get("forfeits") for row in pairs.rows()] == [None, [1], [1], [1]]
    assert open_tables([find_round(pairs.event, 1)]) == []
    page = pairs.phone_browser("Bo").get(pairs.url + "rounds/1/").text
    assert (page.count(">Forfeit<"), page.count(">Walkover<")) == (3, 1)
    assert "Ana (forfeit), Bo 7" in pairs.browser().get(pairs.url + "desk/log/").text


def test_the_desk_types_f_and_saving_again_keeps_the_forfeit(pairs):
    assert desk_form(pairs).send(typed(pairs, score_Ana=" f")).status_code == 204
    assert desk_form(pairs).send().status_code == 204
    assert (pairs.column()["Ana"], pairs.column()["Bo"]) == ("0", "3")


def test_scores_beside_a_forfeit_that_is_still_ticked_are_not_dropped_unasked(pairs):
    desk_form(pairs).send(typed(pairs, forfeit_Ana="on"))
    scores = typed(pairs, score_Ana="9", score_Bo="4")
    assert "has no score" in desk_form(pairs).send(scores).text
    assert desk_form(pairs).send(scores | typed(pairs, forfeit_Ana=None)).status_code == 204
    assert (pairs.column()["Ana"], pairs.column()["Bo"]) == ("3", "0")


def test_a_phone_reports_a_forfeit(pairs):
    pairs.set(reporting="trusted")
    form = OpenForm(pairs.phone_browser("Bo"), pairs.url + "me/", "report-1-")
    assert form.send(typed(pairs, forfeit_Ana="on")).status_code == 204
    assert (pairs.column()["Ana"], pairs.column()["Bo"]) == ("0", "3")


@pytest.mark.parametrize("on_phone", [False, True])
def test_a_form_asks_before_it_saves_second_and_second_as_a_draw(pairs, on_phone):
    pairs.set(reporting="trusted")
    phone = OpenForm(pairs.phone_browser("Bo"), pairs.url + "me/", "report-1-")
    form, places = phone if on_phone else desk_form(pairs), typed(pairs, place_Ana=2, place_Bo=2)
    asked = form.send(places).text
    assert "Nobody is in first place" in asked
    assert "Ana: place 1" in asked
    assert pairs.column()["Ana"] == "0"
    form.send(places, confirm="no_first_place")
    assert pairs.column()["Ana"] == "1"


def test_a_script_has_its_places_renumbered(pairs):
    reply = put(pairs, 1, {"player": "Ana", "place": 2}, {"player": "Bo", "place": 5})
    assert [seat["place"] for seat in reply.json()["seats"]] == [1, 2]


def test_when_the_winner_forfeits_the_others_move_up_unasked(in_play):
    places = typed(in_play, place_Ana=1, place_Bo=2, place_Chidi=3, place_Dara=4)
    desk_form(in_play).send(places)
    assert desk_form(in_play).send(typed(in_play, forfeit_Ana="on")).status_code == 204
    points = in_play.column()
    assert [points[name] for name in ("Ana", "Bo", "Chidi", "Dara")] == ["0", "11", "7", "4"]


def test_a_forfeit_is_kept_in_the_history_and_restored(pairs):
    put(pairs, 1, {"player": "Ana", "forfeit": True}, {"player": "Bo"})
    pairs.record(1, [5, 1])
    versions = pairs.api().get(pairs.api_url + "rounds/1/tables/1/result/versions/").json()
    assert [each["seats"][0]["forfeit"] for each in versions] == [False, True]
    assert "Forfeit" in pairs.browser().get(pairs.url + "desk/rounds/1/tables/1/").text
    recording.restore_result(*pairs.desk, 1, 1, version=1, revision=2)
    assert (pairs.column()["Ana"], pairs.column()["Bo"]) == ("0", "3")


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_with_forfeits_reads_back_in(pairs, extension):
    put(pairs, 1, {"player": "Ana", "forfeit": True}, {"player": "Bo"})
    put(pairs, 2, {"player": "Chidi", "forfeit": True}, {"player": "Dara", "forfeit": True})
    exported = pairs.api().get(f"{pairs.api_url}exports/results.{extension}").content
    sent = {"file": SimpleUploadedFile("r", exported), "name": "Copy", "preset": "win-draw"}
    copy = pairs.api().post("/api/v1/imports/", sent, format="multipart").json()
    assert copy["notes"] == []
    keys = ("player", "rank", "points", "games", "forfeits")
    assert [[row.get(key) for key in keys] for row in copy["standings"]] == [
        [row.get(key) for key in keys] for row in pairs.rows()
    ]


def test_an_archive_keeps_forfeits_and_each_result_s_rule(pairs):
    pairs.club.games.create(name="Golf", lowest_wins=True)
    pairs.set(game="Golf")
    put(pairs, 1, {"player": "Ana", "forfeit": True}, {"player": "Bo"})
    pairs.record(2, [68, 4])
    archive = pairs.browser().get(pairs.url + "archive/").content
    copy = Upload(Evening(), archive, "night.json", "archives").run().job.made_event
    points = {row["player"]: row["points"] for row in compute(copy.stages.get()).rows}
    assert points == {"Ana": "0", "Bo": "3", "Chidi": "0", "Dara": "3"}


def test_an_extra_number_called_forfeit_is_not_exported_as_one(pairs):
    put(pairs, 1, {"player": "Ana", "score": 2, "extras": {"Forfeit": 1}}, {"player": "Bo"})
    [ana, _bo] = json.loads(pairs.api().get(pairs.api_url + "exports/results.json").content)
    assert [key for key in ana if "orfeit" in key] == ["extra Forfeit"]
