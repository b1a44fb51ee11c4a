"""What a stage's players are trying for: a rank, its cut, or a promotion place."""

from collections.abc import Collection, Iterable

from tournaments.chances.brackets import BracketGoal
from tournaments.chances.records import Goal, Part, Race
from tournaments.common import limits
from tournaments.events.format import format_of
from tournaments.events.groups.queries import sort_into_groups
from tournaments.events.lookups import published_rounds, seat_plan
from tournaments.events.stages.queries import has_cut, per_table, rulings_of, seeds_of
from tournaments.events.standings.knockouts import is_final
from tournaments.models import Entrant, EntrantStatus, Stage
from tournaments.scoring.divisions import Finisher, moves_between


def rank_goal(stage: Stage, race: Race, top: int) -> Goal:
    """A rank of `top` or better, within a group if there are groups."""
    players, final = _ranked(race), is_final(stage)
    if stage.groups:
        groups = sort_into_groups(players, race.group_of).values()
        are_broken = has_cut(stage) or final or bool(rulings_of(stage))
        return Goal([Part(each, top) for each in groups], ties_are_broken=are_broken)
    leading: set[int] = set()
    if format_of(stage).eliminates and not final:
        # In a knock-out's standings, those with a bye come first.
        seated = {x.entrant for table in race.played for x in table.lines} | _seated(race)
        leading = {bye.entrant for bye in race.byes}.intersection(players) - seated
        leading -= _dropped(stage)
    return Goal(
        [Part([x for x in players if x not in leading], max(top - len(leading), 0))],
        granted=leading,
        needs_a_game=final and top == 1,
        ties_are_broken=final or top == stage.advance_top,
    )


def cut_goal(stage: Stage, race: Race) -> Goal | None:
    """By the rule of `cut_from`. None if it goes by tables that are not drawn yet."""
    players, total = _can_go_on(stage, race), stage.advance_top or 0
    if stage.groups:
        each = stage.advance_per_group or 0
        parts = [Part(x, each) for x in sort_into_groups(players, race.group_of).values()]
        return Goal(parts, total, in_pots=not each, needs_a_game=True, ties_are_broken=True)
    eliminates = format_of(stage).eliminates
    seeds = dict.fromkeys(players, limits.ENTRANTS + 1) | seeds_of(stage) if eliminates else {}
    parts, granted = [Part(players, 0 if seeds else total)], set[int]()
    if each := per_table(stage) or 0:
        last = published_rounds(stage).last()
        if last is None or (race.undrawn and not eliminates):
            return None
        (tables, byes), able = seat_plan(last), set(players)
        granted = able.intersection(byes)
        parts = [Part([x for x in table if x in able], each) for table in tables.values()]
        parts.append(Part(sorted(able.difference(granted, *tables.values())), 0))
    elif not seeds:
        total = 0
    return Goal(parts, total, granted, seeds=seeds, needs_a_game=True, ties_are_broken=True)


def promotion_goal(stage: Stage, race: Race) -> Goal:
    """First place in the top division, and the places that go up in each of the others."""
    gone, settings = _dropped(stage), format_of(stage).settings
    staying = sort_into_groups((x for x in _ranked(race) if x not in gone), race.group_of)
    everyone = sort_into_groups((each.id for each in race.competitors), race.group_of)
    numbers = range(1, (stage.groups or 0) + 1)
    divisions = [[Finisher(at) for at, _x in enumerate(everyone.get(n, ()), 1)] for n in numbers]
    moves = moves_between(divisions, settings.promoted, settings.relegated)
    places = [1, *(each.count("up") for each in moves[1:])]
    first = [x for x in _ranked(race) if race.group_of[x] == 1]
    return Goal([Part(first if n == 1 else staying.get(n, ()), places[n - 1]) for n in numbers])


def bracket_goal(stage: Stage, top: int | None) -> BracketGoal:
    """Without a `top`: its cut if it has one, and otherwise to win."""
    unranked = Entrant.objects.filter(event=stage.event_id, ranked=False)
    passed_over = set(unranked.values_list("pk", flat=True))
    if top is None and stage.advance_top:
        passed_over |= _dropped(stage)
    top = top or stage.advance_top or 1
    return BracketGoal(top, passed_over, ties_are_broken=top == stage.advance_top)


def _ranked(race: Race) -> list[int]:
    return [each.id for each in race.competitors if each.ranked]


def _seated(race: Race) -> set[int]:
    return {player for table in race.open for player in table.players}


def _dropped(stage: Stage) -> set[int]:
    dropped = stage.entries.filter(entrant__status=EntrantStatus.DROPPED)
    return set(dropped.values_list("entrant_id", flat=True))


def _can_go_on(stage: Stage, race: Race) -> Collection[int]:
    """A cut passes over those who have dropped, who never played, or who only forfeited."""
    lines = [line for table in race.played for line in table.lines]
    only_byes: Iterable[int] = {x.entrant for x in race.byes} - {line.entrant for line in lines}
    able = _seated(race).union(race.undrawn, only_byes, (x.entrant for x in lines if not x.forfeit))
    able -= _dropped(stage)
    return [player for player in _ranked(race) if player in able]
