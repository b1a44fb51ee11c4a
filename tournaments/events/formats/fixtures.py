"""Fixtures: a whole schedule, which members play in their own time. See events/fixtures/."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from pydantic import Field

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range
from tournaments.errors import Refused
from tournaments.events.event_time import event_today
from tournaments.events.fixtures.drawing import draw_fixtures
from tournaments.events.fixtures.reading import games_owed, left_to_play, read_schedule
from tournaments.events.format import Format, ReadyMade
from tournaments.events.formats.round_robin import RoundRobinSettings
from tournaments.events.stages.queries import has_cut, players_to_seat
from tournaments.models import Round
from tournaments.seating import PastRound


class FixturesSettings(RoundRobinSettings):
    days_between_rounds: int = Field(
        default=7,
        title=gettext_noop("days between rounds"),
        description=gettext_noop("Days between rounds"),
    )
    games_each: int = Field(
        default=0,
        title=gettext_noop("games each"),
        description=gettext_noop("Games each at tables of three or more (0 for the most even)"),
    )
    promoted: int = Field(
        default=2,
        title=gettext_noop("players who go up"),
        description=gettext_noop("Players who go up a division"),
    )
    relegated: int = Field(
        default=2,
        title=gettext_noop("players who go down"),
        description=gettext_noop("Players who go down a division"),
    )


class Fixtures(Format):
    name = "fixtures"
    title = gettext_lazy("Fixtures: a schedule to play in one's own time")
    settings_model = FixturesSettings
    ready_made = {
        "fixtures": ReadyMade(
            gettext_lazy("Fixtures, for a league over weeks"),
            gettext_lazy(
                "Every game is published at the start with a due date, and members play in their "
                "own time. For any table size. Groups are its divisions."
            ),
            lambda _size: [{"format": "fixtures", "groups": None}],
            table_size=2,
        )
    }
    fixed = {"planned_rounds": None, "max_tables": None}
    in_own_time = has_schedule = side_by_side = True
    asks_about_byes = pays_byes = False

    def check_settings(self) -> None:
        own = self.settings
        days = _("The number of days between rounds")
        check_range(days, own.days_between_rounds, 1, limits.DAYS_BETWEEN_ROUNDS)
        check_range(_("The number of games"), own.games_each, 0, limits.FIXTURES_EACH)
        for count in (own.promoted, own.relegated):
            check_range(_("The number who go up and down"), count, 0, limits.ENTRANTS)

    @classmethod
    def takes_sides(cls, sides: str) -> bool:
        return not sides

    def has_divisions(self) -> bool:
        """Groups that send players on to a later stage are equals."""
        return bool(self.stage.groups) and not has_cut(self.stage)

    def usual_title(self, stages: int) -> str:
        return _("Divisions") if self.has_divisions() else super().usual_title(stages)

    def draw_schedule(self, actor: Actor, seed: int | None, confirmed: Confirmed) -> Round:
        return draw_fixtures(self.stage.event, actor, seed=seed, confirmed=confirmed)

    def prepare_draw(self, round_: Round, *, afresh: bool) -> None:
        message = _("One round of fixtures cannot be drawn alone. Seat it by hand, or discard it.")
        raise Refused(message, code="whole_schedule")

    def note_seating(self, round_: Round, tables: Mapping[int, Sequence[int]]) -> None:
        """A round that is added by hand follows the last."""
        slot = self.stage.slots.get_or_create(position=round_.position)[0]
        if slot.date is None:
            days = filter(None, self.stage.slots.values_list("date", flat=True))
            last = max([event_today(round_.event), *days])
            slot.date = last + timedelta(self.settings.days_between_rounds)
            slot.save()
        round_.tables.filter(due_on=None).update(due_on=slot.date)

    def owed_a_seat(self, round_: Round) -> list[int]:
        return []

    def seating_rule(self) -> str:
        return _("Sitting out earns nothing.")

    def idle_and_byes(self, round_: Round, unseated: Sequence[int]) -> tuple[list[int], list[int]]:
        return [*players_to_seat(self.stage, round_.position), *unseated], []

    def is_complete(self, past: Sequence[PastRound]) -> bool:
        return bool(past) and not left_to_play(self.stage).exists()

    def rounds_to_draw(self) -> int | None:
        owed = games_owed(read_schedule(self.stage).league)
        return self._rounds_short_of(self.stage.rounds.count() + max(owed.values(), default=0))

    def picture(self) -> Literal["cross_table"]:
        return "cross_table"
