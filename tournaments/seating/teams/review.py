"""Which of a team championship's rules a seating breaks, however it was made."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import comb

from tournaments.seating.records import PastRound, Seating


def mates_together(seating: Seating, team_of: Mapping[int, int]) -> list[tuple[int, int, int]]:
    """Two players of one team, and their table's number."""
    return [
        (a, b, number)
        for number, table in zip(seating.numbers, seating.tables, strict=True)
        for a, b in combinations(table, 2)
        if a in team_of and team_of[a] == team_of.get(b)
    ]


def doubled_seats(seating: Seating, team_of: Mapping[int, int]) -> list[tuple[int, int]]:
    """Each team that has more than one player in a seat, and that seat, from 1."""
    seats = (pair for table in seating.tables for pair in enumerate(table, 1))
    filled = Counter((team_of[player], seat) for seat, player in seats if player in team_of)
    return sorted(pair for pair, players in filled.items() if players > 1)


def meetings_range(
    rounds: Sequence[PastRound | Seating], team_of: Mapping[int, int]
) -> tuple[int, int]:
    """The fewest and the most times that two of the last round's teams meet."""
    teams = {team_of[p] for table in rounds[-1].tables for p in table if p in team_of}
    tables = (table for each in rounds for table in each.tables)
    present = (sorted(team_of[p] for p in table if team_of.get(p) in teams) for table in tables)
    met = Counter((a, b) for table in present for a, b in combinations(table, 2) if a != b)
    some_never = len(met) < comb(len(teams), 2)
    return 0 if some_never else min(met.values(), default=0), max(met.values(), default=0)
