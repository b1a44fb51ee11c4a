"""Ready-made formats: each sets up an event's stages in one choice."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tournaments.models import Format

StageSettings = dict[str, Any]


@dataclass(frozen=True)
class ReadyMade:
    """`stages` takes the size of a full table, and gives each stage's settings."""

    title: Promise
    summary: Promise
    stages: Callable[[int], list[StageSettings]]


def _only(format_: Format) -> Callable[[int], list[StageSettings]]:
    return lambda _size: [{"format": format_}]


def _final(size: int) -> StageSettings:
    return {"format": Format.KNOCKOUT, "planned_rounds": 1, "choose_seats": size > 2}


def _with_final(format_: Format) -> Callable[[int], list[StageSettings]]:
    return lambda size: [{"format": format_, "advance_top": size}, _final(size)]


def _with_semi_final(format_: Format) -> Callable[[int], list[StageSettings]]:
    def stages(size: int) -> list[StageSettings]:
        semi_final = {"format": Format.KNOCKOUT, "planned_rounds": 1, "advance_per_table": 1}
        return [
            {"format": format_, "advance_top": size * size},
            semi_final | {"advance_top": size},
            _final(size),
        ]

    return stages


def _round_robin(_size: int) -> list[StageSettings]:
    return [{"format": Format.ROUND_ROBIN, "planned_rounds": None}]


def _knockout(size: int) -> list[StageSettings]:
    return [_final(size) | {"advance_per_table": size // 2, "choose_seats": False}]


READY_MADE = {
    "rotation": ReadyMade(
        _("Rotation"),
        _("A fixed number of rounds, all planned together for the fewest repeat meetings."),
        _only(Format.ROTATION),
    ),
    "rotation-final": ReadyMade(
        _("Rotation, then a final table"),
        _("The leaders after the rounds fill one table, and choose seats in rank order."),
        _with_final(Format.ROTATION),
    ),
    "swiss": ReadyMade(
        _("Swiss"),
        _("Each round seats players with those near them in rank, avoiding rematches."),
        _only(Format.SWISS),
    ),
    "swiss-knockout": ReadyMade(
        _("Swiss, semi-final and final"),
        _("The leaders are seeded into semi-final tables, whose winners meet in the final."),
        _with_semi_final(Format.SWISS),
    ),
    "heats-final": ReadyMade(
        _("Heats, then a final table"),
        _("Players sign up for any of the heats, and the best fill one table."),
        _with_final(Format.HEATS),
    ),
    "heats-knockout": ReadyMade(
        _("Heats, semi-final and final"),
        _("As at conventions: open heats, a cut with alternates, and table winners go on."),
        _with_semi_final(Format.HEATS),
    ),
    "knockout": ReadyMade(
        _("Knock-out"),
        _("The better half of each table goes on, until one table is left."),
        _knockout,
    ),
    "round-robin": ReadyMade(
        _("Round robin"), _("For two-player games: everyone plays everyone once."), _round_robin
    ),
    "up-and-down": ReadyMade(
        _("Up and down"),
        _("Winners move up a table, and last places move down."),
        _only(Format.UP_AND_DOWN),
    ),
    "random": ReadyMade(_("Random"), _("A blind draw each round."), _only(Format.RANDOM)),
    "by-hand": ReadyMade(_("By hand"), _("You seat each round yourself."), _only(Format.BY_HAND)),
}
DEFAULT_FORMAT = "rotation"
