"""Rotating partners: all the rounds are planned together, for a new partner in each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.common.checks import Confirmed
from tournaments.events.estimates import Estimate, Occasion
from tournaments.events.format import ReadyMade, confirm_rounds_played
from tournaments.events.formats.partnerships import PRESET, ChangingPartners
from tournaments.events.formats.ready_made import alone
from tournaments.events.groups.placing import groups_to_draw
from tournaments.events.groups.queries import groups_of
from tournaments.events.names import names
from tournaments.events.seating.inputs import history
from tournaments.events.seating.partner_report import (
    describe_partner_plan,
    describe_partners,
    partner_compromises,
)
from tournaments.events.stages.queries import players_to_seat
from tournaments.models import Round
from tournaments.seating import PastRound, Seating
from tournaments.seating.draws import Draw, Search, Verdict
from tournaments.seating.partners.bounds import full_cycle
from tournaments.seating.partners.planner import plan_partners
from tournaments.seating.partners.review import PartnerReview, review_partners_by_group
from tournaments.seating.partners.whist import MOST_PLAYERS

# With no number of rounds set, a larger field than this is planned only so far ahead.
_MOST_IN_A_CYCLE, _ROUNDS_AHEAD = 64, 20


def _estimate(occasion: Occasion) -> Iterator[Estimate]:
    cycle = full_cycle(occasion.players)
    for rounds in range(cycle if cycle <= _MOST_IN_A_CYCLE else _ROUNDS_AHEAD, 1, -1):
        why = _("Everyone has a new partner in each round, and opponents are spread evenly.")
        if rounds == cycle and occasion.players <= MOST_PLAYERS and occasion.byes < 2:
            why = _("Everyone partners each other player once, and opposes them twice.")
        yield Estimate(rounds, rounds, why, {"planned_rounds": rounds, "preset": PRESET})


class RotatingPartners(ChangingPartners):
    name = "rotating_partners"
    title = gettext_lazy("Rotating partners: a new partner each round")
    ready_made = {
        "rotating-partners": ReadyMade(
            gettext_lazy("Rotating partners"),
            gettext_lazy("For euchre, whist or spades: a new partner each round, by a fixed plan."),
            alone(name),
            _estimate,
            partners=True,
        )
    }

    def _rounds(self) -> int:
        """Those that were asked for, or else enough for everyone to partner everyone."""
        if self.stage.planned_rounds:
            return self.stage.planned_rounds
        groups = groups_to_draw(self.stage, players_to_seat(self.stage, 1)).values()
        return max((full_cycle(len(group)) for group in groups), default=0)

    def plan(self, round_: Round, draw: Draw) -> Search:
        if draw.rounds_left is None:
            cycle = full_cycle(len(draw.players))
            left = cycle - len(draw.history) % cycle
            if cycle > _MOST_IN_A_CYCLE:
                left = min(left, len(draw.planned) or _ROUNDS_AHEAD)
            draw = replace(draw, rounds_left=left)
        return partial(plan_partners, self.with_ghosts_apart(draw))

    def _review(self, round_: Round, plan: Sequence[Seating]) -> PartnerReview:
        past = history(round_)
        rounds_after = max(self._rounds() - len(past) - len(plan), 0)
        return review_partners_by_group(plan, past, rounds_after, groups_of(self.stage))

    def own_verdict(self, round_: Round, seating: Seating) -> tuple[Verdict, str]:
        review = self._review(round_, [seating])
        return review.verdict, describe_partners(review)

    def own_compromises(self, round_: Round, seating: Seating) -> list[str]:
        label = {pk: name.label for pk, name in names(round_.event_id).items()}
        return [line for _at, line in partner_compromises(self._review(round_, [seating]), label)]

    def describe_plan(self, round_: Round, plan: Sequence[Seating]) -> str:
        return describe_partner_plan(self._review(round_, plan))

    def is_complete(self, past: Sequence[PastRound]) -> bool:
        return len(past) >= self._rounds()

    def rounds_to_draw(self) -> int | None:
        return self._rounds_short_of(self._rounds())

    def confirm_played_out(self, confirmed: Confirmed) -> None:
        confirm_rounds_played(self.stage, self._rounds(), confirmed)
