"""The integer programs, which HiGHS solves. What is hard is which tables to open."""

import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from tournaments.seating.allotment.problem import Plan, Problem

# A sum of variables, each with its factor.
_Sum = Mapping[int, float]
_MOST_PAIRS = 150
_COMPANY_SECONDS = 0.5
# Few people are given a lower choice, so tightening those costs more in rows than it saves.
_RANKS_TIGHTENED = 2
# The bounds are tight enough that plain branching is two or three times as quick as the defaults.
_OPTIONS: Any = {
    "mip_rel_gap": 0,
    # Every best cost is whole, which HiGHS cannot tell, so a gap below 1 is a proof.
    "mip_abs_gap": 0.99,
    "presolve": False,
    "mip_pscost_minreliable": 0,
    "mip_heuristic_effort": 0.0,
    **{f"mip_heuristic_run_{name}": False for name in ("rins", "rens", "root_reduced_cost")},
}


@dataclass(frozen=True)
class _Solution:
    ones: set[int]
    optimal: bool


class _Program:
    """Each of `groups` has tables that everyone ranks alike, so a player need only choose a group.

    Once it is known which tables open, the rest is a flow, whose best is whole by itself.
    """

    def __init__(self, problem: Problem, groups: Sequence[Sequence[int]]) -> None:
        tables = problem.tables
        # The first variables say which tables open.
        self.size = len(tables)
        self._rows: list[tuple[_Sum, float, float]] = []
        self.sits: dict[tuple[int, int], int] = {}
        self.seated: dict[int, float] = {t: len(table.seated) for t, table in enumerate(tables)}
        self.ranks: dict[int, float] = {}
        own = defaultdict[int, dict[int, float]](dict)
        for group in groups:
            here = {}
            for player, choices in problem.choices.items():
                if group[0] in choices:
                    sits = self.sits[player, group[0]] = self.variable()
                    here[sits] = own[player][sits] = self.seated[sits] = 1
                    self.ranks[sits] = choices[group[0]]
                    if choices[group[0]] < _RANKS_TIGHTENED:
                        # It follows from the rows below, but makes the bounds far tighter.
                        self.require({sits: 1} | dict.fromkeys(group, -1), high=0)
            self.require(here | {t: -tables[t].needs for t in group}, low=0)
            self.require(here | {t: -tables[t].room for t in group}, high=0)
        for one_chair in own.values():
            self.require(one_chair, high=1)

    def variable(self) -> int:
        self.size += 1
        return self.size - 1

    def require(self, total: _Sum, low: float = -np.inf, high: float = np.inf) -> None:
        self._rows.append((total, low, high))

    def minimise(self, cost: _Sum, whole: int, seconds: float) -> _Solution | None:
        """The first `whole` variables must be 0 or 1. None if time ran out before any solution."""
        totals, lows, highs = zip(*self._rows, strict=True)
        cells = [(row, *cell) for row, total in enumerate(totals) for cell in total.items()]
        rows, columns, factors = zip(*cells, strict=True)
        matrix = coo_array((factors, (rows, columns)), shape=(len(totals), self.size))
        with warnings.catch_warnings():
            # SciPy warns of each option that it hands on to HiGHS unread.
            warnings.filterwarnings("ignore", "Unrecognized options")
            found = milp(
                [cost.get(each, 0) for each in range(self.size)],
                integrality=(np.arange(self.size) < whole).astype(int),
                bounds=Bounds(0, 1),
                constraints=LinearConstraint(matrix.tocsr(), lows, highs),
                options=_OPTIONS | {"time_limit": seconds},
            )
        if found.x is None:
            return None
        return _Solution({int(each) for each in np.flatnonzero(found.x > 0.5)}, found.status == 0)


def tables_to_open(problem: Problem, seconds: float) -> tuple[set[int], bool]:
    """For the first two aims, and whether they are proven to be the best."""
    alike = defaultdict(list)
    for table in range(len(problem.tables)):
        alike[tuple(choices.get(table) for choices in problem.choices.values())].append(table)
    program = _Program(problem, list(alike.values()))
    for group in alike.values():
        # Twins open in order, so that no choice of tables is searched twice.
        for one, other in pairwise(group):
            if problem.tables[one] == problem.tables[other]:
                program.require({other: 1, one: -1}, high=0)
    one_more = 1 + sum(max(choices.values()) for choices in problem.choices.values())
    cost = {v: program.ranks.get(v, 0) - one_more * people for v, people in program.seated.items()}
    found = program.minimise(cost, len(problem.tables), seconds)
    if found is None:
        return set(), False
    return {table for table in found.ones if table < len(problem.tables)}, found.optimal


def first_come(problem: Problem) -> set[int]:
    """Tables that can all open together, in case the solver has had no time to do as well."""
    free, opening = dict(problem.choices), set()
    for index, table in enumerate(problem.tables):
        willing = [player for player, choices in free.items() if index in choices]
        if len(willing) >= table.needs:
            opening.add(index)
            for player in willing[: table.room]:
                del free[player]
    return opening


def least_company(problem: Problem, plan: Plan) -> Plan | None:
    """The best that is as good as `plan` in the first two aims, if that is quick to prove."""
    choices = problem.choices
    pairs = [
        (one, other, table)
        for one, other in combinations(sorted(choices), 2)
        if (one, other) in problem.met
        for table in choices[one].keys() & choices[other].keys()
    ]
    if len(pairs) > _MOST_PAIRS:
        return None
    program = _Program(problem, [[table] for table in range(len(problem.tables))])
    unseated, ranks, _company = problem.cost(plan)
    program.require(program.seated, low=-unseated)
    program.require(program.ranks, high=ranks)
    whole, sits = program.size, program.sits
    cost = {v: problem.company(who, problem.tables[t].seated) for (who, t), v in sits.items()}
    for one, other, table in pairs:
        both = program.variable()
        cost[both] = problem.met[one, other]
        program.require({sits[one, table]: 1, sits[other, table]: 1, both: -1}, high=1)
    found = program.minimise(cost, whole, _COMPANY_SECONDS)
    if found is None or not found.optimal:
        return None
    return {player: table for (player, table), v in sits.items() if v in found.ones}
