"""A stage's picture: on a page of its own, at the desk, on the public page and on paper."""

from typing import Any

from django.http import HttpResponse

from frontend.common.pages import EventVisit, event_page, is_refresh
from tournaments.common import limits
from tournaments.events.lookups import latest_round
from tournaments.events.pictures.current import Picture, is_small, is_too_large, picture_of
from tournaments.events.pictures.stages import picture_title, pictured_stage, pictured_stages
from tournaments.events.stages.queries import is_over, stages_of, titles
from tournaments.events.standings.visibility import last_rank_shown
from tournaments.models import Role, RoundState, Stage


@event_page()
def public(visit: EventVisit) -> HttpResponse:
    return visit.render("pictures/page.html", **_page(visit, drafts=False))


@event_page(Role.SCORER)
def desk(visit: EventVisit) -> HttpResponse:
    return visit.render("pictures/desk.html", **_page(visit, drafts=True))


def on_paper(visit: EventVisit) -> dict[str, Any]:
    return _page(visit, drafts=True)


def beside_standings(visit: EventVisit, stage: Stage) -> dict[str, Any] | None:
    """For the public page, which leaves a large picture to its own page."""
    picture = picture_of(stage, staff=visit.access.is_staff)
    if picture is None or not is_small(picture):
        return None
    viewer = _viewer(visit, stage, picture)
    # A crowd fetches this page again after results, and by then frames have brought the picture.
    return viewer | {"data": None} if viewer["live"] and is_refresh(visit.request) else viewer


def _page(visit: EventVisit, *, drafts: bool) -> dict[str, Any]:
    stages = stages_of(visit.event)
    stage, title = pictured_stage(stages, visit.stage_asked), titles(stages)
    picture = stage and picture_of(stage, staff=visit.access.is_staff, drafts=drafts)
    latest = latest_round(visit.event, drafts=True) if drafts else None
    return {
        "viewer": stage and picture and _viewer(visit, stage, picture, drafts=drafts),
        "shown_stage": stage and stage.order,
        "shown_title": stage and title[stage.order],
        "stage_titles": {each.order: title[each.order] for each in pictured_stages(stages)},
        "most_players": limits.CROSS_TABLE_PLAYERS if stage and is_too_large(stage) else None,
        "has_draft": latest and latest.state == RoundState.DRAFT and latest.stage == stage,
    }


def _viewer(
    visit: EventVisit, stage: Stage, picture: Picture, *, drafts: bool = False
) -> dict[str, Any]:
    """For pictures/viewer.html. Frames have only the stage in play, as outsiders see it."""
    event = visit.event
    sees_more = drafts or (visit.access.is_staff and last_rank_shown(event) is not None)
    return {
        "title": picture_title(stage),
        "kind": picture["kind"],
        "stage": stage.order,
        "hidden": picture["hidden"],
        "live": stage.started and not sees_more and not is_over(stage),
        "sees_more": sees_more and not drafts,
        "data": {"version": event.version, **picture},
    }
