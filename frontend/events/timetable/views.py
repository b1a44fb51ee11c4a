"""The desk's pages for the timetable and for heats."""

from django.http import HttpRequest, HttpResponse

from frontend.common.pages import event_page, render_event
from frontend.events.timetable.forms import NamedTableForm, SlotForm
from tournaments.events.access import Access
from tournaments.events.entrants.roster import roster
from tournaments.events.stages.queries import field_of
from tournaments.events.stages.rules import current_stage
from tournaments.events.timetable.queries import Timetable, heats_of
from tournaments.models import EntrantStatus, Role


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


@event_page(Role.SCORER)
def heats(request: HttpRequest, access: Access) -> HttpResponse:
    stage = current_stage(access.event)
    field = set(field_of(stage).exclude(status=EntrantStatus.DROPPED).values_list("pk", flat=True))
    listed = [(entrant, label) for entrant, label in roster(access.event) if entrant.pk in field]
    heats = heats_of(stage, access.event)
    return render_event(request, access, "desk/heats.html", heats=heats, roster=listed)
