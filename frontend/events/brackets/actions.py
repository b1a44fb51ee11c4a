"""The desk's actions on a bracket."""

from django.utils.translation import gettext as _

from frontend.common.forms import whole_number
from frontend.events.dispatch import EventPost, action
from tournaments.errors import Refused
from tournaments.events.brackets import opening, places, ties
from tournaments.models import Decision, Role


@action(Role.ORGANISER)
def open_tables(post: EventPost) -> None:
    opening.open_tables(post.event, post.actor)


@action(Role.SCORER)
def decide_table(post: EventPost) -> str:
    if (decision := post.text("decision")) not in Decision.values:
        raise Refused(_("Choose how to decide it."), code="no_decision")
    table = post.integer("table")
    ties.decide_table(
        post.event,
        post.actor,
        post.round,
        table,
        Decision(decision),
        players=[whole_number(text) for text in post.texts("player") if text],
        reason=post.text("reason"),
        revision=post.optional_integer("revision"),
    )
    if decision == Decision.REPLAY:
        return _("Table %(table)s is open again.") % {"table": table}
    return _("Table %(table)s is decided.") % {"table": table}


@action(Role.ORGANISER)
def save_seeds(post: EventPost) -> str:
    typed = {pk: post.optional_integer(f"seed-{pk}") for pk in post.integers("player")}
    was = {pk: post.optional_integer(f"was-{pk}") for pk in typed}
    changed = {pk: seed for pk, seed in typed.items() if seed != was[pk]}
    places.change_seeds(post.event, post.actor, post.integer("stage"), changed, post.confirmed)
    return _("Seeds saved.")


@action(Role.ORGANISER)
def swap_places(post: EventPost) -> str:
    first, second = post.integer("first"), post.integer("second")
    places.swap_places(post.event, post.actor, post.integer("stage"), first, second, post.confirmed)
    return _("Swapped.")


@action(Role.ORGANISER)
def give_place(post: EventPost) -> str:
    stage, player = post.integer("stage"), post.integer("player")
    places.give_place(post.event, post.actor, stage, player, post.confirmed)
    return _("They now have a place in the bracket.")
