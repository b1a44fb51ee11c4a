"""The desk's list of what is overdue, and of the rulings that it has made."""

from datetime import timedelta
from typing import Any, cast

from django.db.models import QuerySet
from django.http import HttpResponse

from frontend.common.pages import EventVisit, event_page, page_of
from tournaments.events.due.queries import (
    extended_tables,
    fixtures_data,
    overdue_tables,
    ruled_tables,
)
from tournaments.events.event_time import event_today
from tournaments.models import Event, Role, Table

_PAGE = 30
_USUAL_EXTENSION = timedelta(weeks=1)


@event_page(Role.SCORER)
def overdue(visit: EventVisit) -> HttpResponse:
    event = visit.event
    page = page_of(visit.request, overdue_tables(event), _PAGE)
    return visit.render(
        "due/overdue.html",
        page=page,
        overdue=fixtures_data(event, cast("QuerySet[Table]", page.object_list), unconfirmed=True),
        extended=extended_tables(event),
        ruled=fixtures_data(event, ruled_tables(event)),
        **ruling_context(event),
    )


def ruling_context(event: Event) -> dict[str, Any]:
    """For due/rulings.html."""
    return {"extend_to": (event_today(event) + _USUAL_EXTENSION).isoformat()}
