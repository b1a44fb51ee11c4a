"""Making an event, and the desk's pages for its format, timetable and seating rules."""

from django.http import HttpRequest, HttpResponse

from frontend.common.pages import event_page, render_event
from frontend.events.stages.forms import StageForm
from tournaments.events.access import Access
from tournaments.events.stages.queries import describe_cut, stages_of, titles
from tournaments.events.stages.ready_made import READY_MADE
from tournaments.models import Role


@event_page(Role.ORGANISER)
def stages(request: HttpRequest, access: Access) -> HttpResponse:
    listed = stages_of(access.event)
    title = titles(listed)
    cards = [(s, title[s.order], describe_cut(s), StageForm(stage=s)) for s in listed]
    return render_event(request, access, "desk/format.html", cards=cards, formats=READY_MADE)
