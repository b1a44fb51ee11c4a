"""Agreeing a time, and the organiser's rulings on a table that is due."""

from datetime import date, datetime
from typing import Any

from django.utils.translation import gettext as _

from frontend.events.dispatch import EventPost, action
from tournaments.errors import Refused
from tournaments.events.due import dates, rulings
from tournaments.models import Role


def posted_day(post: EventPost, name: str) -> date:
    try:
        return date.fromisoformat(post.text(name))
    except ValueError:
        raise Refused(_("Enter a date."), code="bad_date") from None


def _posted_time(post: EventPost) -> datetime:
    try:
        return datetime.fromisoformat(post.text("when"))
    except ValueError:
        raise Refused(_("Enter a date and a time."), code="bad_date") from None


def _checks(post: EventPost) -> dict[str, Any]:
    return {"revision": post.optional_integer("revision"), "confirmed": post.confirmed}


@action(None)
def agree_time(post: EventPost) -> str:
    when = None if post.text("clear") else _posted_time(post)
    table = post.integer("table")
    dates.agree_time(post.event, post.actor, post.round, table, when, post.confirmed)
    return _("Time saved.") if when else _("Time cleared.")


@action(Role.ORGANISER)
def extend(post: EventPost) -> str:
    table, day = post.integer("table"), posted_day(post, "due_on")
    dates.set_due_date(post.event, post.actor, post.round, table, day)
    return _("Due date saved.")


@action(Role.ORGANISER)
def give_walkover(post: EventPost) -> str:
    table, forfeits = post.integer("table"), post.integers("forfeit")
    rulings.give_walkover(post.event, post.actor, post.round, table, forfeits, **_checks(post))
    return _("Forfeit recorded.")


@action(Role.ORGANISER)
def void_table(post: EventPost) -> str:
    rulings.void_table(post.event, post.actor, post.round, post.integer("table"), **_checks(post))
    return _("The table is void.")


@action(Role.ORGANISER)
def undo_ruling(post: EventPost) -> str:
    rulings.undo_ruling(post.event, post.actor, post.round, post.integer("table"), **_checks(post))
    return _("Ruling taken back.")
