"""The last touches to a plan, and the test of whether an earlier plan can be kept.

An earlier plan does not say what history it expected. But a change to that history which does harm
almost always shows as two players who would gain by trading schedules. So `settled` leaves no such
trade in any tail of a new plan, and `still_stands` keeps a plan that has none.
"""

from itertools import combinations
from math import comb

from tournaments.seating.plan_spec import Plan, PlanSpec
from tournaments.seating.search.exchange import best_trade

# Limits on the work, which only plans of hundreds of rounds reach.
_MOST_PAIRS_COMPARED = 300_000
_MOST_SEATS_CHECKED = 300_000


def still_stands(plan: Plan, spec: PlanSpec) -> bool:
    layouts = spec.layouts
    if len(plan) != len(layouts):
        return False
    if not all(layout.admits(seating) for layout, seating in zip(layouts, plan, strict=True)):
        return False
    score = spec.score(plan)
    if spec.is_ideal(score):
        return True
    return spec.is_small and not score.together and _traded(plan, spec) is None


def settled(plan: Plan, spec: PlanSpec) -> Plan:
    if not spec.is_small or spec.is_ideal(spec.score(plan)):
        return plan
    played, checks = 0, _MOST_SEATS_CHECKED // (len(plan) * len(spec.past.players))
    for _check in range(checks):
        if played == len(plan):
            break
        if rest := _traded(plan[played:], spec.rest(plan[:played])):
            plan, played = plan[:played] + rest, 0
        else:
            played += 1
    return plan


def _traded(plan: Plan, spec: PlanSpec) -> Plan | None:
    traded = best_trade(plan, spec.past, spec.constraints)
    return traded if traded and spec.score(traded) < spec.score(plan) else None


def repeats_last(plan: Plan, spec: PlanSpec) -> Plan:
    """Reorder the rounds to put off repeats, since an event may end early, if no goal suffers."""
    pairs_per_round = sum(comb(size, 2) for size in spec.layouts[0].split)
    if len(plan) ** 2 * pairs_per_round > _MOST_PAIRS_COMPARED:
        return plan
    if not (score := spec.score(plan)).repeats:
        return plan
    pairs = [
        {pair for table in seating.tables for pair in combinations(sorted(table), 2)}
        for seating in plan
    ]
    met = {
        (min(a, b), max(a, b))
        for seating in plan
        for a, b, _table, _times in spec.past.rematches(seating.tables)
    }
    openers = [0] if spec.constraints.locked_seats else range(min(len(plan), 8))
    orders = [_freshest_first(opener, pairs, met) for opener in openers]
    for _repeats, order in sorted(orders):
        if spec.score(reordered := [plan[index] for index in order]) <= score:
            return reordered
    return plan


def _freshest_first(
    opener: int, pairs: list[set[tuple[int, int]]], met: set[tuple[int, int]]
) -> tuple[list[int], list[int]]:
    """The repeats in each round, and the order, when each round is the one that repeats least."""
    repeats, order, met = [len(pairs[opener] & met)], [opener], met | pairs[opener]
    waiting = [index for index in range(len(pairs)) if index != opener]
    while waiting:
        fewest, index = min((len(pairs[index] & met), index) for index in waiting)
        waiting.remove(index)
        repeats.append(fewest)
        order.append(index)
        met |= pairs[index]
    return repeats, order
