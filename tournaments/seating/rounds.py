"""One round at a time: a rotation round, a Swiss round or a blind draw."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from random import Random

from tournaments.seating.bounds import unavoidable_most_meetings
from tournaments.seating.constraints import UNCONSTRAINED, Constraints
from tournaments.seating.history import History
from tournaments.seating.layout import TableLayout, cut
from tournaments.seating.order import order_seats
from tournaments.seating.pairing import pair_round
from tournaments.seating.records import PastRound, Progress, Seating
from tournaments.seating.search.aims import Aims, Rotation
from tournaments.seating.search.effort import Effort, effort_for
from tournaments.seating.search.windows import PATIENCE, improve_round
from tournaments.seating.sizes import TableSizes
from tournaments.seating.swiss import swiss_round


def seat_round(
    players: Sequence[int],
    sizes: TableSizes,
    history: Sequence[PastRound],
    seed: int,
    ranking: Sequence[int] | None = None,
    *,
    points: Mapping[int, Decimal] | None = None,
    closeness_first: bool = False,
    constraints: Constraints = UNCONSTRAINED,
    progress: Progress | None = None,
) -> Seating:
    """Tables for `players`, with the fewest byes. The same arguments give the same seating.

    A `ranking`, best first, makes it a Swiss round. Players missing from it come last.
    At tables of two, `points` makes closeness a matter of points, and only then of rank.
    """
    layout, past = TableLayout(players, sizes, constraints), History(players, history)
    rng, effort = dice(seed, past), effort_for(len(players), progress)
    if not ranking:
        seating = rotation_round(deal(layout, past, rng), layout, past, rng, effort)
    elif points and layout.full == 2:
        line = _in_line(layout, ranking, rng)
        seating = pair_round(layout, past, line, points, closeness_first=closeness_first)
    else:
        line = _in_line(layout, ranking, rng)
        seating = swiss_round(layout, past, line, closeness_first, rng, effort)
    effort.finish()
    return in_seat_order(seating, layout, past, rng)


def _in_line(layout: TableLayout, ranking: Sequence[int], rng: Random) -> list[int]:
    listed = {player: index for index, player in enumerate(ranking)}
    by_lot = rng.sample(layout.players, len(layout.players))
    return sorted(by_lot, key=lambda player: listed.get(player, len(ranking)))


def seat_at_random(
    players: Sequence[int],
    sizes: TableSizes,
    history: Sequence[PastRound],
    seed: int,
    *,
    constraints: Constraints = UNCONSTRAINED,
) -> Seating:
    """A draw that takes no notice of who has met. Byes, short tables and seats still go round."""
    layout, past = TableLayout(players, sizes, constraints), History(players, history)
    rng, aims = dice(seed, past), Aims(past, layout.constraints)
    seating = improve_round(deal(layout, past, rng), layout, aims, rng, effort_for(len(players)))
    return in_seat_order(seating, layout, past, rng)


def dice(seed: int, past: History) -> Random:
    # Mixing in the round keeps one seed for a whole event from dealing every round alike.
    return Random(f"{seed}/{len(past.rounds)}")


def deal(layout: TableLayout, past: History, rng: Random) -> Seating:
    """Random tables, with the byes and short tables for those whose turn it is."""
    order = rng.sample(layout.players, len(layout.players))
    byes = layout.first_to_sit_out(past.bye_queue(order))
    benched = set(byes)
    seated = [player for player in order if player not in benched]
    seated.sort(key=lambda player: -past.short_tables[player])
    return layout.fit(Seating(cut(seated, layout.split), byes))


def rotation_round(
    start: Seating,
    layout: TableLayout,
    past: History,
    rng: Random,
    effort: Effort,
    patience: int = PATIENCE,
) -> Seating:
    if not effort.left:
        return start
    aims = Rotation(past, layout.constraints, unavoidable_most_meetings(past, layout.split, 1))
    return improve_round(start, layout, aims, rng, effort, patience)


def in_seat_order(seating: Seating, layout: TableLayout, past: History, rng: Random) -> Seating:
    shuffled = [rng.sample(table, len(table)) for table in seating.tables]
    if layout.full == 2:
        # Between two who have started equally often, the one who has gone second more starts.
        shuffled = [sorted(table, key=lambda player: -past.games[player]) for table in shuffled]
    draft = Seating(shuffled, seating.byes, seating.numbers)
    return order_seats([draft], past, layout.constraints.locked_seats)[0]
