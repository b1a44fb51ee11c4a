"""A league or a ladder whose organiser takes something back, or moves, merges or copies."""

from datetime import date
from decimal import Decimal

import pytest

from tests.support.due import set_now
from tests.support.evening import Evening, refused
from tests.support.fixtures import Season, names_at
from tests.support.ladder import Climbers
from tournaments.events.audit import audit_entries, sentence
from tournaments.events.due import rulings
from tournaments.events.groups.queries import members_of
from tournaments.events.ladder.reading import ladder_of
from tournaments.events.names import labels_for
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import answer_report, record_result, report_result
from tournaments.events.seating.grouping import move_to_group, split_stage
from tournaments.events.setup.copies import copy_event
from tournaments.events.setup.settings import finish_event
from tournaments.leagues.players.editing import merge_players
from tournaments.models import Event, Result, Table


@pytest.fixture(autouse=True)
def _on_a_monday(db, monkeypatch):
    set_now(monkeypatch, "2027-03-01T12:00Z")


def divisions(event):
    return [labels_for(event.pk, each) for each in members_of(event.stages.get()).values()]


def rule_and_take_back(season, ruling, where):
    if ruling == "struck":
        season.withdraw("Bo", strike=True)
    elif ruling == "void":
        rulings.void_table(*season.desk, *where, confirmed=["has_result"])
    else:
        rulings.give_walkover(*season.desk, *where, [season.id(ruling)], confirmed=["has_result"])
    during = season.statuses("Ana", "Bo")
    if ruling == "struck":
        season.mark("playing", "Bo")
    else:
        rulings.undo_ruling(*season.desk, *where)
    return during


@pytest.mark.parametrize("status", ["pending", "disputed"])
@pytest.mark.parametrize(
    ("ruling", "meanwhile"), [("void", "void"), ("struck", "void"), ("Ana", "accepted")]
)
def test_a_report_comes_back_as_it_was_with_its_day(monkeypatch, status, ruling, meanwhile):
    season = Season(2)
    where = season.where("Ana", "Bo")
    seats = [SeatEntry(season.id("Ana"), Decimal(7)), SeatEntry(season.id("Bo"), Decimal(3))]
    report_result(season.event, season.phone("Ana"), *where, seats, client_id="a", revision=0)
    if status == "disputed":
        answer_report(season.event, season.phone("Bo"), *where, revision=1, agree=False)
    set_now(monkeypatch, "2027-03-20T12:00Z")
    assert rule_and_take_back(season, ruling, where) == {meanwhile: 1}
    assert season.statuses() == {status: 1}
    assert not Result.objects.filter(status="held").exists()
    table = Table.objects.get()
    answer_report(season.event, season.phone("Bo"), *where, revision=table.revision, agree=True)
    assert season.column() == {"Ana": "3", "Bo": "0"}
    assert table.played_on == date(2027, 3, 1)


SCORES = {"Ana": 9, "Bo": 7, "Chidi": 5, "Dara": 3}


def entries(season, **changed):
    """A score of None is a forfeit."""
    return [
        SeatEntry(season.id(name), score and Decimal(score), forfeit=score is None)
        for name, score in (SCORES | changed).items()
    ]


def reported_at_fours():
    season = Season(4, 4)
    phone = season.phone("Dara")
    report_result(season.event, phone, 1, 1, entries(season), client_id="a", revision=0)
    return season


def confirm_first_table(season):
    revision = Table.objects.get(round__number=1).revision
    answer_report(season.event, season.phone("Chidi"), 1, 1, revision=revision, agree=True)


def places(season):
    seats = {seat["player"]: seat["place"] for seat in season.fixtures()[0][1]["seats"]}
    return [seats[name] for name in SCORES]


@pytest.mark.parametrize("accepted", ["afterwards", "by phone", "at the desk"])
@pytest.mark.parametrize("back", [["Ana"], ["Ana", "Bo"], ["Bo", "Ana"]])
def test_a_score_that_was_unconfirmed_when_struck_comes_back(accepted, back):
    season = reported_at_fours()
    for name in sorted(back):
        season.withdraw(name, strike=True)
    if accepted == "by phone":
        confirm_first_table(season)
    elif accepted == "at the desk":
        record_result(*season.desk, 1, 1, entries(season, **dict.fromkeys(back)))
    for name in back:
        season.mark("playing", name)
    if accepted == "afterwards":
        confirm_first_table(season)
    assert places(season) == [1, 2, 3, 4]
    assert not Result.objects.filter(status="held").exists()


def test_so_it_does_after_the_table_was_void_meanwhile():
    season = reported_at_fours()
    for name in ("Ana", "Bo", "Chidi"):
        season.withdraw(name, strike=True)
    for name in ("Ana", "Chidi", "Bo"):
        season.mark("playing", name)
    confirm_first_table(season)
    assert places(season) == [1, 2, 3, 4]


