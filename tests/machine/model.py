"""What the manual says that standings are, written again without any of Roundhouse's code.

A result is a dict of each player's score, or `FORFEIT`.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction

FORFEIT = None
CLUB_POINTS = {
    2: [9, 3],
    3: [10, 6, 2],
    4: [11, 7, 4, 2],
    5: [12, 8, 5, 3, 2],
    6: [13, 9, 6, 4, 3, 1],
    7: [14, 10, 7, 5, 3, 2, 1],
    8: [15, 11, 8, 6, 4, 3, 1, 0],
}
EVENT_POINTS = [25, 18, 15, 12, 10, 8, 6, 4, 2, 1]


@dataclass(frozen=True)
class Rules:
    """`choice` is how the API is told. `rank_by` has as many of its metrics as are modelled."""

    choice: dict
    points: object
    bye: object = "average"
    draw: int | None = None
    rank_by: tuple = ("points",)
    whole: bool = False


RULES = [
    Rules({"preset": "club"}, CLUB_POINTS),
    Rules({"preset": "win-draw"}, [3], bye=3, draw=1),
    Rules(
        {"rules": {"place_points": [5, 3, 2], "bye_points": 2, "rank_by": ["points", "wins"]}},
        [5, 3, 2],
        bye=2,
        rank_by=("points", "wins"),
        whole=True,
    ),
]


class BySides(dict):
    """A result in which those who play for one of the `sides` have the same score."""

    def __init__(self, scores, sides):
        super().__init__(scores)
        self.sides = sides

    def of_sides(self):
        played = {self.sides[who]: score for who, score in self.items() if score is not FORFEIT}
        return dict.fromkeys(self.sides.values(), FORFEIT) | played

    def for_players(self, by_side):
        return {who: by_side[self.sides[who]] for who in self if self[who] is not FORFEIT}


def ranks(keys):
    """1, 2, 2, 4, with the highest key first."""
    return {who: 1 + sum(other > key for other in keys.values()) for who, key in keys.items()}


def places(result, lowest_wins=False):
    if isinstance(result, BySides):
        return result.for_players(places(result.of_sides(), lowest_wins))
    sign = -1 if lowest_wins else 1
    return ranks({who: sign * score for who, score in result.items() if score is not FORFEIT})


def shared_out(placed, points):
    """Those who tie get the mean of the places that they cover."""
    level = Counter(placed.values())
    return {
        who: Fraction(sum(points[place - 1 : place - 1 + level[place]]), level[place])
        for who, place in placed.items()
    }


def earned(result, rules, lowest_wins=False):
    """Each seat's points and wins."""
    if isinstance(result, BySides):
        nothing = {who: Counter(points=0, wins=0) for who in result}
        return nothing | result.for_players(earned(result.of_sides(), rules, lowest_wins))
    placed = places(result, lowest_wins)
    listed = rules.points[len(result)] if isinstance(rules.points, dict) else rules.points
    points, wins = shared_out(placed, listed), shared_out(placed, [1])
    if rules.draw is not None:
        points |= {who: rules.draw for who in placed if 0 < wins[who] < 1}
    return {who: Counter(points=points.get(who, 0), wins=wins.get(who, 0)) for who in result}


def totals(rounds, rules, penalties):
    """`rounds` holds each round's results, as pairs with `lowest_wins`, and its byes."""
    rows = defaultdict(Counter)
    for results, byes in rounds:
        in_round = []
        for result, lowest_wins in results:
            for who, gain in earned(result, rules, lowest_wins).items():
                rows[who].update(gain, games=1)
                in_round.append(gain["points"])
        average = Fraction(sum(in_round), len(in_round) or 1)
        for who in byes:
            rows[who].update(points=average if rules.bye == "average" else rules.bye)
    for who, amount in penalties:
        rows[who].update(points=-amount)
    return rows


def is_shown_as(exact, text):
    """Figures are rounded to six places for display."""
    return abs(exact - Fraction(text)) <= Fraction(1, 2_000_000)
