"""How good and how quick the plans for rotating partners are.

Run: python -m benchmarks.partners
"""

from dataclasses import replace
from time import process_time

from tournaments.seating import Constraints, PastRound, TableSizes
from tournaments.seating.draws import Draw
from tournaments.seating.partners.planner import plan_partners
from tournaments.seating.partners.review import review_partners

# Players, and rounds.
CASES = [
    *((8, 7), (9, 9), (24, 23), (41, 41), (12, 22)),
    *((6, 6), (7, 7), (10, 10), (11, 11), (14, 14), (18, 18), (23, 23), (30, 30), (44, 43)),
    *((100, 99), (6, 12), (12, 5), (16, 6), (20, 8), (24, 10), (32, 12), (40, 12)),
    *((100, 12), (302, 20), (1000, 20), (10_000, 20)),
]


def draw_of(players: int, rounds: int) -> Draw:
    return Draw(range(1, players + 1), TableSizes(4, 4), seed=1, rounds_left=rounds)


def measure(name: str, draw: Draw) -> None:
    start = process_time()
    plan = plan_partners(draw).plan
    seconds, review = process_time() - start, review_partners(plan, draw.history)
    fewest, most = review.times_opposed
    print(
        f"| {name} | {len(plan)} | {review.repeats} ({review.unavoidable}) | {fewest} to {most} "
        f"| {len(review.opponents)} | {len(review.out_of_turn)} | {seconds:.2f} |",
        flush=True,
    )


def after(players: int, rounds: int, played: int, now: int) -> Draw:
    plan = plan_partners(draw_of(players, rounds)).plan[:played]
    history = [PastRound(each.tables, each.byes) for each in plan]
    return replace(draw_of(now, rounds - played), history=history)


def main() -> None:
    print("| Players | Rounds | Partners again (proven least) | Times opposed ", end="")
    print("| Oppositions over an even share | Sit out of turn | Seconds |")
    print("| --- " * 7 + "|")
    for players, rounds in CASES:
        measure(f"{players:,}", draw_of(players, rounds))
    measure("16, less one after 5 rounds", after(16, 15, 5, 15))
    measure("17, less one after 5 rounds", after(17, 15, 5, 16))
    measure("24, and one more after 3 rounds", after(24, 23, 3, 25))
    couples = Constraints(apart=[(n, n + 1) for n in range(1, 24, 2)], fixed_tables={1: 1, 3: 2})
    measure("12 couples apart, 2 fixed tables", replace(draw_of(24, 12), constraints=couples))


if __name__ == "__main__":
    main()
