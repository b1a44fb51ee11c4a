"""What a public season or club opens. tests/access walks every route."""

from django.test import Client

from tournaments.leagues.settings import update_league


def test_a_public_season_opens_nothing_else_of_a_private_club(sample):
    season = sample.season(public=True)
    sample.season(name="Secret season")
    sample.add(Ana=2, Bo=1)
    page = Client().get(f"/seasons/{season.slug}/players/{sample.ids['Ana']}/")
    assert (page.status_code, sample.home in page.text) == (200, False)
    assert Client().get(f"{sample.home}ratings/").status_code == 404
    assert "Secret season" not in Client().get("/").text
    assert "Secret season" in sample.member_browser().get("/").text


def test_someone_who_only_entered_a_private_event_has_no_public_profile(sample):
    sample.set(public=False)
    update_league(*sample.as_owner, {"public": True})
    path = f"{sample.home}players/{sample.enter(['Zed'])[0].player_id}/"
    assert [Client().get(each).status_code for each in (path, f"/api/v1{path}")] == [404, 404]
