"""Every route, found in the URL configuration so that a new one cannot be missed."""

import re
from dataclasses import dataclass, field

from django.urls import URLResolver, get_resolver

from frontend.events.dispatch import EVENT_ACTIONS
from frontend.leagues.dispatch import CLUB_ACTIONS, SEASON_ACTIONS
from tournaments.exchange.exports import export_kinds

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
PRINT_OUTS = ["by-name", "by-table", "slips", "tents", "cards", "standings", "poster"]
PRINT_OUTS += ["picture", "score-sheet", "rules-card", "race"]
# Where one pattern stands for several things, each is a route of its own.
_SEVERAL = {
    r"/events/.*/do/{name}": EVENT_ACTIONS,
    r"/clubs/.*/do/{name}": CLUB_ACTIONS,
    r"/seasons/.*/do/{name}": SEASON_ACTIONS,
    r"/print/{kind}": PRINT_OUTS,
    r"/events/.*/exports?/{kind}": export_kinds(),
    r"/seasons/.*/exports?/{kind}": ["standings"],
}


@dataclass(frozen=True)
class Route:
    """`template` is like `/events/{slug}/`. A page does not declare `methods`; the API does.

    It is an `alternative` if an earlier route has the same view, with another action or kind.
    """

    template: str
    methods: tuple = field(default=(), compare=False)
    alternative: bool = field(default=False, compare=False)

    @property
    def is_api(self):
        return self.template.startswith("/api/")

    @property
    def scope(self):
        """The first step of its path: `events`, `clubs`, `link` and so on."""
        return self.template.removeprefix("/api/v1").split("/")[1]

    @property
    def parameters(self):
        return re.findall(r"{(\w+)}", self.template)


def _walk(patterns, prefix="/"):
    for each in patterns:
        template = prefix + re.sub(r"<\w+:(\w+)>", r"{\1}", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from _walk(each.url_patterns, template)
        else:
            yield template, each.callback


def all_routes():
    for template, view in _walk(get_resolver().url_patterns):
        declared = view.cls().allowed_methods if hasattr(view, "cls") else ()
        methods = tuple(method for method in declared if method in METHODS)
        names = next((n for where, n in _SEVERAL.items() if re.search(where, template)), [""])
        for index, name in enumerate(names):
            filled = re.sub(r"{name}|{kind}", name, template).replace("{extension}", "csv")
            posted = name and "/do/" in template
            yield Route(filled, ("POST",) if posted else methods, index > 0)


def event_paths(slug, entrant_id):
    """With 1 for each round, table and stage."""
    known = {"slug": slug, "entrant_id": entrant_id, "player": entrant_id}
    for route in all_routes():
        if route.scope == "events" and route.parameters:
            yield route.template.format_map(dict.fromkeys(route.parameters, 1) | known)
