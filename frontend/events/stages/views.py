"""The desk's page of stages and their formats."""

from django.http import HttpResponse

from frontend.common.pages import EventVisit, event_page
from frontend.events.setup.format_choices import format_choices
from frontend.events.stages.forms import StageForm
from tournaments.events.format import FORMATS, format_of
from tournaments.events.stages.queries import describe_cut, stages_of, titles
from tournaments.models import Role


@event_page(Role.ORGANISER)
def stages(visit: EventVisit) -> HttpResponse:
    listed = stages_of(visit.event)
    title = titles(listed)
    cards = [(s, format_of(s), title[s.order], describe_cut(s), StageForm(stage=s)) for s in listed]
    eliminating = " ".join(name for name, each in FORMATS.items() if each.eliminates)
    formats = format_choices(listed[0].largest_table)
    context = {"cards": cards, "formats": formats, "eliminating": eliminating}
    grouping = " ".join(name for name, each in FORMATS.items() if each.allows_groups())
    brackets = [name for name, each in FORMATS.items() if each.has_bracket]
    return visit.render(
        "desk/format.html",
        grouping=grouping,
        brackets=" ".join(brackets),
        in_rounds=" ".join(
            name for name, x in FORMATS.items() if not (x.has_bracket or x.has_rungs)
        ),
        in_stages=" ".join(name for name in eliminating.split() if name not in brackets),
        **context,
    )
