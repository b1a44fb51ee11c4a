"""The way to a place, as a table previews it: the track to build, and the run to make."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal

from games.empire_builder.board import BOARD
from games.empire_builder.planning import orders
from games.empire_builder.planning.builds import Ground, Reach, Section, arcs_on, edge_of
from games.empire_builder.planning.runs import Journey, best_run
from games.empire_builder.refusals import Rule
from games.empire_builder.rules import running, turns
from games.empire_builder.rules.building import section_cost
from games.empire_builder.rules.track import mileposts_on, steps_along
from games.empire_builder.state import Deck, GameState, Player, WorkingState
from games.engine import Json, Refusal

Place = int | str
"""A milepost, or a city by name."""
Way = Literal["fastest", "thrifty", "own"]
Line = Callable[[Ground], list[Section]]


def _mileposts(place: Place) -> tuple[int, ...]:
    return BOARD.cities[place].mileposts if isinstance(place, str) else (place,)


def cheapest_build(game: GameState, seat: int, to: Place, start: Place | None) -> Json:
    """From `start`, or else the player's track, or else the nearest major city."""

    def line(ground: Ground) -> list[Section]:
        if start is None:
            return _joining(ground, mileposts_on(ground.track), [to])
        if not (starts := ground.footholds.intersection(_mileposts(start))):
            raise Rule.BUILD_FROM_OWN_TRACK.refusal()
        return ground.unbuilt(_cheapest_path(ground.reach_from(starts), to))

    return _quote(game, seat, *_legal(game, seat, line))


def goal_cities(game: GameState, seat: int) -> Json:
    return _quote(game, seat, *_legal(game, seat, lambda ground: list(ground.trunk)))


def run(game: GameState, seat: int, to: Place, *, thrifty: bool) -> Json:
    journey = best_run(game, seat, _mileposts(to), thrifty=thrifty)
    if journey is None:
        raise Rule.NO_ROUTE.refusal()
    return _described(journey)


def route(game: GameState, seat: int, to: Place, then: Place | None, way: Way) -> Json:
    """The run to `to`, and the track that joins it and `then`. Either may be None.

    Where no track leads there yet, or the `way` is one's own, the run is to the railhead. What can
    be built `this_turn` allows for the rent of this turn's run.
    """
    network = _trains_network(game.players[seat])
    plan = _plan_track(game, seat, network, [to] if then is None else [to, then])
    first_leg = plan and (plan[1] if then is None else _joining(plan[0], network, [to]))
    journey, arrives = None, False
    if game.phase == "playing" and game.players[seat].at is not None:
        if not (way == "own" and first_leg):
            journey = best_run(game, seat, _mileposts(to), thrifty=way != "fastest")
            arrives = journey is not None
        if not arrives and first_leg:
            journey = best_run(game, seat, first_leg[0][:1], thrifty=way != "fastest")
    return {
        "run": journey
        and _described(journey) | {"arrives": arrives, "rents": _rents(game, seat, journey)},
        "build": plan and _quote(_after(game, seat, journey), seat, *plan),
        "joined": first_leg == [],
    }


def _trains_network(player: Player) -> Collection[int]:
    """An event may have cut the track in pieces. Only the one nearest the train is of use."""
    everywhere, at = mileposts_on(player.track), player.at
    if at is None or not everywhere:
        return everywhere
    nearest = min(sorted(everywhere), key=lambda other: BOARD.steps(at, other))
    return steps_along([nearest], set(player.track))


def _plan_track(
    game: GameState, seat: int, network: Collection[int], stops: list[Place]
) -> tuple[Ground, list[Section]] | None:
    def line(ground: Ground) -> list[Section]:
        # A first line may start from the major city nearest to either end.
        sequences = [stops] if ground.track else [stops, stops[::-1]]
        lines = (_joining(ground, network, each) for each in sequences)
        return min(lines, key=lambda sections: sum(map(ground.cost, sections)))

    try:
        return _legal(game, seat, line)
    except Refusal:
        return _plan_track(game, seat, network, stops[:1]) if stops[1:] else None


def _joining(ground: Ground, start: Collection[int], stops: Sequence[Place]) -> list[Section]:
    """The track that joins each stop in turn to `start` or, with none, to a major city."""
    costs, network = ground.arc_costs.copy(), set(start)
    sections: dict[int, Section] = {}
    for stop in stops:
        starts: Collection[int] = network or ground.footholds
        path = _cheapest_path(Reach(costs, starts), stop)
        sections |= {edge_of(s): s for s in ground.unbuilt(path) if edge_of(s) not in sections}
        costs[arcs_on(sections)] = 0
        network.update(path)
    return list(sections.values())


def _cheapest_path(reach: Reach, to: Place) -> list[int]:
    if (path := reach.path(_mileposts(to))) is None:
        raise Rule.NO_ROUTE.refusal()
    return path


def _legal(game: GameState, seat: int, line: Line) -> tuple[Ground, list[Section]]:
    """Find a way round each section that the rules forbid."""
    barred: set[int] = set()
    while len(barred) < orders.DETOURS_TRIED:
        ground = Ground(game, seat, barred)
        sections = line(ground)
        forbidden = orders.first_forbidden(game, seat, sections)
        if forbidden is None:
            return ground, sections
        barred.add(forbidden)
    raise Rule.NO_ROUTE.refusal()


def _has_the_turn(game: GameState, seat: int) -> bool:
    return turns.due(game) == (seat,) == (game.turn.seat,) and not game.player.must_lose_load


def _after(game: GameState, seat: int, journey: Journey | None) -> GameState:
    if not (journey and journey.turns[0] and _has_the_turn(game, seat)):
        return game
    play = WorkingState(game.copy(), Deck(seed=0))
    running.move(play, list(journey.turns[0]), defer_rent=False)
    return play.game


def _rents(game: GameState, seat: int, journey: Journey) -> list[Json]:
    """Each rent of the first turn, and the move that brings it, since a run may be cut short."""
    driver, rents = running.Driver(game, seat), list[Json]()
    before = driver.start()
    for move, to in enumerate(journey.turns[0], start=1):
        after = driver.step(before, to)
        if isinstance(after, Rule):
            raise after.refusal(rent=game.options.rent, milepost=to)
        if game.options.rent and len(after.landlords) > len(before.landlords):
            owed = len(after.owed) > len(before.owed)
            rents.append({"move": move, "amount": game.options.rent, "owed": owed})
        before = after
    return rents


def _quote(game: GameState, seat: int, ground: Ground, sections: list[Section]) -> Json:
    may_build = game.phase == "opening" or game.players[seat].at is not None
    now = orders.this_turn(game, sections) if may_build and _has_the_turn(game, seat) else []
    laid = (orders.cheaper_way_round(s, ground.footholds, game.options) for s in sections)
    return {
        "sections": [list(section) for section in laid],
        "cost": sum(map(ground.cost, sections)),
        "this_turn": [list(section) for section in now],
        "cost_now": sum(section_cost(start, end, game.options) for start, end in now),
    }


def _described(journey: Journey) -> Json:
    return {"turns": [list(path) for path in journey.turns], "rent": journey.rent}
