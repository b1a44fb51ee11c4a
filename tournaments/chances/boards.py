"""The real scoreboard of each group, with a stand-in result at every open table.

Whatever does not depend on those results can then be read from it: games, opponents, the size of
the commonest table, and the figures of anyone whom no open table can reach.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tournaments.chances.records import OpenTable, Race
from tournaments.scoring import Bye, Competitor, Line, PlayedTable, Scoreboard
from tournaments.scoring.groups import differ_in_size, games_in
from tournaments.scoring.ledger import Account, Owner
from tournaments.scoring.metrics import Metrics
from tournaments.scoring.points import PointsCounter


class _Group(NamedTuple):
    competitors: list[Competitor]
    played: list[PlayedTable]
    open: list[int]
    byes: list[Bye]


class Board:
    """An open table's id in the ledger is `first_open` plus its position in the race's list."""

    def __init__(self, race: Race, group: _Group) -> None:
        self.first_open = len(group.played)
        self.open = [race.open[index] for index in group.open]
        tables = dict(enumerate(group.played))
        tables |= {self.first_open + index: _stand_in(race.open[index]) for index in group.open}
        scoreboard = Scoreboard(race.scoring, group.byes)
        self.contenders = scoreboard.update(tables, {x.id: x for x in group.competitors}).by_id
        self.ledger = scoreboard.ledger
        self.points = PointsCounter(self.ledger)
        self.metrics = Metrics(self.ledger, self.points)

    def past(self, player: Owner) -> Account:
        """The games that have results, and no byes."""
        account = self.ledger.accounts[player]
        count = sum(seat.table < self.first_open for seat in account.seats)
        return Account(account.seats[:count], account.tables[:count])

    def earned_in(self, number: int) -> tuple[Fraction, int]:
        """The points so far of all seats in a round, and how many seats it will have had."""
        accounts = self.ledger.accounts.values()
        seats = [seat for each in accounts for seat in each.seats if seat.earned.round == number]
        known = (seat.earned.points for seat in seats if seat.table < self.first_open)
        return sum(known, Fraction()), len(seats)


def boards_of(race: Race) -> list[Board]:
    """As in the standings, a table counts in the group of each of its players."""
    groups: defaultdict[int | None, _Group] = defaultdict(lambda: _Group([], [], [], []))
    group_of = race.group_of.get
    for competitor in race.competitors:
        groups[group_of(competitor.id)].competitors.append(competitor)
    for bye in race.byes:
        groups[group_of(bye.entrant)].byes.append(bye)
    for table in race.played:
        for group in {group_of(line.entrant) for line in table.lines}:
            groups[group].played.append(table)
    for index, each in enumerate(race.open):
        for group in {*map(group_of, each.players)}:
            groups[group].open.append(index)
    return [Board(race, each) for each in groups.values() if each.competitors]


def divisors(race: Race, boards: Sequence[Board]) -> dict[int, tuple[int, ...]]:
    """By player, what each metric is divided by to compare groups. Empty if they are as large."""
    ranked = [[x for x in board.contenders.values() if not x.no_rank_reason] for board in boards]
    if not differ_in_size(ranked):
        return {}
    scoring = race.scoring
    return {
        each.competitor.id: tuple(games_in(name, each, scoring) for name in scoring.rank_by)
        for group in ranked
        for each in group
    }


def _stand_in(table: OpenTable) -> PlayedTable:
    has_sides, is_series = len(table.sides) < len(table.players), table.games_to_win > 1
    lines = [
        Line(player, place=place, side=place if has_sides else None, in_series=is_series)
        for place, side in enumerate(table.sides, 1)
        for player in side
    ]
    return PlayedTable(table.round, lines, 1, table.lowest_wins, table.games_to_win)
