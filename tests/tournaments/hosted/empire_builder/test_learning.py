"""The guided game's deal, and who gets a review and when."""

from pathlib import Path

import pytest
from django.core.management import call_command

from tests.games.empire_builder.scenes import Scene
from tests.tournaments.hosted.empire_builder.test_events import online
from tournaments.common import limits
from tournaments.hosted.empire_builder import review
from tournaments.hosted.empire_builder.lesson import FIRST_DEMAND, LESSON
from tournaments.models import Match
from tournaments.online.locking import locked

pytestmark = pytest.mark.django_db
URL = "/api/v1/matches/stored-match/review/"


def test_the_lessons_first_demand_takes_one_build_and_one_run():
    scene = Scene.dealt(1 + len(LESSON.bots), LESSON.seed, **LESSON.options)
    assert scene.seat == 0
    track = scene.ask("route", to="Calgary", then="Seattle")["build"]
    assert track["cost"] == track["cost_now"]
    scene.do("build", sections=track["this_turn"])
    scene.end_turns(4)
    scene.do("place", milepost=track["sections"][-1][1])
    scene.do("load", good=FIRST_DEMAND["good"])
    scene.do("move", path=scene.ask("run", to="Seattle")["turns"][0])
    assert scene.do("deliver", **FIRST_DEMAND)[0]["payout"] == 13


def stop(match):
    with locked(match.pk) as play:
        play.apply(None, {"type": "stop"})
    match.refresh_from_db()


@pytest.fixture
def stored():
    """A match as the first release stored it."""
    path = Path(__file__).parents[2] / "online/stored_match.json"
    call_command("loaddata", path, verbosity=0)
    return Match.objects.get()


def test_a_stored_match_is_reviewed_once_it_is_over_and_only_once(client, stored, monkeypatch):
    assert client.get(URL).json()["code"] == "not_finished"
    assert client.get("/matches/stored-match/review/").url == "/matches/stored-match/"
    stop(stored)
    monkeypatch.setattr(limits, "REVIEWED_TURNS", 2)
    found = client.get(URL, {"seat": 1}).json()
    assert found["rounds"][-1]["cash"] == stored.outcome["scores"]
    assert (found["seat"], found["turns_weighed"]) == (1, 2)
    assert str(stored.seed) not in str(found)
    monkeypatch.delattr(review, "calculate")
    assert client.get(URL, {"seat": 1}).json() == found
    assert "review/?seat=1" in client.get("/matches/stored-match/review/?seat=1").text
    assert "review/?seat=0" in client.get("/matches/stored-match/review/?seat=x").text
    assert "Bot 2" in client.get("/matches/stored-match/review/").text


def test_a_review_that_cannot_be_made_says_why(client, stored, monkeypatch):
    stop(stored)
    assert [client.get(URL, {"seat": seat}).status_code for seat in (9, -1, "x")] == [404, 400, 400]
    with review._ONE_AT_A_TIME:
        assert client.get(URL).headers["Retry-After"] == "2"
    stored.actions.filter(seq=1).update(action={"type": "undo"})
    assert client.get(URL).json()["code"] == "damaged_log"
    monkeypatch.setattr(limits, "REVIEWED_ACTIONS", 3)
    assert client.get(URL).json()["code"] == "too_long"


def test_a_private_events_review_is_for_its_viewers_even_once_cached(client, evening):
    evening.set(public=False)
    online(evening)
    stop(match := Match.objects.get())
    for url in (f"/api/v1/matches/{match.key}/review/", f"/matches/{match.key}/review/"):
        assert evening.browser().get(url).status_code == 200
        assert client.get(url).status_code == 404
