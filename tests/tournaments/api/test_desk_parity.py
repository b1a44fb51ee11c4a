"""The API does all that the desk does: each write behind a page's action has a route too."""

import ast
import inspect
from functools import reduce
from textwrap import dedent

from django.urls import get_resolver

from frontend.events.dispatch import EVENT_ACTIONS
from frontend.leagues.dispatch import CLUB_ACTIONS, SEASON_ACTIONS
from tournaments.api.views.base import View

HANDLERS = ("frontend.", "tournaments.api.")
ONLY_FOR_PHONES = {
    # These act as the player who holds the phone, which a token never is.
    *("claim", "give_up_claim", "withdraw", "enter_own_heat", "report_result", "answer_report"),
    "leave_league",
    # And these as the member whose own link it holds.
    *("own_player", "acting_member", "members_on_phone", "join_event", "set_own_calendar"),
    # These cope with what a phone sends late, twice or by a slip. A script has `record_hand`,
    # which refuses a stale deal, and `remove_play`.
    *("act_once", "own_entrant", "report_hand", "take_back"),
}


def named_in(function):
    """The functions that its body names, directly or through a module."""
    function = inspect.unwrap(function)
    for node in ast.walk(ast.parse(dedent(inspect.getsource(function)))):
        if isinstance(node, ast.Name | ast.Attribute):
            first, *rest = ast.unparse(node).split(".")
            found = reduce(
                lambda on, name: getattr(on, name, None), rest, function.__globals__.get(first)
            )
            if inspect.isfunction(found):
                yield found


def writes_behind(functions):
    """Follows the handlers' helpers. Every write takes the `actor`, to check their role."""
    seen, waiting = set(functions), list(functions)
    while waiting:
        new = set(named_in(waiting.pop())) - seen
        seen |= new
        waiting += [each for each in new if each.__module__.startswith(HANDLERS)]
    return {
        each
        for each in seen
        if each.__module__.startswith("tournaments.")
        and "actor" in inspect.signature(each).parameters
    }


def api_views(patterns):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from api_views(each.url_patterns)
        elif issubclass(getattr(each.callback, "cls", object), View):
            yield each.callback.cls


def missing_from(views):
    """The names of the writes that pages can make and that these views cannot."""
    tables = (EVENT_ACTIONS, CLUB_ACTIONS, SEASON_ACTIONS)
    actions = [function for table in tables for function, _role in table.values()]
    methods = [
        method
        for view in views
        for _name, method in inspect.getmembers(view, inspect.isfunction)
        if method.__module__.startswith(HANDLERS)
    ]
    missing = writes_behind(actions) - writes_behind(methods)
    return {each.__name__ for each in missing}


def test_every_write_of_the_desk_has_a_route():
    assert missing_from(list(api_views(get_resolver().url_patterns))) == ONLY_FOR_PHONES


def test_a_route_that_goes_is_missed():
    views = [v for v in api_views(get_resolver().url_patterns) if v.__name__ != "RestoreResultView"]
    assert missing_from(views) == ONLY_FOR_PHONES | {"restore_result"}