def test_bringing_a_player_back_undoes_no_forfeit_that_the_desk_entered():
    season = reported_at_fours()
    season.withdraw("Ana", strike=True)
    record_result(*season.desk, 1, 1, entries(season, Ana=None, Bo=None))
    season.mark("playing", "Ana")
    assert places(season) == [1, None, 2, 3]
    record_result(*season.desk, 1, 1, entries(season, Ana=None, Bo=None))
    season.withdraw("Dara", strike=False)
    assert places(season) == [None, None, 1, 2]


def test_a_walkover_settles_a_report_of_the_same_forfeit():
    season = Season(2)
    where = season.where("Ana", "Bo")
    seats = [SeatEntry(season.id("Ana")), SeatEntry(season.id("Bo"), forfeit=True)]
    report_result(season.event, season.phone("Ana"), *where, seats, client_id="a", revision=0)
    assert rule_and_take_back(season, "Bo", where) == {"accepted": 1}
    assert season.statuses() == {"pending": 1}


def test_divisions_are_split_from_the_top_whoever_has_checked_in():
    season = Season(4, draw=False, groups=2)
    season.mark("registered", "Bo")
    for seed, name in enumerate(["Dara", "Bo", "Ana", "Chidi"], 1):
        season.entrant(name).stage_entries.update(seed=seed)
    split_stage(*season.desk, 1, "snake")
    assert divisions(season.event) == [["Bo", "Dara"], ["Ana", "Chidi"]]
    assert sentence(audit_entries(season.event)[0]) == "Split the players into divisions"
    page = season.browser().get(f"{season.url}desk/groups/").text
    assert "By seed, from the top" in page
    assert "Not checked in" not in page


def test_a_player_who_changes_division_keeps_only_the_old_games_that_were_played():
    season = Season(8, groups=2)
    (mover, played, *_rest), lower = divisions(season.event)
    season.play_out(mover, played)
    move_to_group(*season.desk, 1, [season.id(mover)], 2, ["moves_results"])
    assert season.statuses(mover) == {"accepted": 1}
    season.publish()
    met = [name for _n, table in season.fixtures(mover) for name in names_at(table)]
    assert sorted(name for name in met if name != mover) == sorted([played, *lower])
    assert len(season.fixtures()) == 3 + 1 + 10


def test_so_does_one_at_larger_tables():
    season = Season(11, size=3, groups=2, games_each=3)
    move_to_group(*season.desk, 1, [season.id(divisions(season.event)[0][0])], 2, ["moves_results"])
    season.publish("changes_fixtures")
    assert all(table["group"] for _number, table in season.fixtures())
    assert min(season.games().values()) == 3


def test_the_next_season_goes_by_the_numbers_that_are_typed_beside_its_name():
    season = Season(8, groups=2)
    season.play_out()
    upper, lower = divisions(season.event)
    sent = {"name": "Next", "promoted": 1, "relegated": 3, "confirm": "season_open"}
    season.browser().post(f"{season.url}do/next-season/", sent)
    assert {*divisions(Event.objects.get(name="Next"))[0]} == {upper[0], lower[0]}


def test_a_challenge_is_named_by_its_players():
    club = Climbers()
    club.played("EB")
    assert sentence(audit_entries(club.event)[0]) == "E v B: entered E 1, B 0"


def test_so_is_a_fixture_that_was_never_played():
    season = Season(2)
    finish_event(*season.desk, ["results_missing"])
    first, second = (seat["label"] for seat in season.fixtures()[0][1]["seats"])
    assert f"{first} v {second}</a>" in season.browser().get(f"{season.url}desk/").text


def test_a_table_in_a_hall_is_still_named_by_its_number():
    evening = Evening()
    evening.enter(4)
    evening.draw()
    evening.record(1, [4, 3, 2, 1])
    assert sentence(audit_entries(evening.event)[0]).startswith("Round 1, table 1: entered ")


def test_a_copy_of_a_ladder_starts_from_its_rungs():
    club = Climbers()
    club.played("EB")
    club.mark("dropped", "A")
    copy = copy_event(*club.desk, "Next year", None, players=True)
    assert labels_for(copy.pk, ladder_of(copy.stages.get()).order) == [*"EBCDA"]


def test_two_on_one_ladder_are_merged_once_one_has_left_and_are_then_copied_once():
    club = Climbers("ABC")
    players = club.entrant("C").player_id, club.entrant("A").player_id
    with refused("both_entered"):
        merge_players(club.club, club.owner, *players, ["merge"])
    club.mark("dropped", "A")
    merge_players(club.club, club.owner, *players, ["merge"])
    copy = copy_event(*club.desk, "Next year", None, players=True)
    assert labels_for(copy.pk, ladder_of(copy.stages.get()).order) == [*"BC"]
    assert club.club.players.count() == 2
