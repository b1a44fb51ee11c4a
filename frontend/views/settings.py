"""An event's settings and scoring."""

from django.http import HttpRequest, HttpResponse

from frontend.forms.events import SettingsForm
from frontend.forms.scoring import ScoringForm
from frontend.forms.stages import CopyForm
from frontend.presenters import preset_choices
from frontend.views.common import asked_stage, event_page, render_event
from tournaments.models import Role
from tournaments.scoring import write_scoring
from tournaments.selectors.access import Access
from tournaments.selectors.events import scoring_of
from tournaments.selectors.stages import find_stage, stages_of, titles


@event_page(Role.ORGANISER)
def general(request: HttpRequest, access: Access) -> HttpResponse:
    form = SettingsForm(event=access.event)
    copy_form = CopyForm(initial={"name": access.event.name})
    return render_event(request, access, "desk/settings.html", form=form, copy_form=copy_form)


@event_page(Role.ORGANISER)
def scoring(request: HttpRequest, access: Access) -> HttpResponse:
    stages, shown = stages_of(access.event), find_stage(access.event, asked_stage(request))
    title, current = titles(stages), scoring_of(shown)
    return render_event(
        request,
        access,
        "desk/scoring.html",
        form=ScoringForm(current=current),
        presets=preset_choices(current),
        shown_stage=shown.order,
        stage_titles={each.order: title[each.order] for each in stages if not each.is_switching},
    )


@event_page()
def scoring_file(request: HttpRequest, access: Access) -> HttpResponse:
    return HttpResponse(
        write_scoring(scoring_of(find_stage(access.event, asked_stage(request)))),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{access.event.slug}.toml"'},
    )
