"""What a player's phone shows of a ladder. Two values are equal only if they look the same."""

from datetime import date
from typing import NamedTuple

from tournaments.common.text import name_order
from tournaments.events.ladder.challenges import may_withdraw
from tournaments.events.ladder.showing import ShownLadder
from tournaments.events.ladder.state import Challenge

_RECENT = 3


class Target(NamedTuple):
    """Someone within reach."""

    id: int
    label: str
    rung: int | None
    is_busy: bool
    rematch_from: date | None

    @property
    def is_free(self) -> bool:
        return not (self.is_busy or self.rematch_from)


class OwnRung(NamedTuple):
    """`rung` is None while it is hidden. `open` says of each whether they may withdraw it."""

    rung: int | None
    out_of: int
    is_on_it: bool
    is_away: bool
    is_busy: bool
    is_running: bool
    open: tuple[tuple[Challenge, bool], ...]
    targets: tuple[Target, ...]
    recent: tuple[Challenge, ...]

    @property
    def has_free_target(self) -> bool:
        return any(each.is_free for each in self.targets)


def own_rung(shown: ShownLadder, player: int, today: date) -> OwnRung:
    ladder = shown.ladder
    is_away, is_busy = player in ladder.away, ladder.is_busy(player)
    targets = [
        Target(
            other,
            ladder.names[other].label,
            shown.rung_of(other),
            ladder.is_busy(other),
            ladder.rematch_from(player, other, today),
        )
        for other in (() if is_away or is_busy else ladder.within_reach(player))
    ]
    # Their order would give away rungs that are hidden.
    targets.sort(key=lambda each: (each.rung is None, each.rung, name_order(each.label)))
    return OwnRung(
        shown.rung_of(player),
        len(ladder.order),
        player in ladder.rungs,
        is_away,
        is_busy,
        ladder.is_running,
        tuple((each, may_withdraw(ladder, each, player)) for each in ladder.open_for(player)),
        tuple(targets),
        tuple(shown.history(player)[:_RECENT]),
    )
