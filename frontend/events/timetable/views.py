"""The desk's pages for the timetable and for heats."""

from django.http import HttpRequest, HttpResponse

from frontend.common.pages import event_page, render_event
from frontend.events.timetable.forms import NamedTableForm, SlotForm
from tournaments.events.access import Access
from tournaments.events.entrants.roster import entrant_ids, roster
from tournaments.events.lookups import places_held
from tournaments.events.stages.rules import current_stage
from tournaments.events.timetable.queries import Timetable, heats_of, named_tables
from tournaments.models import EntrantStatus, Role


@event_page(Role.ORGANISER)
def timetable(request: HttpRequest, access: Access) -> HttpResponse:
    event = access.event
    return render_event(
        request,
        access,
        "desk/timetable.html",
        lines=[(line, SlotForm(slot=line.slot)) for line in Timetable(event).lines(drafts=True)],
        named_tables=list(named_tables(event).values()),
        table_form=NamedTableForm(),
    )


@event_page(Role.SCORER)
def heats(request: HttpRequest, access: Access) -> HttpResponse:
    stage = current_stage(access.event)
    field = places_held(stage).keys() - entrant_ids(access.event, EntrantStatus.DROPPED)
    listed = [(entrant, label) for entrant, label in roster(access.event) if entrant.pk in field]
    heats = heats_of(stage)
    return render_event(request, access, "desk/heats.html", heats=heats, roster=listed)
