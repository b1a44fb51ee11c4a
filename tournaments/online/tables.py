"""Online tables in an event's ordinary rounds."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import registry
from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, confirm
from tournaments.errors import Conflict, Refused
from tournaments.events.change import Change, change
from tournaments.events.entrants.members import pairs_online
from tournaments.events.format import format_of
from tournaments.events.lookups import find_round, find_table
from tournaments.events.names import names
from tournaments.events.results.lines import SeatEntry, checked_lines
from tournaments.events.results.questions import ASKED_BEFORE
from tournaments.events.results.recording import log_result, store_result
from tournaments.events.results.series import Series, series_at
from tournaments.models import (
    Event,
    Match,
    MatchStatus,
    ResultLine,
    ResultSource,
    ResultStatus,
    Round,
    RoundState,
    Stage,
    StandInRule,
    Table,
)
from tournaments.online.access import MatchAccess
from tournaments.online.hosted_game import hosted_game
from tournaments.online.hosting import HOSTING_OPTION, game_options
from tournaments.online.locking import locked
from tournaments.online.matches import create_match
from tournaments.online.seats import MatchSeat, seat_for
from tournaments.scoring import GameScore, Line, Outcome


def unfinished(**where: Any) -> QuerySet[Match]:
    return Match.objects.filter(**where).exclude(status=MatchStatus.FINISHED)


def still_running(keys: Collection[str]) -> QuerySet[Match]:
    return unfinished(key__in=keys).defer("snapshot").order_by("-touched_at")


def matches_of(event: Event) -> QuerySet[Match]:
    return event.matches.order_by("-pk")


def matches_by_table(round_: Round) -> dict[int | None, Match]:
    """Each table's latest match, unless that was abandoned."""
    listed = Match.objects.filter(table__round=round_).defer("snapshot").order_by("pk")
    latest = {match.table_number: match for match in listed}
    return {n: m for n, m in latest.items() if m.outcome or m.status != MatchStatus.FINISHED}


def replacement_for(access: MatchAccess) -> Match | None:
    """Where to go from a match that reseating ended: to one's own new lobby, or this table's."""
    match = access.match
    if match.table is None or match.status != MatchStatus.FINISHED or match.outcome:
        return None
    running = list(unfinished(table__round_id=match.table.round_id).defer("snapshot"))
    player = None if access.seat is None else match.seats[access.seat]["entrant"]
    own = [each for each in running if player in (seat["entrant"] for seat in each.seats)]
    return next(iter(own or [each for each in running if each.table_id == match.table_id]), None)


def stage_settings(stage: Stage) -> dict[str, Any]:
    """The fields that every match of a stage starts with."""
    start_by = timezone.now() + timedelta(minutes=stage.no_show_minutes)
    return {
        "event_id": stage.event_id,
        "pace": stage.pace,
        "start_by": start_by,
        "hosting": stage.options.get(HOSTING_OPTION, {}),
    }


def set_online(
    event: Event,
    actor: Actor,
    number: int,
    table_number: int,
    online: bool,
    confirmed: Confirmed = (),
) -> None:
    with change(event, actor) as current:
        round_ = find_round(event, number)
        table = find_table(round_, table_number)
        format_of(round_.stage).refuse_changes_by_hand()
        if not online:
            abandon(unfinished(table=table), confirmed)
        elif event.pairs:
            raise pairs_online()
        elif not round_.stage.engine:
            raise Refused(_("Choose this event's game first, on its Game tab."), code="no_engine")
        elif round_.state != RoundState.PUBLISHED or not open_lobbies(round_, [table_number]):
            message = _("Only a table that is in play, with no result or game yet, can go online.")
            raise Conflict(message, code="table_busy")
        current.log("went_online" if online else "went_offline", round=round_, table=table_number)


def open_lobbies(round_: Round, numbers: Collection[int] | None = None) -> int:
    """For those of the tables, by default all, that still need playing. Returns how many."""
    stage, known = round_.stage, names(round_.event_id)
    tables = round_.tables.filter(seats__position=1).exclude(results__status=ResultStatus.ACCEPTED)
    tables = tables.exclude(matches__in=unfinished(table__round=round_))
    chosen = list(tables if numbers is None else tables.filter(number__in=numbers))
    lines = ResultLine.objects.filter(result__table__in=chosen, result__status=ResultStatus.PLAYING)
    games_so_far = dict(lines.values_list("result__table_id", "games"))
    for table in chosen:
        seats = list(table.seats.select_related("entrant").order_by("position"))
        # In a series, the players take it in turns to start.
        first = len(games_so_far.get(table.pk) or ()) % len(seats)
        seats = seats[first:] + seats[:first]
        create_match(
            stage.engine,
            hosted_game(stage.engine).table_options(game_options(stage), len(seats)),
            [seat_for(seat.entrant, known[seat.entrant_id].label) for seat in seats],
            table=table,
            table_number=table.number,
            **stage_settings(stage),
        )
    return len(chosen)


