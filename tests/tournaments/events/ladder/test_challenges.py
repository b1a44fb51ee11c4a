"""Who may challenge whom, withdrawing, and being away."""

from datetime import timedelta

import pytest

from tests.support.evening import Evening, refused
from tests.support.ladder import Climbers
from tournaments.events import audit
from tournaments.events.entrants.entering import Person, add_entrants, remove_entrant
from tournaments.events.event_time import event_today
from tournaments.events.ladder import challenges
from tournaments.events.results import recording
from tournaments.events.rounds import clock, lifecycle
from tournaments.events.seating import seats
from tournaments.events.setup.settings import finish_event, reopen_event

pytestmark = pytest.mark.django_db


def report(club, name, table, *scores):
    where = table.round.number, table.number
    entries = club.seats(table.number, scores, table.round.number)
    return recording.report_result(
        club.event, club.phone(name), *where, entries, client_id="", revision=0
    )


def test_a_ladder_through_the_api_alone():
    api = Evening().api()

    def send(method, path, **body):
        return getattr(api, method)(f"/api/v1/events/{path}", body, format="json")

    assert send("post", "", name="Up", ready_made="ladder", challenge_range=4).status_code == 201
    added = send("post", "up/players/", players=[{"name": name} for name in "EDCBA"]).json()
    ids = {each["name"]: each["id"] for each in added["players"]}
    assert send("put", "up/stages/1/seeds/", players=[ids[x] for x in "ABCDE"]).status_code == 200
    made = send("post", "up/challenges/", challenger=ids["E"], defender=ids["A"])
    assert made.status_code == 201
    at = "up/rounds/{round}/tables/{table}/".format(**made.json())
    [waiting] = send("get", "up/challenges/", open=True).json()["results"]
    assert (waiting["challenger"]["label"], waiting["due_on"]) == ("E", made.json()["due_on"])
    result = [{"player": "A", "score": 3}, {"player": "E", "score": 5}]
    assert send("put", at + "result/", seats=result).status_code == 200
    rows = send("get", "up/standings/").json()["results"]
    assert [(row["rank"], row["player"]) for row in rows] == list(enumerate("EABCD", 1))
    [played] = send("get", "up/challenges/", player=ids["A"]).json()["results"]
    assert (played["outcome"], played["move"]) == ("won", {"before": 5, "after": 1})
    assert send("delete", at + "challenge/").json()["code"] == "result_final"
    assert send("put", f"up/players/{ids['B']}/away/", away=True).status_code == 200
    rungs = send("get", "up/ladder/").json()["results"]
    assert [each["away"] for each in rungs] == [False, False, True, False, False]
    assert [each["may_challenge"] for each in rungs[1:4]] == [[], [], [ids["E"], ids["A"]]]
    assert send("post", "up/rounds/").json()["code"] == "no_rounds"


@pytest.mark.parametrize(
    ("pair", "code"),
    [("EA", "out_of_reach"), ("BC", "not_above"), ("BB", "same_player"), ("FE", "not_on_ladder")],
)
def test_a_challenge_goes_up_to_three_rungs_up(pair, code):
    club = Climbers("ABCDEF")
    club.mark("dropped", "F")
    with refused(code):
        club.challenge(pair)
    table = club.challenge("EB")
    assert table.due_on == event_today(club.event) + timedelta(days=14)


def test_a_player_has_one_open_challenge_whichever_end_of_it_they_are():
    club = Climbers()
    table = club.challenge("DB", club.phone("D"))
    for pair in ("CB", "DC", "ED", "BA", "DB"):
        with refused("challenge_open"):
            club.challenge(pair, club.phone(pair[0]))
    report(club, "D", table, 0, 1)
    with refused("challenge_open"):
        club.challenge("CB")
    recording.answer_report(club.event, club.phone("B"), 1, 1, revision=1, agree=True)
    club.challenge("CB")


def test_a_phone_acts_only_for_its_own_player():
    club = Climbers()
    with refused("forbidden"):
        club.challenge("EB", club.phone("B"))
    with refused("forbidden"):
        club.away("E", actor=club.phone("B"))
    club.challenge("EB", club.phone("E"))
    entry = audit.audit_entries(club.event)[0]
    assert (audit.who(entry), audit.sentence(entry)) == ("E", "E challenged B")


@pytest.mark.parametrize(("scores", "again"), [((1, 0), "BC"), ((0, 1), "CB"), ((1, 1), "CB")])
@pytest.mark.parametrize("between", ["DB", "DC"])
def test_a_rematch_waits_until_either_has_played_someone_else(scores, again, between):
    club = Climbers()
    club.played("CB", *scores)
    with refused("rematch"):
        club.challenge(again)
    club.played(between, 0, 1)
    club.challenge(again)


def test_or_for_a_week_so_that_a_ladder_of_two_can_go_on(monkeypatch):
    club = Climbers("AB")
    club.played("BA")
    today = event_today(club.event)
    monkeypatch.setattr(challenges, "event_today", lambda _event: today + timedelta(days=6))
    with refused("rematch"):
        club.challenge("AB")
    monkeypatch.setattr(challenges, "event_today", lambda _event: today + timedelta(days=7))
    club.challenge("AB")


