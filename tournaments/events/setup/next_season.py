"""The season after a league of fixtures: a new event, with players moved between divisions."""

import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, confirm
from tournaments.errors import Refused
from tournaments.events.change import change
from tournaments.events.fixtures.drawing import stage_of_fixtures
from tournaments.events.format import format_of
from tournaments.events.groups.placing import store_groups
from tournaments.events.groups.queries import group_name, groups_of
from tournaments.events.setup.copies import copy_event, copy_players
from tournaments.events.stages.editing import update_stage
from tournaments.events.stages.queries import find_stage
from tournaments.events.standings.current import stage_standings
from tournaments.models import EntrantStatus, Event, Slot, Stage
from tournaments.scoring.divisions import Finisher, Move, moves_between

_STEP: dict[Move, int] = {"up": -1, "down": 1, "": 0}


class Prospect(NamedTuple):
    """Divisions are numbered from 1, and are None in a league that has only one."""

    player_id: int
    label: str
    rank: int | None
    division: int | None
    move: Move
    has_left: bool

    @property
    def division_name(self) -> str:
        return group_name(self.division) if self.division else ""


def prospects(stage: Stage) -> list[Prospect]:
    """As the standings are now. Those who have left come last, and so are the first to go down."""
    dropped = stage.entries.filter(entrant__status=EntrantStatus.DROPPED)
    left, group_of = {*dropped.values_list("entrant_id", flat=True)}, groups_of(stage)
    divisions: dict[int | None, list[Prospect]] = {n + 1: [] for n in range(stage.groups or 0)}
    for row in sorted(stage_standings(stage).rows, key=lambda row: row["player_id"] in left):
        pk = row["player_id"]
        own = Prospect(pk, row["label"], row["rank"], group_of.get(pk), "", pk in left)
        divisions.setdefault(own.division, []).append(own)
    outside = divisions.pop(None, [])
    settings = format_of(stage).settings
    finishers = [_as_finishers(each) for each in divisions.values()]
    moves = moves_between(finishers, settings.promoted, settings.relegated)
    return [
        each._replace(move=move)
        for division, its_moves in zip(divisions.values(), moves, strict=True)
        for each, move in zip(division, its_moves, strict=True)
    ] + outside


def _as_finishers(division: list[Prospect]) -> list[Finisher]:
    """Ranked again without those who have left, whose places up go to the next best."""
    ranks = [each.rank for each in division if not each.has_left]
    return [
        Finisher(None, each.player_id)
        if each.has_left
        else Finisher(each.rank and ranks.index(each.rank) + 1)
        for each in division
    ]


@transaction.atomic
def start_next_season(
    source: Event,
    actor: Actor,
    name: str,
    date: datetime.date | None = None,
    *,
    promoted: int | None = None,
    relegated: int | None = None,
    confirmed: Confirmed = (),
) -> Event:
    """The same set-up and players, without those who left. Its schedule is not drawn yet."""
    with change(source, actor) as current:
        order = stage_of_fixtures(source).order
        if not find_stage(source, order).rounds.exists():
            raise Refused(_("No round of this stage has been played."), code="no_round")
        if not source.finished_at:
            message = _("This season has not finished. Move players by the standings as they are?")
            confirm(confirmed, "season_open", message)
        current.log("season_followed", name=name)
    counts = {"promoted": promoted, "relegated": relegated}
    update_stage(source, actor, order, {key: n for key, n in counts.items() if n is not None})
    staying = [each for each in prospects(find_stage(source, order)) if not each.has_left]
    event = copy_event(source, actor, name, date)
    with change(event, actor) as current:
        Slot.objects.filter(stage__event=event).update(date=None)
        new = copy_players(source, event, [each.player_id for each in staying])
        placed = {
            new[each.player_id].pk: each.division + _STEP[each.move]
            for each in staying
            if each.division and each.player_id in new
        }
        if placed and order == 1:
            store_groups(find_stage(event, order), placed)
            current.log("divisions_set", stage=order)
    return event
