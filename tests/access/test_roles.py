"""Every route and method, as each kind of visitor: exactly the rightful ones get through."""

import re

import pytest

from frontend.headers import policy_for
from tests.access.changes import Trials, asks_to_sign_in, is_refused
from tests.access.world import ORGANISERS, OUTSIDERS, STAFF, VISITORS
from tests.support.routes import METHODS, all_routes
from tournaments.models import Event, League, Season

# Written apart from the code, as the manual has it. Each line is a method and a path without
# `/api/v1`, in which * is a parameter. A route that is not listed is for organisers only.
VIEWERS = r"""
GET /events/\*/(|rounds/(\*/)?|screen/|join/|me/(opened/)?|exports?/\w+\.csv)
GET /events/\*/(standings|teams|scoring|announcements|penalties|timetable|switching|matches)/
GET /events/\*/(stages/(\*/)?|rounds/\*/tables/\*/(result|sheet)/)
PAGE /events/\*/players/\*/
GET /clubs/\*/(|plays/|ratings/|players/\*/(history/)?|calendar\.ics)
API /clubs/\*/(league|games|seasons)/
GET /seasons/\*/(|players/\*/|exports?/\w+\.csv|standings/|teams/|events/)
GET /matches/\*/(|replay/|log/|turns/)
POST /matches/\*/(seat|orders|do)/
"""
ANYONE = r"""
\w+ /(|healthz|language/|check/|sign-in/.*|sign-out/|play/|planner/|r/.*|link/.*|games/.*)
\w+ /(schema|docs|formats|presets|matches)/
GET /events/
API /clubs/
"""
SIGNED_IN = r"""
\w+ /(account/.*|connection/|clubs/)
"""
ANY_ORGANISER = r"""
POST /(events|imports)/
"""
PLAYER = r"""
POST /events/\*/do/(claim|not-me|withdraw|report|answer|my-heat)/
POST /events/\*/do/(record-hand|no-hand|correct-hand|remove-hand|end-game|own-cards)/
"""
MEMBER = r"""
GET /clubs/\*/log/
POST /clubs/\*/(plays|do/log-play|do/take-back)/
"""
SCORER = r"""
GET /events/\*/(desk/(|players/|log/|heats/|cut/\*/|rounds/\*/(|tables/\*/(sheet/)?))|print/(?!cards).*)
GET /events/\*/(log/|players/(\*/)?|stages/\*/(cut|players)/|.*/result/versions/)
POST /events/\*/do/((save|restore|clear)-result|play-on|set-status|check-in-all|enter-heat)/
\w+ /events/\*/(players/status/|heats/\*/|rounds/\*/tables/\*/(result/.*|sheet/.*))
\w+ /clubs/\*/plays/\*/(approve/|restore/)?
POST /clubs/\*/do/(correct|approve|remove|restore)-play/
API /clubs/\*/(players|seeds/\*)/
"""
OWNER = r"""
DELETE /(events|seasons)/\*/
POST .*/(do/delete-event|do/delete|do/anonymise-player|anonymise)/
\w+ /clubs/\*/(people|archive)/
"""
RIGHTFUL = {
    ANYONE: VISITORS,
    VIEWERS: VISITORS,
    SIGNED_IN: ("rival", *STAFF),
    ANY_ORGANISER: ("rival", *ORGANISERS),
    PLAYER: ("player", *STAFF),
    MEMBER: ("member", *STAFF),
    SCORER: STAFF,
    OWNER: ("owner",),
}
# With what a player's phone does, the service goes on to ask whose phone it is.
LEFT_TO_THE_SERVICE = "/do/(claim|withdraw|my-heat)/$|/matches/.*/(orders|do)/$"


def rightful(method, route):
    """`PAGE` and `API` are a GET of only the one or the other."""
    path = re.sub(r"{\w+}", "*", route.template.removeprefix("/api/v1"))
    names = [method, *(["API" if route.is_api else "PAGE"] if method == "GET" else [])]
    for patterns, visitors in RIGHTFUL.items():
        pattern = "|".join(patterns.strip().splitlines())
        if any(re.fullmatch(pattern, f"{name} {path}") for name in names):
            return visitors
    return ORGANISERS


def is_outside(visitor, route):
    """Of a private event, club or season. A player's link opens only their event."""
    if not route.parameters:
        return False
    links = {"events": "member", "matches": "member", "clubs": "player", "seasons": "player"}
    return route.scope in links and visitor in (*OUTSIDERS, links[route.scope])


def fault_in(reply, visitor, method, route):
    if reply.status_code >= 500:
        return "fails"
    if reply["Content-Security-Policy"] != policy_for("testserver"):
        return "has no strict policy"
    if is_refused(reply) and reply.changed:
        return f"is refused, but changes {reply.changed}"
    declared = method in (route.methods or ["GET"])
    shut_out = reply.status_code in (401, 403) or asks_to_sign_in(reply)
    if visitor in rightful(method if declared or route.methods else "GET", route):
        turned_away = shut_out or reply.status_code == 405
        if declared and turned_away and not re.search(LEFT_TO_THE_SERVICE, route.template):
            return "turns away the rightful"
    elif not shut_out and reply.status_code not in (404, 405):
        return "lets in"
    return None


@pytest.mark.parametrize("visitor", VISITORS)
def test_exactly_the_rightful_get_through_and_a_refusal_changes_nothing(world, visitor):
    trials, faults = Trials(), []
    for route in all_routes():
        path = world.path(route)
        for method in METHODS:
            reply = trials.run(world.visitors[visitor], method, path, compare=is_refused)
            if fault := fault_in(reply, visitor, method, route):
                faults.append(f"{method} {route.template} {fault}: {reply.status_code}")
    assert faults == []


@pytest.mark.parametrize("visitor", [*OUTSIDERS, "member", "player"])
def test_to_an_outsider_what_is_private_looks_like_what_does_not_exist(world, visitor):
    for model in (Event, League, Season):
        model.objects.update(public=False)
    send, faults = world.visitors[visitor].send, []
    routes = [route for route in all_routes() if is_outside(visitor, route)]
    assert len(routes) > 90
    for route in routes:
        for method in METHODS:
            reply = send(method, world.path(route))
            if reply.status_code == 404:
                continue
            absent = send(method, world.path(route, slug="absent", club="absent", key="absent"))
            if route.scope == "events" or reply.status_code != absent.status_code:
                faults.append(f"{method} {route.template}: {reply.status_code}")
    assert faults == []


def test_the_policy_allows_nothing_inline_and_is_on_files_and_errors_too(world, client, settings):
    assert not re.search(r"unsafe|\*|https?:", policy_for("testserver"))
    replies = [
        client.get(f"{settings.STATIC_URL}roundhouse/css/base.css"),
        client.get("/no/such/page/"),
        client.get("/sign-in"),
        client.get("/", headers={"Host": "other.example"}),
    ]
    assert [reply.status_code for reply in replies] == [200, 404, 301, 400]
    assert all("default-src 'self'" in reply["Content-Security-Policy"] for reply in replies)
