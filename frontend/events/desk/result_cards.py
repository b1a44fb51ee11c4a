"""The desk's cards for entering results, and which of them a request needs.

js/result-cards.js adds to the page's address: `also` for cards that it holds from other pages,
`since` for the version that it shows, and `redraw` for cards that it wants, changed or not.
"""

from typing import Any

from frontend.common.pages import EventVisit
from frontend.events.listings import TABLES_PER_PAGE, list_tables, numbers_in, players_found
from frontend.events.results.forms import result_form
from tournaments.common.text import name_key, search_key
from tournaments.events.journal import touched_since
from tournaments.events.rounds.data import round_data
from tournaments.events.rounds.table_lists import (
    UNSETTLED,
    status_counts,
    table_ids,
    table_numbers_of,
)
from tournaments.models import ResultStatus, Round
from tournaments.online.hosted_game import hosted_game
from tournaments.online.tables import matches_by_table

_FILTERS: dict[str, tuple[str, ...]] = {
    "waiting": UNSETTLED,
    "unconfirmed": (ResultStatus.PENDING,),
    "disputed": (ResultStatus.DISPUTED,),
}
_MATCHES_SHOWN = 8


def cards_to_redraw(visit: EventVisit, round_: Round) -> set[int] | None:
    """Table numbers, if nothing else has changed since the page was drawn. None for the page."""
    asked = visit.request.GET
    since = numbers_in([asked.get("since", "")])
    # Under a filter, a result changes which cards there are.
    touched = touched_since(visit.event, since[0]) if since and "show" not in asked else None
    if touched is None or touched.entrants or touched.room:
        return None
    changed = {table.number for table in touched.tables if table.round == round_.number}
    return changed | {*numbers_in(asked.getlist("redraw"))}


def cards_context(visit: EventVisit, round_: Round, only: set[int] | None) -> dict[str, Any]:
    asked, counts = visit.request.GET, status_counts(round_)
    listing = list_tables(visit, round_, _FILTERS.get(asked.get("show", "")))
    also = [n for n in numbers_in(asked.getlist("also")) if n not in listing.ids][:TABLES_PER_PAGE]
    ids = dict(table_ids(round_, numbers=also)) | listing.ids
    shown = [n for n in dict.fromkeys([*also, *listing.ids]) if only is None or n in only]
    wanted = [ids[number] for number in shown if number in ids]
    data = listing.narrowed(round_data(visit.event, round_, unconfirmed=True, only_tables=wanted))
    tables = sorted(data["tables"], key=lambda table: shown.index(table["number"]))
    return {
        "round": data,
        "tables": listing,
        "called_up": also,
        "game": hosted_game(round_.stage.engine),
        "has_series": any(table["games_to_win"] > 1 for table in tables),
        "result_forms": [result_form(table, round_.stage) for table in tables],
        "matches": matches_by_table(round_) if round_.stage.engine else {},
        "statuses": counts,
        "table_count": counts.total(),
        "unsettled": sum(counts[status] for status in UNSETTLED),
    }


def found_context(visit: EventVisit, round_: Round, text: str) -> dict[str, Any]:
    """Where those who are called `text` sit. A whole name leaves out longer ones."""
    found, key = players_found(visit, [text]), search_key(text)
    found = {pk: label for pk, label in found.items() if search_key(label) == key} or found
    at = table_numbers_of(round_, found)
    seated = sorted(at, key=lambda pk: name_key(found[pk]))
    return {
        "text": text,
        "found": [(found[pk], at[pk]) for pk in seated[:_MATCHES_SHOWN]],
        "more": len(seated[_MATCHES_SHOWN:]),
    }
