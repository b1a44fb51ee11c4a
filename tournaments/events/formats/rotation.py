"""Rotation: all the rounds are planned together, for the fewest repeat meetings."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.events.estimates import Estimate, Occasion
from tournaments.events.format import Format, ReadyMade
from tournaments.events.formats.ready_made import alone, then_final
from tournaments.models import Round
from tournaments.seating.draws import Draw, Search, plan_rotation

_MOST_ROUNDS = 6


def _round_counts(occasion: Occasion) -> list[int]:
    """Most first. A large field is better sorted by Swiss, unless each meets a third of it."""
    if occasion.seats == 2:
        return []
    others, met = occasion.players - 1, occasion.seats - 1
    most = min(max(others // met, 3), _MOST_ROUNDS)
    fewest = 1 if occasion.players <= occasion.sizes.largest else 2
    is_small = occasion.tables < occasion.seats
    return [n for n in range(most, fewest - 1, -1) if is_small or 3 * n * met >= others]


def _has_a_final(occasion: Occasion) -> bool:
    """Whether one would be worth playing, which it is not if most of the field would be in it."""
    return occasion.goal == "winner" and occasion.players >= 2 * occasion.seats


def _estimate_alone(occasion: Occasion) -> Iterator[Estimate]:
    why = (
        gettext("Everyone plays every round and meets as many of the others as they can.")
        if occasion.goal == "ranking"
        else gettext("So few players need no final: whoever leads at the end wins.")
    )
    if not _has_a_final(occasion):
        for rounds in _round_counts(occasion):
            yield Estimate(rounds, rounds, why, {"planned_rounds": rounds})


def _estimate_final(occasion: Occasion) -> Iterator[Estimate]:
    why = gettext("Everyone plays %(rounds)s rounds, and the best %(top)s meet at a final table.")
    if _has_a_final(occasion):
        for rounds in _round_counts(occasion):
            words = {"rounds": rounds, "top": occasion.seats}
            yield Estimate(rounds + 1, rounds, why % words, {"planned_rounds": rounds})


class RotationFormat(Format):
    name, title = "rotation", _("Rotation: meet new people")
    ready_made = {
        "rotation": ReadyMade(
            _("Rotation"),
            _("A fixed number of rounds, all planned together for the fewest repeat meetings."),
            alone(name),
            _estimate_alone,
        ),
        "rotation-final": ReadyMade(
            _("Rotation, then a final table"),
            _("The leaders after the rounds fill one table, and choose seats in rank order."),
            then_final(name),
            _estimate_final,
        ),
    }

    def plan(self, round_: Round, draw: Draw) -> Search:
        return partial(plan_rotation, draw)
