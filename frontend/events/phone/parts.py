"""The parts of a player's page, which the page includes and its socket sends as they change."""

import re
from functools import lru_cache
from typing import Any

from django.template import Context, Engine
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from frontend.events.phone.hall import Hall, Own, PlayedAt
from tournaments.events.pictures.stages import picture_title
from tournaments.events.results.sides import are_partners, company, company_in_pair
from tournaments.events.results.tables import VOID
from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.podium import lead_metric, podium
from tournaments.events.standings.recaps import recap
from tournaments.models import ResultStatus, RoundState

# Scripts take the token from its cookie as they send a form.
NO_TOKEN = "none"
_INDENT = re.compile(r"\n\s+")


def own_context(hall: Hall, own: Own, csrf_token: object, member_id: int | None) -> dict[str, Any]:
    """For player/own.html and player/leaving.html. `member_id` says which of a pair is looking."""
    player, at, common = own.player, own.at, hall.common | {"csrf_token": csrf_token}
    context: dict[str, Any] = common | {
        "me": player.me,
        "label": player.me.label,
        "place_in_queue": player.place_in_queue,
        "in_field": player.in_field,
        "companions": player.companions,
        "heats": common["heats"] if own.heats_chosen else [],
        "round": own.round,
        "progress": own.progress,
        "step_title": own.progress and hall.common["format"].step_title(own.progress.table),
        "next_table": own.next_table,
        "has_bye": own.has_bye,
        "sits_out": own.sits_out,
        "outlook": () if hall.event.finished_at else own.outlook,
        "own_picture": picture_title(hall.common["stage"])
        if own.round or own.outlook or own.fixtures
        else "",
        "other_tables": [_card(common, each, player.me.pk, True) for each in own.other_tables],
    }
    if own.fixtures:
        context |= _fixtures_context(common, own)
    if own.ladder:
        cards = (_card(common, each, player.me.pk, True) for each in own.challenges)
        listed = [(*each, card) for each, card in zip(own.ladder.open, cards, strict=True)]
        context |= {"ladder": own.ladder, "challenges": listed}
    if at:
        context |= {
            "table": at.table,
            "seat": at.seat_of(player.me.pk),
            "company": company(at.table, player.me.pk),
            "match_key": at.match and at.match.key,
            # Templates call it, if they show it.
            "result_card": lambda: _card(common, at, player.me.pk, False),
        }
    return context | _as_one_of_a_pair(own, member_id)


def ending_context(hall: Hall, standings: StageStandings, player_id: int) -> dict[str, Any]:
    """For player/ending.html."""
    if not hall.event.finished_at:
        return {}
    return {
        "podium": podium(standings),
        "podium_metric": lead_metric(standings),
        "recap": recap(standings, hall.played, player_id),
    }


def _fixtures_context(common: dict[str, Any], own: Own) -> dict[str, Any]:
    pk = own.player.me.pk
    to_play = [at for at in own.fixtures if _is_to_play(at, pk)]
    return {
        "has_fixtures": True,
        "next_fixture": to_play[0].table if to_play else None,
        "to_play": [_card(common, at, pk, True) for at in to_play],
        "to_confirm": [at.round["number"] for at in to_play if _awaits(at, pk)],
        "settled": [(at.round["number"], at.table) for at in own.fixtures if at not in to_play],
    }


def _is_to_play(at: PlayedAt, player_id: int) -> bool:
    due = at.table["due"]
    return (
        at.round["state"] == RoundState.PUBLISHED
        and at.table["status"] not in (ResultStatus.ACCEPTED, VOID)
        and not (due and player_id in due["absent"])
    )


def _awaits(at: PlayedAt, player_id: int) -> bool:
    return at.table["status"] == ResultStatus.PENDING and at.table["reported_by"] != player_id


def _as_one_of_a_pair(own: Own, member_id: int | None) -> dict[str, Any]:
    members = own.player.members
    for index, member in enumerate(members):
        if member.pk == member_id:
            seat = own.at and own.at.seat_of(own.player.me.pk)
            return {
                "label": member.name,
                "pair_label": own.player.me.label if members[1:] else "",
                "needs_partner": not members[1:],
                "company": company_in_pair(own.at.table["seats"], seat, index)
                if own.at and seat
                else "",
            }
    return {}


def _card(common: dict[str, Any], at: PlayedAt, player_id: int, is_other: bool) -> SafeString:
    """Most of a page's cost, and the same for all at the table but the side that reported."""
    reported_it = at.table["reported_by"] == player_id
    partner_reported = are_partners(at.table, at.table["reported_by"], player_id)
    key = translation.get_language(), reported_it, partner_reported, is_other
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
            "partner_reported": partner_reported,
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