def test_whoever_is_away_keeps_their_rung_and_is_passed_over():
    club = Climbers()
    club.away("C", actor=club.phone("C"))
    for pair in ("DC", "CA"):
        with refused("away"):
            club.challenge(pair)
    assert club.order() == "ABCDE"
    club.played("EA")
    club.away("C", away=False)
    club.played("DC")
    assert club.order() == "EABDC"


def test_going_away_does_not_get_a_defender_out_of_a_challenge():
    club = Climbers()
    table = club.challenge("EB")
    club.away("B", actor=club.phone("B"))
    with refused("forbidden"):
        club.withdraw(table, club.phone("B"))
    club.decide(table)
    assert club.order() == "AEBCD"


def test_a_withdrawn_challenge_leaves_no_trace_and_takes_no_late_result():
    club = Climbers()
    table = club.challenge("EB")
    entries = club.seats(1, (1, 0))
    club.withdraw(table, club.phone("E"))
    again = club.challenge("EB")
    with refused("no_table"):
        recording.record_result(*club.desk, table.round.number, table.number, entries)
    club.withdraw(again)
    remove_entrant(*club.desk, club.id("E"))
    assert club.order() == "ABCD"


def test_once_a_result_is_reported_only_the_desk_can_withdraw_and_is_asked():
    club = Climbers()
    report(club, "B", table := club.challenge("EB"), 0, 1)
    with refused("forbidden"):
        club.withdraw(table, club.phone("E"))
    with refused("has_results"):
        club.withdraw(table)
    club.withdraw(table, confirmed=["has_results"])
    assert club.ladder().open == []


def test_a_challenge_with_someone_who_has_left_holds_nobody_up():
    club = Climbers()
    table = club.challenge("EB")
    club.mark("dropped", "E")
    club.challenge("CB")
    club.withdraw(table, club.phone("B"))
    assert [each.challenger.label for each in club.ladder().open] == ["C"]


def test_challenges_share_rounds_and_each_players_come_in_order():
    club = Climbers("ABCDEF")
    tables = [club.played(pair, 0, 1) for pair in ("BA", "DC", "CB", "FE", "ED", "BA")]
    assert [each.round.number for each in tables] == [1, 1, 2, 1, 2, 3]
    assert [each.number for each in tables] == [1, 2, 3, 4, 5, 6]


def test_its_rounds_cannot_be_run_or_reseated_nor_its_format_changed():
    club = Climbers()
    club.challenge("EB")
    for attempt in (
        lambda: lifecycle.draw_round(*club.desk, by_hand=True),
        lambda: lifecycle.unpublish_round(*club.desk, 1),
        lambda: lifecycle.close_round(*club.desk, 1),
        lambda: clock.run_clock(*club.desk, 1, "start"),
        lambda: seats.swap_players(*club.desk, 1, club.id("E"), club.id("B")),
        lambda: seats.move_players(*club.desk, 1, [club.id("A")], "bye"),
    ):
        with refused("no_rounds"):
            attempt()
    with refused("already_started"):
        club.set(format="swiss")


def test_a_finished_ladder_takes_no_challenge_until_it_is_reopened():
    club = Climbers()
    table = club.challenge("EB")
    finish_event(*club.desk, ["results_missing"])
    with refused("event_finished"):
        club.challenge("CA")
    reopen_event(*club.desk)
    assert report(club, "E", table, 1, 0).status == "pending"


def test_a_series_moves_nobody_until_it_is_over():
    club = Climbers(games_to_win=2)
    table = club.challenge("EB")
    games = [{"player": x, "games": [{"score": n}]} for x, n in (("E", 9), ("B", 1))]
    club.api().put(f"{club.api_url}rounds/1/tables/1/result/", {"seats": games}, format="json")
    assert (club.order(), club.ladder().open[0].status) == ("ABCDE", "playing")
    club.decide(table, 2, 1)
    assert club.order() == "AEBCD"


def test_a_pair_has_one_rung_and_either_of_them_can_challenge():
    club = Evening("ladder", pairs=True)
    people = [Person("Ana", partner=Person("Bo")), Person("Cy", partner=Person("Di")), Person("Ed")]
    top, second, alone = (each.pk for each in add_entrants(*club.desk, people))
    with refused("no_partner"):
        challenges.make_challenge(*club.desk, alone, second)
    phone = type(club.owner)(links=[club.event.pair_members.get(name="Di").link])
    challenges.make_challenge(club.event, phone, second, top)
    club.record(1, (1, 0))
    assert [row["player_id"] for row in club.rows()] == [second, top, alone]


@pytest.mark.parametrize("setting", [{"challenge_range": 0}, {"challenge_days": 366}])
def test_a_setting_out_of_range_is_refused(setting):
    with refused("bad_setting"):
        Climbers().set(**setting)


def test_a_range_is_only_for_a_ladder():
    with refused("setting_does_not_apply"):
        Evening("swiss", challenge_range=2)
