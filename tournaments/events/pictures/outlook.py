"""Whom each player in a bracket meets next, and after that if they win or lose."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple

from tournaments.events.pictures.bracket import Tree, TreeSeat, TreeTable

_MOST_NAMED = 6


class Rival(NamedTuple):
    """A player, or else whoever takes `place` at the bracket's table `number`.

    While that is in play it has a `table` in the hall. `between` names those who may yet take it.
    """

    label: str = ""
    place: int | None = None
    is_loser: bool = False
    number: int | None = None
    table: int | None = None
    between: tuple[str, ...] = ()


class Meeting(NamedTuple):
    """`places` at the player's own table lead there. `step` is its name, by language."""

    when: Literal["next", "win", "loss", "places"]
    places: tuple[int, ...]
    step: dict[str, str]
    rivals: tuple[Rival, ...]


Outlook = tuple[Meeting, ...]


def outlooks(tree: Tree) -> dict[int, Outlook]:
    """By player, for those who are still in."""
    tables = {table["number"]: table for table in tree["tables"]}
    steps = {step["number"]: step["names"] for step in tree["steps"]}
    # By table, the places there that lead to each later one.
    onward: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for table in tables.values():
        for seat in table["seats"]:
            if seat["from_table"] and seat["from_place"] and not table["if_needed"]:
                onward[seat["from_table"]][table["number"]].append(seat["from_place"])

    def rivals(seats: list[TreeSeat]) -> tuple[Rival, ...]:
        return tuple(_rival(seat, tables) for seat in _coming(seats))

    def after(table: TreeTable, later: TreeTable, places: list[int]) -> Meeting:
        others = [seat for seat in later["seats"] if seat["from_table"] != table["number"]]
        places = sorted({*places})
        return Meeting(_when(table, places), (*places,), steps[later["step"]], rivals(others))

    found: dict[int, Outlook] = {}
    for table in tables.values():
        here = [seat for seat in table["seats"] if seat["player_id"] and not seat["forfeit"]]
        if table["status"] == "decided" or not here:
            continue
        ways = sorted(onward[table["number"]].items(), key=lambda way: min(way[1]))
        later = tuple(after(table, tables[number], places) for number, places in ways)
        for seat in here:
            first: Outlook = ()
            if table["status"] == "waiting":
                others = [each for each in table["seats"] if each is not seat]
                first = (Meeting("next", (), steps[table["step"]], rivals(others)),)
            found[seat["player_id"] or 0] = first + later
    return found


def _when(table: TreeTable, places: list[int]) -> Literal["win", "loss", "places"]:
    if places == [1]:
        return "win"
    return "loss" if places == [2] and len(table["seats"]) == 2 else "places"


def _rival(seat: TreeSeat, tables: Mapping[int, TreeTable]) -> Rival:
    if seat["label"] or not seat["from_table"]:
        return Rival(seat["label"])
    source, between = tables[seat["from_table"]], dict[str, None]()
    for each in _coming(source["seats"]):
        # One table further back is near enough to be of interest.
        feeder = None if each["label"] else tables.get(each["from_table"] or 0)
        between |= {one["label"]: None for one in _coming(feeder["seats"] if feeder else [each])}
    return Rival(
        place=seat["from_place"],
        is_loser=_when(source, [seat["from_place"] or 0]) == "loss",
        number=source["number"],
        table=source["table"] if source["status"] == "playing" else None,
        between=(*between,) if all(between) and len(between) <= _MOST_NAMED else (),
    )


def _coming(seats: list[TreeSeat]) -> list[TreeSeat]:
    return [seat for seat in seats if not (seat["empty"] or seat["forfeit"])]
