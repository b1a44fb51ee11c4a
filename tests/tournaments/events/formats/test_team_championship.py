import pytest

from tests.support.archives import bring
from tests.support.evening import Evening, refused, run_searches
from tournaments.accounts.clubs import create_club
from tournaments.events.lookups import find_round
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import seats
from tournaments.events.seating.report import seating_report
from tournaments.events.stages.editing import choose_format, update_stage
from tournaments.events.stages.rules import current_stage, scoring_of
from tournaments.exchange.archive.exporting import make_archive
from tournaments.live.frames import read_frames
from tournaments.seating.teams import repair

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def shorter_repairs(monkeypatch):
    monkeypatch.setattr(repair, "_MOST_MOVES", 2000)


class Teams(Evening):
    """A player's name is their team's letter and a number."""

    def __init__(self, letters="ABCDEFGH", **settings):
        super().__init__("team-championship", public=True, **settings)
        for letter in letters:
            self.enter([f"{letter}{n}" for n in range(1, 5)], team=f"Team {letter}")

    def compromises(self, number):
        return seating_report(find_round(self.event, number))["compromises"]

    def round(self):
        self.play(number := self.draw())
        return number


def test_four_rounds_keep_every_rule_through_a_substitute_and_an_archive():
    teams = Teams()
    scoring = scoring_of(current_stage(teams.event))
    assert scoring.rank_by == ("points", "mean_place", "countback")
    assert [*scoring.points_by_place(4)] == [5, 3, 2, 1]
    teams.round()
    teams.mark("dropped", "A1")
    teams.enter(["A5"], team="Team A")
    lifecycle.draw_round(*teams.desk, background=True)
    run_searches()
    lifecycle.publish_round(*teams.desk, 2)
    teams.play(2)
    club = create_club(teams.owner.user, "Another club")
    bring(make_archive(*teams.desk), club, teams.owner)
    teams.event = club.events.get()
    teams.desk = teams.event, teams.owner
    teams.round(), teams.round()
    tables = [table for number in range(1, 5) for table in teams.plan(number)[0].values()]
    assert len({pair for table in tables for pair in enumerate(table)}) == 8 * 4 * 4
    assert [teams.compromises(number) for number in range(1, 5)] == [[]] * 4


def test_teams_that_are_not_four_are_told_what_to_change():
    teams = Teams("ABCD")
    teams.mark("sitting_out", "A1")
    teams.enter(["B5"], team="Team B")
    teams.enter(["Zed"])
    with refused("bad_teams") as caught:
        teams.draw()
    assert [*caught.value.details] == [
        "These players have no team: Zed. Give each one, or sit them out.",
        "Team A has 3 checked in. Make it up to four, or sit the team out.",
        "Team B has 5 checked in. Sit out all but four, or split the team.",
    ]
    with refused("no_groups_in_format"):
        update_stage(*teams.desk, 1, {"groups": 2})
    for settings in {"largest_table": 5}, {"max_tables": 3}:
        with refused("bad_table_sizes"):
            teams.set(**settings)
    with refused("no_rounds"):
        teams.set(planned_rounds=None)


def test_short_teams_play_on_at_as_many_tables_and_the_draft_says_what_that_costs():
    teams = Teams()
    teams.round()
    teams.mark("dropped", "A1", "B1", "C1", "D1", "H1", "H2", "H3", "H4")
    tables = teams.plan(teams.round())[0].values()
    assert sorted(map(len, tables)) == [3, 3, 3, 3, 4, 4, 4]
    assert all(len({name[0] for name in table}) == len(table) for table in tables)
    teams.round(), teams.round()
    assert any("has the same seat again" in line for line in teams.compromises(4))


def test_a_swap_by_hand_is_reported():
    teams = Teams()
    tables = teams.plan(teams.draw(publish=False))[0]
    first, second, *_ = tables[1]
    mate = next(t[2] for t in tables.values() if t[2][0] == first[0])
    seats.swap_players(*teams.desk, 1, teams.id(second), teams.id(mate))
    lines = teams.compromises(1)
    assert f"{first} and {mate} are team-mates, but share table 1." in lines
    assert f"Team {first[0]} has more than one player in seat 2." in lines
    assert any("teams meet unevenly" in line for line in lines)


def test_teams_lead_on_every_page_unless_the_standings_are_hidden(client):
    teams = Teams("ABCDE")
    teams.round()
    desk, phone = teams.browser(), teams.phone_browser("A1")
    for page in client.get(teams.url).text, desk.get(f"{teams.url}print/standings/").text:
        assert page.index("Team A") < page.index("Players' standings")
    assert "Team A" in desk.get(f"{teams.url}desk/").text.partition('id="leaders"')[2]
    assert "Your team" in phone.get(f"{teams.url}me/").text
    assert read_frames(teams.event.pk).bodies["standings"]["teams_lead"]
    teams.set(standings_hidden=True)
    assert "Your team" not in phone.get(f"{teams.url}me/").text


def test_scoring_that_the_organiser_chose_stays():
    evening = Evening()
    evening.score_by("total-score")
    before = current_stage(evening.event).scoring
    choose_format(*evening.desk, "team-championship")
    assert current_stage(evening.event).scoring == before


@pytest.mark.parametrize(("asked", "first"), [({}, "5"), ({"preset": "club"}, "11")])
def test_a_new_event_has_the_preset_that_was_asked_for_even_the_default(asked, first):
    body = {"name": "Cup", "ready_made": "team-championship", **asked}
    reply = Evening().browser().post("/api/v1/events/", body, content_type="application/json")
    assert reply.json()["stages"][0]["scoring"]["place_points"]["4"][0] == first


def test_the_desk_takes_a_team_on_each_line():
    teams, evening = Teams(""), Evening()
    assert "One team on each line" in teams.browser().get(f"{teams.url}desk/").text
    for each in teams, evening:
        each.browser().post(f"{each.url}do/add-players/", {"names": "Reds: Ana"})
    assert teams.entrant("Ana").team.name == "Reds"
    assert evening.entrant("Reds: Ana").team is None
