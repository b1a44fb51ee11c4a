"""Every route of an event, found in the URL configuration so that a new one cannot be missed."""

import re

from django.urls import URLResolver, get_resolver

from frontend.actions import ACTIONS

PRINT_OUTS = ["by-name", "by-table", "slips", "tents", "cards", "standings", "poster"]
PRINT_OUTS += ["score-sheet", "rules-card"]


def _walk(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _walk(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def event_paths(slug, entrant_id):
    values = {"slug": slug, "entrant_id": entrant_id, "player": entrant_id}
    values |= {"kind": "results", "extension": "csv"}
    for route in _walk(get_resolver().url_patterns):
        if "events/<slug:slug>/" not in route:
            continue
        variants = [{}]
        if "/do/" in route:
            variants = [{"name": name} for name in ACTIONS]
        elif "/print/" in route:
            variants = [{"kind": kind} for kind in PRINT_OUTS]
        for variant in variants:
            yield re.sub(r"<\w+:(\w+)>", r"{\1}", route).format_map(_OrOne(values | variant))


class _OrOne(dict):
    def __missing__(self, key):
        return 1
