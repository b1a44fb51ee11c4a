"""The formats of stages that a results file names, but does not describe."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tournaments.common import limits
from tournaments.exchange.imported_rounds import lines_of, shape_of_tables
from tournaments.exchange.stage_formats import StageFormat
from tournaments.files.records import FileRound, FileStage, FileTable
from tournaments.scoring import Scoring, decide_places


def guess_format(
    stage: FileStage,
    rounds: Sequence[FileRound],
    following: FileStage | None,
    scoring: Scoring,
    *,
    is_first: bool,
) -> tuple[FileStage, StageFormat]:
    """After the first stage, a lone table is a final. Anything else is plain rounds.

    The players of a tree of tables are given seeds, by which it is later recognised as a bracket.
    """
    tables = [table for round_ in rounds for table in round_.tables]
    sizes = [max(2, len(table.seats)) for table in tables] or [4]
    groups = max((entry.group or 0 for entry in stage.entries.values()), default=0) or None
    settings: dict[str, object] = {"format": "rotation", "groups": groups}
    settings |= {"smallest_table": min(sizes), "largest_table": max(sizes)}
    settings["sides"] = shape_of_tables(tables)
    settings |= _cut(stage, following) if following else {}
    if is_first or groups:
        return stage, StageFormat(settings)
    if len(tables) == 1 and not following:
        return stage, StageFormat(settings | {"format": "knockout", "planned_rounds": 1})
    is_seeded = any(entry.seed for entry in stage.entries.values())
    if len(rounds) > 1 and not is_seeded and (seeds := _seeds_of_tree(tables, scoring)):
        entries = {key: each._replace(seed=seeds.get(key)) for key, each in stage.entries.items()}
        stage = replace(stage, entries=entries)
    return stage, StageFormat(settings)


def _cut(stage: FileStage, following: FileStage) -> dict[str, object]:
    """The rule that sends on as many as went on."""
    going_on = following.entries.keys() & stage.entries.keys()
    if not 2 <= len(going_on) < len(stage.entries):
        return {}
    from_group = Counter(stage.entries[player].group for player in going_on)
    groups = {entry.group for entry in stage.entries.values()} - {None}
    each = min((from_group[group] for group in groups), default=0)
    if each and len(groups) == max(filter(None, groups)):
        top = len(going_on) if len(going_on) > each * len(groups) else None
        return {"advance_per_group": each, "advance_top": top}
    return {"advance_top": len(going_on)}


def _seeds_of_tree(tables: Sequence[FileTable], scoring: Scoring) -> dict[str, int]:
    """Seeds that would make these two-seat tables, traced back from the final. Empty if none do."""
    winners = [_winner(table, scoring) for table in tables]
    if not tables or None in winners:
        return {}
    # For each table, the one that each of its players came from.
    came_from, last = [], dict[str, int]()
    for index, table in enumerate(tables):
        came_from.append({seat.player: last.get(seat.player) for seat in table.seats})
        last |= {seat.player: index for seat in table.seats}
    of_winners = [
        index
        for index, feeds in enumerate(came_from)
        if all(fed is None or winners[fed] == player for player, fed in feeds.items())
    ]
    seeds, to_visit = {}, [(of_winners[-1], 1, 2)]
    while to_visit:
        index, best, places = to_visit.pop()
        pair = zip((best, places + 1 - best), came_from[index].items(), strict=True)
        for seed, (player, fed) in pair:
            if fed is None:
                seeds[player] = seed
            else:
                to_visit.append((fed, seed, 2 * places))
    is_whole = seeds.keys() == last.keys() and max(seeds.values()) <= limits.ENTRANTS
    return seeds if is_whole else {}


def _winner(table: FileTable, scoring: Scoring) -> str | None:
    players = [seat.player for seat in table.seats]
    lines = lines_of(table, {player: index for index, player in enumerate(players)})
    if len(lines) != 2:
        return None
    places = decide_places(lines, scoring, lowest_wins=bool(table.lowest_wins))
    return players[places.index(1)] if places.count(1) == 1 else None
