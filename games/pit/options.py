"""The options of a match, and those that it shares with a switching event."""

from collections.abc import Mapping
from typing import Annotated, Any, Final, TypeVar

from pydantic import Field, ValidationError

from games.engine import Refusal
from games.pit.cards import DECKS, FEWEST_SEATS, MOST_SEATS, Commodity, DeckName
from games.pit.refusals import Rule
from games.rulebook import Strict, gettext_noop

MINUTE_MS: Final = 60_000
LONGEST_MINUTES: Final = 24 * 60
VOIDS_TO_PAUSE: Final = 3

Minutes = Annotated[float, Field(gt=0, le=LONGEST_MINUTES)]


class GameOptions(Strict):
    deck: DeckName = "modern"
    commodities: Annotated[list[str], Field(max_length=MOST_SEATS)] | None = None
    target: Annotated[int, Field(ge=1, le=1_000_000)] = 500
    hands: Annotated[int, Field(ge=1, le=10_000)] | None = None
    bull_and_bear: bool = False
    silent: bool = False
    hand_minutes: Minutes = 10

    def stock(self) -> tuple[Commodity, ...]:
        """The commodities that tables may use, most valuable first."""
        deck = DECKS[self.deck]
        if self.commodities is None:
            return deck
        wanted = {name.casefold() for name in self.commodities}
        chosen = tuple(each for each in deck if each.name.casefold() in wanted)
        if len(chosen) != len(self.commodities):
            names = ", ".join(each.name for each in deck)
            template = gettext_noop("Name each of the commodities once, from: %(commodities)s.")
            raise Refusal("bad_option", template, commodities=names)
        return chosen


class MatchOptions(GameOptions):
    """`dealer` and `one_deal` let a switching event play each of its hands as a match.

    With `practice`, the bots and the opening bell wait for a learner in the first seat.
    """

    dealer: Annotated[int, Field(ge=0)] | None = None
    one_deal: bool = False
    practice: bool = False

    def commodities_for(self, seats: int) -> tuple[Commodity, ...]:
        most = len(DECKS[self.deck])
        if not FEWEST_SEATS <= seats <= most:
            raise Rule.SEAT_COUNT.refusal(deck=self.deck, most=most)
        if self.commodities is not None and len(self.commodities) != seats:
            raise Rule.COMMODITY_COUNT.refusal(seats=seats)
        return self.stock()[:seats]


Options = TypeVar("Options", bound=GameOptions)


def read_options(kind: type[Options], given: Mapping[str, Any]) -> Options:
    try:
        return kind.model_validate(dict(given))
    except ValidationError as error:
        raise Rule.BAD_OPTION.invalid(error) from None


def milliseconds(minutes: float) -> int:
    return round(minutes * MINUTE_MS)
