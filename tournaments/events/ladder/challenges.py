"""Making and withdrawing challenges, and going away. A challenge is a table of two."""

from datetime import timedelta

from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor, require, role_in
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.events import hooks
from tournaments.events.access import own_entrant
from tournaments.events.change import Change, change, refuse_if_finished
from tournaments.events.entrants.members import refuse_without_partner
from tournaments.events.entrants.roster import find_entrant, find_entrants
from tournaments.events.entrants.waiting_list import move_to
from tournaments.events.event_time import event_today
from tournaments.events.format import format_of
from tournaments.events.ladder.reading import ladder_of, ladder_stage
from tournaments.events.ladder.state import Challenge, Ladder
from tournaments.events.ladder.steps import catch_up
from tournaments.events.lookups import find_round, find_table
from tournaments.events.names import label_of
from tournaments.events.results.recording import mark_cleared
from tournaments.models import (
    LIVE_STATUSES,
    Attendance,
    Entrant,
    EntrantStatus,
    Event,
    Presence,
    Role,
    Round,
    RoundState,
    Seat,
    Stage,
    Table,
)


def _acting_player(current: Change, *allowed: int) -> Entrant | None:
    """The actor's own entrant, if it is one of these. Anyone else must be staff, and is None."""
    entrant = own_entrant(current.event, current.actor)
    if entrant and entrant.pk in allowed:
        return entrant
    require(role_in(current.event.club_id, current.actor), Role.SCORER)
    return None


def make_challenge(event: Event, actor: Actor, challenger: int, defender: int) -> Table:
    """By the challenger, or by the desk for them. It is open for its result at once."""
    with change(event, actor, role=None) as current:
        by, stage = _acting_player(current, challenger), ladder_stage(event)
        refuse_if_finished(event)
        find_entrants(event, {challenger, defender})
        refuse_without_partner(event, (challenger, defender))
        ladder, today = ladder_of(stage), event_today(event)
        if refusal := ladder.refusal(challenger, defender, today):
            raise refusal
        last = Table.objects.filter(round__stage=stage).aggregate(last=Max("number"))["last"] or 0
        check_range(_("The number of challenges"), last + 1, 1, limits.CHALLENGES)
        round_ = _round_for(stage, challenger, defender)
        due_on = today + timedelta(days=format_of(stage).settings.challenge_days)
        table = round_.tables.create(number=last + 1, due_on=due_on)
        round_.attendances.filter(entrant__in=(challenger, defender)).delete()
        for position, player in enumerate((challenger, defender), 1):
            Seat.objects.create(table=table, round=round_, entrant_id=player, position=position)
            Attendance.objects.create(round=round_, entrant_id=player, presence=Presence.IN)
        catch_up(stage)
        players = {"player": ladder.names[challenger].label, "now": ladder.names[defender].label}
        current.log("challenged", by, round=round_, table=table.number, **players)
        return table


def _round_for(stage: Stage, *players: int) -> Round:
    """The first after both players' last. Sharing rounds keeps them few over the years."""
    seats = Seat.objects.filter(round__stage=stage, entrant__in=players)
    after = seats.aggregate(last=Max("round__number"))["last"] or 0
    if round_ := stage.rounds.filter(number__gt=after).order_by("number").first():
        return round_
    number = stage.event.rounds.aggregate(last=Max("number"))["last"] or 0
    position = stage.rounds.aggregate(last=Max("position"))["last"] or 0
    return stage.rounds.create(
        event=stage.event, number=number + 1, position=position + 1, state=RoundState.PUBLISHED
    )


def may_withdraw(ladder: Ladder, challenge: Challenge, player: int) -> bool:
    """A defender cannot get out of one, unless the challenger has left the ladder."""
    is_theirs = player == challenge.challenger.id or challenge.challenger.id not in ladder.rungs
    is_untouched = challenge.status == "open" and not challenge.has_counted
    return ladder.is_running and is_theirs and is_untouched


def withdraw_challenge(
    event: Event, actor: Actor, round_number: int, table_number: int, confirmed: Confirmed = ()
) -> None:
    """As if it had never been made. Its table lingers with no seats, so no other has its number."""
    with change(event, actor, role=None) as current:
        round_ = find_round(event, round_number)
        ladder = ladder_of(ladder_stage(event, round_.stage.order))
        table = find_table(round_, table_number)
        challenge = next((each for each in ladder.open if each.table_id == table.pk), None)
        if challenge is None:
            message = _("This challenge is no longer open.")
            raise Conflict(message, code="result_final")
        allowed = (each for each in challenge.players if may_withdraw(ladder, challenge, each))
        by = _withdrawing_player(current, *allowed)
        if live := table.results.filter(status__in=LIVE_STATUSES).first():
            message = _("A result has been reported. Withdraw the challenge all the same?")
            confirm(confirmed, "has_results", message)
            mark_cleared(live)
        hooks.reseating(round_, [table.number], confirmed)
        round_.attendances.filter(entrant__in=challenge.players).delete()
        table.seats.all().delete()
        Table.objects.filter(pk=table.pk).update(due_on=None, agreed_at=None)
        players = {"player": challenge.challenger.label, "now": challenge.defender.label}
        current.log("challenge_withdrawn", by, round=round_, table=table.number, **players)


def _withdrawing_player(current: Change, *allowed: int) -> Entrant | None:
    try:
        return _acting_player(current, *allowed)
    except Forbidden:
        message = _("Only the challenger can withdraw, until there is a result. Ask the desk.")
        raise Forbidden(message) from None


def set_away(event: Event, actor: Actor, player: int, *, away: bool) -> None:
    """They keep their rung, and any challenge that is open already."""
    with change(event, actor, role=None) as current:
        by, entrant = _acting_player(current, player), find_entrant(event, player)
        refuse_if_finished(event)
        if player not in ladder_of(ladder_stage(event)).rungs:
            message = _("%(player)s is not on the ladder.") % {"player": label_of(entrant)}
            raise Refused(message, code="not_on_ladder")
        if away == (entrant.status == EntrantStatus.SITTING_OUT):
            return
        refuse_without_partner(event, [player])
        move_to(entrant, EntrantStatus.SITTING_OUT if away else EntrantStatus.PLAYING)
        with current.touching(entrants=[player]):
            entrant.save(update_fields=["status", "was_waiting"])
        current.log("went_away" if away else "came_back", by, player=label_of(entrant))
