"""Print-outs, for when the network fails."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from frontend.common.forms import whole_number
from frontend.common.pages import event_page, render_event
from frontend.events.desk.presenters import by_name
from tournaments.accounts.actor import require
from tournaments.errors import NotFound
from tournaments.events.access import Access
from tournaments.events.entrants.roster import roster
from tournaments.events.lookups import find_round, visible_rounds
from tournaments.events.rounds.data import round_data
from tournaments.events.rounds.missing_results import missing_results
from tournaments.events.stages.rules import current_stage, scoring_of
from tournaments.events.standings.current import current_standings
from tournaments.hosted.pit.organising import COMMODITIES
from tournaments.models import Role
from tournaments.online.hosting import EMPIRE_BUILDER

_OF_A_ROUND = ("by-name", "by-table", "slips", "tents")


@event_page(Role.SCORER)
def print_out(request: HttpRequest, access: Access, kind: str) -> HttpResponse:
    event = access.event
    context: dict[str, Any] = {}
    if kind in _OF_A_ROUND:
        context = _round_context(access, request.GET.get("round"))
    elif kind == "cards":
        require(access.role, Role.ORGANISER)
        context = {"roster": roster(event)}
    elif kind == "standings":
        standings = current_standings(event)
        context = {"standings": standings, "rank_by": standings.rank_by}
        context["missing_results"] = missing_results(event)
    elif kind == "score-sheet":
        seated = event.rounds.exists()
        context = {"lines": range(1, 21), **(_round_context(access, None) if seated else {})}
    elif kind == "rules-card":
        context = {"commodities": COMMODITIES[current_stage(event).options.get("deck", "modern")]}
    elif kind != "poster":
        raise Http404
    return render_event(request, access, f"paper/{kind.replace('-', '_')}.html", **context)


def _round_context(access: Access, number: str | None) -> dict[str, Any]:
    event = access.event
    latest = visible_rounds(event, drafts=True).last()
    round_ = find_round(event, whole_number(number)) if number else latest
    if round_ is None:
        raise NotFound(_("Seat a round first, and then it can be printed."), code="no_round")
    data = round_data(event, round_)
    railway = round_.stage.engine == EMPIRE_BUILDER
    extras = scoring_of(round_.stage).extra_columns
    return {"round": data, "by_name": by_name(data), "extras": extras, "railway": railway}
