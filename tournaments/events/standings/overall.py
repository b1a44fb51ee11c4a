"""The placing across stages: those who went further come first."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from django.utils.translation import gettext as _

from tournaments.events.format import format_of
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.knockouts import only_forfeited
from tournaments.models import EntrantStatus, Stage, StageEntry
from tournaments.scoring import metric_label

Row = dict[str, Any]


def lead_names(stages: Sequence[Stage]) -> dict[int, str]:
    """By order, what to call the measure that a stage ranks on first."""
    return {
        stage.order: _("Place")
        if _is_one_game(stage)
        else metric_label(scoring_of(stage).rank_by[0])
        for stage in stages
    }


def _is_one_game(stage: Stage) -> bool:
    return stage.planned_rounds == 1 and scoring_of(stage).rank_by[0] == "mean_place"


def overall_rows(
    parts: Sequence[tuple[Stage, Sequence[Row]]], titles: Mapping[int, str]
) -> list[Row]:
    """Each player's row is that of the last stage that they were in, with a new rank.

    Its `lead` is the first measure of that stage, once the player has played there.
    """
    entries = StageEntry.objects.filter(stage__in=[stage for stage, _rows in parts])
    seeds, dropped = {}, set()
    for stage_id, pk, seed, status in entries.values_list(
        "stage_id", "entrant_id", "seed", "entrant__status"
    ):
        seeds[stage_id, pk] = seed or inf
        if status == EntrantStatus.DROPPED:
            dropped.add(pk)

    def standing(stage: Stage, row: Row) -> tuple[float, ...]:
        seed = seeds[stage.pk, row["player_id"]]
        leads_on = format_of(stage).eliminates and stage.order < len(titles)
        gone, latest = row["player_id"] in dropped, stage is parts[-1][0]
        if leads_on and not row["games"] and not gone:
            if row["rounds"]:
                return 0, seed  # Through on a bye.
            if latest and row["rank"]:
                return 1, row["rank"], seed  # The stage's own rank knows who is still playing.
        if (stage.order > 1 or leads_on) and not (row["games"] and row["rank"]):
            return 2, gone, -row["games"], seed
        # Losers at different tables never met, so their seeds order them. A final's tie stands.
        return 1, row["rank"], seed if leads_on else 0

    ranked: list[Row] = []
    unranked: list[Row] = []
    placed: set[int] = set()
    for stage, rows in reversed(parts):
        keyed, lead = [], scoring_of(stage).rank_by[0]
        for row in rows:
            if row["player_id"] in placed:
                continue
            placed.add(row["player_id"])
            shown = row | {"stage": stage.order, "stage_name": titles[stage.order]}
            shown["lead"] = row[lead] if row["games"] else None
            if row["no_rank_reason"] == "unranked" or (stage.order == 1 and not row["rank"]):
                unranked.append(shown)
            else:
                keyed.append((standing(stage, row), shown | {"no_rank_reason": None}))
        above = None
        # A stage that everyone forfeited has nobody in first place.
        best = min((key[1] for key, _shown in keyed if key[0] == 1), default=1)
        unwon = stage is parts[-1][0] and all(only_forfeited(row) for row in rows if row["rounds"])
        for key, shown in sorted(keyed, key=lambda pair: pair[0]):
            rank = ranked[-1]["rank"] if key == above else len(ranked) + 1
            ranked.append(shown | {"rank": max(rank, int(best)) if unwon else rank})
            above = key
    return ranked + unranked
