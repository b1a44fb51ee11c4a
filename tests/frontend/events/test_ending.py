"""The podium, each player's recap, and a link's preview."""

import html
import re

import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.test import Client

from tests.support.evening import Evening
from tests.support.reading import words
from tests.support.stages import Cup
from tournaments.events.entrants import entering
from tournaments.events.setup.settings import finish_event
from tournaments.events.standings.current import current_standings
from tournaments.events.standings.podium import podium
from tournaments.events.standings.recaps import games_played, recap
from tournaments.live.frames import read_frames

pytestmark = pytest.mark.django_db


def play(evening, *rounds, finish=True):
    evening.set(public=True, planned_rounds=len(rounds), largest_table=len(rounds[0]))
    evening.score_by(score_weight=1, rank_by=["points"])
    evening.enter(len(rounds[0]))
    for number, scores in enumerate(rounds, 1):
        evening.seat_in_order(len(scores))
        evening.record(1, scores, number)
    if finish:
        finish_event(*evening.desk)
    evening.event.refresh_from_db()


def steps(evening):
    frame = read_frames(evening.event.pk).bodies["standings"]
    return [(x["rank"], *x["labels"], x["more"], x["figure"]) for x in frame["podium"]]


def preview(client, url):
    tags = re.findall(r'property="og:(\w+)"\s+content="([^"]*)"', client.get(url).text)
    return {name: html.unescape(text) for name, text in tags}


def test_the_podium_waits_for_the_finish_and_follows_a_correction(evening):
    play(evening, [9, 5, 5, 1], finish=False)
    assert steps(evening) == []
    assert "Ana" not in str(preview(Client(), evening.url))
    finish_event(*evening.desk)
    assert steps(evening) == [(1, "Ana", 0, "9"), (2, "Bo", "Chidi", 0, "5")]
    assert "The podium 1 Points 9 Ana 2 Points 5 Bo Chidi" in words(Client().get(evening.url))
    evening.record(1, [1, 2, 3, 4], revision=1)
    assert [step[1] for step in steps(evening)] == ["Dara", "Chidi", "Bo"]


def test_a_step_that_many_share_names_a_few(evening):
    play(evening, [9, 5, 5, 5, 5, 5, 5, 5])
    assert steps(evening)[1] == (2, "Bo", "Chidi", "Dara", "Emil", 3, "5")


def test_a_cups_podium_has_no_figures():
    cup = Cup("knockout", 4)
    cup.round()
    finish_event(*cup.desk)
    assert steps(cup) == [(1, "P1", 0, ""), (2, "P2", 0, ""), (3, "P3", 0, "")]


def test_a_team_championship_has_teams_on_its_podium():
    evening = Evening("team-championship", planned_rounds=1)
    for team in "ABCD":
        evening.enter([f"{team}{number}" for number in range(4)], team=f"Team {team}")
    evening.draw()
    for table, names in evening.plan()[0].items():
        evening.record(table, ["DCBA".index(name[0]) for name in names])
    finish_event(*evening.desk)
    assert steps(evening) == [(1, "Team A", 0, "20"), (2, "Team B", 0, "12"), (3, "Team C", 0, "8")]


def test_nobody_wins_an_event_that_was_never_played(evening):
    evening.enter(4)
    evening.seat_in_order()
    finish_event(*evening.desk, ["results_missing", "rounds_left"])
    evening.event.refresh_from_db()
    assert podium(current_standings(evening.event)) == []


def test_each_recap_is_true(evening):
    play(evening, [30, 9, 5, 1], [7, 8, 8, 1], [20, 3, 4, 5])
    standings, played = current_standings(evening.event), games_played(evening.event)
    said = {x: " ".join(recap(standings, played, evening.id(x))) for x in ("Ana", "Bo", "Dara")}
    met = " Met 3 different opponents."
    assert said == {
        "Ana": "Finished 1st of 4. Played 3 games. Won 2 games. Best score: 30." + met,
        "Bo": "Finished 2nd of 4. Played 3 games. Tied for first in 1 game. Best score: 9. "
        "Beat the champion, Ana, in 1 game." + met,
        "Dara": "Finished 4th of 4. Played 3 games. Best place at a table: 2nd. Best score: 5."
        + met,
    }
    assert said["Bo"] in words(evening.phone_browser("Bo").get(evening.url + "me/"))
    assert (
        preview(Client(), f"{evening.url}players/{evening.id('Bo')}/")["description"] == said["Bo"]
    )


def test_a_preview_has_the_result_as_text_and_only_what_outsiders_see(evening):
    play(evening, [9, 5, 3, 1])
    entering.update_entrant(*evening.desk, evening.id("Ana"), {"nickname": '"><b>王小明'})
    found = preview(Client(), evening.url)
    assert found["title"] == 'Night: won by "><b>王小明'
    assert found["description"] == '1. "><b>王小明 · 2. Bo · 3. Chidi · Sample club'
    assert found["image"] == "http://testserver" + static("roundhouse/podium.png")
    assert finders.find("roundhouse/podium.png")
    evening.set(standings_top=1)
    desk, bo = evening.browser(), f"{evening.url}players/{evening.id('Bo')}/"
    assert "Bo" not in preview(desk, evening.url)["description"]
    assert (preview(desk, bo), len(steps(evening))) == ({}, 1)
    own = words(evening.phone_browser("Chidi").get(evening.url + "me/"))
    assert "Played 1 game." in own
    assert "Finished" not in own
    evening.set(public=False)
    assert preview(desk, evening.url) == {}
