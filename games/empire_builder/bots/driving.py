"""A bot's run: placing the train, working the cities and moving."""

from itertools import pairwise, takewhile

from games.empire_builder.board import BOARD, City
from games.empire_builder.bots.loads import least_needed, restock
from games.empire_builder.bots.styles import Style
from games.empire_builder.planning.builds import edge_of
from games.empire_builder.planning.runs import best_run
from games.empire_builder.planning.tours import Tour
from games.empire_builder.rules.cargo import strike_turns
from games.empire_builder.rules.running import Driver, Run, may_start_at
from games.empire_builder.rules.track import footholds, mileposts_on, owners
from games.empire_builder.state import GameState
from games.engine import Json


def place(game: GameState, tour: Tour | None) -> Json:
    """At the first stop, or as near to it as the bot's own track or a major city allows."""
    aim = tour.path[-1] if tour else BOARD.majors[0].centre
    home = footholds(game.player.track)
    starts = [city.centre for city in BOARD.cities.values() if city.centre in home]
    nearest = aim if may_start_at(game, aim) else min(starts, key=lambda at: BOARD.steps(at, aim))
    return {"type": "place", "milepost": nearest}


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
    return restock(game, city, tour) if style.speculates else None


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
        city = BOARD.mileposts[to].city
        if city and style.speculates and restock(game, city, tour):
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
    """Get off a rival's track, which a bot with no cash may do only by the shortest way.

    That can end in a major city with none of its track, and so nothing to earn. It makes for its
    own track while it can still pay the rent.
    """
    seat, track = game.turn.seat, game.player.track
    journey = best_run(game, seat, mileposts_on(track), thrifty=True)
    journey = journey or best_run(game, seat, footholds(track), thrifty=True)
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
