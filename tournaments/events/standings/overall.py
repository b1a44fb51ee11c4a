"""The placing across stages: those who went further come first."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from tournaments.events.format import format_of
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.knockouts import only_forfeited
from tournaments.events.standings.rows import JoinedRows, ListedRows, Rows
from tournaments.models import EntrantStatus, Stage

Row = dict[str, Any]


class _Context(NamedTuple):
    """All that a stage's section of the placing takes from the other stages."""

    went_further: frozenset[int]
    ranked_above: int
    is_latest: bool
    leads_on: bool
    metrics: tuple[str, ...]


class _Section(NamedTuple):
    """Those for whom a stage was their last."""

    context: _Context
    players: frozenset[int]
    ranked: Rows
    unranked: Rows


# So that a result in a final does not place the whole field again. A stage has new rows whenever a
# seed or a drop could matter, and a section for each language of its title.
_sections: WeakKeyDictionary[Rows, dict[str, _Section]] = WeakKeyDictionary()


def overall_rows(
    parts: Sequence[tuple[Stage, Rows]], titles: Mapping[int, str], metrics: Sequence[str]
) -> Rows:
    """Each player's row is that of the last stage that they were in, with a new rank.

    Its `lead` is the first measure of that stage, once the player has played there. It has each of
    `metrics`, as None if that stage does not use it.
    """
    sections: list[_Section] = []
    for stage, rows in reversed(parts):
        context = _Context(
            went_further=frozenset().union(*(each.players for each in sections)),
            ranked_above=sum(len(each.ranked) for each in sections),
            is_latest=not sections,
            leads_on=format_of(stage).eliminates and stage.order < len(titles),
            metrics=tuple(metrics),
        )
        title, made = titles[stage.order], _sections.setdefault(rows, {})
        section = made.get(title)
        if section is None or section.context != context:
            section = made[title] = _section(stage, rows, title, context)
        sections.append(section)
    return JoinedRows([each.ranked for each in sections] + [each.unranked for each in sections])


def _section(stage: Stage, rows: Rows, title: str, context: _Context) -> _Section:
    seeds, dropped, leads_on = {}, set(), context.leads_on
    for pk, seed, status in stage.entries.values_list("entrant_id", "seed", "entrant__status"):
        seeds[pk] = seed or inf
        if status == EntrantStatus.DROPPED:
            dropped.add(pk)

    has_bracket = format_of(stage).has_bracket

    def standing(row: Row) -> tuple[float, ...]:
        seed, gone = seeds[row["player_id"]], row["player_id"] in dropped
        if has_bracket:
            return 1, row["rank"], 0
        if leads_on and not row["games"] and not gone:
            if row["rounds"]:
                return 0, seed  # Through on a bye.
            if context.is_latest and row["rank"]:
                return 1, row["rank"], seed  # The stage's own rank knows who is still playing.
        if (stage.order > 1 or leads_on) and not (row["games"] and row["rank"]):
            return 2, gone, -row["games"], seed
        # Losers at different tables never met, so their seeds order them. A final's tie stands.
        return 1, row["rank"], seed if leads_on else 0

    keyed, unranked, lead = [], [], scoring_of(stage).rank_by[0]
    own = [row for row in rows if row["player_id"] not in context.went_further]
    for row in own:
        shown = row | {"stage": stage.order, "stage_name": title}
        shown["lead"] = row[lead] if row["games"] else None
        shown |= {name: None for name in context.metrics if name not in row}
        if row["no_rank_reason"] == "unranked" or (
            (stage.order == 1 or has_bracket) and not row["rank"]
        ):
            unranked.append(shown)
        else:
            keyed.append((standing(row), shown | {"no_rank_reason": None}))
    # A stage that everyone forfeited has nobody in first place.
    best = min((key[1] for key, _shown in keyed if key[0] == 1), default=1)
    unwon = context.is_latest and all(only_forfeited(row) for row in rows if row["rounds"])
    unwon = unwon or (context.is_latest and has_bracket)
    ranked: list[Row] = []
    above = None
    for key, shown in sorted(keyed, key=lambda pair: pair[0]):
        rank = ranked[-1]["rank"] if key == above else context.ranked_above + len(ranked) + 1
        ranked.append(shown | {"rank": max(rank, int(best)) if unwon else rank})
        above = key
    players = frozenset(row["player_id"] for row in own)
    return _Section(context, players, ListedRows(ranked), ListedRows(unranked))
