"""A closer look at a draft: what a swap would do, and the rounds to come."""

from django.http import HttpResponse
from django.shortcuts import render

from frontend.common.forms import whole_number
from frontend.common.pages import EventVisit, event_page
from frontend.events.listings import list_players
from frontend.events.seating.public_planner import plan_context
from tournaments.common.translation import list_of
from tournaments.events.entrants.roster import (
    find_entrants,
    has_teams,
    held_to_a_table,
    ids_by_name,
    with_labels,
)
from tournaments.events.format import format_of
from tournaments.events.lookups import find_round
from tournaments.events.names import names
from tournaments.events.results.sides import company_after_swap
from tournaments.events.seating.inputs import apart_groups, planned_from
from tournaments.events.seating.report import seating_of, swap_effect
from tournaments.models import Role
from tournaments.workers.bulk_request import move_if_large


@event_page(Role.ORGANISER)
def swap(visit: EventVisit, number: int) -> HttpResponse:
    """A fragment that follows the ticks in the seat editor."""
    round_ = find_round(visit.event, number)
    ticked = find_entrants(
        visit.event, [*map(whole_number, visit.request.GET.getlist("player")[:3])]
    )
    if len(ticked) != 2:
        return HttpResponse("")
    more, ended, made = swap_effect(round_, ticked[0].pk, ticked[1].pk)
    context = {"more": more, "fewer": -more, "ended": ended[:6], "made": made[:6]}
    context["company"] = company_after_swap(round_, ticked[0].pk, ticked[1].pk)
    partners = format_of(round_.stage).changes_partners
    return render(visit.request, "desk/swap_effect.html", context | {"partners": partners})


@event_page(Role.SCORER)
def plan(visit: EventVisit, number: int) -> HttpResponse:
    round_, known = find_round(visit.event, number), names(visit.event.pk)
    rounds = [seating_of(round_), *planned_from(round_)[0][1:]]
    move_if_large(rows=len(known) * len(rounds))
    label = {pk: name.label for pk, name in known.items()}
    format_ = format_of(round_.stage)
    context = plan_context(rounds, label, number, partners=format_.changes_partners)
    context["seat_names"] = round_.stage.seat_names
    return visit.render("paper/plan.html", **context, sits_out=not format_.pays_byes)


@event_page(Role.ORGANISER)
def seating_rules(visit: EventVisit) -> HttpResponse:
    event, known = visit.event, names(visit.event.pk)
    return visit.render(
        "desk/seating_rules.html",
        players=list_players(visit),
        groups=[
            (pk, list_of(known[player].label for player in group))
            for pk, group in apart_groups(event).items()
        ],
        fixed=with_labels(event, ids_by_name(event, held_to_a_table(event))),
        has_teams=has_teams(event),
    )
