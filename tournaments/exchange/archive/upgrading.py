"""What an older archive meant, where it did not say so in today's fields."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from tournaments.seating import round_robin_rounds

# An archive without `format_settings` may have these as columns of its stages instead.
SETTING_COLUMNS = {"closeness_first", "return_leg"}

Records = Callable[[str], list[dict[str, Any]]]


def upgraded_stages(records: Records) -> list[dict[str, Any]]:
    """With `format_settings`. `records` gives the rows of a table."""
    stages = records("stages")
    two_legs = set() if "return_leg" in stages[0] else _planned_for_two_legs(records)
    for stage in stages:
        settings = {name: stage.pop(name) for name in SETTING_COLUMNS & stage.keys()}
        stage["format_settings"] = settings | (
            {"return_leg": True} if stage["id"] in two_legs else {}
        )
    return stages


def _planned_for_two_legs(records: Records) -> set[int]:
    """A return leg was asked for by planning enough rounds to meet everyone twice.

    Migration 0004 reads a database of that time by the same rule.
    """
    stage_of = {each["id"]: each["stage"] for each in records("rounds")}
    away = {each["id"] for each in records("entrants") if each["status"] in ("waiting", "dropped")}
    seated, entered = defaultdict(set), defaultdict(set)
    for each in records("attendances"):
        if each["presence"] in ("in", "bye"):
            seated[stage_of[each["round"]]].add(each["entrant"])
    for each in records("stage_entries"):
        entered[each["stage"]].add(each["entrant"])
    return {
        stage["id"]
        for stage in records("stages")
        if stage["format"] == "round_robin"
        and (count := len(seated[stage["id"]] or entered[stage["id"]] - away)) > 1
        and (stage["planned_rounds"] or 0) >= 2 * round_robin_rounds(count)
    }
