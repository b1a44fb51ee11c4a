"""The desk's page of groups."""

from math import inf
from typing import NamedTuple

from django.http import HttpResponse

from frontend.common.pages import EventVisit, event_page
from frontend.events.listings import list_players
from tournaments.events.entrants.roster import has_teams
from tournaments.events.groups.queries import group_name, groups_of
from tournaments.events.lookups import has_begun
from tournaments.events.seating.grouping import splits_on_offer, to_be_grouped
from tournaments.events.stages.queries import describe_cut, next_stage, seeds_of
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.current import stage_standings
from tournaments.events.standings.rows import StandingsRow
from tournaments.models import Entrant, Role
from tournaments.scoring.figures import lead_column


class Member(NamedTuple):
    entrant: Entrant
    label: str
    seed: int | None
    # None until they have taken part.
    row: StandingsRow | None


@event_page(Role.SCORER)
def groups(visit: EventVisit) -> HttpResponse:
    """Those of the stage in play."""
    stage = current_stage(visit.event)
    group_of, seeds, standings = groups_of(stage), seeds_of(stage), stage_standings(stage)
    players = list_players(visit, to_be_grouped(stage), group_of=group_of)
    names = {number: group_name(number) for number in range(1, (stage.groups or 0) + 1)}
    members: dict[str, list[Member]] = {name: [] for name in ("", *names.values())}
    for entrant, label in players.rows:
        row = standings.rows.find(entrant.pk)
        member = Member(
            entrant, label, seeds.get(entrant.pk), row if row and row["rounds"] else None
        )
        members[names.get(group_of.get(entrant.pk, 0), "")].append(member)
    for listed in members.values():
        listed.sort(key=lambda each: ((each.row or {}).get("rank") or inf, each.seed or inf))
    rows = [each.row for listed in members.values() for each in listed if each.row]
    return visit.render(
        "desk/groups.html",
        players=players,
        names=names,
        members=members,
        is_split=bool(group_of),
        has_begun=has_begun(stage),
        splits=splits_on_offer(stage, teams=has_teams(visit.event)),
        rule=describe_cut(stage) if next_stage(stage) else "",
        lead=lead_column(rows, standings.rank_by),
    )
