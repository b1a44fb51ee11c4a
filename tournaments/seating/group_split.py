"""Splitting players into groups. Players are ids, and a group is an index from 0."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise


def split_into_groups(
    order: Sequence[int], count: int, team_of: Mapping[int, int]
) -> list[list[int]]:
    """A snake: 1, 2, 3 across the groups, then 4, 5, 6 back again. Earlier groups take the extras.

    Each team in `team_of` is then spread as evenly as it can be.
    """
    groups: list[list[int]] = [[] for _group in range(count)]
    for turn, start in enumerate(range(0, len(order), count)):
        row = order[start : start + count]
        for group, player in zip(groups, reversed(row) if turn % 2 else row, strict=False):
            group.append(player)
    seed_of = {player: seed for seed, player in enumerate(order)}
    _spread_teams(groups, team_of, seed_of)
    return [sorted(group, key=seed_of.__getitem__) for group in groups]


def split_into_divisions(order: Sequence[int], count: int) -> list[list[int]]:
    """The best in the first, and so on down. Earlier ones take the extras."""
    size, extras = divmod(len(order), count)
    starts = [index * size + min(index, extras) for index in range(count + 1)]
    return [list(order[start:end]) for start, end in pairwise(starts)]


def _spread_teams(
    groups: list[list[int]], team_of: Mapping[int, int], seed_of: Mapping[int, int]
) -> None:
    """Swap those nearest in seed until no team has two more in one group than in another.

    Such a swap always exists, since the groups' sizes differ by one at most. Each one lowers the
    number of team-mates who share a group, so this ends.
    """
    mates = [Counter(map(team_of.get, group)) for group in groups]
    unchecked = {team_of[player] for player in seed_of if player in team_of}
    while unchecked:
        team = min(unchecked)
        counts = [each[team] for each in mates]
        if max(counts) - min(counts) < 2:
            unchecked.remove(team)
            continue
        here = counts.index(max(counts))
        swaps = (
            (abs(seed_of[one] - seed_of[other]), -seed_of[one], one, other, there)
            for one in groups[here]
            if team_of.get(one) == team
            for there, group in enumerate(groups)
            if counts[there] <= counts[here] - 2
            for other in group
            if (theirs := team_of.get(other)) is None or mates[there][theirs] > mates[here][theirs]
        )
        _gap, _seed, one, other, there = min(swaps)
        for index, leaver, comer in ((here, one, other), (there, other, one)):
            groups[index][groups[index].index(leaver)] = comer
            mates[index].subtract([team_of.get(leaver)])
            mates[index].update([team_of.get(comer)])


def group_for_newcomer(
    groups: Mapping[int, Sequence[int]], newcomer: int, team_of: Mapping[int, int]
) -> int:
    """The key of the smallest; among those, one with the fewest team-mates, then the earliest."""
    team = team_of.get(newcomer)

    def crowding(key: int) -> tuple[int, int, int]:
        mates = [team_of.get(player) for player in groups[key]].count(team) if team else 0
        return len(groups[key]), mates, key

    return min(groups, key=crowding)
