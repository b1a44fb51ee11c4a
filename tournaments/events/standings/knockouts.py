"""How a stage's format, or a final, orders its players beyond what its scoring says."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, takewhile
from math import inf
from typing import Any

from tournaments.events.format import Format, format_of
from tournaments.events.lookups import published_rounds
from tournaments.events.stages.queries import next_stage, rulings_of
from tournaments.models import Seat, Stage
from tournaments.scoring import by_side
from tournaments.scoring.cuts import Tie, settle

Row = dict[str, Any]


def is_final(stage: Stage) -> bool:
    """Whether it is there to find one champion. An event of a single table of standings is not."""
    leads_to_one = format_of(stage).eliminates or (stage.order > 1 and not stage.groups)
    return leads_to_one and next_stage(stage) is None


def only_forfeited(row: Mapping[str, Any]) -> bool:
    """Whether the player forfeited at every table that they had."""
    return 0 < len(places_had(row)) == len(row.get("forfeits", ()))


def tie_for_first(stage: Stage, rows: Sequence[Row]) -> Tie | None:
    if not format_of(stage).allows_draws:
        return None
    first = takewhile(lambda row: row["rank"] == 1, rows)
    leaders = sorted(row["player_id"] for row in first if row["games"])
    is_tied = len(leaders) > 1 and is_final(stage) and len(partnerships(stage, leaders)) > 1
    return Tie(tuple(leaders), places=1) if is_tied else None


def partnerships(stage: Stage, players: Sequence[int]) -> list[list[int]]:
    """The players in their order, with those who have been partners all stage long together."""
    sat = defaultdict(set)
    if stage.sides:
        seats = Seat.objects.filter(round__in=published_rounds(stage), entrant__in=players)
        for player, table, side in seats.values_list("entrant_id", "table_id", "side"):
            sat[player].add((table, side or -player))
    return by_side(players, [frozenset(sat[player]) or None for player in players])


def goes_by_scoring_alone(stage: Stage) -> bool:
    """Whether its order, here and in the overall placing, depends on nothing else."""
    kind = type(format_of(stage))
    has_own_order = kind.eliminates or kind.has_rungs or kind.reorder is not Format.reorder
    return stage.order == 1 and not (stage.champion_id or has_own_order)


def reordered(stage: Stage, rows: list[Row]) -> list[Row]:
    if (own := format_of(stage).own_ranks(rows)) is not None:
        return own
    return _by_progress(stage, _crowned(rows, stage.champion_id))


def _crowned(rows: list[Row], champion: int | None) -> list[Row]:
    """Whoever reached the target first has won, even if a correction leaves another ahead."""
    winner = next((row for row in rows if row["player_id"] == champion and row["rank"]), None)
    if winner is None:
        return rows
    others = [
        row | {"rank": row["rank"] + 1} if row["rank"] and row["rank"] <= winner["rank"] else row
        for row in rows
        if row is not winner
    ]
    return [winner | {"rank": 1, "behind_on": None}, *others]


def _by_progress(stage: Stage, rows: list[Row]) -> list[Row]:
    """The format has its say on the order, and a ruling decides a tied final."""
    ranked = [row for row in rows if row["rank"]]
    tiers = [list(tier) for _rank, tier in groupby(ranked, lambda row: row["rank"])]
    if not tiers:
        return rows
    if is_final(stage):
        tiers[:1] = _as_ruled(stage, tiers[0])
    elif (by_format := format_of(stage).reorder(tiers)) is tiers and stage.order == 1:
        return rows
    else:
        tiers = by_format
    renumbered: list[Row] = []
    for tier in filter(None, tiers):
        # Those who all forfeited have won nothing, so they share the lowest of their places.
        nobody_won = not renumbered and all(map(only_forfeited, tier))
        rank = max(2, len(tier)) if nobody_won else len(renumbered) + 1
        if not (renumbered and renumbered[-1]["games"] and tier[0]["games"]):
            tier[0] = tier[0] | {"behind_on": None}
        renumbered += [row | {"rank": rank} for row in tier]
    return renumbered + rows[len(ranked) :]


def _as_ruled(stage: Stage, leaders: list[Row]) -> list[list[Row]]:
    row_of = {row["player_id"]: row for row in leaders}
    rulings = rulings_of(stage)
    tiers = settle([[*row_of]], rulings, ())
    if len(tiers) > 1:
        # A ruling for one partner is a ruling for the side.
        tier_of = {player: index for index, tier in enumerate(tiers) for player in tier}
        for side in partnerships(stage, [*row_of]):
            tier_of |= dict.fromkeys(side, min(tier_of[player] for player in side))
        tiers = [[p for p in row_of if tier_of[p] == n] for n in sorted({*tier_of.values()})]
    return [[row_of[player] for player in tier] for tier in tiers]


def places_had(row: Mapping[str, Any]) -> list[float]:
    return [place or inf for _round, _points, place, bye, _counted in row["rounds"] if not bye]
