"""An event's settings and scoring."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.common.forms import posted
from frontend.common.pages import EventVisit, actor, event_page
from frontend.events.desk.presenters import preset_choices
from frontend.events.setup.forms import CopyForm, NewEventForm, SettingsForm
from frontend.events.setup.scoring_form import ScoringForm
from tournaments.accounts.clubs import find_club
from tournaments.events.format import format_of, ready_made_formats
from tournaments.events.setup.settings import create_event
from tournaments.events.stages.editing import DEFAULT_FORMAT
from tournaments.events.stages.queries import find_stage, stages_of, titles
from tournaments.events.stages.rules import scoring_of
from tournaments.models import Role
from tournaments.scoring import DEFAULT_PRESET, preset, write_scoring


@event_page(Role.ORGANISER)
def general(visit: EventVisit) -> HttpResponse:
    form = SettingsForm(event=visit.event)
    copy_form = CopyForm(initial={"name": visit.event.name})
    return visit.render("desk/settings.html", form=form, copy_form=copy_form)


@event_page(Role.ORGANISER)
def scoring(visit: EventVisit) -> HttpResponse:
    stages, shown = stages_of(visit.event), find_stage(visit.event, visit.stage_asked)
    title, current = titles(stages), scoring_of(shown)
    return visit.render(
        "desk/scoring.html",
        form=ScoringForm(current=current),
        presets=preset_choices(current),
        shown_stage=shown.order,
        stage_titles={
            each.order: title[each.order] for each in stages if not format_of(each).runs_itself
        },
    )


@event_page()
def scoring_file(visit: EventVisit) -> HttpResponse:
    return HttpResponse(
        write_scoring(scoring_of(find_stage(visit.event, visit.stage_asked))),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{visit.event.slug}.toml"'},
    )


@login_required
def new_event(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(actor(request), slug, Role.ORGANISER)
    if request.method == "POST":
        data = posted(NewEventForm, request)
        scoring, ready_made = preset(data["preset"]), data["ready_made"] or DEFAULT_FORMAT
        event = create_event(club, actor(request), data, scoring=scoring, ready_made=ready_made)
        return redirect("desk-game" if data["built_in"] else "desk", event.slug)
    context = {
        "club": club,
        "form": NewEventForm(),
        "presets": preset_choices(preset(DEFAULT_PRESET)),
        "formats": ready_made_formats(),
        "chosen_format": DEFAULT_FORMAT,
    }
    return render(request, "clubs/new_event.html", context)
