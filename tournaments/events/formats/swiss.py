"""Swiss: each round is drawn from the standings."""

from collections.abc import Iterator

from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from tournaments.events.estimates import Estimate, Occasion
from tournaments.events.format import Format, ReadyMade, Settings
from tournaments.events.formats.ready_made import alone, then_bracket, then_final, then_semi_final
from tournaments.events.seating.inputs import ranking
from tournaments.models import Round
from tournaments.seating.draws import Draw, Search, avoiding_repeats


class SwissSettings(Settings):
    closeness_first: bool = Field(
        default=False,
        title=gettext_noop("closeness first"),
        description=gettext_noop(
            "In Swiss rounds, closeness in rank matters more than avoiding a rematch"
        ),
    )


def _round_counts(occasion: Occasion, fewest: int) -> range:
    """Most first. More would add little to the ranking, or would force rematches."""
    if occasion.tables < occasion.seats:
        return range(0)
    return range(min(occasion.rounds_to_leave(1) + 2, occasion.tables), fewest - 1, -1)


def _estimate_alone(occasion: Occasion) -> Iterator[Estimate]:
    if occasion.goal != "ranking":
        return
    enough = occasion.rounds_to_leave(1)
    for rounds in _round_counts(occasion, min(enough, 3)):
        why = (
            gettext("Nobody goes out, and meeting those who are doing as well sorts the field.")
            if rounds >= enough
            else gettext(
                "Nobody goes out. With fewer than %(count)s rounds, several players may win "
                "every game, and tie-breaks will order them."
            )
            % {"count": enough}
        )
        yield Estimate(rounds, rounds, why, {"planned_rounds": rounds})


def _before_a_cut(occasion: Occasion, top: int, later: int, why: str) -> Iterator[Estimate]:
    """With enough rounds that nobody who wins them all is left out of the `later` ones."""
    if occasion.goal == "winner" and occasion.players >= 2 * top:
        # Two games of two would only be a knock-out in which the losers play on for nothing.
        fewest = max(occasion.rounds_to_leave(top), 3 if occasion.seats == 2 else 2)
        for rounds in _round_counts(occasion, fewest):
            settings = {"planned_rounds": rounds, "advance_top": top}
            yield Estimate(rounds + later, rounds, why % {"rounds": rounds, "top": top}, settings)


def _estimate_final(occasion: Occasion) -> Iterator[Estimate]:
    why = gettext("Everyone plays %(rounds)s rounds, and the best %(top)s meet at a final table.")
    if occasion.seats > 2:
        yield from _before_a_cut(occasion, occasion.seats, 1, why)


def _estimate_semi_final(occasion: Occasion) -> Iterator[Estimate]:
    why = gettext("Everyone plays %(rounds)s rounds, and the best %(top)s go on to a semi-final.")
    if occasion.seats > 2:
        yield from _before_a_cut(occasion, occasion.seats**2, 2, why)


def _estimate_bracket(occasion: Occasion) -> Iterator[Estimate]:
    why = gettext("Everyone plays %(rounds)s rounds, and the best %(top)s go on to a bracket.")
    if occasion.sizes.largest == 2:
        for steps in (3, 2):
            yield from _before_a_cut(occasion, 2**steps, steps, why)


class Swiss(Format):
    name, title = "swiss", _("Swiss: meet those near you in rank")
    settings_model = SwissSettings
    ready_made = {
        "swiss": ReadyMade(
            _("Swiss"),
            _("Each round seats players with those near them in rank, avoiding rematches."),
            alone(name),
            _estimate_alone,
        ),
        "swiss-final": ReadyMade(
            _("Swiss, then a final table"),
            _("The leaders after the Swiss rounds fill one table, whose winner wins the event."),
            then_final(name),
            _estimate_final,
        ),
        "swiss-bracket": ReadyMade(
            _("Swiss, then a bracket"),
            _("Everyone plays the Swiss rounds, and the leaders are seeded into a bracket."),
            then_bracket(name),
            _estimate_bracket,
            table_size=2,
        ),
        "swiss-knockout": ReadyMade(
            _("Swiss, semi-final and final"),
            _("The leaders are seeded into semi-final tables, whose winners meet in the final."),
            then_semi_final(name),
            _estimate_semi_final,
        ),
    }

    def seat(self, round_: Round, draw: Draw) -> Search:
        order = ranking(self.stage, draw.players)
        return avoiding_repeats(draw, order, closeness_first=self.settings.closeness_first)
