"""The formats of stages that a results file names, but does not describe."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tournaments.exchange.imported_rounds import lines_of
from tournaments.exchange.stage_formats import StageFormat
from tournaments.files.records import FileEntry, FileRound, FileStage, FileTable
from tournaments.scoring import Scoring, decide_places


def guess_format(
    stage: FileStage,
    rounds: Sequence[FileRound],
    following: FileStage | None,
    scoring: Scoring,
    *,
    is_first: bool,
) -> tuple[FileStage, StageFormat]:
    """After the first stage, a lone table is a final and a tree of tables is a bracket.

    Anything else is plain rounds. A bracket's players are given their seeds.
    """
    tables = [table for round_ in rounds for table in round_.tables]
    sizes = [max(2, len(table.seats)) for table in tables] or [4]
    groups = max((entry.group or 0 for entry in stage.entries.values()), default=0) or None
    settings: dict[str, object] = {"format": "rotation", "groups": groups}
    settings |= {"smallest_table": min(sizes), "largest_table": max(sizes)}
    settings |= _cut(stage, following) if following else {}
    if is_first or groups:
        return stage, StageFormat(settings)
    if len(tables) == 1 and not following:
        return stage, StageFormat(settings | {"format": "knockout", "planned_rounds": 1})
    if len(rounds) > 1 and (tree := _Tree(tables, scoring)).is_a_bracket(stage.entries):
        entries = {player: FileEntry(seed=seed) for player, seed in tree.seeds.items()}
        settings |= {"format": "bracket", "third_place": tree.has_third_place}
        return replace(stage, entries=entries), StageFormat(settings, places=tree.places)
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


class _Tree:
    """Two-seat tables, traced back from the final. Seeds are given so that they make that tree."""

    def __init__(self, tables: Sequence[FileTable], scoring: Scoring) -> None:
        self._tables, self._scoring = tables, scoring
        self.seeds: dict[str, int] = {}
        self.places, self.has_third_place = 2, False

    def is_a_bracket(self, players: Mapping[str, object]) -> bool:
        winners = [*map(self._winner, self._tables)]
        if None in winners:
            return False
        # For each table, the one that each of its players came from.
        came_from, last = [], dict[str, int]()
        for index, table in enumerate(self._tables):
            came_from.append({seat.player: last.get(seat.player) for seat in table.seats})
            last |= {seat.player: index for seat in table.seats}
        of_losers = [
            index
            for index, feeds in enumerate(came_from)
            if any(fed is not None and winners[fed] != player for player, fed in feeds.items())
        ]
        main = [index for index in range(len(winners)) if index not in of_losers]
        semi_finals = {*came_from[main[-1]].values()}
        if [{*came_from[index].values()} for index in of_losers] not in ([], [semi_finals]):
            return False
        self.has_third_place, to_visit = bool(of_losers), [(main[-1], 1, 2)]
        while to_visit:
            index, seed, size = to_visit.pop()
            self.places = max(self.places, size)
            if size >= 4 * len(players):
                return False
            for own, (player, fed) in zip(
                (seed, size + 1 - seed), came_from[index].items(), strict=True
            ):
                if fed is None:
                    self.seeds[player] = own
                else:
                    to_visit.append((fed, own, 2 * size))
        return self.seeds.keys() == players.keys() and len(main) == len(players) - 1

    def _winner(self, table: FileTable) -> str | None:
        players = [seat.player for seat in table.seats]
        lines = lines_of(table, {player: index for index, player in enumerate(players)})
        if len(lines) != 2:
            return None
        places = decide_places(lines, self._scoring, lowest_wins=bool(table.lowest_wins))
        return players[places.index(1)] if places.count(1) == 1 else None
