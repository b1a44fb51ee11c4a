"""The desk's actions on results and penalties."""

from django.utils.translation import gettext as _

from frontend.common.forms import posted
from frontend.events.desk.presenters import penalty_choices
from frontend.events.dispatch import EventPost, action
from frontend.events.results.forms import PenaltyForm, read_seats
from tournaments.events.entrants.roster import roster
from tournaments.events.results import penalties, recording
from tournaments.events.results.questions import TIED_TABLE
from tournaments.models import Role


@action(Role.SCORER)
def save_result(post: EventPost) -> str:
    table = post.integer("table")
    recording.record_result(
        post.event,
        post.actor,
        post.round,
        table,
        read_seats(post.request.POST),
        revision=post.integer("revision"),
        confirmed=[*post.confirmed, TIED_TABLE],
        may_be_resent=True,
        time_called="time_called" in post.request.POST,
    )
    return _("Table %(table)s saved.") % {"table": table}


@action(Role.SCORER)
def restore_result(post: EventPost) -> str:
    table, version = post.integer("table"), post.integer("version")
    recording.restore_result(
        post.event, post.actor, post.round, table, version, post.integer("revision"), post.confirmed
    )
    return _("Table %(table)s saved.") % {"table": table}


@action(Role.SCORER)
def clear_result(post: EventPost) -> str:
    table = post.integer("table")
    recording.clear_result(
        post.event, post.actor, post.round, table, post.integer("revision"), post.confirmed
    )
    return _("Table %(table)s cleared.") % {"table": table}


@action(Role.ORGANISER)
def add_penalty(post: EventPost) -> str:
    data = posted(
        PenaltyForm, post.request, choices=penalty_choices(post.event, roster(post.event))
    )
    kind, _colon, pk = data["who"].partition(":")
    penalties.add_penalty(
        post.event,
        post.actor,
        amount=data["amount"],
        reason=data["reason"],
        entrant_id=int(pk) if kind == "player" else None,
        team_id=int(pk) if kind == "team" else None,
        round_number=data["round"],
    )
    return _("Penalty recorded.")


@action(Role.ORGANISER)
def lift_penalty(post: EventPost) -> str:
    penalties.remove_penalty(post.event, post.actor, post.integer("penalty"))
    return _("Penalty lifted.")
