"""A challenge ladder: players challenge those a little above them, whenever they like."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from pydantic import Field

from tournaments.common import limits
from tournaments.common.checks import Confirmed
from tournaments.errors import Refused
from tournaments.events.format import Fault, Format, ReadyMade, Settings, no_rounds
from tournaments.events.ladder import exchanging
from tournaments.events.ladder.reading import ladder_of
from tournaments.events.ladder.showing import ladder_frame
from tournaments.events.lookups import seat_plan
from tournaments.models import Round, RoundState
from tournaments.scoring.cuts import Tiers

Row = dict[str, Any]


class LadderSettings(Settings):
    challenge_range: int = Field(
        default=3,
        ge=1,
        le=limits.ENTRANTS,
        title=gettext_noop("challenge range"),
        description=gettext_noop("How many rungs up a player may challenge"),
    )
    challenge_days: int = Field(
        default=14,
        ge=1,
        le=limits.CHALLENGE_DAYS,
        title=gettext_noop("days for a challenge"),
        description=gettext_noop("Days to play a challenge in"),
    )
    swap_rungs: bool = Field(
        default=False,
        title=gettext_noop("swapping rungs"),
        description=gettext_noop(
            "From now on, a winning challenger swaps rungs with the defender, and nobody else moves"
        ),
    )


class ChallengeLadder(Format):
    name, title = "ladder", gettext_lazy("Ladder: players challenge those above them")
    settings_model = LadderSettings
    ready_made = {
        "ladder": ReadyMade(
            gettext_lazy("Challenge ladder"),
            gettext_lazy("For weeks or years: beat a player above you, and take their rung."),
            lambda _size: [{"format": "ladder", "challenge_range": 3}],
            table_size=2,
            preset="win-draw",
            rank_by=("points",),
        )
    }
    fixed = {
        "planned_rounds": None,
        "smallest_table": 2,
        "largest_table": 2,
        "preferred_table": None,
        "max_tables": None,
    }
    has_rungs = in_own_time = True
    is_drawn = asks_about_byes = False
    frame_types = ("ladder",)

    def check_settings(self) -> None:
        if self.stage.online or self.stage.largest_table != 2:
            message = _("A ladder is for games of two, played at a real table or on another site.")
            raise Refused(message, code="not_for_a_ladder")

    def usual_title(self, stages: int) -> str:
        return _("Ladder")

    def next_position(self, asked: int | None, by_hand: bool, confirmed: Confirmed) -> int:
        raise no_rounds()

    def faults(
        self, round_: Round, tables: Mapping[int, Sequence[int]], byes: Sequence[int]
    ) -> list[Fault]:
        if (tables, [*byes]) == seat_plan(round_):
            return []
        reason = _("A challenge's players cannot change. Withdraw it, and make another.")
        return [Fault("no_rounds", reason)]

    def resume(self) -> None:
        self.stage.rounds.update(state=RoundState.PUBLISHED)

    def own_ranks(self, rows: list[Row]) -> list[Row]:
        rungs = ladder_of(self.stage).rungs
        on_it = sorted(
            (row for row in rows if row["player_id"] in rungs), key=lambda x: rungs[x["player_id"]]
        )
        return [
            row | {"rank": rung, "behind_on": None, "no_rank_reason": None}
            for rung, row in enumerate(on_it, 1)
        ] + [
            row | {"rank": None, "behind_on": None, "no_rank_reason": _why_no_rung(row)}
            for row in rows
            if row["player_id"] not in rungs
        ]

    def explain_rank(self, row: Mapping[str, Any]) -> str:
        if row["rank"]:
            return _("On a ladder the rank is the rung, which only challenges change.")
        return _("Not on the ladder.")

    def seeds_and_rulings(self) -> tuple[dict[int, int], list[Tiers]]:
        return exchanging.seeds_and_rulings(self.stage)

    def complete_import(self) -> None:
        exchanging.write_history(self.stage)

    def frames(self) -> dict[str, dict[str, Any]]:
        return {"ladder": ladder_frame(self.stage)}


def _why_no_rung(row: Row) -> str:
    return "unranked" if row["no_rank_reason"] == "unranked" else "no_place"
