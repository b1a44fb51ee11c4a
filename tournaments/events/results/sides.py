"""A table's sides as pages, paper and forms show them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.common.translation import list_of
from tournaments.events.names import name_side, names
from tournaments.events.results.tables import PlayerData, SeatData, TableData
from tournaments.models import Event, Round, RoundState, Seat
from tournaments.scoring import by_side

# A player's id, side and label.
_Sitter = tuple[int, int | None, str]
# One player's published tables that had sides, by round number.
SidedTables = dict[int, list[_Sitter]]


def sides_of(table: TableData) -> list[list[SeatData]]:
    """Whoever plays alone is a side of one."""
    return by_side(table["seats"], [seat["side"] for seat in table["seats"]])


def has_partners(table: TableData) -> bool:
    return len(sides_of(table)) < len(table["seats"])


def one_seat_a_side(table: TableData) -> list[Any]:
    """Each side as if it were one seat, which has the id of its first and the names of all."""
    return [side[0] if len(side) == 1 else _as_one(side) for side in sides_of(table)]


def _as_one(partners: Sequence[SeatData]) -> dict[str, Any]:
    playing = next((seat for seat in partners if not seat["forfeit"]), partners[0])
    return {
        **playing,
        "player_id": partners[0]["player_id"],
        "label": name_side([seat["label"] for seat in partners]),
        "seat": "+".join(str(seat["seat"]) for seat in partners),
        "seat_name": partners[0]["seat_name"]
        and " + ".join(seat["seat_name"] or str(seat["seat"]) for seat in partners),
    }


def are_partners(table: TableData, first: int | None, second: int | None) -> bool:
    ids = ({seat["player_id"] for seat in side} for side in sides_of(table))
    return first != second and any(first in side and second in side for side in ids)


def company(table: TableData, player_id: int) -> str:
    """Such as “with Bo, against Cy and Dee”. Empty at a table where nobody has a partner."""
    return _company([(x["player_id"], x["side"], x["label"]) for x in table["seats"]], player_id)


def company_in_pair(seats: Sequence[PlayerData], pair: PlayerData, index: int) -> str:
    """The same for one of a fixed pair, by their place in its `members`. `seats` may be empty."""
    partners = [name for i, name in enumerate(pair.get("members", ())) if i != index]
    others = (seat for seat in seats if seat["player_id"] != pair["player_id"])
    if opponents := [name for seat in others for name in seat.get("members", ())]:
        return with_and_against(partners, opponents)
    return _("with %(partner)s") % {"partner": _in_words(partners)} if partners else ""


def pairs_at(table: TableData) -> str:
    """Such as “Ana with Bo, against Cy and Dee”. Empty unless the table's entrants are pairs."""
    first = table["seats"][0]
    if "members" not in first:
        return ""
    return f"{first['members'][0]} {company_in_pair(table['seats'], first, 0)}"


def company_by_round(event: Event, player_id: int) -> dict[int, str]:
    """By the number of each published round in which the player had a side."""
    return company_at(sided_tables(event, player_id).get(player_id, {}), player_id)


def sided_tables(event: Event, only: int | None = None) -> dict[int, SidedTables]:
    """By player. They hold no words, so one reading serves every language."""
    seats = Seat.objects.filter(round__event=event, side__isnull=False)
    seats = seats.exclude(round__state=RoundState.DRAFT)
    if only is not None:
        seats = seats.filter(entrant=only)
    found: dict[int, SidedTables] = defaultdict(dict)
    tables = _sitters(event, Seat.objects.filter(table__in=seats.values("table")))
    for (number, _table), sitters in tables.items():
        for player, _side, _label in sitters:
            if only in (None, player):
                found[player][number] = sitters
    return dict(found)


def company_at(tables: SidedTables, player_id: int) -> dict[int, str]:
    return {number: _company(seats, player_id) for number, seats in tables.items()}


def company_after_swap(round_: Round, first: int, second: int) -> list[tuple[str, str]]:
    """The label and company of each, if those two changed places and that gave them a side."""
    other, found = {first: second, second: first}, []
    tables = round_.seats.filter(entrant__in=other, side__isnull=False).values("table")
    known = names(round_.event_id, other)
    for before in _sitters(round_.event, round_.seats.filter(table__in=tables)).values():
        seats = [
            (other[pk], side, known[other[pk]].label) if pk in other else (pk, side, label)
            for pk, side, label in before
        ]
        found += [(label, _company(seats, pk)) for pk, _side, label in seats if pk in other]
    return [(label, words) for label, words in found if words]


def _sitters(event: Event, seats: QuerySet[Seat]) -> dict[tuple[int, int], list[_Sitter]]:
    """By round number and table."""
    rows = seats.order_by("position").values_list("round__number", "table", "entrant", "side")
    known, tables = names(event.pk, {row[2] for row in rows}) if rows else {}, defaultdict(list)
    for number, table, player, side in rows:
        tables[number, table].append((player, side, known[player].label))
    return tables


def _company(seats: Sequence[_Sitter], player_id: int) -> str:
    sides = by_side(seats, [side for _pk, side, _label in seats])
    if len(sides) == len(seats):
        return ""
    partners, opponents = list[str](), list[str]()
    for side in sides:
        others = [label for pk, _side, label in side if pk != player_id]
        (partners if len(others) < len(side) else opponents).extend(others)
    return with_and_against(partners, opponents)


def with_and_against(partners: Sequence[str], opponents: Sequence[str]) -> str:
    message = (
        _("with %(partners)s, against %(opponents)s")
        if partners
        else _("alone, against %(opponents)s")
    )
    return message % {"partners": _in_words(partners), "opponents": _in_words(opponents)}


def _in_words(labels: Sequence[str]) -> str:
    if len(labels) < 2:
        return "".join(labels)
    return _("%(others)s and %(last)s") % {"others": list_of(labels[:-1]), "last": labels[-1]}
