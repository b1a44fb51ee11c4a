"""Giving a group to whoever has none, which happens as they are drawn or seated."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf

from tournaments.db.bulk import update_rows
from tournaments.events.format import format_of
from tournaments.events.groups.queries import groups_of, sort_into_groups
from tournaments.models import EntrantStatus, Stage, StageEntry
from tournaments.seating.group_split import (
    group_for_newcomer,
    split_into_divisions,
    split_into_groups,
)


def groups_to_draw(stage: Stage, players: Sequence[int]) -> dict[int, list[int]]:
    """The players by group, as the next draw would have them. With no groups, all are under 0."""
    if not stage.groups:
        return {0: list(players)}
    return sort_into_groups(players, _with_newcomers(stage, players, groups_of(stage)))


def place_players(
    stage: Stage, players: Sequence[int], tables: Iterable[Sequence[int]] = ()
) -> None:
    """Someone who is at one of `tables` joins the group that plays there."""
    if not stage.groups or (stored := groups_of(stage)).keys() >= set(players):
        return
    group_of = dict(stored)
    for table in tables:
        if group := next(filter(None, map(stored.get, table)), None):
            group_of |= {player: group for player in table if player not in stored}
    store_groups(stage, _with_newcomers(stage, players, group_of))


def _with_newcomers(
    stage: Stage, players: Sequence[int], group_of: Mapping[int, int]
) -> Mapping[int, int]:
    """The first to be placed go in a snake, and later ones each to the smallest group.

    Divisions are filled from the top instead, and later ones start at the bottom.
    """
    if not (newcomers := set(players).difference(group_of)):
        return group_of
    order = in_seed_order(stage, newcomers)
    team_of = teams_in(stage) if stage.event.teams_apart else {}
    are_divisions = format_of(stage).has_divisions()
    if not group_of and are_divisions:
        return numbered(split_into_divisions(order, stage.groups or 1))
    if not group_of:
        return numbered(split_into_groups(order, stage.groups or 1, team_of))
    dropped = stage.entries.filter(entrant__status=EntrantStatus.DROPPED)
    still_in = group_of.keys() - set(dropped.values_list("entrant_id", flat=True))
    groups = sort_into_groups(still_in, group_of)
    # A group that has been emptied during play stays empty.
    if not (groups and stage.rounds.filter(seats__isnull=False).exists()):
        groups = {number: groups.get(number, []) for number in range(1, (stage.groups or 0) + 1)}
    if are_divisions:
        return {**group_of, **dict.fromkeys(order, max(groups))}
    placed = dict(group_of)
    for player in order:
        placed[player] = group_for_newcomer(groups, player, team_of)
        groups[placed[player]].append(player)
    return placed


def in_seed_order(stage: Stage, players: Iterable[int]) -> list[int]:
    """Those with no seed follow, by the toss that each drew on entering."""
    entries = stage.entries.values_list("entrant_id", "seed", "toss")
    key = {pk: (seed or inf, toss, pk) for pk, seed, toss in entries}
    return sorted(players, key=key.__getitem__)


def teams_in(stage: Stage) -> dict[int, int]:
    """Team ids by entrant id."""
    in_teams = stage.entries.filter(entrant__team__isnull=False)
    return dict(in_teams.values_list("entrant_id", "entrant__team_id"))


def numbered(groups: Sequence[Sequence[int]]) -> dict[int, int]:
    return {player: number for number, group in enumerate(groups, 1) for player in group}


def store_groups(stage: Stage, group_of: Mapping[int, int]) -> None:
    """Whoever is left out has none."""
    entries = stage.entries.values_list("pk", "entrant_id", "group")
    moved = {pk: group_of.get(player) for pk, player, was in entries if group_of.get(player) != was}
    update_rows(StageEntry, "group", moved)
