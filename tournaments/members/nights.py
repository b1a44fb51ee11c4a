"""The club's next night, as it concerns one member."""

from dataclasses import dataclass
from datetime import time
from typing import Literal, get_args

from tournaments.leagues.access import LeagueAccess
from tournaments.models import Night
from tournaments.nights.board import TableCard, board_of
from tournaments.nights.lookups import next_night
from tournaments.nights.times import sitting_of

_FREE_TABLES_SHOWN = 4
Own = Literal["seated", "waiting", "free"]
OWN: tuple[Own, ...] = get_args(Own)


@dataclass(frozen=True)
class NightTable:
    """One at which the member sits or waits, or that has a free chair."""

    card: TableCard
    own: Own
    others: list[str]

    @property
    def time(self) -> time:
        return sitting_of(self.card.table)


@dataclass(frozen=True)
class NextNight:
    night: Night
    tonight: bool
    tables: list[NightTable]


def next_night_of(access: LeagueAccess, player_id: int) -> NextNight | None:
    """Their own tables, and then a few with room in the sittings for which they have no chair."""
    if (night := next_night(access.club)) is None:
        return None
    board = board_of(night, access.labels)
    tables = [_for(player_id, card) for card in board.cards if card.state != "finished"]
    own = [each for each in tables if each.own != "free"]
    taken = {each.time for each in own if each.own == "seated"}
    free = [each for each in tables if each.own == "free" and each.card.free]
    offered = [each for each in free if each.time not in taken][:_FREE_TABLES_SHOWN]
    return NextNight(night, board.tonight, [*own, *offered])


def _for(player_id: int, card: TableCard) -> NightTable:
    others = [each.label for each in card.seated if each.chair.player_id != player_id]
    if len(others) < len(card.seated):
        return NightTable(card, "seated", others)
    waits = any(each.chair.player_id == player_id for each in card.waiting)
    return NightTable(card, "waiting" if waits else "free", others)
