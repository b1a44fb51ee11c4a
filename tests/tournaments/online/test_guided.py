import pytest
from django.test import Client

from tournaments.models import Match
from tournaments.online import matches
from tournaments.online.hosted_game import GAMES, Lesson

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["pit", "empire-builder"])
def game(request, monkeypatch):
    monkeypatch.setattr(type(GAMES[request.param]), "lesson", Lesson({}, 7, ["easy"] * 2))
    return request.param


def test_a_visitor_is_seated_at_the_chosen_deal_with_no_lobby(client, game):
    for page in ("/", f"/play/?game={game}"):
        assert f"/play/guided/?game={game}" in client.get(page).text
    url = client.post(f"/play/guided/?game={game}").url
    match = Match.objects.get()
    matches.check_in(match.pk, 0, "phone")
    match.refresh_from_db()
    assert (match.seed, match.status, match.seats[0]["stand_in"]) == (7, "playing", None)
    assert [seat["bot"] for seat in match.seats] == [None, "easy", "easy"]
    assert client.get(url).context["guided"]
    assert not Client().get(url).context["guided"]


def test_a_program_can_start_one(client, game):
    reply = client.post("/api/v1/guided-matches/", {"game": game}, "application/json")
    assert reply.status_code == 201
    assert client.get(reply.json()["url"]).context["guided"]


def test_a_game_without_a_lesson_offers_none(client, monkeypatch):
    monkeypatch.setattr(type(GAMES["pit"]), "lesson", None)
    assert "/play/guided/?game=pit" not in client.get("/").text
    for name in ("pit", "chess"):
        assert client.post(f"/play/guided/?game={name}").status_code == 404
    assert not Match.objects.exists()
