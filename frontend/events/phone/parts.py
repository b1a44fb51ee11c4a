"""The parts of a player's page, which the page includes and its socket sends as they change."""

import re
from functools import lru_cache
from typing import Any

from django.template import Context, Engine
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from frontend.events.phone.hall import Hall, Own, PlayedAt
from tournaments.events.pictures.stages import picture_title

# Scripts take the token from its cookie as they send a form.
NO_TOKEN = "none"
_INDENT = re.compile(r"\n\s+")


def own_context(hall: Hall, own: Own, csrf_token: object) -> dict[str, Any]:
    """For player/own.html and player/leaving.html."""
    player, at, common = own.player, own.at, hall.common | {"csrf_token": csrf_token}
    context = common | {
        "me": player.me,
        "label": player.me.label,
        "place_in_queue": player.place_in_queue,
        "in_field": player.in_field,
        "companions": player.companions,
        "heats": common["heats"] if own.heats_chosen else [],
        "round": own.round,
        "progress": own.progress,
        "step_title": own.progress and hall.common["format"].step_title(own.progress.table),
        "has_bye": own.has_bye,
        "sits_out": own.sits_out,
        "outlook": () if hall.event.finished_at else own.outlook,
        "own_picture": picture_title(hall.common["stage"]) if own.round or own.outlook else "",
        "other_tables": [_card(common, each, player.me.pk, True) for each in own.other_tables],
    }
    if at:
        context |= {
            "table": at.table,
            "seat": at.seat_of(player.me.pk),
            "match_key": at.match and at.match.key,
            # Templates call it, if they show it.
            "result_card": lambda: _card(common, at, player.me.pk, False),
        }
    return context


def _card(common: dict[str, Any], at: PlayedAt, player_id: int, is_other: bool) -> SafeString:
    """Most of a page's cost, and the same for all at the table but whoever reported."""
    reported_it = at.table["reported_by"] == player_id
    key = translation.get_language(), reported_it, is_other
    if key not in at.drawn:
        context = {
            "round": at.round,
            "table": at.table,
            "form": at.form,
            "may_report": at.may_report,
            "match": at.match if is_other else None,
            "is_online": bool(at.match and not at.match.is_over),
            "reporter": at.seat_of(at.table["reported_by"]),
            "reported_it": reported_it,
            "is_other": is_other,
        }
        at.drawn[key] = draw("player/result.html", common | context)
    return mark_safe(at.drawn[key])


def draw(template: str, context: dict[str, Any]) -> str:
    """Without its indentation, which is half its size, since frames are not compressed."""
    return _INDENT.sub("\n", Engine.get_default().get_template(template).render(Context(context)))


@lru_cache(maxsize=4096)
def rank_line(rank: int | None, out_of: int, language: str) -> str:
    """A result moves hundreds of others by one place."""
    with translation.override(language):
        return draw("parts/rank.html", {"rank": rank, "out_of": out_of})
