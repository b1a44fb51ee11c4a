"""What a stage's picture is made from, read once and then kept up with what changes touch."""

from dataclasses import dataclass, replace
from typing import NamedTuple, NotRequired, TypedDict

from tournaments.events.journal import Touched
from tournaments.events.lookups import published_rounds
from tournaments.events.names import Name, names
from tournaments.events.results.tables import VOID, SeatData, TableData, tables_data
from tournaments.events.rounds.data import rounds_data
from tournaments.models import EntrantStatus, ResultStatus, Stage


class Sight(NamedTuple):
    """What a reader may see. `top` is the last rank, as `last_rank_shown` gives it."""

    top: int | None
    drafts: bool

    @property
    def hides_results(self) -> bool:
        return self.top == 0

    def shows_rank(self, rank: int | None) -> bool:
        return self.top is None or (rank is not None and rank <= self.top)


class Outcome(TypedDict):
    player_id: int | None
    score: str | None
    place: int | None
    forfeit: bool
    # Only where there are sides, which keeps other frames small.
    side: NotRequired[int]


class PlayedTable(TypedDict):
    number: int
    status: str
    seats: list[Outcome]


@dataclass(frozen=True)
class Played:
    """`tables` are the published ones, by round and number. Nothing here is altered once read."""

    names: dict[int, Name]
    status: dict[int, str]
    tables: dict[int, dict[int, PlayedTable]]

    @classmethod
    def read(cls, stage: Stage) -> "Played":
        tables = {
            each["number"]: _by_number(each["tables"])
            for each in rounds_data(stage.event, published_rounds(stage))
        }
        status = stage.event.entrants.values_list("pk", "status")
        return cls(names(stage.event_id), dict(status), tables)

    def following(self, stage: Stage, touched: Touched) -> "Played":
        tables, status = self.tables, self.status
        if ids := [table.pk for table in touched.tables if table.round in tables]:
            fresh = tables_data(stage.event, ids).items()
            tables = tables | {number: tables[number] | _by_number(each) for number, each in fresh}
        if touched.entrants:
            changed = stage.event.entrants.filter(pk__in=touched.entrants)
            status = status | dict(changed.values_list("pk", "status"))
        return replace(self, tables=tables, status=status)

    def has_dropped(self, player: int) -> bool:
        return self.status[player] == EntrantStatus.DROPPED


def _by_number(tables: list[TableData]) -> dict[int, PlayedTable]:
    return {table["number"]: _played(table) for table in tables if table["status"] != VOID}


def _played(table: TableData) -> PlayedTable:
    return {
        "number": table["number"],
        "status": "decided" if table["status"] == ResultStatus.ACCEPTED else "playing",
        "seats": [_outcome(seat) for seat in table["seats"]],
    }


def _outcome(seat: SeatData) -> Outcome:
    outcome = no_outcome(seat["player_id"], seat["side"])
    outcome |= {"score": seat["score"], "place": seat["place"], "forfeit": seat["forfeit"]}
    return outcome


def no_outcome(player: int | None, side: int | None) -> Outcome:
    outcome: Outcome = {"player_id": player, "score": None, "place": None, "forfeit": False}
    if side:
        outcome["side"] = side
    return outcome
