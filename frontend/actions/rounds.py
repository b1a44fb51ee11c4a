"""The desk's actions on rounds and results."""

from typing import Any

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.actions.registry import Post, action
from frontend.forms.results import read_seats
from tournaments.models import Role
from tournaments.selectors.events import sizes_for_one_round
from tournaments.selectors.rounds import find_round
from tournaments.services import clock, results, rounds
from tournaments.services.checks import confirm


def _draw_options(post: Post) -> dict[str, Any]:
    smallest, largest = post.optional_integer("smallest"), post.optional_integer("largest")
    sizes = sizes_for_one_round(post.event, smallest, largest)
    return {"sizes": sizes, "background": True, "confirmed": post.confirmed}


def _back_to_desk(post: Post) -> None:
    post.go_to = reverse("desk", args=[post.event.slug])


@action(Role.ORGANISER)
def draw(post: Post) -> None:
    by_hand, heat = bool(post.text("by_hand")), post.optional_integer("heat")
    rounds.draw_round(post.event, post.actor, heat=heat, by_hand=by_hand, **_draw_options(post))
    _back_to_desk(post)


@action(Role.ORGANISER)
def redraw(post: Post) -> None:
    rounds.redraw_round(post.event, post.actor, post.round, **_draw_options(post))


@action(Role.ORGANISER)
def publish(post: Post) -> None:
    rounds.publish_round(post.event, post.actor, post.round, post.confirmed)
    _back_to_desk(post)


@action(Role.ORGANISER)
def unpublish(post: Post) -> None:
    rounds.unpublish_round(post.event, post.actor, post.round, post.confirmed)
    _back_to_desk(post)


@action(Role.ORGANISER)
def discard(post: Post) -> None:
    draft = find_round(post.event, post.round)
    # A drawn round has a seed, and can be drawn again in a moment.
    if draft.seats.filter(Q(round__seed=None) | Q(locked=True)).exists():
        confirm(post.confirmed, "seated_by_hand", _("Discard the seats that were set by hand?"))
    rounds.discard_round(post.event, post.actor, post.round, post.confirmed)
    _back_to_desk(post)


@action(Role.ORGANISER)
def close_round(post: Post) -> None:
    rounds.close_round(post.event, post.actor, post.round, post.confirmed)


@action(Role.ORGANISER)
def reopen_round(post: Post) -> None:
    rounds.reopen_round(post.event, post.actor, post.round)


@action(Role.ORGANISER)
def run_clock(post: Post) -> None:
    for known in clock.CLOCK_ACTIONS:
        if known == post.text("do"):
            minutes = post.optional_integer("minutes") or 0
            clock.run_clock(post.event, post.actor, post.round, known, minutes)


@action(Role.ORGANISER)
def extra_time(post: Post) -> str:
    table, minutes = post.integer("table"), post.integer("minutes")
    clock.set_extra_time(post.event, post.actor, post.round, table, minutes)
    return _("Extra time saved.")


@action(Role.SCORER)
def save_result(post: Post) -> str:
    table = post.integer("table")
    results.record_result(
        post.event,
        post.actor,
        post.round,
        table,
        read_seats(post.request.POST),
        revision=post.integer("revision"),
        confirmed=post.confirmed,
        may_be_resent=True,
    )
    return _("Table %(table)s saved.") % {"table": table}


@action(Role.SCORER)
def restore_result(post: Post) -> str:
    table, version = post.integer("table"), post.integer("version")
    results.restore_result(
        post.event, post.actor, post.round, table, version, post.integer("revision")
    )
    return _("Table %(table)s saved.") % {"table": table}


@action(Role.SCORER)
def clear_result(post: Post) -> str:
    table = post.integer("table")
    results.clear_result(post.event, post.actor, post.round, table, post.integer("revision"))
    return _("Table %(table)s cleared.") % {"table": table}
