from datetime import UTC, date, datetime

import pytest
from django.test import Client

from tests.support.archives import bring, event_picture
from tests.support.due import set_now
from tests.support.evening import NAMES, Evening, refused
from tests.support.fixtures import Season, names_at
from tournaments.events.due import dates, rulings
from tournaments.events.due.queries import due_tables_of
from tournaments.events.entrants.entering import Person, add_entrants, set_status
from tournaments.events.fixtures.drawing import undo_fixtures
from tournaments.events.groups.queries import groups_of
from tournaments.events.seating.grouping import set_groups
from tournaments.events.seating.seats import swap_players
from tournaments.events.setup.next_season import start_next_season
from tournaments.events.setup.settings import finish_event, reopen_event
from tournaments.events.standings.current import current_standings
from tournaments.events.timetable.scheduling import schedule_round
from tournaments.exchange.archive.exporting import make_archive
from tournaments.leagues.sources import games_of


@pytest.fixture(autouse=True)
def _on_a_monday(db, monkeypatch):
    set_now(monkeypatch, "2027-03-01T12:00Z")


def due_dates(season, *names):
    return [table["due"]["on"][5:] for _number, table in season.fixtures(*names)]


def divisions(event):
    group_of = groups_of(event.stages.get())
    return [
        [each.name for each in event.entrants.order_by("number") if group_of[each.pk] == number]
        for number in (1, 2)
    ]


def test_the_api_needs_only_the_ready_made_and_the_table_size():
    api = Evening().api()
    settings = {"name": "Fours", "ready_made": "fixtures", "largest_table": 4}
    url = f"/api/v1/events/{api.post('/api/v1/events/', settings, format='json').json()['slug']}/"
    api.post(f"{url}players/", {"players": [{"name": x} for x in NAMES[:7]]}, format="json")
    assert api.post(f"{url}rounds/", {}, format="json").json()["state"] == "published"
    tables = api.get(f"{url}schedule/").json()["results"]
    assert [len(table["seats"]) for table in tables] == [4] * 7
    assert [table["due"]["on"] for table in tables[:2]] == ["2027-03-08", "2027-03-15"]
    assert api.post(f"{url}rounds/", {}, format="json").status_code == 409
    first, *others = (seat["player_id"] for seat in tables[-1]["seats"])
    seats = [{"player": first}, *({"player": pk, "forfeit": True} for pk in others)]
    api.put(f"{url}rounds/7/tables/1/result/", {"seats": seats}, format="json")
    rows = api.get(f"{url}standings/").json()["results"]
    assert {row["player_id"]: row["points"] for row in rows if row["points"] != "0"} == {
        first: "11"
    }


def test_a_return_leg_can_be_added_after_the_first():
    season = Season(3)
    assert [*season.meetings().values()] == [1] * 3
    season.set(return_leg=True, days_between_rounds=2)
    season.publish()
    assert [*season.meetings().values()] == [2] * 3
    assert due_dates(season) == ["03-08", "03-15", "03-22", "03-24", "03-26", "03-28"]


def test_moving_a_round_leaves_a_longer_extension_alone():
    season = Season(6)
    dates.set_due_date(*season.desk, 1, 1, date(2027, 3, 9))
    dates.set_due_date(*season.desk, 1, 2, date(2027, 3, 14))
    schedule_round(*season.desk, 1, 1, {"date": date(2027, 3, 10)})
    assert due_dates(season)[:3] == ["03-10", "03-10", "03-14"]
    with refused("bad_date"):
        schedule_round(*season.desk, 1, 1, {"date": None})


def test_a_late_joiner_catches_up_within_the_season(monkeypatch):
    season = Season(5)
    before = season.fixtures()
    set_now(monkeypatch, "2027-03-10T12:00Z")
    season.enter(["Farah"], checked_in=False)
    assert "No fixtures yet: Farah." in season.browser().get(f"{season.url}desk/").text
    season.publish()
    assert [*season.meetings().values()] == [1] * 15
    assert due_dates(season, "Farah") == ["03-15", "03-22", "03-29", "04-05", "04-05"]
    assert [each for each in season.fixtures() if "Farah" not in names_at(each[1])] == before


