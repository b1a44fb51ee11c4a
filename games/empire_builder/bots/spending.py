"""A bot's build: track for its tour first, then an upgrade, then track toward the goal's cities."""

from typing import Final

from games.empire_builder.bots.strategy import RESERVE, Plan, make_plan, worth_discarding
from games.empire_builder.bots.styles import Style
from games.empire_builder.planning import orders
from games.empire_builder.planning.builds import Section, edge_of
from games.empire_builder.planning.tours import Planner
from games.empire_builder.planning.works import Work
from games.empire_builder.rules.building import BUILD_LIMIT
from games.empire_builder.state import GameState
from games.empire_builder.trains import TRAINS, UPGRADE_COST
from games.engine import Json

UPGRADE_PAYBACK: Final = 165
"""With less than this still to earn, an upgrade no longer pays for itself."""


def spend(game: GameState, plan: Plan, style: Style) -> Json | None:
    if upgrade := _upgrade(game, plan, style):
        return upgrade
    if game.phase == "playing" and _pressing(game, plan) and worth_discarding(game, plan, style):
        plan = plan._replace(tour=None)
    barred: frozenset[int] = frozenset()
    while len(barred) < orders.DETOURS_TRIED:
        sections = orders.this_turn(game, _wanted(game, plan, style))
        forbidden = orders.first_forbidden(game, game.turn.seat, sections)
        if forbidden is None:
            return _build(sections)
        barred |= {forbidden}
        plan = make_plan(game, game.turn.seat, style, barred)
    return None


def _works(plan: Plan) -> list[Work]:
    return plan.tour.works.in_order() if plan.tour else []


def _pressing(game: GameState, plan: Plan) -> list[Work]:
    """The track to build now if the train is not to wait. The rest can wait for the next card."""
    works, speed = _works(plan), game.speed(game.turn.seat)
    if game.phase == "opening":
        return works
    cost, due = 0, 0
    for count, work in enumerate(works, start=1):
        cost += work.cost
        # Later turns can pay for this much before the train comes; dear sections waste a little.
        if cost > work.steps_away // speed * (BUILD_LIMIT - 2):
            due = count
    return works[:due]


def _affordable(game: GameState, plan: Plan, works: list[Work]) -> list[Work]:
    """Track for later deliveries must leave the cash that gets the train to the next one."""
    cash = game.player.cash - RESERVE - (plan.tour.rent if plan.tour else 0)
    for count, work in enumerate(works):
        cash -= work.cost
        if cash < 0 and work.deliveries_before:
            return works[:count]
    return works


def _spare_cash(game: GameState, plan: Plan) -> int:
    return min(plan.tour.spare_cash, game.player.worth) if plan.tour else game.player.worth


def _upgrade(game: GameState, plan: Plan, style: Style) -> Json | None:
    if not plan.tour or plan.planner.to_earn < UPGRADE_PAYBACK or _pressing(game, plan):
        return None
    spare = _spare_cash(game, plan) - UPGRADE_COST
    for train, margin in style.upgrade_margins.items():
        if train in TRAINS[game.player.train].upgrades and spare >= margin:
            return {"type": "upgrade", "train": train}
    return None


def _wanted(game: GameState, plan: Plan, style: Style) -> list[Section]:
    ground = plan.planner.atlas.ground
    if plan.planner.to_earn <= 0:
        return list(ground.trunk)
    works = _pressing(game, plan)
    if works:
        # The turn is not going on an upgrade, so get on with what the next delivery needs.
        works += [work for work in _works(plan)[len(works) :] if not work.deliveries_before]
    sections = [work.section for work in _affordable(game, plan, works)]
    # Under a low goal, the usual margin might never be reached.
    margin = min(style.trunk_margin, max(game.goal_cash * 4 // 5, style.values.working_capital))
    spare = _spare_cash(game, plan) - margin
    planned = set(map(edge_of, sections))
    for section in ground.trunk:
        if edge_of(section) not in planned:
            spare -= ground.cost(section)
            if spare < 0:
                break
            sections.append(section)
    return sections


def last_build(game: GameState, style: Style) -> Json | None:
    """On a last turn, finish the goal's cities if that can rank the bot ahead of richer players."""
    planner = Planner(game, game.turn.seat, style.values)
    if game.last_turns is not None and (
        planner.to_earn > 0 or game.options.ending != "equal_turns"
    ):
        return None
    trunk = planner.atlas.ground.trunk
    sections = orders.this_turn(game, trunk)
    legal = orders.first_forbidden(game, game.turn.seat, sections) is None
    return _build(sections) if legal and len(sections) == len(trunk) else None


def _build(sections: list[Section]) -> Json | None:
    return {"type": "build", "sections": list(map(list, sections))} if sections else None
