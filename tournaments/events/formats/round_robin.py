"""Round robin: each two players meet, once or twice. Sitting out earns nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, ngettext
from pydantic import Field

from tournaments.common import limits
from tournaments.common.checks import Confirmed, confirm
from tournaments.errors import Conflict, Refused
from tournaments.events.estimates import Estimate, Occasion
from tournaments.events.format import (
    Fault,
    Forecast,
    Format,
    ReadyMade,
    Settings,
    confirm_rounds_played,
)
from tournaments.events.formats.ready_made import groups_then_bracket
from tournaments.events.formats.rotation import RotationFormat
from tournaments.events.groups.placing import groups_to_draw
from tournaments.events.lookups import history_of, published_rounds, stage_history
from tournaments.events.names import names
from tournaments.events.seating.inputs import constraints_of, times_met
from tournaments.events.stages.queries import field_of, players_to_seat
from tournaments.models import Attendance, EntrantStatus, Presence, Round, Stage
from tournaments.seating import (
    PastRound,
    Review,
    TableSizes,
    Unplayed,
    check_round_robin,
    round_robin_rounds,
)
from tournaments.seating.draws import Draw, Search, plan_all_pairings
from tournaments.seating.records import Quality


class RoundRobinSettings(Settings):
    return_leg: bool = Field(
        default=False,
        title=gettext_noop("return leg"),
        description=gettext_noop("With a return leg: each two meet twice"),
    )


def _estimate(occasion: Occasion) -> Iterator[Estimate]:
    rounds = round_robin_rounds(occasion.players)
    if occasion.sizes.largest == 2 and occasion.goal == "ranking" and rounds <= limits.ROUNDS:
        why = _("Everyone plays everyone, which is the fairest ranking there is.")
        yield Estimate(rounds, occasion.players - 1, why)


def _estimate_groups(occasion: Occasion) -> Iterator[Estimate]:
    """Groups of three to seven, in a number that leaves the bracket without byes."""
    if occasion.sizes.largest > 2 or occasion.goal != "winner":
        return
    why = _("Everyone plays in one of %(groups)s groups, and %(top)s players go on to a bracket.")
    for steps in range(1, limits.STAGE_GROUPS.bit_length()):
        groups = 2**steps
        smallest, largest = occasion.players // groups, -(-occasion.players // groups)
        for each in (2, 1) if smallest >= 3 and largest <= 7 else ():
            yield Estimate(
                round_robin_rounds(largest) + steps + each - 1,
                smallest - 1,
                why % {"groups": groups, "top": groups * each},
                {"groups": groups, "advance_per_group": each},
            )


class RoundRobin(Format):
    name = "round_robin"
    title = gettext_lazy("Round robin: everyone plays everyone, two at a table")
    settings_model = RoundRobinSettings
    ready_made = {
        "round-robin": ReadyMade(
            gettext_lazy("Round robin"),
            gettext_lazy("For two-player games: everyone plays everyone once."),
            lambda _size: [{"format": "round_robin", "planned_rounds": None}],
            _estimate,
            table_size=2,
        ),
        "groups-bracket": ReadyMade(
            gettext_lazy("Groups, then a bracket"),
            gettext_lazy(
                "Everyone plays in a small group, and the best of each go on to a bracket."
            ),
            groups_then_bracket,
            _estimate_groups,
            table_size=2,
        ),
    }
    usual = {"planned_rounds": None}
    fixed = {"smallest_table": 2, "largest_table": 2, "preferred_table": None}
    asks_about_byes = pays_byes = False

    @classmethod
    def for_stage(cls, stage: Stage) -> Format:
        """Choosing a game that two cannot play gives it larger tables, and makes it a rotation."""
        return cls(stage) if stage.largest_table == 2 else RotationFormat(stage)

    @property
    def legs(self) -> int:
        return 2 if self.settings.return_leg else 1

    def _unplayed(self, players: Sequence[int], *, drafts: bool = True) -> list[Unplayed]:
        """In each group. With `drafts`, a game that is only drafted is not among them."""
        past = stage_history(self.stage) if drafts else history_of(published_rounds(self.stage))
        rules = constraints_of(self.stage.event)
        groups = groups_to_draw(self.stage, players).values()
        return [Unplayed(group, past, self.legs, rules) for group in groups]

    def _games_left(self) -> int:
        """Among those who are checked in."""
        return sum(each.total for each in self._unplayed(players_to_seat(self.stage, 1)))

    def next_position(self, asked: int | None, by_hand: bool, confirmed: Confirmed) -> int:
        if self.stage.rounds.exists() and not self._games_left():
            message = (
                _("Everyone who is checked in has met twice.")
                if self.settings.return_leg
                else _(
                    "Everyone who is checked in has met. To play on, add a return leg under Format."
                )
            )
            raise Conflict(message, code="all_met", details=self.awaited()[:12])
        return super().next_position(asked, by_hand, confirmed)

    def forecast(self, players: Sequence[int], sizes: TableSizes) -> Forecast:
        return Forecast((), games=sum(each.total for each in self._unplayed(players)))

    def has_games_left(self, draw: Draw) -> bool:
        return bool(Unplayed(draw.players, draw.history, self.legs, draw.constraints).total)

    def check_draw(self, round_: Round, draw: Draw) -> set[int]:
        if draw.sizes.largest > 2:
            raise Refused(_("A round robin is two at a table."), code="bad_table_sizes")
        owed = Unplayed(draw.players, draw.history, self.legs, draw.constraints)
        check_round_robin(owed, draw.sizes.max_tables)
        return {2}

    def plan(self, round_: Round, draw: Draw) -> Search:
        return partial(plan_all_pairings, draw, self.legs, limits.ROUNDS)

    def faults(
        self, round_: Round, tables: Mapping[int, Sequence[int]], byes: Sequence[int]
    ) -> list[Fault]:
        met = times_met(history_of(published_rounds(self.stage).exclude(pk=round_.pk)))
        rematch = (
            _(
                "%(first)s and %(second)s have met twice already, "
                "which is all that a return leg allows."
            )
            if self.settings.return_leg
            else _(
                "%(first)s and %(second)s meet in another round. A round robin has no rematches."
            )
        )
        crowded = _("A round robin is two at a table, but table %(table)s has more.")
        known, faults = names(round_.event_id), []
        for number, players in tables.items():
            if len(players) > 2:
                faults.append(Fault("bad_table_sizes", crowded % {"table": number}))
            elif len(players) == 2 and met[min(players), max(players)] >= self.legs:
                first, second = (known[player].label for player in sorted(players))
                faults.append(Fault("rematch", rematch % {"first": first, "second": second}))
        return faults

    def review(self, review: Review) -> Review:
        """A return game is no repeat, and sitting out is no bye."""
        extra = [each for each in review.rematches if each.meetings > self.legs]
        quality: Quality = "best_found" if extra else "no_repeats"
        return replace(
            review,
            quality=quality,
            repeats=len(extra),
            unavoidable=0,
            rematches=extra,
            repeat_byes=[],
        )

    def seating_rule(self) -> str:
        if self.settings.return_leg:
            return _("Everyone meets everyone twice. Sitting out earns nothing.")
        return _("Everyone meets everyone once. Sitting out earns nothing.")

    def idle_and_byes(self, round_: Round, unseated: Sequence[int]) -> tuple[list[int], list[int]]:
        """Byes are owed only if the stage had some before it became a round robin."""
        byes = Attendance.objects.filter(round__stage=self.stage, presence=Presence.BYE)
        given = list(byes.values_list("entrant_id", "round_id"))
        most = max(Counter(player for player, _round in given).values(), default=0)
        elsewhere = Counter(player for player, given_in in given if given_in != round_.pk)
        idle = [*players_to_seat(self.stage, round_.position), *unseated]
        return idle, [player for player in unseated if elsewhere[player] < most]

    def is_complete(self, past: Sequence[PastRound]) -> bool:
        return super().is_complete(past) or not self._games_left()

    def pairings_to_draw(self) -> Iterator[tuple[int, int]]:
        for owed in self._unplayed([*self._statuses_of_those_here()], drafts=False):
            for pair in combinations(owed.players, 2):
                yield from [pair] * owed.between(*pair)

    def _statuses_of_those_here(self) -> dict[int, str]:
        here = (EntrantStatus.PLAYING, EntrantStatus.SITTING_OUT)
        return dict(field_of(self.stage).filter(status__in=here).values_list("pk", "status"))

    def awaited(self) -> list[str]:
        status = self._statuses_of_those_here()
        groups, known = self._unplayed([*status]), names(self.stage.event_id)
        return [
            ngettext(
                "%(player)s is sitting out, with %(count)s game to play.",
                "%(player)s is sitting out, with %(count)s games to play.",
                count,
            )
            % {"player": known[player].label, "count": count}
            for owed in groups
            for player in owed.players
            if status[player] == EntrantStatus.SITTING_OUT and (count := owed.of(player))
        ]

    def picture(self) -> Literal["cross_table"]:
        return "cross_table"

    def way_to_play_on(self) -> str:
        return "" if self.settings.return_leg else _("Add a return leg")

    def confirm_played_out(self, confirmed: Confirmed) -> None:
        games, planned = self._games_left(), self.stage.planned_rounds or 0
        confirm_rounds_played(self.stage, planned if games else 0, confirmed)
        if games and not planned:
            message = ngettext(
                "%(count)s game of the round robin has not been played.",
                "%(count)s games of the round robin have not been played.",
                games,
            )
            confirm(confirmed, "rounds_left", message % {"count": games})
