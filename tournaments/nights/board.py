"""A night as pages, the projector and the API show it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, time
from typing import Literal, get_args

from tournaments.accounts.club_time import club_zone
from tournaments.leagues.plays.queries import PlayData, plays_data
from tournaments.models import Chair, ChairKind, Night, OpenTable
from tournaments.nights.lookups import no_table, wishes_of
from tournaments.nights.times import is_over, is_tonight, night_start, planned_start, sitting_of

State = Literal["gathering", "ready", "playing", "finished", "unopened"]
STATES: tuple[State, ...] = get_args(State)


@dataclass(frozen=True)
class Sitter:
    """`choice` is where an allotted player had ranked the game, from 1."""

    chair: Chair
    label: str
    is_host: bool
    choice: int | None


@dataclass(frozen=True)
class TableCard:
    table: OpenTable
    state: State
    starts_at: datetime
    seated: list[Sitter]
    waiting: list[Sitter]
    play: PlayData | None

    @property
    def player_ids(self) -> list[int]:
        return [each.chair.player_id for each in self.seated]

    @property
    def repeats(self) -> bool:
        return self.table.standing_id is not None

    @property
    def to_start(self) -> bool:
        return self.state in ("gathering", "ready")

    @property
    def free(self) -> int:
        return max(self.table.most - len(self.seated), 0) if self.to_start else 0

    @property
    def needs(self) -> int:
        return max(self.table.fewest - len(self.seated), 0) if self.to_start else 0


@dataclass(frozen=True)
class Chooser:
    """Someone who has ranked games. They are `placed` while they have a chair still to play in."""

    player_id: int
    label: str
    games: list[int]
    placed: bool


@dataclass(frozen=True)
class Board:
    night: Night
    starts_at: datetime
    tonight: bool
    over: bool
    cards: list[TableCard]
    choosers: list[Chooser]

    @property
    def is_on(self) -> bool:
        return not (self.over or self.night.cancelled)

    @property
    def sittings(self) -> list[time]:
        """Those with a table that has not started, the earliest first."""
        return list(dict.fromkeys(sitting_of(card.table) for card in self.cards if card.to_start))

    @property
    def allotted_sittings(self) -> set[time]:
        """Those with an allotment that can be undone."""
        return {
            sitting_of(card.table)
            for card in self.cards
            if card.to_start and any(each.chair.kind == ChairKind.ALLOTTED for each in card.seated)
        }

    @property
    def unplaced(self) -> list[Chooser]:
        return [each for each in self.choosers if not each.placed]

    def card_of(self, table: OpenTable) -> TableCard:
        if card := next((each for each in self.cards if each.table == table), None):
            return card
        raise no_table()


def board_of(night: Night, labels: Mapping[int, str]) -> Board:
    zone, wishes = club_zone(night.club), wishes_of(night)
    over = is_over(night, zone)
    tables = night.open_tables.select_related("game").in_bulk()
    seated, waiting = defaultdict[int, list[Sitter]](list), defaultdict[int, list[Sitter]](list)
    placed = set()
    for chair in Chair.objects.filter(table__night=night).order_by("pk"):
        chair.table = table = tables[chair.table_id]
        games = wishes.get(chair.player_id, []) if chair.kind == ChairKind.ALLOTTED else []
        choice = games.index(table.game_id) + 1 if table.game_id in games else None
        label = labels.get(chair.player_id, "?")
        sitter = Sitter(chair, label, chair.player_id == table.host_id, choice)
        (waiting if chair.kind == ChairKind.WAITING else seated)[table.pk].append(sitter)
        if chair.kind != ChairKind.WAITING and not table.ended_at:
            placed.add(chair.player_id)
    logged = plays_data([t.play_id for t in tables.values() if t.play_id], labels, private=True)
    plays = {play.id: play for play in logged if play.status != "removed"}
    cards = [
        TableCard(
            table,
            _state(table, len(seated[pk]), closed=over or night.cancelled),
            planned_start(table, zone),
            seated[pk],
            waiting[pk],
            plays.get(table.play_id or 0),
        )
        for pk, table in tables.items()
    ]
    cards.sort(key=lambda card: (card.starts_at, card.table.number))
    choosers = [Chooser(pk, labels.get(pk, "?"), own, pk in placed) for pk, own in wishes.items()]
    return Board(night, night_start(night, zone), is_tonight(night, zone), over, cards, choosers)


def _state(table: OpenTable, seated: int, *, closed: bool) -> State:
    if table.started_at:
        return "finished" if table.ended_at or closed else "playing"
    if closed:
        return "unopened"
    return "ready" if seated >= table.fewest else "gathering"
