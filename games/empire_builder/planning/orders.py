"""Checks planned sections against the building rules, and cuts them down to one turn's worth."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Final

from games.empire_builder.board import BOARD
from games.empire_builder.options import Options
from games.empire_builder.planning.builds import Section, edge_of
from games.empire_builder.rules import blocking, building
from games.empire_builder.rules.track import footholds
from games.empire_builder.state import GameState
from games.engine import Refusal

DETOURS_TRIED: Final = 6
"""How many forbidden sections a planner tries to find a way round before it gives up."""


def cheaper_way_round(section: Section, home: frozenset[int], options: Options) -> Section:
    """A section costs the milepost built to, so it can pay to lay it from the far end."""
    start, end = section
    if end not in home:
        return section
    return min(
        section, (end, start), key=lambda way: building.section_cost(way[0], way[1], options)
    )


def this_turn(game: GameState, planned: Iterable[Section]) -> list[Section]:
    """As much of the plan as this turn's cash, limits and events allow."""
    turn, home = game.turn, footholds(game.player.track)
    if turn.upgraded or building.on_strike(game, turn.seat):
        return []
    budget = min(game.player.cash, building.BUILD_LIMIT - turn.spent)
    starts_left = building.MAJOR_CITY_STARTS - turn.major_starts
    sections: dict[int, Section] = {}
    reached = set(home)
    for section in planned:
        if section[0] not in reached or edge_of(section) in sections:
            continue
        start, end = cheaper_way_round(section, home, game.options)
        out_of_major = start in BOARD.major_mileposts
        stopped = any(effect.event.stops_building(start, end) for effect in game.effects)
        if stopped or out_of_major > starts_left:
            continue
        budget -= building.section_cost(start, end, game.options)
        if budget < 0:
            break
        starts_left -= out_of_major
        reached.update(section)
        sections[edge_of(section)] = (start, end)
    return list(sections.values())


def first_forbidden(game: GameState, seat: int, sections: list[Section]) -> int | None:
    """The first edge that a city's limits or the rule against blocking rule out, if any."""
    if not sections or _allowed(game, seat, sections):
        return None
    counts = range(1, len(sections) + 1)
    index = bisect_left(counts, True, key=lambda count: not _allowed(game, seat, sections[:count]))
    return edge_of(sections[index])


def _allowed(game: GameState, seat: int, sections: list[Section]) -> bool:
    survey, after = building.Survey(game, seat), game.copy()
    try:
        for section in sections:
            survey.add(*section)
        after.players[seat].track += tuple(survey.edges)
        blocking.check_routes(game, after, seat)
    except Refusal:
        return False
    return True
