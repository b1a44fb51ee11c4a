"""A closer look at a draft: what a swap would do, and the rounds to come."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.forms.results import whole_number
from frontend.views.common import event_page, render_event
from frontend.views.planner import plan_context
from tournaments.models import Role
from tournaments.selectors.access import Access
from tournaments.selectors.draws import planned_from
from tournaments.selectors.entrants import find_entrants, names
from tournaments.selectors.rounds import find_round
from tournaments.selectors.seating import seating_of, swap_effect


@event_page(Role.ORGANISER)
def swap(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    """A fragment that follows the ticks in the seat editor."""
    round_ = find_round(access.event, number)
    ticked = find_entrants(access.event, [*map(whole_number, request.GET.getlist("player")[:3])])
    if len(ticked) != 2:
        return HttpResponse("")
    more, ended, made = swap_effect(round_, ticked[0].pk, ticked[1].pk)
    context = {"more": more, "fewer": -more, "ended": ended[:6], "made": made[:6]}
    return render(request, "desk/swap_effect.html", context)


@event_page(Role.SCORER)
def plan(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    round_, known = find_round(access.event, number), names(access.event.pk)
    rounds = [seating_of(round_), *planned_from(round_)[0][1:]]
    label = {pk: name.label for pk, name in known.items()}
    context = plan_context(rounds, label, number) | {"sits_out": round_.stage.is_round_robin}
    return render_event(request, access, "paper/plan.html", **context)
