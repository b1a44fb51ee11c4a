"""Who sees what, over every route of the pages and the API."""

import pytest
from django.test import Client

from frontend.actions import ACTIONS
from tests.support.evening import Evening
from tests.support.routes import event_paths
from tournaments.services import entrants, events, links

METHODS = ("get", "post", "put", "patch", "delete")


def paths(evening):
    return list(event_paths(evening.event.slug, evening.id("Ana")))


def everything_readable(client, evening):
    replies = [client.get(path, follow=True) for path in paths(evening)]
    return "\n".join(reply.text for reply in replies)


@pytest.mark.parametrize("outsider", ["anonymous", "other club", "other token", "other player"])
def test_a_private_event_is_not_found_on_any_route(in_play, outsider):
    other = Evening()
    other.enter(1)
    client = {
        "anonymous": Client,
        "other club": other.browser,
        "other token": other.api,
        "other player": lambda: other.phone_browser("Ana"),
    }[outsider]()
    found = {
        (method, path): getattr(client, method)(path).status_code
        for path in paths(in_play)
        for method in METHODS
    }
    assert len(found) > 400
    assert {request: status for request, status in found.items() if status != 404} == {}
    listings = client.get("/").text + client.get("/api/v1/events/").text
    assert f'"slug":"{in_play.event.slug}"' not in listings
    assert in_play.url not in listings


@pytest.mark.parametrize("visitor", ["anonymous", "other club", "other token"])
def test_nobody_outside_the_club_can_change_a_public_event(in_play, visitor):
    in_play.set(public=True)
    other, before = Evening(), in_play.version()
    client = {"anonymous": Client, "other club": other.browser, "other token": other.api}[visitor]()
    client.default_format = "multipart"
    data = {"round": 1, "table": 1, "player": in_play.id("Ana"), "revision": 0}
    statuses = {
        getattr(client, method)(path, data).status_code
        for path in paths(in_play)
        for method in METHODS[1:]
    }
    assert statuses <= {401, 403, 405}
    assert in_play.version() == before


@pytest.mark.parametrize("visitor", ["anonymous", "player at another table"])
def test_a_public_event_shows_no_secret_draft_or_unconfirmed_figure(in_play, visitor):
    in_play.set(public=True)
    details = {"name": "Secret Surname", "nickname": "Bo", "contact": "bo@example.org"}
    bo = entrants.update_entrant(*in_play.desk, in_play.id("Bo"), details)
    in_play.report("Ana", 1, [987654, 3, 2, 1])
    in_play.draw("results_missing", publish=False)
    event = in_play.event
    secrets = ["Secret Surname", "bo@example.org", "987654", "Round 2", '"draft"', event.room_code]
    secrets += [event.screen_link, event.signup_link, in_play.entrant("Ana").link]
    client = Client() if visitor == "anonymous" else in_play.phone_browser("Emil")
    seen = everything_readable(client, in_play)
    assert [secret for secret in [*secrets, bo.link] if secret in seen] == []
    assert client.get(in_play.api_url + "rounds/2/").status_code == 404
    assert client.get(in_play.url + "rounds/2/").status_code == 404
    seen_by_staff = everything_readable(in_play.browser(), in_play)
    assert [secret for secret in secrets if secret not in seen_by_staff] == []


def test_a_scorer_enters_results_and_checks_in_but_nothing_else(in_play):
    client = in_play.browser(in_play.staff("scorer"))
    allowed = {
        name for name in ACTIONS if client.post(f"{in_play.url}do/{name}/").status_code != 403
    }
    players_own = {name for name, (_function, role) in ACTIONS.items() if role is None}
    assert allowed - players_own == {
        "save-result",
        "restore-result",
        "play-on",
        "clear-result",
        "set-status",
        "check-in-all",
        "enter-heat",
    }
    assert in_play.entrant("Ana").link not in everything_readable(client, in_play)


def test_the_projector_link_becomes_a_cookie_and_can_be_revoked(in_play, client):
    reply = client.get(f"/link/screen/{in_play.event.screen_link}/")
    assert reply.url == in_play.url + "screen/"
    assert in_play.event.room_code[:4] in client.get(reply.url).text
    assert client.get(in_play.url + "desk/").url.startswith("/sign-in/")
    events.renew_screen_link(*in_play.desk)
    assert client.get(reply.url).status_code == 404


def test_reissuing_a_link_shuts_out_the_phone_that_had_it(in_play):
    old_link, phone = in_play.entrant("Ana").link, in_play.phone_browser("Ana")
    assert phone.get(in_play.url + "me/").status_code == 200
    links.reissue_link(*in_play.desk, in_play.id("Ana"))
    assert phone.get(in_play.url + "me/").status_code == 404
    assert phone.get(f"/link/player/{old_link}/").status_code == 404


def test_another_site_cannot_post_with_a_phones_cookie(in_play):
    phone = Client(enforce_csrf_checks=True)
    phone.get(f"/link/player/{in_play.entrant('Ana').link}/", follow=True)
    assert phone.post(in_play.url + "do/not-me/", {"confirm": "give_up_claim"}).status_code == 403
    assert in_play.entrant("Ana").claimed_at is not None


def test_a_clubs_pages_are_for_its_own_staff(evening):
    stranger = Evening().browser()
    for page in ("", "people/", "new/", "import/"):
        assert stranger.get(f"/clubs/{evening.club.slug}/{page}").status_code == 404
