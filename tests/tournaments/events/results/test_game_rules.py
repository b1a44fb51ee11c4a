"""Whether the lowest score wins belongs to a table's game."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.evening import refused
from tournaments.events.audit import audit_entries, sentence
from tournaments.events.results import recording
from tournaments.events.results.game_rules import follow_game_rule
from tournaments.events.setup.settings import finish_event
from tournaments.events.standings.current import current_standings
from tournaments.events.timetable import scheduling
from tournaments.models import Event, Result

SCORES = [68, 4, 20, 30]


@pytest.fixture
def golf(evening):
    evening.enter(4)
    return evening.club.games.create(name="Golf", lowest_wins=True)


def leader(evening):
    return evening.rows()[0]["player"]


def set_rule(evening, game, lowest_wins, confirmed=("reranks_results",)):
    game.lowest_wins = lowest_wins
    game.save()
    follow_game_rule(game, evening.owner, confirmed)


SETTERS = {
    "event": lambda evening, game: evening.set(game=game),
    "slot": lambda evening, game: scheduling.schedule_round(*evening.desk, 1, 1, {"game": game}),
    "named table": lambda evening, game: scheduling.name_table(*evening.desk, 1, "", game),
    "table": lambda evening, game: scheduling.set_table_game(*evening.desk, 1, 1, game),
}


@pytest.mark.parametrize("whose", ["event", "slot", "named table"])
def test_a_table_takes_the_rule_of_its_game(evening, golf, whose):
    SETTERS[whose](evening, "Golf")
    evening.seat_in_order()
    assert "The lowest score wins." in evening.browser().get(evening.url + "desk/").text
    evening.record(1, SCORES)
    assert evening.column() == {"Bo": "11", "Chidi": "7", "Dara": "4", "Ana": "2"}
    [table] = evening.api().get(evening.api_url + "rounds/1/").json()["tables"]
    assert (table["lowest_wins"], [seat["place"] for seat in table["seats"]]) == (
        True,
        [4, 1, 2, 3],
    )


def test_a_table_s_own_game_comes_before_the_event_s(evening, golf):
    evening.set(game="Golf")
    evening.seat_in_order()
    SETTERS["table"](evening, "Sample game")
    evening.record(1, SCORES)
    assert leader(evening) == "Ana"


def test_a_report_from_a_phone_takes_the_rule(evening, golf):
    evening.set(game="Golf", reporting="trusted")
    evening.seat_in_order()
    evening.report("Ana", 1, SCORES)
    assert leader(evening) == "Bo"


@pytest.mark.parametrize("whose", ["event", "slot", "table"])
def test_setting_the_game_afterwards_ranks_the_result_again_and_says_so(evening, golf, whose):
    evening.seat_in_order()
    evening.record(1, SCORES)
    SETTERS[whose](evening, "Golf")
    assert leader(evening) == "Bo"
    logged = audit_entries(evening.event).get(action="result_reranked")
    assert "ranked by its game's rule: Ana 68, Bo 4" in sentence(logged)
    SETTERS[whose](evening, "")
    assert (leader(evening), Result.objects.count()) == ("Ana", 3)


@pytest.mark.parametrize("source", ["online", "sheet"])
def test_what_a_hosted_game_worked_out_is_never_ranked_again(evening, golf, source):
    evening.seat_in_order()
    evening.record(1, SCORES)
    Result.objects.update(source=source)
    evening.set(game="Golf")
    assert (leader(evening), Result.objects.count()) == ("Ana", 1)


def test_changing_a_rule_asks_before_it_ranks_an_open_event_again(evening, golf):
    evening.set(game="Golf")
    evening.seat_in_order()
    evening.record(1, SCORES)
    with refused("reranks_results") as question:
        set_rule(evening, golf, False, confirmed=())
    assert (list(question.value.details), leader(evening)) == (["Night"], "Bo")
    set_rule(evening, golf, False)
    assert leader(evening) == "Ana"


def test_changing_a_rule_leaves_a_finished_event_alone(evening, golf):
    evening.set(game="Golf", planned_rounds=1)
    evening.seat_in_order()
    evening.record(1, SCORES)
    finish_event(*evening.desk)
    set_rule(evening, golf, False, confirmed=())
    assert leader(evening) == "Bo"


def test_a_result_from_before_the_rule_turns_only_when_someone_agrees(evening, golf):
    evening.club.games.update(lowest_wins=False)
    evening.set(game="Golf")
    evening.seat_in_order()
    evening.record(1, SCORES)
    evening.club.games.update(lowest_wins=True)
    evening.set(game="Golf", name="Renamed")
    assert leader(evening) == "Ana"
    with refused("new_rule"):
        evening.record(1, SCORES)
    evening.record(1, SCORES, confirmed=["new_rule"])
    assert leader(evening) == "Bo"
    recording.restore_result(*evening.desk, 1, 1, version=1, revision=2)
    assert leader(evening) == "Ana"


def imported(evening, content, preset="club"):
    sent = {"file": SimpleUploadedFile("r", content), "name": "Copy", "preset": preset}
    return evening.api().post("/api/v1/imports/", sent, format="multipart").json()


def test_an_import_ranks_each_table_by_the_game_that_it_names(evening, golf):
    rows = "1,1,golf,Ana,68\n1,1,golf,Bo,4\n1,2,Other,Cy,68\n1,2,Other,Di,4\n"
    reply = imported(evening, f"round,table,game,player,score\n{rows}".encode())
    assert [row["player"] for row in reply["standings"] if row["rank"] == 1] == ["Bo", "Cy"]
    assert reply["notes"] == ["The club has no such games, so they were left out: Other."]


def test_a_game_that_stands_for_the_table_gives_its_rule_too(evening, golf):
    reply = imported(evening, b"round,game,player,score\n1,Golf,Ana,68\n1,Golf,Bo,4\n")
    assert (reply["standings"][0]["player"], reply["notes"]) == ("Bo", [])


def test_an_export_carries_the_rule_and_a_correction_keeps_it(evening, golf):
    evening.set(game="Golf")
    evening.score_by("total-score")
    evening.seat_in_order()
    evening.record(1, SCORES)
    exported = evening.api().get(evening.api_url + "exports/results.csv").content
    copy = imported(evening, exported, "total-score")["standings"]
    assert {row["player"]: row["points"] for row in copy} == evening.column()
    seats = [{"player": row["player"], "score": 9 - row["rank"]} for row in copy]
    evening.api().put("/api/v1/events/copy/rounds/1/tables/1/result/", {"seats": seats})
    assert current_standings(Event.objects.get(slug="copy")).rows[0]["player"] == "Ana"
