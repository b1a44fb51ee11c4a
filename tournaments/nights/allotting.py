"""Ranking the games on offer, and allotting those who did to one sitting's tables."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import time, timedelta
from functools import partial
from itertools import combinations
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import require, role_in
from tournaments.accounts.club_time import club_zone
from tournaments.common import limits
from tournaments.db.snapshot import snapshot
from tournaments.errors import Conflict, Forbidden, Refused
from tournaments.models import (
    LIVE_STATUSES,
    Chair,
    ChairKind,
    Night,
    OpenTable,
    ResultLine,
    Role,
    Wish,
)
from tournaments.nights import chairs
from tournaments.nights.access import Sender
from tournaments.nights.change import NightChange, night_change
from tournaments.nights.lookups import find_night, wishes_of
from tournaments.nights.times import planned_start, sitting_of, span_of
from tournaments.seating.allotment import Offer, Problem, allot
from tournaments.workers.child_process import calculate

_RECENT_WEEKS = 4
_TRIES = 3


def rank_games(
    sender: Sender, night_id: int, games: Sequence[int], who: int | str | None = None
) -> int:
    """The best first, in place of any earlier choices. None withdraws. Returns the player."""
    with night_change(sender) as current:
        night, player_id = find_night(sender.club, night_id), current.player_id(who)
        current.require_on(night)
        if not current.rights.may_speak_for(player_id):
            raise Forbidden(_("Only they or the staff can change their choices."))
        wanted = list(dict.fromkeys(games))
        if len(wanted) > limits.WISHES:
            message = _("Choose at most %(limit)s games.") % {"limit": limits.WISHES}
            raise Refused(message, code="too_many_choices")
        if not set(wanted) <= set(night.open_tables.values_list("game_id", flat=True)):
            raise Conflict(_("One of those games is no longer on offer."), code="not_on_offer")
        night.wishes.filter(player=player_id).delete()
        Wish.objects.bulk_create(
            Wish(night=night, player_id=player_id, game_id=game, rank=rank)
            for rank, game in enumerate(wanted, 1)
        )
        current.log(night, "ranked", player_id)
        return player_id


@dataclass(frozen=True)
class Outcome:
    """`proven` is how many of the three aims, from the first, are known to be met at their best."""

    allotted: int
    left_out: int
    proven: int


def allot_night(sender: Sender, night_id: int, sitting: time | None = None) -> Outcome:
    """By default the earliest sitting with a free chair. Whoever has a chair keeps it.

    The search holds no lock. Its answer is used only if what it was asked is still true.
    """
    club = sender.club
    require(role_in(club.pk, sender.actor), Role.SCORER)
    zone = club_zone(club)
    for _try in range(_TRIES):
        with snapshot():
            tables, problem = _read(find_night(club, night_id), sitting, zone)
        found = calculate(partial(allot, problem, night_id))
        with night_change(sender, Role.SCORER) as current:
            night = find_night(club, night_id)
            current.require_on(night)
            if _read(night, sitting, zone) == (tables, problem):
                for player_id, index in found.plan.items():
                    _give_chair(current, tables[index], player_id)
                left_out = len(problem.choices) - len(found.plan)
                return Outcome(len(found.plan), left_out, found.proven)
    message = _("People kept joining and leaving while it was worked out. Try again.")
    raise Conflict(message, code="changed_meanwhile")


def _give_chair(current: NightChange, table: OpenTable, player_id: int) -> None:
    table.chairs.create(player_id=player_id, kind=ChairKind.ALLOTTED, since=timezone.now())
    current.log(table, "allotted", player_id)


def undo_allotment(sender: Sender, night_id: int, sitting: time | None = None) -> None:
    """At tables that have not started, by default in every sitting. Choices are kept."""
    with night_change(sender, Role.SCORER) as current:
        night = find_night(sender.club, night_id)
        current.require_on(night)
        tables = night.open_tables.filter(started_at=None).order_by("number")
        tables_undone = [table for table in tables if sitting in (None, sitting_of(table))]
        if Chair.objects.filter(table__in=tables_undone, kind=ChairKind.ALLOTTED).delete()[0]:
            current.log(night, "allotment_undone")
            for table in tables_undone:
                chairs.promote(current, table)


def _read(night: Night, sitting: time | None, zone: ZoneInfo) -> tuple[list[OpenTable], Problem]:
    every = {table.pk: table for table in night.open_tables.order_by("number")}
    seated, own = defaultdict(list), defaultdict(list)
    taken = Chair.objects.filter(table__night=night).exclude(kind=ChairKind.WAITING)
    for table_id, player in taken.order_by("pk").values_list("table", "player"):
        seated[table_id].append(player)
        own[player].append(every[table_id])
    free = [t for t in every.values() if not t.started_at and len(seated[t.pk]) < t.most]
    if sitting is None and free:
        sitting = sitting_of(min(free, key=lambda table: planned_start(table, zone)))
    tables = [table for table in free if sitting_of(table) == sitting]
    spans = {pk: span_of(table, zone) for pk, table in every.items()}

    def can_take(player: int, table: OpenTable) -> bool:
        return not any(
            other.game_id == table.game_id
            or (not other.started_at and sitting_of(other) == sitting)
            or (not other.ended_at and spans[other.pk].overlaps(spans[table.pk]))
            for other in own[player]
        )

    choices = {}
    for player, games in wishes_of(night).items():
        options = {
            index: table.game_id
            for index, table in enumerate(tables)
            if table.game_id in games and can_take(player, table)
        }
        order = [game for game in games if game in options.values()]
        if options:
            choices[player] = {index: order.index(game) for index, game in options.items()}
    offers = [Offer(table.fewest, table.most, tuple(seated[table.pk])) for table in tables]
    people = {*choices, *(player for offer in offers for player in offer.seated)}
    return tables, Problem(offers, choices, _recent_company(night, people))


def _recent_company(night: Night, people: Collection[int]) -> dict[tuple[int, int], int]:
    """Each play together weighs 4 within a week of the night, and 1 less for each week before."""
    days = (night.day - timedelta(weeks=_RECENT_WEEKS), night.day)
    lines = ResultLine.objects.filter(
        result__table__play__club=night.club_id,
        result__table__played_on__range=days,
        result__status__in=LIVE_STATUSES,
    )
    plays = defaultdict(set)
    for result, day, player in lines.values_list(
        "result", "result__table__played_on", "entrant__player"
    ):
        if day and player in people:
            weeks_before = max((night.day - day).days - 1, 0) // 7
            plays[result, _RECENT_WEEKS - weeks_before].add(player)
    met = Counter[tuple[int, int]]()
    for (_result, weight), players in plays.items():
        met.update(dict.fromkeys(combinations(sorted(players), 2), weight))
    return dict(met)
