"""Points that a table shares out by its scores: `share_points`, `share_power` and `solo_at`."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from tournaments.scoring.exact import ZERO, total
from tournaments.scoring.rules import Scoring


def shares_by_score(
    scoring: Scoring, scores: Sequence[Decimal | None], *, lowest_wins: bool
) -> dict[Decimal | None, Fraction]:
    """What each score earns, at a table whose placed sides have these."""
    points, weights = share_at(scoring, lowest_wins=lowest_wins), _weights(scoring, scores)
    whole = total(weights)
    return {
        score: points * weight / whole if whole else points / len(scores)
        for score, weight in zip(scores, weights, strict=True)
    }


def share_at(scoring: Scoring, *, lowest_wins: bool) -> Fraction:
    """As with `score_weight`, nobody is paid for losing a table that goes the other way."""
    points = Fraction(scoring.share_points)
    if lowest_wins == scoring.lowest_wins:
        return points
    return -abs(points) if lowest_wins else abs(points)


def _weights(scoring: Scoring, scores: Sequence[Decimal | None]) -> list[Fraction]:
    best = max([score for score in scores if score is not None], default=None)
    if best is not None and scoring.solo_at is not None and best >= scoring.solo_at:
        return [Fraction(score == best) for score in scores]
    cap = scoring.score_cap
    capped = [score if score is None or cap is None else min(score, cap) for score in scores]
    # Squared, a score below 0 would earn as much as one above.
    return [Fraction(x) ** scoring.share_power if x and x > 0 else ZERO for x in capped]
