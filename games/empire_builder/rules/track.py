"""Questions about the track on the board."""

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

from games.empire_builder.board import BOARD, City
from games.empire_builder.state import GameState


def owners(game: GameState) -> Mapping[int, int]:
    """The seat whose track lies on each built edge."""
    return _by_edge(tuple(player.track for player in game.players))


def claimants(game: GameState) -> Mapping[int, int]:
    """As `owners`, with the erased sections that are still reserved."""
    return _by_edge(tuple(player.claims for player in game.players))


@lru_cache(maxsize=64)
def _by_edge(tracks: tuple[tuple[int, ...], ...]) -> Mapping[int, int]:
    return {edge: seat for seat, track in enumerate(tracks) for edge in track}


@lru_cache(maxsize=128)
def mileposts_on(track: tuple[int, ...]) -> frozenset[int]:
    return frozenset(at for edge in track for at in BOARD.edges[edge][:2])


@lru_cache(maxsize=128)
def footholds(track: tuple[int, ...]) -> frozenset[int]:
    """Where the owner of this track may build from, and where their train is at home."""
    return mileposts_on(track) | BOARD.major_mileposts


def steps_along(starts: Iterable[int], track: Container[int]) -> dict[int, int]:
    """Steps from `starts` to each milepost joined to them by this track and major cities."""
    steps = dict.fromkeys(starts, 0)
    frontier = list(steps)
    for at in frontier:
        for to, edge in BOARD.exits[at].items():
            if to not in steps and (edge in track or BOARD.edges[edge].inside):
                steps[to] = steps[at] + 1
                frontier.append(to)
    return steps


@lru_cache(maxsize=128)
def joined_majors(track: tuple[int, ...]) -> tuple[City, ...]:
    """The most major cities that one continuous network of this track joins."""
    touched = [city for city in BOARD.majors if not mileposts_on(track).isdisjoint(city.mileposts)]
    best: tuple[City, ...] = ()
    while len(touched) > len(best):
        network = steps_along([touched[0].centre], set(track))
        best = max(best, tuple(city for city in touched if city.centre in network), key=len)
        touched = [city for city in touched if city.centre not in network]
    return best
