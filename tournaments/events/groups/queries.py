"""Who is in which of a stage's groups. Groups are numbered from 1, and known by their letters."""

from collections.abc import Collection, Iterable, Mapping
from string import ascii_uppercase

from tournaments.models import Stage, StageEntry, Table


def group_name(number: int) -> str:
    """A to Z, and then AA, AB and so on."""
    before, letter = divmod(number - 1, len(ascii_uppercase))
    return (group_name(before) if before else "") + ascii_uppercase[letter]


def groups_of(stage: Stage) -> dict[int, int]:
    """By entrant id, for those who have been placed."""
    if not stage.groups:
        return {}
    placed = stage.entries.filter(group__isnull=False).order_by("entrant__number")
    return {pk: group for pk, group in placed.values_list("entrant_id", "group") if group}


class TableGroups:
    """Names the groups that play at tables, with no query unless one of `stages` has groups."""

    def __init__(self, stages: Iterable[Stage], players: Collection[int] | None = None) -> None:
        self._group_of: dict[tuple[int, int], int | None] = {}
        if split := {stage.pk for stage in stages if stage.groups}:
            entries = StageEntry.objects.filter(stage__in=split)
            entries = entries if players is None else entries.filter(entrant__in=players)
            rows = entries.values_list("stage_id", "entrant_id", "group")
            self._group_of = {(stage, player): group for stage, player, group in rows}

    def at(self, table: Table, seated: Iterable[int]) -> str:
        """Empty if they are in none, or if one of them has since moved to another."""
        if not self._group_of:
            return ""
        groups = {self._group_of.get((table.round.stage_id, player)) for player in seated}
        return group_name(only) if len(groups) == 1 and (only := groups.pop()) else ""


def members_of(stage: Stage) -> dict[int, list[int]]:
    """Entrant ids by group, for the groups that have anyone."""
    group_of = groups_of(stage)
    return sort_into_groups(group_of, group_of)


def sort_into_groups(players: Iterable[int], group_of: Mapping[int, int]) -> dict[int, list[int]]:
    """From the first group on. Those who have none are left out."""
    groups: dict[int, list[int]] = {}
    for player in players:
        if player in group_of:
            groups.setdefault(group_of[player], []).append(player)
    return dict(sorted(groups.items()))
