"""Every route and method, as each kind of visitor: who gets through, and what they learn."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from frontend.common.headers import policy_for
from tests.access.changes import Trials, asks_to_sign_in, is_refused, walked_routes
from tests.access.rights import rightful
from tests.access.world import OUTSIDERS, STAFF, VISITORS
from tests.support.routes import METHODS
from tournaments.models import Event, League, Season

INLINE = re.compile(r"<style|<script(?![^>]*(src=|application/json))|<[^>]+\s(style|on[a-z]+)=")
# The service goes on to ask whose phone it is, and the walk's is not always the right one.
BY_PHONE = re.compile(
    "/players/.*/reminders/$|/do/(claim|withdraw|leave-league|my-heat)/$|/matches/.*/(orders|do)/$"
    "|/open-tables/{table}/(|chairs/{player}/|start/|end/)$"
)
# The walk only guesses at these secrets, or has not set the server up for them.
NOT_THERE = re.compile("/(link|r)/|/sign-in/(demo|forgotten)/")


def methods_for(visitor, route):
    """A method that a view does not take fares alike for all, so one visitor tries those."""
    if route.scope == "schema":
        # It is slow to draw up, and the same for all.
        return ["GET"] if visitor == "stranger" else []
    if visitor == "stranger" and not route.alternative:
        return METHODS
    return route.methods or (["GET"] if route.scope in ("events", "seasons") else METHODS[:2])


def body_for(method, route):
    """Enough to be asked for a role, where the body is read first."""
    if method not in route.methods or method != "POST":
        return None
    if not route.template.endswith(("/events/", "/imports/")):
        return None
    file = {"file": SimpleUploadedFile("r.csv", b"round,player,score\n1,Ana,2\n1,Bo,1\n")}
    return {"events": {"name": "New"}, "imports": {"name": "New", **file}}.get(route.scope, file)


def wrong_about_rights(reply, visitor, method, route):
    shut_out = reply.status_code in (401, 403) or asks_to_sign_in(reply)
    # A page that takes no notice of the method is being read.
    if visitor not in rightful(method if route.methods else "GET", route):
        return not shut_out and reply.status_code not in (404, 405)
    if method not in (route.methods or ["GET"]) or BY_PHONE.search(route.template):
        return False
    lost = method == "GET" and reply.status_code == 404 and not NOT_THERE.match(route.template)
    return shut_out or lost or (reply.status_code == 405 and bool(route.methods))


def more_to_read(world, visitor):
    """The routes again, for the other events, games, seasons, players and rounds."""
    for route in walked_routes():
        if "GET" not in (route.methods or ["GET"]) or not route.parameters:
            continue
        if route.scope == "events" and _worth_reading_for_each_event(visitor, route):
            yield from (world.path(route, event) for event in world.events)
        elif route.scope == "matches":
            yield from (world.path(route, key=t.key) for t in (*world.tables, world.railway))
        elif route.scope == "seasons":
            yield world.path(route, slug=world.secret_season.slug)
        if route.scope in ("clubs", "seasons"):
            yield world.path(route, **dict.fromkeys(("player", "player_id"), world.ids["Shy"]))
        elif route.scope == "events" and visitor in rightful("GET", route):
            yield world.path(route, number=2, round_number=2)
    if visitor == "stranger":
        yield from (f"/api/v1/events/{event.slug}/standings/?stage=1" for event in world.events)
        yield from (f"/events/{event.slug}/?stage=1" for event in world.events)


def _worth_reading_for_each_event(visitor, route):
    """Staff may know all of those events' canaries but the cards and seeds."""
    if visitor in ("stranger", "player"):
        return visitor in rightful("GET", route)
    wanted = "archive|standings|matches|result|sheet" if visitor in STAFF else "standings"
    return route.is_api and re.search(f"/({wanted})/$", route.template)


class Walk:
    def __init__(self, world, visitor):
        self.world, self.visitor, self.trials = world, world.visitors[visitor], Trials()
        self.faults, self.found, self.read = [], {}, set()

    def request(self, method, path, body=None):
        reply = self.trials.run(self.visitor, method, path, body, compare=is_refused)
        text = f"{reply.headers}\n{reply.text}"
        if method == "GET":
            self.read.add(path)
            # A request may have its own address said back to it.
            found = self.world.found_in(text) - self.world.found_in(path)
            self.found |= dict.fromkeys(found, path)
        checks = {
            "fails": reply.status_code >= 500,
            "has no strict policy": reply["Content-Security-Policy"] != policy_for("testserver"),
            "has inline code": "html" in reply.get("Content-Type", "") and INLINE.search(text),
            f"is refused, but changes {reply.changed}": reply.changed,
        }
        self.faults += [f"{method} {path} {fault}" for fault, found in checks.items() if found]
        return reply


@pytest.mark.parametrize("visitor", VISITORS)
def test_a_visitor_gets_through_and_finds_canaries_exactly_where_they_should(
    world, schema, visitor
):
    walk = Walk(world, visitor)
    for route in walked_routes():
        for method in methods_for(visitor, route):
            reply = walk.request(method, world.path(route), body_for(method, route))
            if wrong_about_rights(reply, visitor, method, route):
                walk.faults.append(f"{method} {route.template} gives {reply.status_code}")
            described = schema["paths"].get(route.template, {}).get(method.lower())
            if described and str(reply.status_code) not in described["responses"]:
                walk.faults.append(
                    f"The schema lacks {reply.status_code}: {method} {route.template}"
                )
    for path in more_to_read(world, visitor):
        if path not in walk.read:
            walk.request("GET", path)
    allowed = {canary for canary, who in world.canaries.items() if visitor in who}
    faults = [f"{canary} is at {at}" for canary, at in walk.found.items() if canary not in allowed]
    faults += [f"{canary} is nowhere" for canary in allowed - walk.found.keys()]
    assert not walk.faults + faults, "\n".join(walk.faults + faults)


@pytest.mark.parametrize("visitor", [*OUTSIDERS, "member", "player"])
def test_to_an_outsider_what_is_private_looks_like_what_does_not_exist(world, visitor):
    """A member's link opens no event, and a player's opens no club."""
    for model in (Event, League, Season):
        model.objects.update(public=False)
    closed = {"member": ["events", "matches"], "player": ["clubs", "seasons"]}
    scopes = closed.get(visitor) or [*closed["member"], *closed["player"]]
    routes = [route for route in walked_routes() if route.parameters and route.scope in scopes]
    assert len(routes) > 90
    send, faults = world.visitors[visitor].send, []
    for route in routes:
        for method in methods_for(visitor, route):
            reply = send(method, world.path(route))
            if (status := reply.status_code) != 404:
                absent = world.path(route, slug="absent", club="absent", key="absent")
                for_staff = asks_to_sign_in(reply) and visitor not in rightful("GET", route)
                must_be_404 = route.scope == "events" and not for_staff
                if must_be_404 or status != send(method, absent).status_code:
                    faults.append(f"{method} {route.template} gives {status}")
    assert not faults, "\n".join(faults)


def test_the_policy_allows_nothing_inline_and_is_on_files_and_errors_too(db, client, settings):
    assert not re.search(r"unsafe|\*|https?:", policy_for("testserver"))
    replies = [
        client.get(f"{settings.STATIC_URL}roundhouse/css/base.css"),
        client.get("/no/such/page/"),
        client.get("/sign-in"),
        client.get("/", headers={"Host": "other.example"}),
    ]
    assert [reply.status_code for reply in replies] == [200, 404, 301, 400]
    assert all("default-src 'self'" in reply["Content-Security-Policy"] for reply in replies)
