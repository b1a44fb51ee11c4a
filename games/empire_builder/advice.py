"""Answers to a player's questions: a build, a run, the demands in order, or a hint."""

from typing import Annotated, Final, Literal

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from games.empire_builder import routes
from games.empire_builder.actions import Build, MilepostId, Move, read_action
from games.empire_builder.board import BOARD
from games.empire_builder.bots.player import next_action
from games.empire_builder.bots.strategy import make_plan
from games.empire_builder.bots.styles import STYLES
from games.empire_builder.cards import Demand
from games.empire_builder.planning.tours import Planner, Tour
from games.empire_builder.planning.values import Values
from games.empire_builder.refusals import Rule
from games.empire_builder.rules import referee
from games.empire_builder.state import Deck, GameState, State
from games.engine import Json
from games.rulebook import Strict


def _known_city(name: str) -> str:
    if name not in BOARD.cities:
        raise ValueError("there is no such city")
    return name


Target = MilepostId | Annotated[str, AfterValidator(_known_city)]


class BuildQuery(Strict):
    type: Literal["build"]
    to: Target
    start: Target | None = None


class RunQuery(Strict):
    type: Literal["run"]
    to: Target
    thrifty: bool = False


class RouteQuery(Strict):
    type: Literal["route"]
    to: Target
    then: Target | None = None
    way: routes.Way = "fastest"


class TrialQuery(Strict):
    type: Literal["trial"]
    action: Annotated[Build | Move, Field(discriminator="type")]


class PlainQuery(Strict):
    type: Literal["demands", "cities", "hint"]


Query = BuildQuery | RunQuery | RouteQuery | TrialQuery | PlainQuery
_QUERY: Final[TypeAdapter[Query]] = TypeAdapter(Annotated[Query, Field(discriminator="type")])


def advise(game: GameState, seat: int, untrusted: object) -> Json:
    try:
        query = _QUERY.validate_python(untrusted)
    except ValidationError as error:
        raise Rule.BAD_QUERY.invalid(error) from None
    if isinstance(query, BuildQuery):
        return routes.cheapest_build(game, seat, query.to, query.start)
    if isinstance(query, RunQuery):
        return routes.run(game, seat, query.to, thrifty=query.thrifty)
    if isinstance(query, RouteQuery):
        return routes.route(game, seat, query.to, query.then, query.way)
    if isinstance(query, TrialQuery):
        return _trial(game, seat, query.action)
    if query.type == "cities":
        return routes.goal_cities(game, seat)
    if query.type == "demands":
        return {"demands": _ranked_demands(game, seat)}
    tour = make_plan(game, seat, STYLES["hard"]).tour
    action = next_action(game, seat, STYLES["hard"])
    step = action and read_action(action)
    price = _trial(game, seat, step) if isinstance(step, Build | Move) else {"cost": 0, "owed": 0}
    return {"action": action, "tour": described_tour(tour) if tour else None, **price}


def _trial(game: GameState, seat: int, action: Build | Move) -> Json:
    """What a build or a move would cost now, and how much of that would be left `owed`."""
    # Neither draws a card, so no deck is needed.
    after = referee.apply(State(game, Deck(seed=0)), seat, action).state.game
    now, then = game.players[seat], after.players[seat]
    return {"cost": now.worth - then.worth, "owed": then.debt - now.debt}


def _ranked_demands(game: GameState, seat: int) -> list[Json]:
    """Each demand served alone: those that the player can pay for first, then by value."""
    hand = game.players[seat].hand
    tours = Planner(game, seat, Values()).single_deliveries()
    ranked: dict[Demand, Json] = {}
    for tour in sorted(tours, key=lambda tour: tour.spare_cash < 0):
        ranked.setdefault(tour.demands[0], described_tour(tour))
    demands = [*ranked, *(demand for demand in game.demands(*hand) if demand not in ranked)]
    return [demand._asdict() | {"tour": ranked.get(demand)} for demand in demands]


def described_tour(tour: Tour) -> Json:
    return {
        "stops": [
            {
                "do": "deliver" if stop.delivers else "load",
                "city": stop.city,
                "good": stop.job.demand.good,
                "card": stop.job.demand.card,
            }
            for stop in tour.stops
        ],
        "sections": [list(work.section) for work in tour.works.in_order()],
        "cost": sum(tour.works.costs.values()),
        "rent": tour.rent,
        "turns": round(tour.turns, 1),
        "affordable": tour.spare_cash >= 0,
    }
