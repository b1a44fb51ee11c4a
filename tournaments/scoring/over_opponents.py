"""The metrics that add up or average one figure of each opponent."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from tournaments.scoring.exact import ZERO
from tournaments.scoring.ledger import Account
from tournaments.scoring.rules import Scoring

# What each of the account's `meetings` counts for, and then perhaps each bye. None is left out.
Counted = Sequence[Fraction | None]


class OverOpponents(NamedTuple):
    """`weigh` gets the opponent's `figure` for each of the account's `meetings`.

    A figure is any metric's name. That is all it takes for a result to reach whom it affects.
    """

    figure: str
    weigh: Callable[[Scoring, Account, list[Fraction]], Counted]
    is_mean: bool


def _as_they_are(_scoring: Scoring, _account: Account, figures: list[Fraction]) -> Counted:
    return figures


def _raised_to_floor(scoring: Scoring, _account: Account, figures: list[Fraction]) -> Counted:
    return [max(figure, scoring.rate_floor) for figure in figures]


def _with_byes(*cuts: Callable[..., int]) -> Callable[[Scoring, Account, list[Fraction]], Counted]:
    """A bye is an opponent on 0. Each of `cuts`, `min` or `max`, then leaves one opponent out."""

    def weigh(_scoring: Scoring, account: Account, figures: list[Fraction]) -> Counted:
        every = figures + [ZERO] * len(account.bye_rounds)
        kept = dict(enumerate(every))
        for cut in cuts[: len(every)]:
            del kept[cut(kept, key=every.__getitem__)]
        return [kept.get(index) for index in range(len(every))]

    return weigh


def _by_outcome(_scoring: Scoring, account: Account, figures: list[Fraction]) -> Counted:
    return [
        figure * own.half_wins_over(other) / 2
        for figure, (own, other) in zip(figures, account.meetings(), strict=True)
    ]


OVER_OPPONENTS = {
    "strength_of_schedule": OverOpponents("points_per_round", _as_they_are, is_mean=True),
    "extended_strength_of_schedule": OverOpponents(
        "strength_of_schedule", _as_they_are, is_mean=True
    ),
    "buchholz": OverOpponents("points_earned", _with_byes(), is_mean=False),
    "buchholz_cut": OverOpponents("points_earned", _with_byes(min), is_mean=False),
    "buchholz_median": OverOpponents("points_earned", _with_byes(min, max), is_mean=False),
    "sonneborn_berger": OverOpponents("points_earned", _by_outcome, is_mean=False),
    "opponents_win_rate": OverOpponents("win_rate", _raised_to_floor, is_mean=True),
    "opponents_game_win_rate": OverOpponents("game_win_rate", _raised_to_floor, is_mean=True),
}


def reach_of(name: str) -> int:
    """How many meetings away from a changed table this metric can change."""
    return 1 + reach_of(OVER_OPPONENTS[name].figure) if name in OVER_OPPONENTS else 0
