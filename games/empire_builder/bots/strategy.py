"""Chooses the tour that a bot works on."""

from dataclasses import replace
from itertools import combinations
from typing import Final, NamedTuple

from games.chance import Chance
from games.empire_builder.bots.styles import Style
from games.empire_builder.cards import DEMAND_CARDS, HAND_SIZE
from games.empire_builder.planning.tours import Planner, Tour
from games.empire_builder.planning.values import PENNILESS
from games.empire_builder.rules.money import credit_left
from games.empire_builder.state import GameState

RESERVE: Final = 3
"""Enough to rebuild a bridge. Rent is only an estimate, so a share of it is held back as well."""
RISK: Final = 1.5
"""The value lost for each million by which a tour dips into the reserve."""
TIGHT: Final = 35
"""With less cash than this, the cheapest routes are worth a look beside the best."""
SHARING_GAIN: Final = 8
"""Sharing track between legs seldom adds more than this to a tour's value."""
HANDS_IMAGINED: Final = 10
DISCARD_COST: Final = 0.9
"""In turns: the one that is lost, less a little because imagined hands are planned in haste."""


class Plan(NamedTuple):
    planner: Planner
    tour: Tour | None


def make_plan(
    game: GameState, seat: int, style: Style, barred: frozenset[int] = frozenset()
) -> Plan:
    player = game.players[seat]
    planner = Planner(game, seat, style.values, barred)
    tour = _best(planner, player.hand, style, player.cash)
    if tour and (player.cash >= TIGHT or tour.value > -planner.turn_value):
        return Plan(planner, tour)
    frugal = Planner(game, seat, style.values, barred, frugal=True)
    cheap = _best(frugal, player.hand, style, player.cash)
    if not tour and not cheap:
        cheap = _last_resort(game, seat, barred)
    if not tour and not cheap and game.options.loans:
        cheap = _best(frugal, player.hand, style, player.cash, credit_left(player))
    return Plan(planner, max(filter(None, (tour, cheap)), key=_merit, default=None))


def _last_resort(game: GameState, seat: int, barred: frozenset[int]) -> Tour | None:
    """Any one delivery that the cash covers, however long the way round."""
    tours = Planner(game, seat, PENNILESS, barred).single_deliveries()
    return next((tour for tour in tours if tour.spare_cash >= 0), None)


def worth_discarding(game: GameState, plan: Plan, style: Style) -> bool:
    """Plan for a few imagined hands, and see if they repay the turn that a discard costs."""
    if not game.options.discarding or plan.planner.to_earn <= 0:
        return False
    if plan.tour is None:
        return True
    if plan.tour.value >= style.discards_below:
        return False
    seen = {*game.discards, *(card for player in game.players for card in player.hand)}
    unseen = [card for card in DEMAND_CARDS if card not in seen]
    if len(unseen) < HANDS_IMAGINED * HAND_SIZE:
        unseen = list(DEMAND_CARDS)
    # Seeded by the hand, so that asking again next turn does not give luck a second chance.
    cards = Chance(0, *game.player.hand).shuffled(unseen)
    hasty, turn = replace(style, breadth=3, rerouted=0), plan.planner.turn_value
    hands = (cards[hand * HAND_SIZE : (hand + 1) * HAND_SIZE] for hand in range(HANDS_IMAGINED))
    tours = [_best(plan.planner, tuple(hand), hasty, game.player.cash) for hand in hands]
    if tours.count(None) > HANDS_IMAGINED / 2:
        # The bot is so poor that it is lucky to hold a card that it can serve at all.
        return False
    # A hand that is worse still would be thrown in too, for one more turn.
    gain = sum(max(tour.value - plan.tour.value, -turn) if tour else -turn for tour in tours)
    return gain / HANDS_IMAGINED > turn * DISCARD_COST


def cards_to_keep(game: GameState, seat: int, style: Style) -> list[int]:
    player, planner = game.players[seat], Planner(game, seat, style.values)

    def promise(cards: tuple[int, ...]) -> float:
        tour = _best(planner, cards, style, player.cash)
        return tour.value if tour else float("-inf")

    return list(max(combinations(player.hand, HAND_SIZE), key=promise))


def _best(
    planner: Planner, cards: tuple[int, ...], style: Style, cash: int, credit: int = 0
) -> Tour | None:
    tours = planner.tours(cards, style.together, style.breadth, cash + credit)
    close = [tour for tour in tours[: style.rerouted] if tour.value > tours[0].value - SHARING_GAIN]
    tours += filter(None, map(planner.sharing_track, close))
    return max((tour for tour in tours if tour.spare_cash + credit >= 0), key=_merit, default=None)


def _merit(tour: Tour) -> float:
    return tour.value - RISK * max(RESERVE + tour.rent / 3 - tour.spare_cash, 0)
