"""The compromises in a seating or a plan, however it was made. It counts and never searches."""

from collections import Counter
from collections.abc import Sequence

from tournaments.seating.bounds import unavoidable_repeats
from tournaments.seating.constraints import UNCONSTRAINED, Constraints
from tournaments.seating.history import History, at_short_tables
from tournaments.seating.records import PastRound, PlanReview, Quality, Rematch, Review, Seating


def review_seating(
    seating: Seating, history: Sequence[PastRound], constraints: Constraints = UNCONSTRAINED
) -> Review:
    return _review(seating, History(seating.players, history), constraints)


def review_plan(
    plan: Sequence[Seating],
    history: Sequence[PastRound] = (),
    constraints: Constraints = UNCONSTRAINED,
) -> PlanReview:
    """Each round is reviewed with the rounds before it as its history."""
    start = past = History((player for seating in plan for player in seating.players), history)
    reviews = []
    for seating in plan:
        reviews.append(_review(seating, past, constraints))
        past = past.after([seating])
    repeats = sum(review.repeats for review in reviews)
    unavoidable = unavoidable_repeats(start, [_split(each) for each in plan]) if repeats else 0
    quality = quality_of(repeats, unavoidable)
    return PlanReview(quality, repeats, unavoidable, past.most_meetings, reviews)


def byes_out_of_turn(seating: Seating, past: History) -> list[int]:
    seated = [player for table in seating.tables for player in table]
    return _out_of_turn(seating.byes, seated, past.byes)


def short_out_of_turn(seating: Seating, past: History) -> list[int]:
    full = max(_split(seating), default=0)
    spared = [player for table in seating.tables if len(table) == full for player in table]
    return _out_of_turn(at_short_tables(seating), spared, past.short_tables)


def seats_out_of_turn(seating: Seating, history: Sequence[PastRound]) -> list[tuple[int, int]]:
    """Each player with their seat, from 1, if they have had some other seat less often."""
    had = Counter(pair for past in history for at in past.tables for pair in enumerate(at, 1))
    seats = range(1, max(_split(seating), default=0) + 1)
    return [
        (player, seat)
        for table in seating.tables
        for seat, player in enumerate(table, 1)
        if had[seat, player] > min(had[other, player] for other in seats)
    ]


def _review(seating: Seating, past: History, constraints: Constraints) -> Review:
    tables = seating.tables
    rematches = [Rematch(a, b, index, met + 1) for a, b, index, met in past.rematches(tables)]
    split = _split(seating)
    unavoidable = unavoidable_repeats(past, [split]) if rematches else 0
    anyone_meets = int(max(split, default=0) > 1)
    return Review(
        quality=quality_of(len(rematches), unavoidable),
        repeats=len(rematches),
        unavoidable=unavoidable,
        rematches=rematches,
        repeat_byes=byes_out_of_turn(seating, past),
        repeat_short=short_out_of_turn(seating, past),
        together=[
            (a, b, index)
            for index, table in enumerate(tables)
            for a, b in constraints.together(table)
        ],
        misplaced=[
            player
            for number, table in zip(seating.numbers, tables, strict=True)
            for player in table
            if constraints.fixed_tables.get(player, number) != number
        ],
        most_meetings=max(past.most_meetings, anyone_meets, *(m.meetings for m in rematches)),
        repeat_first=[
            player for table in tables for player in _out_of_turn(table[:1], table, past.firsts)
        ],
    )


def _split(seating: Seating) -> list[int]:
    return [len(table) for table in seating.tables if table]


def quality_of(repeats: int, unavoidable: int) -> Quality:
    if not repeats:
        return "no_repeats"
    return "proven_minimum" if repeats == unavoidable else "best_found"


def _out_of_turn(chosen: Sequence[int], spared: Sequence[int], had: Counter[int]) -> list[int]:
    if not chosen or not spared:
        return []
    fewest = min(had[player] for player in spared)
    return [player for player in chosen if had[player] > fewest]