def test_a_late_joiner_at_fours_leaves_arranged_tables_alone():
    season = Season(7, 4)
    season.play_out(most=1)
    dates.agree_time(*season.desk, 7, 1, datetime(2027, 3, 20, tzinfo=UTC))
    before = season.fixtures()
    season.enter(["Hana"])
    with refused("changes_fixtures"):
        season.publish()
    season.publish("changes_fixtures")
    assert {*season.games().values()} == {4}
    assert before[0] in season.fixtures()
    assert before[-1] in season.fixtures()


def test_a_withdrawal_can_go_either_way_and_be_undone():
    season = Season(4)
    season.play_out("Ana", "Bo")
    season.play_out("Bo", "Chidi")
    points = season.column()
    season.withdraw("Bo", strike=False)
    assert season.column() == {"Ana": "3", "Bo": "3", "Dara": "3", "Chidi": "0"}
    season.withdraw("Bo", strike=True)
    assert season.statuses("Bo") == {"void": 3}
    assert {*season.column().values()} == {"0"}
    season.mark("playing", "Bo")
    assert (season.column(), season.statuses("Bo")) == (points, {"accepted": 2, "open": 1})


def test_two_leavers_and_a_ruling_can_be_undone_in_any_order():
    season = Season(3)
    rulings.give_walkover(*season.desk, *season.where("Ana", "Chidi"), [season.id("Ana")])
    season.withdraw("Ana", strike=True)
    season.withdraw("Bo", strike=False)
    season.mark("playing", "Ana")
    assert season.column() == {"Chidi": "6", "Ana": "3", "Bo": "0"}


def test_striking_at_fours_keeps_the_others_game():
    season = Season(4, 4)
    season.play_out(most=1)
    points = season.column()
    season.withdraw("Ana", strike=True)
    places = {x["player"]: x["place"] for x in season.fixtures()[0][1]["seats"]}
    assert places == {"Ana": None, "Bo": 1, "Chidi": 2, "Dara": 3}
    assert season.statuses() == {"accepted": 1, "open": 2}
    season.record(1, [9, 9, 9, 9], 2, confirmed=["forfeit_scores"])
    assert season.column()["Ana"] == "0"
    season.mark("playing", "Ana")
    assert season.column()["Ana"] == points["Ana"]


def test_leaving_from_a_phone_changes_no_table_until_the_organiser_chooses():
    season = Season(3)
    season.phone_browser("Bo").post(f"{season.url}do/leave-league/", {"confirm": "withdraw"})
    assert (season.entrant("Bo").status, season.statuses("Bo")) == ("dropped", {"open": 2})
    desk = season.browser()
    assert "Bo has left the league" in desk.get(f"{season.url}desk/").text
    desk.post(f"{season.url}do/withdraw-player/", {"player": season.id("Bo"), "strike": 0})
    assert "has left the league" not in desk.get(f"{season.url}desk/").text
    assert season.statuses("Bo") == {"accepted": 2}


def test_other_players_have_not_agreed_the_old_time():
    season = Season(4)
    dates.agree_time(*season.desk, 1, 1, datetime(2027, 3, 5, tzinfo=UTC))
    one, other = (table["seats"][0]["player_id"] for _number, table in season.fixtures()[:2])
    swap_players(*season.desk, 1, one, other)
    due = season.fixtures()[0][1]["due"]
    assert (due["on"], due["agreed_at"]) == ("2027-03-08", None)


def test_an_agreed_time_that_overlaps_another_is_asked_about():
    season = Season(3)
    dates.agree_time(*season.desk, *season.where("Ana", "Bo"), datetime(2027, 3, 5, 19, tzinfo=UTC))
    with refused("overlap"):
        dates.agree_time(
            *season.desk, *season.where("Ana", "Chidi"), datetime(2027, 3, 5, 19, 30, tzinfo=UTC)
        )
    rulings.void_table(*season.desk, *season.where("Ana", "Bo"))
    dates.agree_time(
        *season.desk, *season.where("Ana", "Chidi"), datetime(2027, 3, 5, 19, 30, tzinfo=UTC)
    )


def test_the_schedule_can_be_taken_back_and_drawn_afresh():
    season = Season(3)
    season.play_out(most=1)
    with refused("has_results"):
        undo_fixtures(*season.desk)
    undo_fixtures(*season.desk, ["has_results"])
    season.publish(first_due_on=date(2027, 4, 1), days_between_rounds=14)
    assert due_dates(season) == ["04-01", "04-15", "04-29"]


