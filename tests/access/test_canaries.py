"""Everything that each visitor can read holds exactly the canaries that they may know."""

import re

import pytest

from tests.access.world import STAFF, VISITORS
from tests.support.routes import all_routes

INLINE = re.compile(r"<style|<script(?![^>]*(src=|application/json))|<[^>]+\s(style|on[a-z]+)=")


def readable_paths(world, staff):
    for route in all_routes():
        if "GET" not in (route.methods or ["GET"]):
            continue
        if route.scope == "events" and route.parameters:
            # Staff may know nearly everything, so their own pages are read for one event only.
            events = [world.night] if staff and re.search("/(desk|print)/", route.template) else []
            yield from (world.path(route, event) for event in events or world.events)
        elif route.scope == "matches":
            yield from (world.path(route, key=t.key) for t in (*world.tables, world.railway))
        else:
            yield world.path(route)
            yield world.path(route, slug=world.secret_season.slug)
            yield world.path(route, **dict.fromkeys(("player", "player_id"), world.ids["Shy"]))
    night = world.night.slug
    yield from (f"{api}/events/{night}/rounds/2/" for api in ("", "/api/v1"))
    yield from (f"/api/v1/events/{event.slug}/standings/?stage=1" for event in world.events)
    yield from (f"/events/{event.slug}/?stage=1" for event in world.events)


@pytest.mark.parametrize("visitor", VISITORS)
def test_each_canary_is_found_by_those_who_may_know_it_and_by_nobody_else(world, visitor):
    found, faults = {}, []
    for path in dict.fromkeys(readable_paths(world, visitor in STAFF)):
        reply = world.visitors[visitor].send("GET", path)
        # A request may have its own address said back to it.
        text = f"{reply.headers}\n{reply.text}".replace(path, "")
        found |= dict.fromkeys(world.found_in(text), path)
        is_page = reply["Content-Type"].startswith("text/html") if reply.content else False
        if reply.status_code >= 500 or (is_page and INLINE.search(text)):
            faults.append(path)
    allowed = {canary for canary, who in world.canaries.items() if visitor in who}
    assert {canary: path for canary, path in found.items() if canary not in allowed} == {}
    assert allowed - found.keys() == set()
    assert faults == []
