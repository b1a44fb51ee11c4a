"""The data of a cross-table: each group's players, and the tables at which they met."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from tournaments.common.text import name_order
from tournaments.events.pictures.played import Played, PlayedTable, Sight, no_outcome
from tournaments.events.standings.current import stage_standings
from tournaments.events.standings.rows import StandingsRow
from tournaments.models import EntrantStatus, Stage

_NOT_HERE = (EntrantStatus.REGISTERED, EntrantStatus.WAITING, EntrantStatus.DROPPED)


class Member(TypedDict):
    player_id: int
    label: str
    rank: int | None
    points: str | None
    dropped: bool


class Group(TypedDict):
    number: int
    name: str
    players: list[Member]


class PlayedRound(TypedDict):
    number: int
    tables: list[PlayedTable]


class CrossTable(TypedDict):
    kind: Literal["cross_table"]
    stage: int
    hidden: bool
    groups: list[Group]
    rounds: list[PlayedRound]


def cross_table(stage: Stage, played: Played, sight: Sight) -> CrossTable | None:
    """None until a round is published, since the groups may be those of a draft."""
    if not played.tables:
        return None
    rows = stage_standings(stage).rows
    rounds: list[PlayedRound] = [
        {"number": number, "tables": _as_seen(tables.values(), sight)}
        for number, tables in played.tables.items()
    ]
    seated = {s["player_id"] for each in rounds for t in each["tables"] for s in t["seats"]}

    def takes_part(row: StandingsRow) -> bool:
        return row["player_id"] in seated or played.status[row["player_id"]] not in _NOT_HERE

    groups: list[Group] = [
        {"number": number, "name": name, "players": members}
        for number, (name, each) in enumerate((rows.groups or {"": rows}).items(), 1)
        if (members := _members(filter(takes_part, each), played, sight))
    ]
    return {
        "kind": "cross_table",
        "stage": stage.order,
        "hidden": sight.hides_results,
        "groups": groups,
        "rounds": rounds,
    }


def _members(rows: Iterable[StandingsRow], played: Played, sight: Sight) -> list[Member]:
    """By rank. Those whose ranks are kept back follow by name, so that the order tells nothing."""
    members: list[Member] = []
    for row in rows:
        is_shown = sight.shows_rank(row["rank"])
        members.append(
            {
                "player_id": row["player_id"],
                "label": row["label"],
                "rank": row["rank"] if is_shown else None,
                "points": row["points"] if is_shown else None,
                "dropped": played.has_dropped(row["player_id"]),
            }
        )
    kept_back = [each for each in members if each["points"] is None]
    shown = [each for each in members if each["points"] is not None]
    return shown + sorted(kept_back, key=lambda each: name_order(each["label"]))


def _as_seen(tables: Iterable[PlayedTable], sight: Sight) -> list[PlayedTable]:
    if not sight.hides_results:
        return list(tables)
    return [
        table
        | {"seats": [no_outcome(seat["player_id"], seat.get("side")) for seat in table["seats"]]}
        for table in tables
    ]
