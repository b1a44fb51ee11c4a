"""The desk's actions on rounds and results."""

from typing import Any

from django.utils.translation import gettext as _

from frontend.events.dispatch import EventPost, action
from tournaments.events.lookups import find_round, locked_seats, seat_plan
from tournaments.events.rounds import clock, lifecycle
from tournaments.events.stages.rules import sizes_for_one_round
from tournaments.models import Role


def _draw_options(post: EventPost) -> dict[str, Any]:
    smallest, largest = post.optional_integer("smallest"), post.optional_integer("largest")
    sizes = sizes_for_one_round(post.event, smallest, largest)
    return {"sizes": sizes, "background": True, "confirmed": post.confirmed}


@action(Role.ORGANISER)
def draw(post: EventPost) -> None:
    by_hand, heat = bool(post.text("by_hand")), post.optional_integer("heat")
    lifecycle.draw_round(post.event, post.actor, heat=heat, by_hand=by_hand, **_draw_options(post))
    post.go_to("desk", post.event.slug)


@action(Role.ORGANISER)
def redraw(post: EventPost) -> None:
    lifecycle.redraw_round(post.event, post.actor, post.round, **_draw_options(post))


@action(Role.ORGANISER)
def publish(post: EventPost) -> None:
    lifecycle.publish_round(post.event, post.actor, post.round, post.confirmed)
    post.go_to("desk", post.event.slug)


@action(Role.ORGANISER)
def unpublish(post: EventPost) -> None:
    lifecycle.unpublish_round(post.event, post.actor, post.round, post.confirmed)
    post.go_to("desk", post.event.slug)


@action(Role.ORGANISER)
def discard(post: EventPost) -> None:
    draft = find_round(post.event, post.round)
    # A drawn round has a seed, and can be drawn again in a moment.
    if locked_seats(draft) or (draft.seed is None and seat_plan(draft)[0]):
        post.confirm("seated_by_hand", _("Discard the seats that were set by hand?"))
    lifecycle.discard_round(post.event, post.actor, post.round, post.confirmed)
    post.go_to("desk", post.event.slug)


@action(Role.ORGANISER)
def close_round(post: EventPost) -> None:
    lifecycle.close_round(post.event, post.actor, post.round, post.confirmed)


@action(Role.ORGANISER)
def reopen_round(post: EventPost) -> None:
    lifecycle.reopen_round(post.event, post.actor, post.round)


@action(Role.ORGANISER)
def run_clock(post: EventPost) -> None:
    for known in clock.CLOCK_ACTIONS:
        if known == post.text("do"):
            minutes = post.optional_integer("minutes") or 0
            clock.run_clock(post.event, post.actor, post.round, known, minutes)


@action(Role.ORGANISER)
def extra_time(post: EventPost) -> str:
    table, minutes = post.integer("table"), post.integer("minutes")
    clock.set_extra_time(post.event, post.actor, post.round, table, minutes)
    return _("Extra time saved.")
