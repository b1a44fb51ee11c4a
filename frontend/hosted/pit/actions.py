"""Actions of a Pit event."""

from typing import Any

from django.utils.translation import gettext as _

from frontend.events.dispatch import EventPost, action, from_outbox
from frontend.hosted.pit.forms import read_commodities
from tournaments.errors import Refused
from tournaments.hosted.pit import hands, organising
from tournaments.models import Role


def _where(post: EventPost) -> hands.Where:
    return hands.Where(post.round, post.integer("table"))


def _corner(post: EventPost) -> Any:
    if not post.text("winner") or not post.text("commodity"):
        raise Refused(_("Choose who cornered, and which commodity."))
    return hands.corner(
        post.integer("winner"),
        post.text("commodity"),
        post.optional_integer("bull"),
        post.optional_integer("bear"),
        "double" if post.text("double") else None,
    )


@action(Role.ORGANISER)
def order_race(post: EventPost) -> None:
    for order in organising.RACE_ORDERS:
        if order == post.text("do"):
            table = post.optional_integer("table") or 0
            organising.order_race(post.event, post.actor, order, table, post.confirmed)


@action(None)
@from_outbox
def record_hand(post: EventPost) -> str:
    hands.report_hand(
        post.event,
        post.actor,
        _where(post),
        post.integer("deal"),
        _corner(post),
        players=post.integers("player"),
        confirmed=post.confirmed,
    )
    return _("Hand recorded.")


@action(None)
@from_outbox
def no_hand(post: EventPost) -> None:
    hands.no_hand_in_play(post.event, post.actor, _where(post), post.integer("deal"))


@action(None)
@from_outbox
def correct_hand(post: EventPost) -> str:
    hands.correct_hand(post.event, post.actor, _where(post), post.integer("hand"), _corner(post))
    return _("Hand corrected.")


@action(None)
@from_outbox
def remove_hand(post: EventPost) -> str:
    hands.remove_hand(post.event, post.actor, _where(post), post.integer("hand"), post.confirmed)
    return _("Hand removed.")


@action(None)
@from_outbox
def end_game(post: EventPost) -> None:
    hands.end_game(post.event, post.actor, _where(post), post.confirmed)


@action(Role.SCORER)
def play_on(post: EventPost) -> None:
    hands.play_on(post.event, post.actor, _where(post))


@action(None)
@from_outbox
def own_cards(post: EventPost) -> str:
    hands.use_own_cards(post.event, post.actor, _where(post), read_commodities(post.text("cards")))
    return _("Commodities saved.")
