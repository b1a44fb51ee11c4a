"""A bot's run: placing the train, working the cities and moving."""

from collections import Counter
from itertools import pairwise, takewhile
from typing import Final

from games.empire_builder.board import BOARD, City
from games.empire_builder.bots.styles import Style
from games.empire_builder.cards import DEMAND_CARDS, GOODS
from games.empire_builder.planning.builds import edge_of
from games.empire_builder.planning.runs import best_run
from games.empire_builder.planning.tours import Tour
from games.empire_builder.rules.cargo import strike_turns
from games.empire_builder.rules.running import Driver, Run, may_start_at
from games.empire_builder.rules.track import footholds, owners
from games.empire_builder.state import GameState, Player
from games.engine import Json

_PAY_IN_DECK: Final = {
    good: sum(d.payout for card in DEMAND_CARDS.values() for d in card if d.good == good)
    for good in GOODS
}


def place(game: GameState, tour: Tour | None) -> Json:
    """At the first stop, or as near to it as the bot's own track or a major city allows."""
    aim = tour.path[-1] if tour else BOARD.majors[0].centre
    home = footholds(game.player.track)
    starts = [city.centre for city in BOARD.cities.values() if city.centre in home]
    nearest = aim if may_start_at(game, aim) else min(starts, key=lambda at: BOARD.steps(at, aim))
    return {"type": "place", "milepost": nearest}


def _usefulness(game: GameState, player: Player, good: str) -> tuple[int, int]:
    """The most that a card in hand pays for the good, then what the whole deck does."""
    offers = (demand.payout for demand in game.demands(*player.hand) if demand.good == good)
    return max(offers, default=0), _PAY_IN_DECK[good]


def least_needed(game: GameState, player: Player, tour: Tour | None) -> str:
    stops = tour.stops if tour else []
    planned = Counter(stop.job.demand.good for stop in stops if stop.job.source is None)
    spare = Counter(player.loads) - planned
    return min(spare or player.loads, key=lambda good: _usefulness(game, player, good))


def work_city(game: GameState, city: City, tour: Tour | None, style: Style) -> Json | None:
    player = game.player
    if strike_turns(game, city):
        return None
    if tour and tour.stops[0].city == city.name:
        demand = tour.stops[0].job.demand
        if tour.stops[0].delivers:
            return {"type": "deliver", "card": demand.card, "good": demand.good}
        if len(player.loads) == player.capacity:
            return {"type": "drop", "good": least_needed(game, player, tour)}
        return {"type": "load", "good": demand.good}
    if good := _worth_taking(game, city, style):
        return {"type": "load", "good": good}
    return None


def _worth_taking(game: GameState, city: City | None, style: Style) -> str | None:
    player = game.player
    if not (city and style.speculates) or len(player.loads) == player.capacity:
        return None
    goods = [good for good in city.goods if good not in player.loads and game.chips_in_bank(good)]
    return max(goods, key=lambda good: _usefulness(game, player, good), default=None)


def follow(game: GameState, tour: Tour, style: Style) -> Json | None:
    """Move toward the first stop as far as the track and the turn allow."""
    driver, path = Driver(game, game.turn.seat), tour.path
    run, entered = driver.start(), list[int]()
    for index, to in enumerate(path[1:]):
        stepped = driver.step(run, to)
        if not isinstance(stepped, Run):
            break
        if stepped.cash < run.cash and _better_to_wait(game, run, path[index:], style):
            break
        run = stepped
        entered.append(to)
        if _worth_taking(game, BOARD.mileposts[to].city, style):
            break
    return _move(entered)


def _better_to_wait(game: GameState, run: Run, path: list[int], style: Style) -> bool:
    """Whether the last moves of a turn are worth less than the extra rent that they bring."""
    owner_of, speed = owners(game), game.speed(game.turn.seat)
    ahead = [owner_of.get(edge_of(section)) for section in pairwise(path)]
    steps = len(list(takewhile(lambda owner: owner == ahead[0], ahead)))
    extra_rent = 0 < run.moves_left <= (steps - 1) % speed
    worth = run.moves_left * style.values.prices(game, game.turn.seat).step
    short_of_cash = run.cash < game.options.rent * (2 + (steps - 1) // speed)
    return extra_rent and (worth < game.options.rent or short_of_cash)


def head_home(game: GameState) -> Json | None:
    """Get off a rival's track, which a bot with no cash may do only by the shortest way."""
    journey = best_run(game, game.turn.seat, footholds(game.player.track), thrifty=True)
    return _move(list(journey.turns[0])) if journey else None


def cash_in(game: GameState) -> Json | None:
    """On a last turn, make the delivery within reach that gains most."""
    player = game.player
    choices: list[tuple[int, Json]] = []
    for demand in game.demands(*player.hand):
        city = BOARD.cities[demand.city]
        if demand.good not in player.loads or strike_turns(game, city):
            continue
        journey = best_run(game, game.turn.seat, city.mileposts)
        if journey and len(journey.turns) == 1 and demand.payout > journey.rent:
            delivery = {"type": "deliver", "card": demand.card, "good": demand.good}
            choices.append((demand.payout - journey.rent, _move([*journey.turns[0]]) or delivery))
    return max(choices, key=lambda choice: choice[0])[1] if choices else None


def _move(path: list[int]) -> Json | None:
    return {"type": "move", "path": path} if path else None
