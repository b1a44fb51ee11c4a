"""An event's settings and scoring."""

import json

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.common.forms import posted
from frontend.common.pages import EventVisit, actor, event_page
from frontend.events.desk.presenters import preset_choices
from frontend.events.setup.format_choices import format_choices
from frontend.events.setup.forms import CopyForm, NewEventForm, QuestionsForm, SettingsForm
from frontend.events.setup.scoring_form import ScoringForm
from tournaments.accounts.club_time import club_today, club_zone
from tournaments.accounts.clubs import find_club
from tournaments.errors import Refused
from tournaments.events.format import format_of
from tournaments.events.setup.advice import MINUTES_BETWEEN_ROUNDS, Advice, advise_on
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
    questions = QuestionsForm(request.GET or None)
    advice = _advice(questions)
    seats = questions.cleaned_data.get("largest_table") if questions.is_bound else None
    context = {
        "club": club,
        "form": NewEventForm(initial={"time_zone": club_zone(club).key, "date": club_today(club)}),
        "questions": QuestionsForm(initial=request.GET.dict()),
        "advice": advice,
        "suggestions": advice and [(s, json.dumps(s.settings)) for s in advice.suggestions],
        "minutes_between_rounds": MINUTES_BETWEEN_ROUNDS,
        "presets": preset_choices(preset(DEFAULT_PRESET)),
        "formats": format_choices(seats or questions["largest_table"].initial),
        "chosen_format": DEFAULT_FORMAT,
    }
    return render(request, "clubs/new_event.html", context)


def _advice(questions: QuestionsForm) -> Advice | None:
    """None until every question has an answer."""
    if not questions.is_valid():
        wrong = (f"{q.label} {q.errors[0]}" for q in questions if q.errors and q.data)
        return Advice([], note) if (note := " ".join(wrong)) else None
    if None in questions.cleaned_data.values():
        return None
    try:
        return advise_on(**questions.cleaned_data)
    except Refused as refusal:
        return Advice([], refusal.message)
