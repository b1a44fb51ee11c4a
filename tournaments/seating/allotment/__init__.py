"""Allotting people to open tables: seat the most, then give the best choices, then vary company.

Each aim gives way entirely to those before it. See `docs/reference/club-nights.md`.
"""

from tournaments.seating.allotment.problem import Allotment, Offer, Problem


def allot(problem: Problem, seed: int = 0) -> Allotment:
    """`seed` decides between equally good allotments, such as who is left out."""
    # SciPy takes half a second to load, which a web process need never spend.
    from tournaments.seating.allotment.solving import solve

    return solve(problem, seed)


__all__ = ["Allotment", "Offer", "Problem", "allot"]
