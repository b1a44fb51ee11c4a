"""A draw: all that a round's seating depends on, and the plans that go on to later rounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial
from typing import Any, TypedDict

from tournaments import seating
from tournaments.seating import Constraints, PastRound, Seating, TableSizes
from tournaments.seating.records import Progress


@dataclass(frozen=True)
class Draw:
    """`seeds` is the players' order from before the stage, best first, and empty if it has none.

    `rounds_left` counts this one, and is None past the plan. `planned` is an earlier plan's rest.
    """

    players: Sequence[int]
    sizes: TableSizes
    seed: int
    history: Sequence[PastRound] = ()
    constraints: Constraints = field(default_factory=Constraints)
    rounds_left: int | None = None
    planned: Sequence[Seating] = ()
    seeds: Sequence[int] = ()

    def without_locked_byes(self) -> "Draw":
        """The draw of this round alone, for those who may be given a seat."""
        resting = set(self.constraints.locked_byes)
        return replace(
            self,
            players=[player for player in self.players if player not in resting],
            seeds=[player for player in self.seeds if player not in resting],
            constraints=replace(self.constraints, locked_byes=()),
            rounds_left=1,
            planned=(),
        )

    @property
    def opens_with_seeds(self) -> bool:
        """Not with byes, which a snake would hand to the top seeds."""
        divides = seating.split_players(len(self.players), self.sizes) is not None
        return bool(self.seeds) and not self.history and divides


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


# A call that is made later. Two with equal arguments find the same seats.
Search = partial[Seating] | partial[Drawn]


def plan_rotation(draw: Draw, progress: Progress | None = None) -> Drawn:
    rules, left = draw.constraints, draw.rounds_left or 1
    if rules.locked_byes:
        # This round is seated without them, and the later ones have them back.
        first = plan_rotation(draw.without_locked_byes(), progress).plan[0]
        first = replace(first, byes=(*first.byes, *rules.locked_byes))
        if left == 1:
            return Drawn([first])
        history = [*draw.history, PastRound(first.tables, first.byes)]
        rest = replace(
            draw, history=history, constraints=rules.unlocked(), rounds_left=left - 1, planned=()
        )
        plan: Sequence[Seating] = [first, *plan_rotation(rest, progress).plan]
    else:
        plan = seating.plan_rounds(
            draw.players,
            draw.sizes,
            min(left, seating.most_planned_rounds(len(draw.players), draw.sizes)),
            draw.history,
            draw.seed,
            constraints=rules,
            previous=draw.planned,
            progress=progress,
        )
        plan = _spread_seeds(plan, draw)
    return Drawn(plan, verdict_of(seating.review_plan(plan, draw.history, rules)))


def plan_all_pairings(draw: Draw, legs: int, most_rounds: int) -> Drawn:
    """The rest of a round robin."""
    plan = seating.plan_round_robin(
        draw.players,
        draw.history,
        draw.seed,
        legs=legs,
        max_tables=draw.sizes.max_tables,
        constraints=draw.constraints,
        previous=draw.planned,
    )
    verdict = Verdict(quality="no_repeats", repeats=0, unavoidable=0)
    return Drawn(_spread_seeds(plan[: draw.rounds_left or most_rounds], draw), verdict)


def _spread_seeds(plan: Sequence[Seating], draw: Draw) -> Sequence[Seating]:
    """Rename the players so that the plan opens with a snake. That changes no count of meetings."""
    rules = draw.constraints
    if not draw.opens_with_seeds or rules.apart or rules.held_to or rules.locked_byes:
        return plan
    snake = seating.seat_snake(draw.seeds, draw.sizes)
    pairs = zip(sorted(plan[0].tables, key=len), sorted(snake.tables, key=len), strict=True)
    name = {old: new for planned, seeded in pairs for old, new in zip(planned, seeded, strict=True)}
    return [
        replace(each, tables=tuple(tuple(name[player] for player in at) for at in each.tables))
        for each in plan
    ]


def verdict_of(review: seating.Review | seating.PlanReview) -> Verdict:
    return {"quality": review.quality, "repeats": review.repeats, "unavoidable": review.unavoidable}


def dump_plan(plan: Sequence[Seating]) -> list[dict[str, Any]]:
    return [{"tables": s.tables, "byes": s.byes, "numbers": s.numbers} for s in plan]


def load_plan(data: Sequence[Any]) -> list[Seating]:
    return [
        Seating(tuple(map(tuple, each["tables"])), tuple(each["byes"]), tuple(each["numbers"]))
        for each in data
    ]


def in_a_snake(draw: Draw, order: Sequence[int]) -> Search:
    return partial(seating.seat_snake, order, draw.sizes, constraints=draw.constraints)


def avoiding_repeats(
    draw: Draw,
    ranking: Mapping[int, Decimal] | None = None,
    *,
    closeness_first: bool = False,
    snake: bool = True,
) -> Search:
    """One round, among those near in `ranking` if given. Seeds open with a `snake`.

    `ranking` has each player's points, best player first.
    """
    if snake and draw.opens_with_seeds:
        return in_a_snake(draw, draw.seeds)
    return partial(
        seating.seat_round,
        draw.players,
        draw.sizes,
        draw.history,
        draw.seed,
        list(ranking or (() if draw.history else draw.seeds)),
        points=ranking,
        closeness_first=closeness_first,
        constraints=draw.constraints,
    )
