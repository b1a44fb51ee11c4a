"""A page of rungs, with a line beside them from each challenger up to their defender."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.events.ladder.showing import Rung, ShownLadder

# More would crowd out the names on a phone. Every challenge is also given in words.
_MOST_LANES = 3


class DrawnRung(NamedTuple):
    """`lanes` has "top", "middle", "bottom" or "" for each line that could pass the rung."""

    rung: Rung
    lanes: list[str]


def draw_rungs(shown: ShownLadder, players: Sequence[int]) -> list[DrawnRung]:
    row_of = {player: row for row, player in enumerate(players)}
    spans = sorted(
        (row_of[each.defender.id], row_of[each.challenger.id])
        for each in shown.ladder.open
        if each.defender.id in row_of and each.challenger.id in row_of
    )
    lanes: list[dict[int, str]] = []
    for top, bottom in (span for span in spans if span[0] < span[1]):
        lane = next((each for each in lanes if top not in each), None)
        if lane is None and len(lanes) < _MOST_LANES:
            lanes.append(lane := {})
        if lane is not None:
            lane |= dict.fromkeys(range(top, bottom), "middle") | {top: "top", bottom: "bottom"}
    return [
        DrawnRung(shown.rung(player), [lane.get(row, "") for lane in lanes])
        for player, row in row_of.items()
    ]
