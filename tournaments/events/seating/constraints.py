"""What a seating must respect: keep-apart groups, fixed tables and locked seats."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range
from tournaments.errors import Conflict, NotFound, Refused
from tournaments.events.change import change
from tournaments.events.entrants.roster import find_entrant, find_entrants
from tournaments.events.lookups import draft_of, find_round, seat_plan
from tournaments.events.names import label_of, labels_of
from tournaments.events.seating.inputs import constraints_of
from tournaments.events.seating.report import next_to_choose
from tournaments.events.seating.seats import write_seating
from tournaments.events.stages.queries import round_to_change
from tournaments.events.stages.rules import current_stage, table_sizes
from tournaments.models import ApartGroup, Event, Presence, Round
from tournaments.seating import check_constraints


def keep_apart(event: Event, actor: Actor, entrant_ids: Collection[int]) -> ApartGroup:
    with change(event, actor) as current:
        members = find_entrants(event, entrant_ids)
        if len(members) < 2:
            raise Refused(_("Choose at least two players to keep apart."), code="nobody_chosen")
        check_range(_("The size of a group"), len(members), 2, limits.TABLE_SEATS)
        check_range(_("The number of groups"), event.apart_groups.count() + 1, 1, limits.GROUPS)
        group = event.apart_groups.create()
        group.entrants.set(members)
        _check(event)
        current.log("kept_apart", players=labels_of(members))
        return group


def allow_together(event: Event, actor: Actor, group_id: int) -> None:
    with change(event, actor) as current:
        if (group := event.apart_groups.filter(pk=group_id).first()) is None:
            raise NotFound(_("There is no such group."), code="no_group")
        current.log("allowed_together", players=labels_of(group.entrants.all()))
        group.delete()


def fix_table(event: Event, actor: Actor, entrant_id: int, table: int | None) -> None:
    """From the next seating on. None frees the player."""
    with change(event, actor) as current:
        entrant = find_entrant(event, entrant_id)
        check_range(_("A table's number"), table, 1, limits.ENTRANTS)
        if entrant.fixed_table != table:
            entrant.fixed_table = table
            entrant.save()
            if table:
                _check(event)
            action = "table_fixed" if table else "table_freed"
            current.log(action, player=label_of(entrant), table=table)


def lock_seats(
    event: Event, actor: Actor, number: int, entrant_ids: Collection[int], locked: bool
) -> None:
    """A locked seat, or bye, stays as it is when the round is seated afresh."""
    with change(event, actor) as current:
        round_ = round_to_change(event, number)
        chosen = find_entrants(event, entrant_ids)
        if not chosen:
            raise Refused(_("Choose whose seats."), code="nobody_chosen")
        seats = round_.seats.filter(entrant__in=chosen)
        unseated = (Presence.BYE, Presence.IDLE)
        byes = round_.attendances.filter(entrant__in=chosen, presence__in=unseated)
        placed = {pk for each in (seats, byes) for pk in each.values_list("entrant_id", flat=True)}
        if standing := [each for each in chosen if each.pk not in placed]:
            message = _("%(player)s has no seat in this round.") % {"player": label_of(standing[0])}
            raise Refused(message, code="no_seat")
        seats.update(locked=locked)
        byes.update(locked=locked)
        if locked:
            _check(event, round_)
        action = "seats_locked" if locked else "seats_unlocked"
        current.log(action, round=round_, players=labels_of(chosen))


def _check(event: Event, round_: Round | None = None) -> None:
    stage = current_stage(event)
    constraints = constraints_of(event, round_ or draft_of(stage))
    check_constraints(constraints, table_sizes(stage))
    for group in constraints.apart:
        at_table: dict[int, int] = {}
        for player in group:
            if (table := constraints.fixed_tables.get(player)) and table in at_table:
                label = constraints.names
                message = _(
                    "%(first)s and %(second)s are kept apart, but fixed at table %(table)s."
                )
                fields = {"first": label[at_table[table]], "second": label[player], "table": table}
                raise Refused(message % fields, code="contradiction")
            at_table[table or 0] = player


def choose_seat(
    event: Event,
    actor: Actor,
    number: int,
    entrant_id: int,
    position: int,
    confirmed: Confirmed = (),
) -> None:
    """The best seed still to choose at a table takes any seat that is not locked, and locks it."""
    with change(event, actor) as current:
        round_, entrant = find_round(event, number), find_entrant(event, entrant_id)
        turn = next((t for t in next_to_choose(round_) if t.player_id == entrant_id), None)
        if turn is None:
            message = _("It is not the turn of %(player)s to choose.") % {
                "player": label_of(entrant)
            }
            raise Conflict(message, code="not_their_choice")
        if position not in turn.free_seats:
            raise Conflict(_("That seat is not free."), code="seat_taken")
        tables, byes = seat_plan(round_)
        seats = tables[turn.table]
        seats[seats.index(entrant_id)], seats[position - 1] = seats[position - 1], entrant_id
        write_seating(round_, tables, byes, confirmed)
        round_.seats.filter(entrant=entrant).update(locked=True)
        seat = turn.free_seats[position] or position
        current.log("seat_chosen", round=round_, player=label_of(entrant), seat=seat)
