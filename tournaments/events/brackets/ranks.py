"""A bracket's standings, which go by how far each player got and by nothing else."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from tournaments.common.text import name_order
from tournaments.seating.bracket import Bracket

Row = dict[str, Any]


def ranked(rows: list[Row], bracket: Bracket) -> list[Row]:
    """Each row gains `bracket_state`, and in `bracket_table` the key of the player's last table."""
    standings = bracket.standings()
    placed: list[tuple[tuple[float, float], Row]] = []
    unranked: list[Row] = []
    for row in rows:
        own = standings.get(row["player_id"])
        state, table = (own.state, own.table) if own else ("outside", "")
        row = row | {"behind_on": None, "bracket_state": state, "bracket_table": table}
        if row["no_rank_reason"] == "unranked":
            unranked.append(row)
        elif own:
            placed.append((own.order, row | {"no_rank_reason": None}))
        else:
            unranked.append(row | {"rank": None, "no_rank_reason": "no_place"})
    placed.sort(key=lambda pair: (pair[0], name_order(pair[1]["label"])))
    # Finalists who all forfeit have won nothing, so they share the lowest of their places.
    nobody_won = bracket.is_complete and all(each.state != "won" for each in standings.values())
    ordered: list[Row] = []
    for _order, level in groupby(placed, lambda pair: pair[0]):
        tier = [row for _same, row in level]
        rank = max(2, len(tier)) if nobody_won and not ordered else len(ordered) + 1
        ordered += [row | {"rank": rank} for row in tier]
    return ordered + unranked


def explain(row: Mapping[str, Any], step: str) -> str:
    still_in = _("Still in (%(step)s). Those who are still in share a rank.")
    reasons = {
        "in": still_in,
        "tied": still_in,
        "out": _("Last table: %(step)s. Those who go out at the same step share a rank."),
        "won": _("Won the final."),
        "outside": _("Came after the draw, and has no place in the bracket."),
    }
    return reasons.get(row.get("bracket_state", ""), "") % {"step": step}
