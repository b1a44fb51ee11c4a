"""A club night's pages, and its projector."""

import pytest
from django.test import Client

from tests.support.nights import ClubNight
from tournaments.leagues.change import league_of
from tournaments.leagues.players.editing import set_hidden
from tournaments.nights.planning import renew_screen_link


@pytest.fixture
def club(db):
    return ClubNight()


def test_a_newcomer_scans_says_who_they_are_offers_a_table_and_sends_its_result(club):
    phone = Client()
    page = phone.get(f"/link/tonight/{league_of(club.club).member_link}/", follow=True)
    assert "Who are you?" in page.text

    def do(action, **fields):
        return phone.post(f"{club.home}do/{action}/", fields).status_code

    offer = {"night": club.night.pk, "game": "<b>Go</b>", "fewest": 2, "most": 2, "minutes": 30}
    assert do("offer-table", **offer) == 400
    assert do("say-who", name="Noor") == 422
    assert not club.club.players.filter(name="Noor").exists()
    assert do("say-who", name="Noor", confirm="new_player") == 302
    assert do("offer-table", host="Noor", **offer) == 302
    table = club.night.open_tables.get()
    assert [do("join-table", table=table.pk, name="ana"), do("start-table", table=table.pk)] == [
        302
    ] * 2
    page = phone.get(f"{club.home}nights/{club.night.pk}/").text
    assert "Enter the result" in page
    assert "<b>Go" not in page
    start = phone.get(f"{club.home}open-tables/{table.pk}/result/").context["picker"]["start"]
    players, names = zip(*start["players"], strict=True)
    assert (start["game"], start["played_on"], names) == (
        "<b>Go</b>",
        club.night.day,
        ("Noor", "Ana"),
    )
    result = {"game": start["game"], "player": players, "by": "together", "outcome": "won"}
    assert do("log-table", table=table.pk, **result) == 200
    assert club.board().card_of(table).play.outcome == "won"


def test_the_projectors_link_opens_nothing_else_hides_the_hidden_and_can_be_revoked(club):
    club.offer("Ana", "Hana")
    set_hidden(*club.as_owner, club.ids["Hana"], True)
    projector = Client()
    page = projector.get(f"/link/night-screen/{league_of(club.club).screen_link}/", follow=True)
    assert [word in page.text for word in ("1 free chair", "Ana", "Hana")] == [True, True, False]
    assert projector.get(f"{club.home}nights/{club.night.pk}/").status_code == 404
    renew_screen_link(club.by(None, "renew_link"))
    assert projector.get(f"{club.home}nights/screen/").status_code == 404
