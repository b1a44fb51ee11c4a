"""The desk's cards for entering results, and which of them a request needs.

js/result-cards.js adds to the page's address: `also` for cards that it holds from other pages,
`since` for the version that it shows, and `redraw` for cards that it wants, changed or not.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from frontend.common.pages import EventVisit
from frontend.events.listings import TABLES_PER_PAGE, list_tables, numbers_in, players_found
from frontend.events.results.forms import ResultForm, result_form
from tournaments.common.text import name_order, search_key
from tournaments.events.format import format_of
from tournaments.events.journal import touched_since
from tournaments.events.rounds.data import RoundData, rounds_data
from tournaments.events.rounds.table_lists import (
    UNSETTLED,
    Room,
    Tables,
    rounds_of,
    status_counts,
    table_ids,
    table_numbers_of,
)
from tournaments.models import Match, ResultStatus
from tournaments.online.hosted_game import hosted_game
from tournaments.online.tables import matches_by_table

_FILTERS: dict[str, tuple[str, ...]] = {
    "waiting": UNSETTLED,
    "unconfirmed": (ResultStatus.PENDING,),
    "disputed": (ResultStatus.DISPUTED,),
}
_MATCHES_SHOWN = 8


class Card(NamedTuple):
    round: RoundData
    form: ResultForm
    # Those of its round, by table number.
    matches: Mapping[int | None, Match]


def cards_to_redraw(visit: EventVisit, listed: Tables) -> set[int] | None:
    """Table numbers, if nothing else has changed since the page was drawn. None for the page."""
    asked = visit.request.GET
    since = numbers_in([asked.get("since", "")])
    # Under a filter, a result changes which cards there are.
    touched = touched_since(visit.event, since[0]) if since and "show" not in asked else None
    if touched is None or touched.entrants or touched.room:
        return None
    own = [t for t in touched.tables if isinstance(listed, Room) or t.round == listed.number]
    changed = {table.number for table in own}
    return changed | {*numbers_in(asked.getlist("redraw"))}


def cards_context(visit: EventVisit, listed: Tables, only: set[int] | None) -> dict[str, Any]:
    round_ = listed.latest if isinstance(listed, Room) else listed
    asked, counts = visit.request.GET, status_counts(listed)
    listing = list_tables(visit, listed, _FILTERS.get(asked.get("show", "")))
    also = [n for n in numbers_in(asked.getlist("also")) if n not in listing.ids][:TABLES_PER_PAGE]
    ids = dict(table_ids(listed, numbers=also)) | listing.ids
    shown = [n for n in dict.fromkeys([*also, *listing.ids]) if only is None or n in only]
    wanted = [ids[number] for number in shown if number in ids]
    rounds = rounds_of(listed)
    data = rounds_data(visit.event, rounds, unconfirmed=True, only_tables=wanted)
    cards = [
        Card(each, result_form(table, round_.stage), matches)
        for model, each in zip(rounds, data, strict=True)
        for matches in [matches_by_table(model) if round_.stage.engine and each["tables"] else {}]
        for table in each["tables"]
    ]
    return {
        "round": listing.narrowed(data[-1]),
        "tables": listing,
        "called_up": also,
        "game": hosted_game(round_.stage.engine),
        "has_series": any(card.form.table["games_to_win"] > 1 for card in cards),
        "result_cards": sorted(cards, key=lambda card: shown.index(card.form.table["number"])),
        "round_format": format_of(round_.stage),
        "whole_room": isinstance(listed, Room),
        "rounds_overlap": len(data) > 1,
        "statuses": counts,
        "table_count": counts.total(),
        "unsettled": sum(counts[status] for status in UNSETTLED),
    }


def found_context(visit: EventVisit, listed: Tables, text: str) -> dict[str, Any]:
    """Where those who are called `text` sit. A whole name leaves out longer ones."""
    found, key = players_found(visit, [text]), search_key(text)
    found = {pk: label for pk, label in found.items() if search_key(label) == key} or found
    at = table_numbers_of(listed, found)
    seated = sorted(at, key=lambda pk: name_order(found[pk]))
    return {
        "text": text,
        "found": [(found[pk], at[pk]) for pk in seated[:_MATCHES_SHOWN]],
        "more": len(seated[_MATCHES_SHOWN:]),
    }
