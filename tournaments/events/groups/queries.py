"""Who is in which of a stage's groups. Groups are numbered from 1, and known by their letters."""

from collections.abc import Iterable, Mapping
from string import ascii_uppercase

from tournaments.models import Stage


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