def test_the_next_season_moves_players_by_separate_numbers():
    season = Season(8, draw=False, groups=2)
    set_groups(*season.desk, 1, [[*map(season.id, NAMES[n : n + 4])] for n in (0, 4)])
    season.publish()
    season.play_out()
    season.withdraw("Emil", strike=False)
    assert "Division B" in season.browser().get(season.url).text
    with refused("season_open"):
        start_next_season(*season.desk, "Spring")
    finish_event(*season.desk)
    spring = start_next_season(*season.desk, "Spring", promoted=1, relegated=2)
    assert divisions(spring) == [["Ana", "Bo", "Farah"], ["Chidi", "Dara", "Gus", "Hana"]]
    assert not spring.stages.get().slots.exclude(date=None).exists()


def test_divisions_are_filled_in_seed_order_and_a_newcomer_starts_at_the_bottom():
    season = Season(5, draw=False, groups=2)
    ids = [season.id(name) for name in NAMES[:5]]
    season.api().put(f"{season.api_url}stages/1/seeds/", {"players": ids}, format="json")
    season.publish()
    season.enter(["Farah", "Gus"])
    season.publish()
    assert divisions(season.event) == [NAMES[:3], NAMES[3:7]]
    assert len(season.fixtures()) == 3 + 6


def test_both_of_a_pair_have_its_fixtures_and_someone_alone_has_none():
    season = Evening("fixtures", pairs=True)
    pairs = [Person(NAMES[n], partner=Person(NAMES[n + 1])) for n in (0, 2, 4)]
    add_entrants(*season.desk, [*pairs, Person("Gus")])
    season.api().post(f"{season.api_url}rounds/", {}, format="json")
    for name, says in (
        ("Bo", "2 games to play"),
        ("Bo", "The first is due by"),
        ("Gus", "You need a partner"),
    ):
        link = season.event.pair_members.get(name=name).link
        assert says in Client().get(f"/link/player/{link}/", follow=True).text


def test_a_phone_reports_its_last_fixture_first_and_hidden_scores_stay_hidden():
    season = Season(4, public=True, standings_hidden=True, reporting="trusted")
    phone = season.phone_browser("Ana")
    page = phone.get(f"{season.url}me/").text
    assert page.count("Report the result") == 3
    assert "data-clock" not in page
    number, table = season.fixtures("Ana")[-1]
    ids = [seat["player_id"] for seat in table["seats"]]
    sent = {"round": number, "table": table["number"], "revision": 0, "player": ids}
    phone.post(f"{season.url}do/report/", sent | {f"score-{ids[0]}": 871, f"score-{ids[1]}": 653})
    assert " 871 · " in phone.get(f"{season.url}me/").text
    assert " 871 · " in season.browser().get(f"{season.url}schedule/").text
    assert " 871" not in Client().get(f"{season.url}schedule/").text
    assert '"871"' not in Client().get(f"{season.api_url}schedule/").text


def test_reopening_a_league_lets_its_players_report_again():
    season = Season(3)
    finish_event(*season.desk, ["results_missing"])
    assert "Report the result" not in season.phone_browser("Ana").get(f"{season.url}me/").text
    reopen_event(*season.desk)
    assert "Report the result" in season.phone_browser("Ana").get(f"{season.url}me/").text


def test_a_withdrawal_can_still_be_undone_after_a_move_by_archive(monkeypatch):
    season = Season(3)
    season.play_out("Ana", "Bo")
    dates.agree_time(*season.desk, *season.where("Ana", "Chidi"), datetime(2027, 3, 5, tzinfo=UTC))
    season.withdraw("Bo", strike=True)
    archive, before = make_archive(*season.desk), event_picture(season.event)
    # An archive knows an event by the moment that it was created.
    set_now(monkeypatch, "2027-03-02T12:00Z")
    copy = Evening()
    bring(archive, copy.club, copy.owner)
    moved = copy.club.events.get(stages__format="fixtures")
    assert event_picture(moved)["standings"] == before["standings"]
    assert due_tables_of(moved).exclude(agreed_at=None).count() == 1
    set_status(moved, copy.owner, [moved.entrants.get(name="Bo").pk], "playing")
    assert [row["points"] for row in current_standings(moved).rows] == ["3", "0", "0"]


def test_a_season_counts_a_fixture_on_the_day_that_it_was_played(monkeypatch):
    season = Season(3, date=date(2027, 3, 1))
    set_now(monkeypatch, "2027-04-20T12:00Z")
    season.play_out(most=1)
    assert [game.day for game in games_of(season.event)] == [date(2027, 4, 20)]
