"""Who may enter a city, and the rule that nobody is shut out of one."""

from collections.abc import Mapping
from typing import Final, NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from games.empire_builder.board import BOARD, City
from games.empire_builder.refusals import Rule
from games.empire_builder.rules.track import claimants, mileposts_on
from games.empire_builder.state import GameState

SECTIONS_AT_A_CITY: Final = 3

_ENDS: Final = np.array([edge[:2] for edge in BOARD.edges])


class CitySpace(NamedTuple):
    """What one more section at a city is up against."""

    sections: tuple[int, ...]
    """By seat, reserved ones included."""
    free_approaches: int
    unfilled_places: int


def places(game: GameState, city: City) -> int:
    """How many players a city admits. A place that no player is left to take does not count."""
    limits = game.options.city_limits
    limit = {"small": limits.small, "medium": limits.medium}.get(city.size, len(game.players))
    return min(limit, len(city.approaches), len(game.players))


def room(game: GameState, city: City, claimed: Mapping[int, int]) -> CitySpace:
    taken = [claimed[edge] for edge in city.approaches if edge in claimed]
    return CitySpace(
        sections=tuple(map(taken.count, game.seats)),
        free_approaches=len(city.approaches) - len(taken),
        unfilled_places=places(game, city) - len(set(taken)),
    )


def entry_bar(city: City, space: CitySpace, seat: int) -> Rule | None:
    """The rule, if any, that keeps this seat from taking another of the city's approaches."""
    if not space.sections[seat]:
        return None if space.unfilled_places > 0 else Rule.CITY_FULL
    if city.size != "major" and space.sections[seat] >= SECTIONS_AT_A_CITY:
        return Rule.THREE_SECTIONS
    return Rule.BLOCKS_CITY if space.free_approaches <= space.unfilled_places else None


def check_routes(before: GameState, after: GameState, builder: int) -> None:
    """Refuse a build that takes away a rival's last route to a major city."""
    for seat in after.seats:
        if seat != builder and (lost := cut_off(after, seat)):
            # An event may already have cut the rival off, through no fault of this build.
            already = cut_off(before, seat)
            for city in lost:
                if city not in already:
                    raise Rule.BLOCKS_ROUTE.refusal(city=city.name)


def cut_off(game: GameState, seat: int) -> list[City]:
    """The major cities that a player is not at, and could not join by any amount of building."""
    home = mileposts_on(game.players[seat].claims)
    wanted = [city for city in BOARD.majors if home.isdisjoint(city.mileposts)]
    if not wanted:
        return []
    regions = _regions(game, seat)
    if home:
        within_reach = {regions[at] for at in home}
    else:
        centres = [regions[city.centre] for city in BOARD.majors]
        within_reach = {max(centres, key=centres.count)}
    return [city for city in wanted if regions[city.centre] not in within_reach]


def _regions(game: GameState, seat: int) -> list[int]:
    """A label for each milepost, shared by those that this player could ever join."""
    claimed = claimants(game)
    usable = np.ones(len(BOARD.edges), dtype=bool)
    usable[list(claimed)] = False
    for city in BOARD.cities.values():
        present = {claimed[edge] for edge in city.approaches if edge in claimed}
        if present and seat not in present and len(present) >= places(game, city):
            usable[list(city.approaches)] = False
    usable[list(game.players[seat].claims)] = True
    a, b = _ENDS[usable].T
    size = len(BOARD.mileposts)
    graph = coo_array((np.ones(len(a)), (a, b)), shape=(size, size))
    labels: list[int] = connected_components(graph, directed=False)[1].tolist()
    return labels
