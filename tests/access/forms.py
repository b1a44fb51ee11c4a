"""The forms that the pages really show, filled in as a person might."""

from html.parser import HTMLParser

from django.urls import resolve

from tests.access.changes import walked_routes

_TYPED = {"number": "4", "date": "2024-05-01", "time": "19:00", "url": "https://example.org/"}


class _Forms(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.found, self._fields, self._select = path, [], {}, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value, kind = given.get("name"), given.get("value"), given.get("type")
        if tag == "form":
            self._fields = {}
            method = (given.get("method") or "get").upper()
            self.found.append((method, given.get("action") or self.path, self._fields))
        elif tag == "select":
            self._select = name
        elif tag == "option" and self._select:
            if "selected" in given or not any(self._fields.get(self._select, ())):
                self._fields[self._select] = [value or ""]
        elif not name or name == "csrfmiddlewaretoken" or kind == "file":
            return
        elif kind == "radio" or tag == "button":
            if "checked" in given or name not in self._fields:
                self._fields[name] = [value or ""]
        elif tag in ("input", "textarea"):
            needed = "required" in given or "score" in (given.get("class") or "")
            typed = _TYPED.get(kind, "4") if needed else ""
            self._fields.setdefault(name, []).append(value or typed)

    def handle_endtag(self, tag):
        if tag == "form":
            self._fields = {}


def _pages(world):
    for route in walked_routes():
        if not route.is_api and not route.methods:
            yield "owner", world.path(route)
    for event in (world.fresh, world.tied, world.cut, world.cardboard):
        for page in ("desk/", "desk/game/", "desk/cut/1/", "desk/heats/", "desk/format/"):
            yield "owner", f"/events/{event.slug}/{page}"
    for event in (world.night, world.private, world.cardboard):
        yield "player", f"/events/{event.slug}/me/"
    yield "owner", f"/events/{world.fresh.slug}/desk/game/?game=empire-builder"
    yield "stranger", "/play/?game=empire-builder"
    yield "stranger", "/sign-in/"
    yield "stranger", f"/link/sign-up/{world.night.signup_link}/"
    yield "stranger", f"/link/invitation/{world.invitation.link}/"


def forms_on_show(world):
    """One of each kind, as a visitor, a method, a path and its fields."""
    kinds = {}
    for visitor, path in _pages(world):
        parser = _Forms(path)
        parser.feed(world.visitors[visitor].send("GET", path).text)
        for method, action, fields in parser.found:
            match = resolve(action.partition("?")[0].partition("#")[0])
            names = frozenset(name.partition("-")[0] for name in fields)
            kind = (method, match.route, match.kwargs.get("name"), names)
            if fields and action != "/sign-out/":
                kinds.setdefault(kind, (visitor, method, action, fields))
    return list(kinds.values())
