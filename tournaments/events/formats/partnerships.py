"""What the formats in which partners change have in common: tables of four, and who fills them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import Field

from tournaments.errors import Refused
from tournaments.events.entrants.ghosts import summon_ghosts
from tournaments.events.format import Fault, Forecast, Format, Settings
from tournaments.events.stages.queries import ghosts_of, people_to_seat
from tournaments.models import Round
from tournaments.seating import Review, TableSizes, fewest_byes
from tournaments.seating.draws import Draw
from tournaments.seating.layout import TableLayout
from tournaments.seating.partners.tally import SEATS

# Every hand counts, and whoever sits out is given their own average.
PRESET = "total-score"


class PartnershipSettings(Settings):
    ghosts: int = Field(
        default=0,
        ge=0,
        le=SEATS - 1,
        title=gettext_noop("ghosts"),
        description=gettext_noop("Most ghosts to fill empty chairs, instead of byes (0 to 3)"),
    )


class ChangingPartners(Format):
    """Whoever sits out has a bye, which earns what the scoring says."""

    settings_model = PartnershipSettings
    fixed = {"sides": "2v2", "smallest_table": 4, "largest_table": 4, "preferred_table": None}
    changes_partners = True
    asks_about_byes = False

    def check_settings(self) -> None:
        super().check_settings()
        if self.stage.groups and self.settings.ghosts:
            message = _("Ghosts cannot be shared between groups. Have no ghosts, or no groups.")
            raise Refused(message, code="bad_setting")

    def ghosts_wanted(self, people: int) -> int:
        empty, most = -people % SEATS, self.stage.max_tables
        has_room = most is None or people < SEATS * most
        return empty if has_room and empty <= min(self.settings.ghosts, people) else 0

    def prepare_draw(self, round_: Round, *, afresh: bool) -> None:
        people = people_to_seat(self.stage, round_.position)
        summon_ghosts(self.stage, self.ghosts_wanted(len(people)))

    def with_ghosts_apart(self, draw: Draw) -> Draw:
        if self.settings.ghosts < 2:
            return draw
        rules = draw.constraints
        apart = [*rules.apart, ghosts_of(self.stage, SEATS)]
        return replace(draw, constraints=replace(rules, apart=apart))

    def forecast(self, players: Sequence[int], sizes: TableSizes) -> Forecast:
        count = len(players) + self.ghosts_wanted(len(players))
        if 0 < count < SEATS:
            fields = {"smallest": SEATS, "count": count}
            raise Refused(str(self.too_few_players) % fields, code="too_few_players")
        byes = fewest_byes(count, sizes)
        return Forecast([SEATS] * ((count - byes) // SEATS), byes)

    def check_draw(self, round_: Round, draw: Draw) -> set[int]:
        if draw.sizes.smallest != SEATS or draw.sizes.largest != SEATS:
            raise Refused(_("Partners play four at a table."), code="bad_table_sizes")
        TableLayout(draw.without_locked_byes().players, draw.sizes, draw.constraints)
        return {SEATS}

    def faults(
        self, round_: Round, tables: Mapping[int, Sequence[int]], byes: Sequence[int]
    ) -> list[Fault]:
        message = _("Partners play four at a table, but table %(table)s has %(count)s.")
        return [
            Fault("bad_table_sizes", message % {"table": number, "count": len(players)})
            for number, players in tables.items()
            if len(players) != SEATS
        ]

    def review(self, review: Review) -> Review:
        """To share a table again is no compromise in itself."""
        return replace(
            review,
            quality="no_repeats",
            repeats=0,
            unavoidable=0,
            rematches=[],
            repeat_byes=[],
            repeat_first=[],
        )
