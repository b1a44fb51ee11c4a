"""Actions on who sits where."""

from django.utils.translation import gettext as _

from frontend.events.dispatch import EventPost, action
from tournaments.errors import Refused
from tournaments.events.lookups import find_round, seat_plan
from tournaments.events.seating import constraints, seats
from tournaments.events.setup.settings import update_event
from tournaments.models import Role


@action(Role.ORGANISER)
def change_seats(post: EventPost) -> str:
    post.refuse_if_stale(seat_plan(find_round(post.event, post.round)))
    chosen = post.integers("player")
    if post.text("lock"):
        locked = post.text("lock") == "1"
        constraints.lock_seats(post.event, post.actor, post.round, chosen, locked)
        return _("Locked: these stay when you seat afresh.") if locked else _("Unlocked.")
    if post.text("swap"):
        if len(chosen) != 2:
            raise Refused(_("Tick exactly two players to swap."))
        seats.swap_players(post.event, post.actor, post.round, chosen[0], chosen[1], post.confirmed)
        return _("Swapped.")
    elsewhere: dict[str, seats.Destination] = {"new": "new", "bye": "bye", "out": "out"}
    to = elsewhere.get(post.text("to")) or post.integer("to")
    seats.move_players(post.event, post.actor, post.round, chosen, to, post.confirmed)
    return _("Moved.")


@action(Role.ORGANISER)
def choose_seat(post: EventPost) -> None:
    player, seat = post.integer("player"), post.integer("seat")
    constraints.choose_seat(post.event, post.actor, post.round, player, seat, post.confirmed)


@action(Role.ORGANISER)
def keep_apart(post: EventPost) -> str:
    constraints.keep_apart(post.event, post.actor, post.integers("player"))
    return _("They are kept apart from the next seating on.")


@action(Role.ORGANISER)
def allow_together(post: EventPost) -> None:
    constraints.allow_together(post.event, post.actor, post.integer("group"))


@action(Role.ORGANISER)
def teams_apart(post: EventPost) -> None:
    update_event(post.event, post.actor, {"teams_apart": post.text("apart") == "1"})


@action(Role.ORGANISER)
def fix_table(post: EventPost) -> str:
    player, table = post.integer("player"), post.optional_integer("table")
    constraints.fix_table(post.event, post.actor, player, table)
    return _("That applies from the next seating on.")
