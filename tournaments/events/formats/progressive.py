"""Progressive: after each round the winners and losers move, and partners part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from pydantic import Field

from tournaments.errors import Refused
from tournaments.events.estimates import Estimate, Occasion
from tournaments.events.format import ReadyMade
from tournaments.events.formats.partnerships import PRESET, ChangingPartners, PartnershipSettings
from tournaments.events.lookups import history_of, published_rounds
from tournaments.events.names import names
from tournaments.events.results.tables import TableData
from tournaments.events.rounds.data import round_data
from tournaments.events.rounds.next_tables import winners_at
from tournaments.events.seating.in_groups import group_draws
from tournaments.events.seating.inputs import constraints_of, history
from tournaments.events.stages.queries import people_to_seat, players_to_seat
from tournaments.events.stages.rules import table_sizes
from tournaments.models import ResultStatus, Round, RoundState, Stage
from tournaments.seating import Seating
from tournaments.seating.draws import Draw, Search, Verdict
from tournaments.seating.partners.planner import plan_partners
from tournaments.seating.partners.progressive import (
    Movement,
    Onward,
    Progression,
    seat_in_groups,
    seat_progressive,
)
from tournaments.seating.partners.tally import SEATS, Pair, partnerships
from tournaments.seating.review import quality_of

_MOST_ROUNDS = 24
# The desk shows a setting's words translated.
_MOVEMENTS = gettext_noop("ring"), gettext_noop("head table")


class ProgressiveSettings(PartnershipSettings):
    movement: Movement = Field(
        default="ring",
        title=gettext_noop("movement"),
        description=gettext_noop("Movement: winners stay in a ring, or climb to the head table"),
    )


def _estimate(occasion: Occasion) -> Iterator[Estimate]:
    why = _("Winners stay and losers move on, so it needs no plan, and anyone can join or leave.")
    # Past this it would only outbid a full schedule of rotating partners, which is fairer.
    most = min(occasion.players - 1, _MOST_ROUNDS) if occasion.tables > 1 else 0
    for rounds in range(most, 1, -1):
        yield Estimate(rounds, rounds, why, {"planned_rounds": rounds, "preset": PRESET})


class Progressive(ChangingPartners):
    name = "progressive"
    title = gettext_lazy("Progressive: partners part and move after each round")
    settings_model = ProgressiveSettings
    players_move_on = True
    ready_made = {
        "progressive": ReadyMade(
            gettext_lazy("Progressive"),
            gettext_lazy("For a whist drive: winners stay and part, and losers move up and down."),
            lambda _size: [{"format": "progressive", "movement": "ring"}],
            _estimate,
            partners=True,
        ),
        "head-table": ReadyMade(
            gettext_lazy("Progressive, with a head table"),
            gettext_lazy("For Bunco: winners climb towards table 1, and partners part each round."),
            lambda _size: [{"format": "progressive", "movement": "head table"}],
            partners=True,
        ),
    }

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        # Read once for all the groups of a round.
        self._tables_before = cache(_tables_before)

    def plan(self, round_: Round, draw: Draw) -> Search:
        draw = self.with_ghosts_apart(draw)
        if not draw.history:
            return partial(_first_round, draw)
        return partial(seat_progressive, draw, self.settings.movement, self._winners(round_))

    def fixes_seats(self) -> bool:
        """The movement gives each a chair. Only names make it worth turning the tables."""
        return not self.stage.seat_names

    def _winners(self, round_: Round) -> set[int]:
        return {player for table in self._tables_before(round_) for player in winners_at(table)}

    def onward(self, round_: Round) -> Onward | None:
        stage, following = self.stage, round_.position + 1
        if stage.planned_rounds and following > stage.planned_rounds:
            return None
        players = players_to_seat(stage, following)
        if self.ghosts_wanted(len(people_to_seat(stage, following))) and len(players) % SEATS:
            # The draw has yet to bring in a ghost.
            return None
        past = history_of(published_rounds(stage).filter(number__lte=round_.number))
        draw = Draw(players, table_sizes(stage), 0, past, constraints_of(stage.event))
        try:
            draws = group_draws(stage, self.with_ghosts_apart(draw)).playing.values()
            groups = [Progression(each, self.settings.movement) for each in draws]
        except Refused:
            return None
        return (
            partial(seat_in_groups, groups, draw.constraints) if stage.groups else groups[0].seating
        )

    def seating_rule(self) -> str:
        if self.settings.movement == "ring":
            return _(
                "Winners stay and become opponents. The loser in the lower seat goes to the next "
                "table, and the other to the one before."
            )
        return _(
            "At the head table, winners stay and losers go to the last table. "
            "Elsewhere winners go up one and losers stay. Partners part."
        )

    def own_verdict(self, round_: Round, seating: Seating) -> tuple[Verdict, str]:
        """Its repeats are the partners who have not parted."""
        repeats = len(_unparted(round_, seating))
        verdict = Verdict(quality=quality_of(repeats, 0), repeats=repeats, unavoidable=0)
        return verdict, self.seating_rule()

    def own_compromises(self, round_: Round, seating: Seating) -> list[str]:
        if not (last := _round_before(round_)):
            return []
        tables = self._tables_before(round_)
        lines = [_undecided(table) for table in tables if not winners_at(table)]
        again, known = _("%(first)s and %(second)s stay partners."), names(round_.event_id)
        lines += [
            again % {"first": known[a].label, "second": known[b].label}
            for a, b in _unparted(round_, seating)
        ]
        if round_.state == RoundState.DRAFT and (onward := self.onward(last)):
            expected = onward(self._winners(round_), ())
            if _sides(expected.tables) != _sides(seating.tables):
                message = _(
                    "These are not the tables that the last round's results lead to, which phones "
                    "may have shown. Seat the round afresh to follow the results."
                )
                lines.insert(0, message)
        return lines


def _first_round(draw: Draw) -> Seating:
    return plan_partners(replace(draw, rounds_left=1)).plan[0]


def _round_before(round_: Round) -> Round | None:
    return round_.stage.rounds.filter(number__lt=round_.number).order_by("number").last()


def _tables_before(round_: Round) -> list[TableData]:
    last = _round_before(round_)
    return round_data(round_.event, last)["tables"] if last else []


def _unparted(round_: Round, seating: Seating) -> list[Pair]:
    old = {each for past in history(round_)[-1:] for at in past.tables for each in partnerships(at)}
    return [each for table in seating.tables for each in partnerships(table) if each in old]


def _undecided(table: TableData) -> str:
    if table["status"] == ResultStatus.ACCEPTED:
        message = _("Table %(table)s had no winner last round, so seats 1 and 3 move as winners.")
    else:
        message = _("Table %(table)s had no result last round, so seats 1 and 3 move as winners.")
    return message % {"table": table["number"]}


def _sides(tables: Sequence[Sequence[int]]) -> list[set[Pair]]:
    return [set(partnerships(table)) for table in tables]
