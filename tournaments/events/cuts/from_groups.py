"""The cut out of a stage in groups, and the seeds that it gives the next."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tournaments.events.format import format_of
from tournaments.events.groups.queries import group_name, groups_of
from tournaments.events.stages.queries import has_cut, next_stage
from tournaments.models import Stage
from tournaments.scoring.cuts import Cut, Tie, Tiers, make_cut, settle
from tournaments.seating.group_seeds import Qualifier, seeds_from_groups


def cut_from_groups(
    stage: Stage,
    ranking: Tiers,
    rank_in_group: Mapping[int, int],
    absent: Collection[int],
    settled: Sequence[Tiers],
) -> Cut:
    """`ranking` is across the groups, and has those who can go on."""
    group_of = groups_of(stage)
    groups = _tables([player for tier in ranking for player in tier], group_of, rank_in_group)
    cut = make_cut(
        ranking,
        top=stage.advance_top if has_cut(stage) else sum(map(len, ranking)),
        per_table=stage.advance_per_group,
        tables=groups,
        absent=absent,
        settled=settled,
    )
    cut.ties = [
        replace(tie, table=None, group=group_name(tie.table)) if tie.table else tie
        for tie in cut.ties
    ]
    following, through = next_stage(stage), set(cut.through)
    if following is None or not has_cut(stage):
        return cut
    # A tie on a line leaves places open, so there is no draw to fit the others to yet.
    count = len(through) + sum(tie.places for tie in cut.ties)
    paths = tuple(format_of(following).seed_paths(count)) if count > 1 else ()
    pots: dict[int, int] = {}
    for number, tiers in groups.items():
        going = [[p for p in tier if p in through] for tier in settle(tiers, settled, absent)]
        for place, player in enumerate((player for tier in going for player in tier), 1):
            pots[player] = min(place, (stage.advance_per_group or place) + 1)
        if len(set(paths)) > 1:
            level = (tuple(sorted(tier)) for tier in going if len(tier) > 1)
            cut.ties += [Tie(tier, 1, group=group_name(number), for_order=True) for tier in level]
    if count == len(through):
        in_pots = sorted(cut.through, key=pots.__getitem__)
        qualifiers = tuple(Qualifier(player, group_of[player], pots[player]) for player in in_pots)
        cut.through = list(seeds_from_groups(qualifiers, paths))
    return cut


def _tables(
    players: Sequence[int], group_of: Mapping[int, int], rank: Mapping[int, int]
) -> dict[int, Tiers]:
    """Each group's own order."""
    tiers: dict[int, dict[int, list[int]]] = {}
    for player in sorted(players, key=lambda player: (group_of[player], rank[player])):
        tiers.setdefault(group_of[player], {}).setdefault(rank[player], []).append(player)
    return {number: [*by_rank.values()] for number, by_rank in tiers.items()}
