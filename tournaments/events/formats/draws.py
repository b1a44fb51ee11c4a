"""How each format seats a round. Pure, so that it can run in a child process."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypedDict

from tournaments import seating
from tournaments.seating import Constraints, PastRound, Seating, TableSizes
from tournaments.seating.records import Progress


@dataclass(frozen=True)
class Draw:
    """Everything that a round's seating depends on.

    `ranking` is by the standings and `seeds` from before the stage, each best first, and empty if
    there is none. `finish` is the last round's tables, each in finishing order. `again` is
    the seating that a knock-out stage's later rounds repeat.
    """

    format: str
    players: Sequence[int]
    sizes: TableSizes
    seed: int
    history: Sequence[PastRound] = ()
    constraints: Constraints = field(default_factory=Constraints)
    rounds_left: int = 1
    planned: Sequence[Seating] = ()
    ranking: Sequence[int] = ()
    seeds: Sequence[int] = ()
    finish: Sequence[Sequence[int]] = ()
    forfeited: Sequence[int] = ()
    closeness_first: bool = False
    legs: int = 1
    again: Seating | None = None


class Verdict(TypedDict):
    """On a whole plan. `unavoidable` of its `repeats` are proven to be so."""

    quality: str
    repeats: int
    unavoidable: int


@dataclass(frozen=True)
class Drawn:
    """The round, then any that were planned with it."""

    plan: Sequence[Seating]
    verdict: Verdict | None = None


def work_out(draw: Draw, progress: Progress | None = None) -> Drawn:
    if draw.again:
        return Drawn([draw.again])
    if draw.format == "round_robin":
        return _round_robin(draw)
    if draw.constraints.locked_byes:
        return _around_locked_byes(draw, progress)
    if draw.format != "rotation":
        return Drawn([_one_round(draw, progress)])
    plan = seating.plan_rounds(
        draw.players,
        draw.sizes,
        min(draw.rounds_left, seating.most_planned_rounds(len(draw.players), draw.sizes)),
        draw.history,
        draw.seed,
        constraints=draw.constraints,
        previous=draw.planned,
        progress=progress,
    )
    return _reviewed(_spread_seeds(plan, draw), draw)


def _reviewed(plan: Sequence[Seating], draw: Draw) -> Drawn:
    return Drawn(plan, verdict_of(seating.review_plan(plan, draw.history, draw.constraints)))


def _round_robin(draw: Draw) -> Drawn:
    plan = seating.plan_round_robin(
        draw.players,
        draw.history,
        draw.seed,
        legs=draw.legs,
        max_tables=draw.sizes.max_tables,
        constraints=draw.constraints,
        previous=draw.planned,
    )
    verdict = Verdict(quality="no_repeats", repeats=0, unavoidable=0)
    return Drawn(_spread_seeds(plan[: draw.rounds_left], draw), verdict)


def _around_locked_byes(draw: Draw, progress: Progress | None) -> Drawn:
    """This round is seated without them, and any that are planned with it have them back."""
    rules = draw.constraints
    first = work_out(without_locked_byes(draw), progress).plan[0]
    first = replace(first, byes=(*first.byes, *rules.locked_byes))
    if draw.format != "rotation" or draw.rounds_left == 1:
        return Drawn([first])
    rest = replace(
        draw,
        history=[*draw.history, PastRound(first.tables, first.byes)],
        constraints=rules.unlocked(),
        rounds_left=draw.rounds_left - 1,
        planned=(),
    )
    return _reviewed([first, *work_out(rest, progress).plan], draw)


def without_locked_byes(draw: Draw) -> Draw:
    """The draw of this round alone, for those who may be given a seat."""
    resting = set(draw.constraints.locked_byes)
    return replace(
        draw,
        players=[player for player in draw.players if player not in resting],
        seeds=[player for player in draw.seeds if player not in resting],
        constraints=replace(draw.constraints, locked_byes=()),
        rounds_left=1,
        planned=(),
    )


def verdict_of(review: seating.Review | seating.PlanReview) -> Verdict:
    return {"quality": review.quality, "repeats": review.repeats, "unavoidable": review.unavoidable}


def check_draw(draw: Draw) -> set[int]:
    """Quickly raise whatever `work_out` would refuse. Returns the sizes of its tables."""
    if draw.again:
        return {*map(len, draw.again.tables)}
    if draw.format == "round_robin":
        owed = seating.Unplayed(draw.players, draw.history, draw.legs, draw.constraints)
        seating.check_round_robin(owed, draw.sizes.max_tables)
        return {2}
    players, rules = without_locked_byes(draw).players, draw.constraints
    return {*map(len, seating.seat_at_random(players, draw.sizes, (), 0, constraints=rules).tables)}


def _one_round(draw: Draw, progress: Progress | None) -> Seating:
    players, sizes, rules = draw.players, draw.sizes, draw.constraints
    if draw.format == "knockout":
        return seating.seat_snake(draw.seeds, sizes, constraints=rules)
    if draw.format == "random":
        return seating.seat_at_random(players, sizes, draw.history, draw.seed, constraints=rules)
    if draw.format == "up_and_down" and draw.finish:
        return seating.seat_up_and_down(
            players,
            sizes,
            draw.finish,
            draw.history,
            draw.seed,
            constraints=rules,
            forfeited=draw.forfeited,
        )
    if draw.format != "up_and_down" and _opens_with_seeds(draw):
        return seating.seat_snake(draw.seeds, sizes, constraints=rules)
    return seating.seat_round(
        players,
        sizes,
        draw.history,
        draw.seed,
        draw.ranking or (draw.seeds if not draw.history else None) or None,
        closeness_first=draw.closeness_first,
        constraints=rules,
        progress=progress,
    )


def _opens_with_seeds(draw: Draw) -> bool:
    """Not with byes, which a snake would hand to the top seeds."""
    divides = seating.split_players(len(draw.players), draw.sizes) is not None
    return bool(draw.seeds) and not draw.history and divides


def _spread_seeds(plan: Sequence[Seating], draw: Draw) -> Sequence[Seating]:
    """Rename the players so that the plan opens with a snake. That changes no count of meetings."""
    rules = draw.constraints
    if not _opens_with_seeds(draw) or rules.apart or rules.held_to or rules.locked_byes:
        return plan
    snake = seating.seat_snake(draw.seeds, draw.sizes)
    pairs = zip(sorted(plan[0].tables, key=len), sorted(snake.tables, key=len), strict=True)
    name = {old: new for planned, seeded in pairs for old, new in zip(planned, seeded, strict=True)}
    return [
        replace(each, tables=tuple(tuple(name[player] for player in at) for at in each.tables))
        for each in plan
    ]


def dump_plan(plan: Sequence[Seating]) -> list[dict[str, Any]]:
    return [{"tables": s.tables, "byes": s.byes, "numbers": s.numbers} for s in plan]


def load_plan(data: Sequence[Any]) -> list[Seating]:
    return [
        Seating(tuple(map(tuple, each["tables"])), tuple(each["byes"]), tuple(each["numbers"]))
        for each in data
    ]
