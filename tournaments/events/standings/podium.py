"""Who is on top: the podium of a finished event, or the leaders of one in play."""

from itertools import groupby
from typing import TypedDict

from django.utils.translation import gettext as _

from tournaments.common.translation import list_of
from tournaments.events.format import format_of
from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.paths import has_paths
from tournaments.events.standings.rows import Rows, StandingsRow
from tournaments.scoring.figures import lead_column

_LAST_RANK, _NAMED, _MOST_GROUPS = 3, 4, 8


class Step(TypedDict):
    """Those who share a rank: the labels of a few, and how many `more` there are.

    `group` is empty unless the rank is within one, and `figure` unless ranks go by one.
    """

    rank: int
    group: str
    labels: list[str]
    more: int
    figure: str


def podium(standings: StageStandings) -> list[Step]:
    """Empty until the event is finished. Give it only the standings that its viewers may see."""
    return top_steps(standings) if standings.stage.event.finished_at else []


def top_steps(standings: StageStandings) -> list[Step]:
    """The first three ranks, or the first of each group. Empty if nobody has played."""
    by_teams = standings.teams_lead and bool(standings.team_rows)
    source, rows = (
        (standings.teams, standings.team_rows) if by_teams else (standings, standings.rows)
    )
    has_rungs = format_of(source.stage).has_rungs
    if not (has_rungs or source.parts or any(row["games"] for row in rows[: _NAMED + 1])):
        return []
    if rows.groups:
        groups = list(rows.groups.values())[:_MOST_GROUPS]
        tiers = [tier for group in groups for tier in _tiers(group, 1)]
    else:
        tiers = _tiers(rows, _LAST_RANK)
    lead = lead_column([named[0] for named, _count in tiers], source.rank_by)
    has_figures = not (has_rungs or lead.place or has_paths(source))
    return [
        Step(
            rank=named[0]["rank"],
            group=named[0].get("group", ""),
            labels=[row["label"] for row in named],
            more=count - len(named),
            figure=lead.show(named[0]) if has_figures else "",
        )
        for named, count in tiers
    ]


def lead_metric(standings: StageStandings) -> str:
    """What the steps' figures are."""
    by_teams = standings.teams_lead and bool(standings.team_rows)
    return (standings.teams if by_teams else standings).rank_by[0]


def names_on(step: Step) -> str:
    names = list_of(step["labels"])
    more = _("%(names)s and %(count)s more") % {"names": names, "count": step["more"]}
    return more if step["more"] else names


def _tiers(rows: Rows, last_rank: int) -> list[tuple[list[StandingsRow], int]]:
    """The first few rows of each rank, and how many have it. Thousands may share one."""
    end = rows.count_up_to(last_rank)
    first = rows[: min(end, last_rank - 1 + _NAMED)]
    tiers = [list(tier) for _rank, tier in groupby(first, lambda row: row["rank"])]
    unread = end - len(first)
    return [(tier[:_NAMED], len(tier) + unread * (tier is tiers[-1])) for tier in tiers]