def abandon(matches: QuerySet[Match], confirmed: Confirmed) -> list[int]:
    """End these with no result. Returns their tables' numbers."""
    ending = list(matches.order_by("pk"))
    if begun := [match for match in ending if match.status != MatchStatus.WAITING]:
        tables = [_("Table %(table)s") % {"table": match.table_number} for match in begun[:12]]
        confirm(confirmed, "abandons_game", _("This ends an online game with no result."), tables)
    for match in ending:
        if match.engine not in registry.NAMES:
            unfinished(pk=match.pk).update(status=MatchStatus.FINISHED, outcome=None, due_at=None)
            continue
        with locked(match.pk) as play:
            play.match.status, play.match.outcome = MatchStatus.FINISHED, None
    return [match.table_number for match in ending if match.table_number]


def hand_in_result(match: Match) -> None:
    """Safe to repeat. A result that the desk has entered meanwhile stands."""
    if match.event is None:
        return
    with change(match.event, Actor(), role=None) as current:
        table = Table.objects.filter(matches=match).select_related("round__stage").first()
        if table is None or table.results.filter(client_id=match.key).exists():
            return
        seated = set(table.seats.values_list("entrant_id", flat=True))
        reseated = seated != {seat["entrant"] for seat in match.seats}
        if reseated or table.results.filter(status=ResultStatus.ACCEPTED).exists():
            return
        lines = _lines(match)
        # A report that was made before the table went online does not count.
        under_way = table.results.filter(status=ResultStatus.PLAYING).first()
        if series := series_at(table, under_way):
            _hand_in_game(current, table, match, series, lines)
            return
        with current.touching(tables=[table]):
            result = store_result(
                table, lines, ResultStatus.ACCEPTED, source=ResultSource.ONLINE, client_id=match.key
            )
        log_result(current, "result_entered", result)


def _hand_in_game(
    current: Change, table: Table, match: Match, series: Series, played: Sequence[Line]
) -> None:
    """Add it to the table's series, and unless that ends it, open the lobby of the next."""
    before = {line.entrant: line.games for line in series.before}
    gone = {line.entrant for line in [*series.before, *played] if line.forfeit}
    places = {line.entrant: line.place for line in played if line.entrant not in gone}
    firsts = [pk for pk, place in places.items() if place == min(filter(None, places.values()))]
    seats = []
    for line in played:
        outcome: Outcome = "won" if firsts == [line.entrant] else "lost"
        game = GameScore(line.score, outcome if len(firsts) == 1 else "drawn")
        games = [*before.get(line.entrant, ()), game]
        seats.append(SeatEntry(line.entrant, forfeit=line.entrant in gone, games=games))
    if len(seats[0].games) > limits.SERIES_GAMES:
        return
    series = replace(series, time_called=match.time_called and series.may_stop_short)
    checked = checked_lines(table, seats, ASKED_BEFORE, series)
    status = ResultStatus.ACCEPTED if checked.is_over else ResultStatus.PLAYING
    origin = {"source": ResultSource.ONLINE, "client_id": match.key}
    with current.touching(tables=[table]):
        result = store_result(
            table, checked.lines, status, games_to_win=series.games_to_win, **origin
        )
        if not checked.is_over and table.round.state == RoundState.PUBLISHED:
            open_lobbies(table.round, [table.number])
    log_result(current, "result_entered" if checked.is_over else "games_entered", result)


def forfeits(seat: MatchSeat, stage: Stage) -> bool:
    return stage.stand_in_rule == StandInRule.FORFEIT and seat["stand_in"] is not None


def forfeited(match: Match) -> list[bool]:
    """By seat, at a round's table."""
    if match.table is None:
        return [False] * len(match.seats)
    stage = match.table.round.stage
    return [forfeits(seat, stage) for seat in match.seats]


def _lines(match: Match) -> list[Line]:
    outcome = match.outcome
    extras = outcome.get("extras") or [{}] * len(match.seats)
    seats = zip(
        match.seats, forfeited(match), outcome["scores"], outcome["places"], extras, strict=True
    )
    return [
        Line(seat["entrant"], forfeit=True)
        if forfeit
        else Line(
            seat["entrant"], Decimal(score), place, extras={k: Decimal(n) for k, n in own.items()}
        )
        for seat, forfeit, score, place, own in seats
    ]
