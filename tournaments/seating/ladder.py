"""Up-and-down: each table is a rung of a ladder. Winners climb one, and last places drop one."""

from collections.abc import Container, Sequence

from tournaments.seating.constraints import UNCONSTRAINED, Constraints
from tournaments.seating.history import History
from tournaments.seating.layout import TableLayout, cut
from tournaments.seating.records import PastRound, Seating
from tournaments.seating.rounds import dice, in_seat_order
from tournaments.seating.seeded import meet_constraints
from tournaments.seating.sizes import TableSizes


def seat_up_and_down(
    players: Sequence[int],
    sizes: TableSizes,
    finish: Sequence[Sequence[int]],
    history: Sequence[PastRound],
    seed: int,
    *,
    constraints: Constraints = UNCONSTRAINED,
    forfeited: Container[int] = (),
) -> Seating:
    """`finish` is the last round's tables from the top down, each in finishing order.

    Whoever missed that round returns to the rung where they last played, and newcomers join at the
    bottom. Byes go by turn, from the bottom up. Nobody climbs from a table where all `forfeited`.
    """
    layout, past = TableLayout(players, sizes, constraints), History(players, history)
    rng = dice(seed, past)
    rungs = _after_moves([table for table in finish if table], forfeited) or [[]]
    _add_absentees(rungs, rng.sample(layout.players, len(players)), history)
    here = set(players)
    line = list(dict.fromkeys(player for rung in rungs for player in rung if player in here))
    byes = layout.first_to_sit_out(past.bye_queue(reversed(line)))
    seated = here.difference(byes)
    wanted = [len(seated.intersection(rung)) for rung in rungs] + [0] * len(layout.split)
    table_sizes = layout.sizes_nearest(wanted[: len(layout.split)])
    ideal = Seating(cut([player for player in line if player in seated], table_sizes), byes)
    places = {player: place for place, player in enumerate(line)}
    return in_seat_order(meet_constraints(ideal, places, layout), layout, past, rng)


def _after_moves(finish: Sequence[Sequence[int]], forfeited: Container[int]) -> list[list[int]]:
    """Arrivals stand mid-rung, so that closing a gap in the ladder seldom undoes their move."""
    # Whether each table trades a player with the one above it.
    trades = [False, *(table[0] not in forfeited for table in finish[1:]), False]
    rungs = []
    for index, table in enumerate(finish):
        up, down = trades[index], trades[index + 1]
        staying = table[1 if up else 0 : -1 if down and len(table) > 1 else None]
        dropping = finish[index - 1][1:][-1:] if up else []
        climbing = finish[index + 1][:1] if down else []
        middle = (len(staying) + down) // 2
        rungs.append([*staying[:middle], *dropping, *climbing, *staying[middle:]])
    return rungs


def _add_absentees(
    rungs: list[list[int]], players: list[int], history: Sequence[PastRound]
) -> None:
    placed = {player for rung in rungs for player in rung}
    absentees = [player for player in players if player not in placed]
    last_rung = {
        player: min(index, len(rungs) - 1)
        for past in history
        for index, table in enumerate(past.tables)
        for player in table
    }
    for player in sorted(absentees, key=lambda player: player not in last_rung):
        rungs[last_rung.get(player, -1)].append(player)
