"""Everyone's chances at one version of an event."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, NamedTuple

from tournaments.chances.brackets import bracket_chances
from tournaments.chances.races import race_chances
from tournaments.chances.records import OUT, THROUGH, Chance, Chances, Goal, OpenTable, Race
from tournaments.db.snapshot import snapshot
from tournaments.errors import Refused
from tournaments.events.chances import goals
from tournaments.events.chances.reading import ToDraw, left_to_draw, open_tables, read_race
from tournaments.events.cuts.qualifiers import cut_from
from tournaments.events.format import Format, format_of
from tournaments.events.journal import Mark, Touched, mark_of
from tournaments.events.lookups import has_begun
from tournaments.events.stages.queries import has_cut
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.current import stage_standings
from tournaments.events.standings.rows import Rows
from tournaments.models import Event, Stage
from tournaments.workers.child_process import calculate

# A rank to reach; or the cut, failing that first place; or whatever the pages show.
Question = int | Literal["cut", "pages"]
Aim = Literal["cut", "rank", "promotion"]
Work = Callable[[], Chances]


class Entry(NamedTuple):
    player_id: int
    player: str
    label: str
    group: str
    is_ranked: bool
    chance: Chance


@dataclass(frozen=True)
class Answer:
    """`entries` are by player, in the order of the standings. There may be none."""

    mark: Mark
    entries: Mapping[int, Entry] = field(default_factory=dict)
    aim: Aim = "rank"
    exact: bool = False
    by_scores: bool = False
    is_decided: bool = False
    # Whether its players may have tables in several rounds at once.
    has_schedule: bool = False
    # The ids of the tables that its proofs allow any result at.
    open_tables: frozenset[int] = frozenset()

    def is_current(self, since: Touched | None) -> bool:
        """Given what has been touched `since` its mark, which is None for everything."""
        return since is not None and not since.entrants and not since.tables

    def still_holds(self, since: Touched | None) -> bool:
        """Its percentages may be old, but no claim can have become false."""
        if since is None or since.entrants:
            return False
        return all(table.pk in self.open_tables for table in since.tables)


def work_out(event_id: int, question: Question) -> Answer:
    """It takes long, so a request or a socket asks `keeping` for it instead."""
    with snapshot():
        event = Event.objects.select_related("game").get(pk=event_id)
        stage, nothing = current_stage(event), Answer(mark_of(event))
        its_format = format_of(stage)
        to_draw = left_to_draw(stage) if _is_covered(stage) else None
        if not event.show_chances or (question == "pages" and not _is_on_show(stage, to_draw)):
            return nothing
        tables, rows = open_tables(stage), stage_standings(stage).rows
        aim: Aim = "cut" if has_cut(stage) and not isinstance(question, int) else "rank"
        if question == "pages" and its_format.has_divisions():
            aim = "promotion"
        top, work = question if isinstance(question, int) else 1, None
        is_decided = event.finished_at is not None
        # A table that the scoring cannot score, since that was changed, leaves nothing to say.
        with suppress(Refused):
            if not is_decided and to_draw:
                is_decided = _is_played_out(stage, to_draw, tables)
            if is_decided and aim != "promotion":
                work = _as_decided(stage, rows, aim, top)
            if work is None and to_draw:
                work = _to_come(stage, [*tables.values()], to_draw, aim, question)
        listed = list(rows)
    try:
        chances = work and (work() if is_decided else calculate(work))
    except Refused:
        chances = None
    if not chances:
        return nothing
    entries = {
        (pk := row["player_id"]): Entry(
            pk,
            row["player"],
            row["label"],
            row.get("group", ""),
            row["no_rank_reason"] not in ("unranked", "no_place"),
            chances.by_player.get(pk, OUT),
        )
        for row in listed
    }
    return replace(
        nothing,
        entries=entries,
        aim=aim,
        exact=chances.exact,
        by_scores=chances.by_scores,
        is_decided=is_decided,
        has_schedule=its_format.has_schedule,
        open_tables=frozenset(tables),
    )


def _is_covered(stage: Stage) -> bool:
    """Whether it is ranked by its scoring, as a knock-out is, or by a bracket of single players."""
    its_format = format_of(stage)
    if its_format.has_bracket:
        return not stage.sides
    kind = type(its_format)
    has_own_order = kind.own_ranks is not Format.own_ranks or (
        kind.reorder is not Format.reorder and not kind.eliminates
    )
    return not (has_own_order or kind.has_rungs or kind.runs_itself or stage.champion_id)


def _is_on_show(stage: Stage, to_draw: ToDraw | None) -> bool:
    """Pages wait until every game that is left is known."""
    return bool(to_draw and to_draw.is_known and not stage.event.finished_at and has_begun(stage))


def _is_played_out(stage: Stage, to_draw: ToDraw, tables: Mapping[int, OpenTable]) -> bool:
    if format_of(stage).has_bracket:
        return bool((bracket := format_of(stage).bracket()) and bracket.is_complete)
    return to_draw.rounds == 0 and not tables and has_begun(stage)


def _as_decided(stage: Stage, rows: Rows, aim: Aim, top: int) -> Work | None:
    """From the standings, with their rulings. None while a tie waits for one."""
    cut = cut_from(stage)
    if not stage.event.finished_at and any(not tie.for_order for tie in cut.ties):
        return None
    reached = [row["player_id"] for row in rows if row["rank"] and row["rank"] <= top]
    if aim == "cut":
        reached = cut.through
    return partial(Chances, dict.fromkeys(reached, THROUGH), True)


def _to_come(
    stage: Stage, tables: list[OpenTable], to_draw: ToDraw, aim: Aim, question: Question
) -> Work | None:
    its_format, top = format_of(stage), question if isinstance(question, int) else None
    if its_format.has_bracket:
        bracket = its_format.bracket()
        if bracket is None or not bracket.tables:
            return None
        return partial(bracket_chances, bracket, goals.bracket_goal(stage, top))
    if (race := read_race(stage, tables, to_draw)) is None:
        return None
    goal: Goal | None
    if aim == "rank":
        goal = goals.rank_goal(stage, race, top or 1)
    else:
        goal = goals.cut_goal(stage, race) if aim == "cut" else goals.promotion_goal(stage, race)
    if goal is None:
        return None
    return partial(_with_no_end if to_draw.rounds is None else race_chances, race, goal)


def _with_no_end(race: Race, goal: Goal) -> Chances:
    """Any number of rounds may follow, so nothing is proven of anyone who is in the running."""
    found = race_chances(race, goal)
    running = set(goal.granted).union(*(part.players for part in goal.parts))
    by_player = {pk: Chance("open", x.odds) for pk, x in found.by_player.items() if pk in running}
    return Chances(by_player, False, found.by_scores)
