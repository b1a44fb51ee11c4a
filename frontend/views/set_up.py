"""Making an event, and the desk's pages for its format, timetable and seating rules."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.forms.base import posted
from frontend.forms.events import NewEventForm
from frontend.forms.stages import NamedTableForm, SlotForm, StageForm
from frontend.presenters import preset_choices
from frontend.views.common import actor, event_page, render_event
from tournaments.accounts.actor import require, role_in
from tournaments.accounts.clubs import find_club
from tournaments.formats import DEFAULT_FORMAT, READY_MADE
from tournaments.i18n import list_of
from tournaments.models import Role
from tournaments.scoring import DEFAULT_PRESET, preset
from tournaments.selectors.access import Access
from tournaments.selectors.draws import apart_groups
from tournaments.selectors.entrants import roster
from tournaments.selectors.stages import describe_cut, stages_of, titles
from tournaments.selectors.timetable import Timetable
from tournaments.services.events import create_event


@login_required
def new_event(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(actor(request), slug)
    require(role_in(club.pk, actor(request)), Role.ORGANISER)
    if request.method == "POST":
        data = posted(NewEventForm, request)
        scoring, ready_made = preset(data["preset"]), data["ready_made"] or DEFAULT_FORMAT
        event = create_event(club, actor(request), data, scoring=scoring, ready_made=ready_made)
        return redirect("desk-game" if data["built_in"] else "desk", event.slug)
    context = {
        "club": club,
        "form": NewEventForm(),
        "presets": preset_choices(preset(DEFAULT_PRESET)),
        "formats": READY_MADE,
        "chosen_format": DEFAULT_FORMAT,
    }
    return render(request, "clubs/new_event.html", context)


@event_page(Role.ORGANISER)
def stages(request: HttpRequest, access: Access) -> HttpResponse:
    listed = stages_of(access.event)
    title = titles(listed)
    cards = [(s, title[s.order], describe_cut(s), StageForm(stage=s)) for s in listed]
    return render_event(request, access, "desk/format.html", cards=cards, formats=READY_MADE)


@event_page(Role.ORGANISER)
def timetable(request: HttpRequest, access: Access) -> HttpResponse:
    event = access.event
    return render_event(
        request,
        access,
        "desk/timetable.html",
        lines=[(line, SlotForm(slot=line.slot)) for line in Timetable(event).lines(drafts=True)],
        named_tables=list(event.named_tables.select_related("game").order_by("number")),
        table_form=NamedTableForm(),
    )


@event_page(Role.ORGANISER)
def seating_rules(request: HttpRequest, access: Access) -> HttpResponse:
    everyone = roster(access.event)
    label = {entrant.pk: text for entrant, text in everyone}
    context: dict[str, Any] = {
        "roster": everyone,
        "groups": [
            (pk, list_of(label[player] for player in group))
            for pk, group in apart_groups(access.event).items()
        ],
        "fixed": [(entrant, text) for entrant, text in everyone if entrant.fixed_table],
        "has_teams": any(entrant.team_id for entrant, _text in everyone),
    }
    return render_event(request, access, "desk/seating_rules.html", **context)
