"""Choosing the tables, filling their chairs, and then parting people who met lately."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

import numpy as np
from scipy.optimize import linear_sum_assignment

from tournaments.seating.allotment.problem import Allotment, Plan, Problem
from tournaments.seating.allotment.programs import first_come, least_company, tables_to_open

_SECONDS = 10.0
_MOST_ROUNDS, _PATIENCE = 300, 40


def solve(problem: Problem, seed: int) -> Allotment:
    dice = Random(seed)
    players = sorted(player for player, choices in problem.choices.items() if choices)
    if not players:
        return Allotment({}, 3)
    dice.shuffle(players)
    problem = replace(problem, choices={player: problem.choices[player] for player in players})
    opening, proven = tables_to_open(problem, _SECONDS)
    options = [opening] if proven else [opening, first_come(problem)]
    plan = min((_seat(problem, tables, dice) for tables in options), key=problem.cost)
    if not proven:
        return Allotment(plan, 0)
    if problem.cost(plan)[2] == 0:
        return Allotment(plan, 3)
    best = least_company(problem, plan)
    return Allotment(plan, 2) if best is None else Allotment(best, 3)


def _seat(problem: Problem, opening: Collection[int], dice: Random) -> Plan:
    chairs = [
        (table, chair < problem.tables[table].needs)
        for table in sorted(opening)
        for chair in range(problem.tables[table].room)
    ]
    return _vary_company(problem, _fill(problem, {}, chairs), opening, dice)


def _fill(problem: Problem, staying: Plan, chairs: Sequence[tuple[int, bool]]) -> Plan:
    """Everyone else's best assignment to `chairs`, each a table and whether it must be filled."""
    at = [list(table.seated) for table in problem.tables]
    for player, table in staying.items():
        at[table].append(player)
    players = [player for player in problem.choices if player not in staying]
    ranks = np.full((len(players), len(at)), np.inf)
    company = np.zeros(ranks.shape)
    for row, player in enumerate(players):
        for table, rank in problem.choices[player].items():
            ranks[row, table], company[row, table] = rank, problem.company(player, at[table])
    # Each weight is more than all that the aims after it can add up to.
    costs = company + ranks * (1 + company.max(axis=1, initial=0).sum())
    a_chair = 1 + np.where(np.isfinite(costs), costs, 0).max(axis=1, initial=0).sum()
    gains = np.array([a_chair * (1 + needed) for _table, needed in chairs])
    # A chair that someone would not take is as good to them as none.
    matrix = np.minimum(costs[:, [table for table, _needed in chairs]] - gains, 0)
    taken = zip(*(each.tolist() for each in linear_sum_assignment(matrix)), strict=True)
    return staying | {players[row]: chairs[c][0] for row, c in taken if matrix[row, c] < 0}


def _vary_company(problem: Problem, plan: Plan, opening: Collection[int], dice: Random) -> Plan:
    """Free one chair at each table and assign those afresh. With one each, the costs are exact."""
    cost, stale = problem.cost(plan), 0
    for _round in range(_MOST_ROUNDS):
        if cost[2] == 0 or stale == _PATIENCE:
            break
        at: dict[int, list[int]] = {table: [] for table in sorted(opening)}
        for player, table in plan.items():
            at[table].append(player)
        staying, chairs = dict(plan), []
        for table, people in at.items():
            offer = problem.tables[table]
            if not offer.room:
                continue
            chair = dice.randrange(min(len(people) + 1, offer.room))
            if chair < len(people):
                del staying[people[chair]]
            chairs.append((table, chair < len(people) == offer.needs))
        plan = _fill(problem, staying, chairs)
        before, cost = cost, problem.cost(plan)
        stale = stale + 1 if cost == before else 0
    return plan
