"""The part of a long list of players or tables that a request asks for.

`q` searches, `page` turns the players, and `tables` turns the tables; `table` turns to the page
that has that table. A list that fits on one page is shown whole, with none of the controls.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from frontend.common.pages import EventVisit, page_of
from tournaments.common import limits
from tournaments.events.entrants.roster import ids_by_name, with_labels
from tournaments.events.entrants.search import players_matching
from tournaments.events.rounds.data import RoundData
from tournaments.events.rounds.table_lists import Tables, count_before, table_count, table_ids
from tournaments.live.frames import FRAME_TABLES
from tournaments.models import Entrant, Round

# So that the first page can follow its scores from the socket.
TABLES_PER_PAGE = FRAME_TABLES
PLAYERS_PER_PAGE = 4 * TABLES_PER_PAGE
_MOST_TERMS = 12
_NUMBER = re.compile(r"\d{1,9}")


def search_terms(visit: EventVisit) -> list[str]:
    """Commas part them, so that two players from different pages can be shown together."""
    terms = re.split("[,，、]", visit.request.GET.get("q", ""))
    return [term.strip()[: limits.NAME_LENGTH] for term in terms if term.strip()][:_MOST_TERMS]


def numbers_in(texts: Iterable[str]) -> list[int]:
    return [int(text) for text in texts if _NUMBER.fullmatch(text)]


def players_found(visit: EventVisit, terms: list[str]) -> dict[int, str]:
    return players_matching(visit.event, terms, real_names=visit.access.is_staff)


@dataclass(frozen=True)
class PlayerListing:
    page: Page[Any]
    rows: list[tuple[Entrant, str]]
    # Whether it needs a search box that asks the server.
    is_long: bool


def list_players(
    visit: EventVisit,
    among: QuerySet[Entrant] | None = None,
    last: Collection[int] = (),
    group_of: Mapping[int, int] | None = None,
) -> PlayerListing:
    """By name, within each group if there are any. Those in `last` follow in their own order."""
    ids = [pk for pk in ids_by_name(visit.event, among) if pk not in last] + [*last]
    if group_of:
        ids.sort(key=lambda pk: group_of.get(pk, 0))
    is_long = len(ids) > PLAYERS_PER_PAGE
    if terms := search_terms(visit):
        found = players_found(visit, terms)
        ids, is_long = [pk for pk in ids if pk in found], True
    page = page_of(visit.request, ids, PLAYERS_PER_PAGE)
    return PlayerListing(page, with_labels(visit.event, list(page)), is_long)


@dataclass(frozen=True)
class TableListing:
    """`ids` is by table number. `players` is None unless there was a search."""

    page: Page[Any]
    ids: dict[int, int]
    players: Collection[int] | None
    is_long: bool

    @property
    def is_first_page(self) -> bool:
        return self.players is None and not self.page.has_previous()

    def narrowed(self, round_: RoundData) -> RoundData:
        """With only those players without a table whom the search found."""
        if (found := self.players) is None:
            return round_
        return round_ | {
            "byes": [each for each in round_["byes"] if each["player_id"] in found],
            "sitting_out": [each for each in round_["sitting_out"] if each["player_id"] in found],
        }


def list_tables(
    visit: EventVisit, listed: Tables, statuses: Collection[str] | None = None
) -> TableListing:
    asked, terms, players = visit.request.GET, search_terms(visit), None
    if terms:
        players = players_found(visit, [term for term in terms if not _NUMBER.fullmatch(term)])
        tables = table_ids(listed, numbers=numbers_in(terms), players=players, statuses=statuses)
    else:
        tables = table_ids(listed, statuses=statuses)
    turn_to: str | int | None = asked.get("tables")
    for wanted in numbers_in([asked.get("table", "")]):
        turn_to = count_before(tables, wanted) // TABLES_PER_PAGE + 1
    page = Paginator(tables, TABLES_PER_PAGE).get_page(turn_to)
    is_long = bool(terms or statuses) or page.has_other_pages()
    return TableListing(page, dict(page), players, is_long)


def has_pages(round_: Round) -> bool:
    return table_count(round_) > TABLES_PER_PAGE
