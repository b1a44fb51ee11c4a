"""The pages of a Pit event: its estimate, the switching desk and score sheets."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from frontend.common.pages import EventVisit, event_page
from frontend.hosted.pit.forms import PitEventForm
from tournaments.errors import NotFound, Refused
from tournaments.events.access import Access
from tournaments.events.format import format_of
from tournaments.events.lookups import latest_round
from tournaments.events.rounds.data import round_data
from tournaments.events.seating.report import describe_split
from tournaments.events.stages.queries import find_stage
from tournaments.events.stages.rules import current_stage
from tournaments.hosted.pit import organising, queries
from tournaments.hosted.pit.hands import Where, find_sheet
from tournaments.models import Reporting, Role, Round, RoundState, ScoreSheet, Stage
from tournaments.online.game_names import shown
from tournaments.workers.bulk_request import move_if_large
from tournaments.workers.sizes import rows_of

_HANDS_SHOWN = 60


@event_page(Role.ORGANISER)
def estimate(visit: EventVisit) -> HttpResponse:
    """A fragment that follows the settings form as it is filled in."""
    form = PitEventForm(visit.request.GET, initial={})
    if not form.is_valid():
        return HttpResponse("")
    options = PitEventForm.settings(form.cleaned_data | {"switching": "1"}).options
    context = estimate_context(options, form.cleaned_data["players"] or 0)
    return render(visit.request, "pit/estimate.html", context)


def estimate_context(options: Any, players: int) -> dict[str, Any]:
    try:
        found = organising.estimate(options, players)
    except Refused as refusal:
        return {"no_estimate": refusal.message}
    too_often = found.suggested_gap > options.get("switch_gap_minutes", 0) == 0
    return {"estimate": found, "split": describe_split(found.sizes), "suggest_gap": too_often}


@event_page(Role.SCORER)
def sheet(visit: EventVisit, number: int, table_number: int) -> HttpResponse:
    where = Where(number, table_number)
    context = sheet_context(find_sheet(visit.event, where), where)
    return visit.render("pit/sheet_page.html", **context)


def sheet_context(sheet: ScoreSheet, where: Where) -> dict[str, Any]:
    """`at` is None for a table that has been merged away, whose hands can still be corrected.

    It is for staff, and for the table's own players, who need its totals even if they are hidden.
    """
    data = queries.sheet_data(sheet, in_full=True)
    hands = [hand for hand in queries.hands_data(sheet) if hand["table"] == where.table]
    at = next((table for table in data["tables"] if table["number"] == where.table), None)
    if at is None and not hands:
        raise NotFound(_("There is no such table."), code="no_table")
    last_hand = hands[-1]["number"] if hands else 0
    moves = [move for move in data["moves"] if where.table in (move["from"], move["to"])]
    # A place in a race is among all its tables, which the standings may be hiding.
    by_place = _by_place(at, queries.sheet_data(sheet)) if at and data["status"] == "over" else []
    return {
        "sheet": data,
        "is_race": sheet.table_id is None,
        "where": where,
        "at": at,
        "by_place": by_place,
        # A switching stage keeps one sheet through all its rounds.
        "sheet_id": f"{where.table}-{sheet.stage_id}-{where.round if sheet.table_id else 0}",
        "hands": hands[::-1][:_HANDS_SHOWN],
        "moves_here": [move for move in moves if move["after_hand"] >= last_hand],
        "replays": queries.replays(sheet, where.table) if data["online"] else [],
        **(_deck_changes(hands[-1], at) if at and hands else {}),
    }


def _by_place(table: dict[str, Any], data: dict[str, Any]) -> list[dict[str, Any]]:
    """Those whose places `data` hides come last, by seat. Empty if it hides them all."""
    unplaced = {player["player_id"]: player for player in table["players"]}
    placed = [
        unplaced.pop(key) | {"place": runner["place"]}
        for runner in data["runners"]
        if (key := runner["player_id"]) in unplaced
    ]
    return [*placed, *unplaced.values()] if placed else []


def _deck_changes(last_hand: dict[str, Any], table: dict[str, Any]) -> dict[str, list[str]]:
    old, new = ([card["name"] for card in each["commodities"]] for each in (last_hand, table))
    return {
        "take_out": [shown(name) for name in old if name not in new],
        "put_in": [shown(name) for name in new if name not in old],
    }


def race_context(stage: Stage, *, staff: bool = False) -> dict[str, Any]:
    sheet = queries.race_sheet(stage)
    if sheet is None:
        return {}
    race = queries.sheet_data(sheet, in_full=staff)
    if race["status"] == "over":
        race["tables"] = [table | {"by_place": _by_place(table, race)} for table in race["tables"]]
    return {"own_tables": True, "race": race, "matches": queries.latest_matches(sheet)}


def phone_context(access: Access, round_: Round, table_number: int) -> dict[str, Any]:
    """The score sheet of a player's table."""
    where, stage = Where(round_.number, table_number), round_.stage
    try:
        context = sheet_context(find_sheet(access.event, where), where)
    except Refused:
        # Seated by hand at a size that Pit cannot be played at.
        return {}
    own = access.entrant.pk if access.entrant else None
    moved = (move for move in context["moves_here"] if move["player_id"] == own and move["to"])
    racing = context["sheet"]["status"] != "over"
    open_to_players = (
        racing if format_of(stage).runs_itself else round_.state == RoundState.PUBLISHED
    )
    return context | {
        "match_key": context["at"]["match"] if context["at"] else None,
        "own_form": True,
        "own_move": next(moved, None),
        "may_score": access.event.reporting != Reporting.OFF and open_to_players,
    }


@event_page(Role.SCORER)
def print_score_sheets(visit: EventVisit) -> HttpResponse:
    move_if_large(rows=rows_of(visit.event))
    latest = latest_round(visit.event, drafts=True)
    context = {
        "lines": range(1, 20),
        "round": latest and round_data(visit.event, latest),
        "carried": queries.carried(latest) if latest else {},
        "rules": (latest.stage if latest else current_stage(visit.event)).options,
    }
    return visit.render("pit/score_sheet.html", **context)


@event_page(Role.SCORER)
def print_rules_cards(visit: EventVisit) -> HttpResponse:
    cards = organising.COMMODITIES[current_stage(visit.event).options.get("deck", "modern")]
    return visit.render("pit/rules_card.html", commodities=cards)


@event_page(Role.SCORER)
def print_race(visit: EventVisit) -> HttpResponse:
    """Only an event's first stage can have table switching."""
    context = race_context(find_stage(visit.event, 1), staff=True)
    return visit.render("pit/print_race.html", **context)
