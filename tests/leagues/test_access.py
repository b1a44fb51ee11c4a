"""Every route of a league, found in the URL configuration, as each kind of visitor."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver

from frontend.views.leagues import club_actions, season_actions
from tests.support.league import Sample
from tests.support.routes import _walk
from tournaments.leagues.change import league_of
from tournaments.leagues.league import update_league
from tournaments.leagues.seasons import update_season

VISITORS = ["stranger", "rival", "member", "scorer", "organiser", "owner"]
# The least that a visitor must be. Any route that is not here needs an organiser.
ANYONE = r"""GET (/api/v1)?/clubs/\S+?/(|plays/|ratings/|players/\d+/(history/)?|calendar\.ics)
GET /api/v1/clubs/\S+?/(league|games|seasons)/
GET (/api/v1)?/seasons/\S+?/(|players/\d+/|exports?/standings\.csv|standings/|teams/|events/)"""
MEMBER = r"""GET /clubs/\S+?/log/
POST /clubs/\S+?/do/(log-play|take-back)/
POST /api/v1/clubs/\S+?/plays/"""
SCORER = r"""\w+ (/api/v1)?/clubs/\S+?/plays/\d+/(approve/|restore/)?
POST /clubs/\S+?/do/(correct|approve|remove|restore)-play/
GET /api/v1/clubs/\S+?/(players|seeds/night)/"""
OWNER = r"""POST \S+/(anonymise|do/anonymise-player|do/delete)/
DELETE /api/v1/seasons/spring/"""


def least(request):
    request = re.sub(r"/(clubs|seasons)/[\w-]+/", r"/\1/spring/", request, count=1)
    for name, patterns in (("stranger", ANYONE), ("member", MEMBER), ("scorer", SCORER)):
        if re.fullmatch(patterns.replace("\n", "|").replace(r"\S+?", "spring"), request):
            return name
    return "owner" if re.fullmatch(OWNER.replace("\n", "|"), request) else "organiser"


def requests(sample, season, play):
    values = {"kind": "standings", "extension": "csv", "event": sample.event.slug}
    values |= dict.fromkeys(("player", "player_id"), sample.ids["Ana"])
    values |= {"play": play.pk, "play_id": play.pk, "game": play.table.game_id}
    for route in _walk(get_resolver().url_patterns):
        if not re.match(r"(/api/v1)?/(clubs|seasons)/<slug:slug>/", route):
            continue
        of_club = "/clubs/" in route
        names = (club_actions if of_club else season_actions).ACTIONS if "/do/" in route else [""]
        for name in names:
            fields = values | {"slug": sample.club.slug if of_club else season.slug, "name": name}
            try:
                path = re.sub(r"<\w+:(\w+)>", r"{\1}", route).format_map(fields)
            except KeyError:
                continue
            view = get_resolver().resolve(path).func
            module = getattr(view, "cls", view).__module__
            if ".leagues." not in module and path != sample.home:
                continue
            methods = (
                view.cls().allowed_methods if hasattr(view, "cls") else ["POST" if name else "GET"]
            )
            yield from ((method, path) for method in methods if method != "OPTIONS")


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("visitor", VISITORS)
def test_each_visitor_gets_through_exactly_where_they_should(sample, visitor, public):
    sample.set(public=False)
    season, play = sample.season(), sample.add(Ana=2, Bo=1)
    update_league(*sample.office, {"public": public})
    update_season(season, sample.owner, {"public": public})
    browser = {
        "stranger": Client,
        "rival": lambda: Sample().browser(),
        "member": sample.member_browser,
        "owner": sample.browser,
    }.get(visitor, lambda: sample.browser(sample.staff(visitor)))()
    outsider = visitor in ("stranger", "rival")
    everything = sorted(requests(sample, season, play), key=lambda request: request[0] != "GET")
    assert len(everything) > 95
    wrong = []
    for method, path in everything:
        version = league_of(sample.club).version
        body = ("{}", "application/json") if path.startswith("/api/") else ()
        reply = browser.generic(method, path, *body)
        to_sign_in = reply.get("Location", "").startswith("/sign-in/")
        if outsider and not public:
            right = reply.status_code == 404 or (to_sign_in and path == sample.home)
        elif VISITORS.index(visitor) < VISITORS.index(least(f"{method} {path}")):
            right = reply.status_code in (401, 403) or to_sign_in
            right = right and league_of(sample.club).version == version
        elif method == "GET":
            right = reply.status_code == 200
        else:
            right = reply.status_code not in (401, 403, 405) and not to_sign_in
        if not right:
            wrong.append((method, path, reply.status_code))
    assert wrong == []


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
    update_league(*sample.office, {"public": True})
    path = f"{sample.home}players/{sample.enter(['Zed'])[0].player_id}/"
    assert [Client().get(each).status_code for each in (path, f"/api/v1{path}")] == [404, 404]


def test_only_organisers_are_shown_the_private_links(sample):
    links = league_of(sample.club)
    for browser, shown in ((sample.member_browser(), False), (sample.browser(), True)):
        text = browser.get(f"/api/v1{sample.home}league/").text
        assert (links.member_link in text, links.calendar_link in text) == (shown, shown)
