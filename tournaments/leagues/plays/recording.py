"""Logging one play, and what staff can do to it afterwards. Every version is kept."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.actor import Actor
from tournaments.accounts.club_time import club_today
from tournaments.common import limits
from tournaments.common.checks import Confirmed, confirm, short_text
from tournaments.errors import Conflict, Forbidden, NotFound, Refused
from tournaments.events.change import Change, change
from tournaments.events.results.queries import describe_result, lines_of
from tournaments.events.results.questions import confirm_old_places
from tournaments.events.results.recording import mark_cleared, stale_revision, store_result
from tournaments.leagues.access import LeagueAccess, access_in
from tournaments.leagues.audit import log_once
from tournaments.leagues.change import league_change, league_of
from tournaments.leagues.names import labels
from tournaments.leagues.players.import_traces import SENT
from tournaments.leagues.players.search import named_player, successor_of
from tournaments.leagues.plays import storage
from tournaments.leagues.plays.adding import GameFinder, NewPlay, NewSeat, checked_entry
from tournaments.leagues.plays.game_rules import learn_or_query
from tournaments.leagues.plays.places import goes_against
from tournaments.leagues.plays.queries import find_play, latest_result
from tournaments.leagues.season_plays import closed_without
from tournaments.models import (
    LIVE_STATUSES,
    Club,
    Game,
    Play,
    Result,
    ResultLine,
    ResultSource,
    ResultStatus,
    Role,
    Season,
    Table,
)
from tournaments.scoring import Line, Scoring
from tournaments.scoring.rules import check_seat_count

TAKE_BACK_WITHIN = timedelta(hours=1)
_SMALL_HOURS = timedelta(hours=6)
# Questions about slips of the hand, which a script does not make.
TYPING_SLIPS = ("against_rule", "no_first_place")


@dataclass(frozen=True)
class EnteredSeat:
    """`player` is an id, or a name. A name that the club does not know adds a player.

    `label` is what its sender saw beside the id. It finds a player who has since been merged.
    """

    player: int | str
    score: Decimal | None = None
    place: int | None = None
    winner: bool = False
    label: str = ""
    side: int | None = None


@dataclass(frozen=True)
class EnteredPlay:
    """With `lowest_wins` None, scores are ranked by the game's rule.

    With an `outcome`, it is co-operative or solo, and ranks nobody.
    """

    game: str
    played_on: date | None
    seats: Sequence[EnteredSeat]
    note: str = ""
    lowest_wins: bool | None = None
    outcome: str = ""


def log_play(
    club: Club,
    actor: Actor,
    play: EnteredPlay,
    *,
    client_id: str = "",
    confirmed: Confirmed = (),
) -> Play:
    """By staff or a member. Sending it again with the same `client_id` changes nothing."""
    with league_change(club, actor, role=None) as league:
        access = access_in(league, actor)
        access.require_member()
        if earlier := sent_before(club, client_id):
            return earlier
        entry = _entry(access, play, _key(client_id))
        _query_no_first_place(play, confirmed)
        if _is_against_rule(play, entry):
            learn_or_query(entry.game, not entry.game.lowest_wins, confirmed)
        if _logged_already(entry):
            message = _("This game is logged already, with the same result. Was it played twice?")
            confirm(confirmed, "same_play", message)
        if not access.is_staff:
            rates.spend(limits.MEMBERS_PLAYS, actor.address, within=club.pk)
        waits = league.needs_approval and not access.is_staff
        origin = {
            "status": ResultStatus.PENDING if waits else ResultStatus.ACCEPTED,
            "source": ResultSource.DESK if access.is_staff else ResultSource.PLAYER,
            "entered_by": actor.user if access.is_staff else None,
        }

        def log(current: Change, written: list[Play]) -> None:
            _log(current, "play_logged", latest_result(written[0]))

        by = {"logged_by": access.player}
        return storage.write_plays(club, actor, [entry], result=origin, play=by, log=log)[0]


def sent_before(club: Club, client_id: str) -> Play | None:
    return club.plays.filter(source_key=_key(client_id)).first() if client_id else None


def take_back(club: Club, actor: Actor, client_id: str) -> None:
    """Undo a slip from the phone that made it, which alone knows the `client_id`."""
    with league_change(club, actor, role=None) as league:
        access_in(league, actor).require_member()
        play = sent_before(club, client_id)
        if play is None:
            raise NotFound(_("There is no such play."), code="no_play")
        with _play_change(club, actor, play.pk, role=None) as (current, _play, result):
            if result.status not in LIVE_STATUSES:
                return
            if result.revision > 1:
                message = _("The staff have changed this play since. Ask them to remove it.")
                raise Forbidden(message, code="too_late")
            if timezone.now() - result.created_at > TAKE_BACK_WITHIN:
                message = _("It is too late to take this play back. Ask the organiser.")
                raise Forbidden(message, code="too_late")
            _clear(current, result)


def correct_play(
    club: Club,
    actor: Actor,
    play_id: int,
    given: EnteredPlay,
    revision: int | None = None,
    confirmed: Confirmed = (),
) -> list[Season]:
    """Anything may change, even who played. A play that was waiting is approved, with the same
    reply as from `approve_play`.
    """
    with _play_change(club, actor, play_id) as (current, play, result):
        table = play.table
        if revision is not None and revision != table.revision:
            message = _("Someone else changed this play just now, so nothing was saved.")
            if result.status not in LIVE_STATUSES:
                message = _("Someone else removed this play just now. Saving yours restores it.")
            raise stale_revision(message, result, table.revision)
        entry = _entry(access_in(league_of(club), actor), given)
        _query_no_first_place(given, confirmed)
        if _is_against_rule(given, entry) and not _was_against_rule(result, entry.game):
            learn_or_query(entry.game, not entry.game.lowest_wins, confirmed, besides=table.pk)
        entrants = storage.entrants_for(table.round.stage, [line.entrant for line in entry.lines])
        lines = storage.as_entrants(entry.lines, entrants)
        if any(seat.place for seat in given.seats) and not result.outcome:
            scoring = Scoring(lowest_wins=entry.game.lowest_wins)
            confirm_old_places(lines_of(result), lines, scoring, confirmed)
        _reseat(table, lines)
        if play.first_game is None:
            play.first_game, play.first_played_on = table.game, table.played_on
        table.game, table.played_on, play.note = entry.game, entry.played_on, entry.note
        table.save()
        play.save()
        _enter(current, "play_corrected", table, lines, entry.outcome)
        was_waiting = result.status == ResultStatus.PENDING
        return _approved(play, actor, entry.outcome) if was_waiting else []


def put_back(
    club: Club, actor: Actor, play_id: int, old: Result, game: Game | None, day: date | None
) -> int:
    """Make a copy of `old`, with its status, the newest version. Returns the play's revision.

    It is for undoing an import, whose role has been checked.
    """
    with _play_change(club, actor, play_id, role=None) as (current, play, _result):
        table, lines = play.table, lines_of(old)
        _reseat(table, lines)
        table.game, table.played_on = game, day
        table.save()
        is_live = old.status in LIVE_STATUSES
        status = ResultStatus(old.status) if is_live else ResultStatus.ACCEPTED
        origin = {"source": old.source, "entered_by": actor.user, "outcome": old.outcome}
        result = store_result(table, lines, status, **origin)
        _log(current, "play_put_back", result)
        if not is_live:
            _clear(current, result)
        return result.table.revision


def _reseat(table: Table, lines: Sequence[Line]) -> None:
    table.seats.all().delete()
    table.round.attendances.all().delete()
    storage.seat_players([(table, lines)])


def approve_play(club: Club, actor: Actor, play_id: int) -> list[Season]:
    """Returns the seasons that closed while it waited, and so do not count it."""
    with _play_change(club, actor, play_id) as (current, play, result):
        if result.status not in LIVE_STATUSES:
            raise Conflict(_("This play has been removed."), code="play_removed")
        if result.status == ResultStatus.ACCEPTED:
            return []
        result.status = ResultStatus.ACCEPTED
        result.save()
        _log(current, "play_approved", result)
        return _approved(play, actor, result.outcome)


def _approved(play: Play, actor: Actor, outcome: str) -> list[Season]:
    play.approved_at = timezone.now()
    play.save(update_fields=["approved_at"])
    missed = [] if outcome else closed_without(play)
    for season in missed:
        log_once(
            season,
            actor,
            "play_too_late",
            title=f"{play.table.game} {play.table.played_on or ''}".strip(),
        )
    return missed


def remove_play(club: Club, actor: Actor, play_id: int) -> None:
    """It stops counting, and can be restored."""
    with _play_change(club, actor, play_id) as (current, _play, result):
        if result.status in LIVE_STATUSES:
            _clear(current, result)


def restore_play(club: Club, actor: Actor, play_id: int) -> None:
    with _play_change(club, actor, play_id) as (current, play, result):
        if result.status in LIVE_STATUSES:
            return
        players = list(result.lines.values_list("entrant__player_id", flat=True))
        if len(set(players) - {None}) < len(players):
            message = _("Its players have since been merged or deleted. Log the play again.")
            raise Refused(message, code="players_changed")
        _enter(current, "play_restored", play.table, lines_of(result), result.outcome)


@contextmanager
def _play_change(
    club: Club, actor: Actor, play_id: int, role: Role | None = Role.SCORER
) -> Iterator[tuple[Change, Play, Result]]:
    with league_change(club, actor, role):
        event = find_play(club, play_id).table.round.event
        with change(event, actor, role=None) as current:
            play = find_play(club, play_id)
            yield current, play, latest_result(play)
        storage.nothing_to_publish(event)


def _key(client_id: str) -> str:
    return f"{SENT}{short_text(client_id, 64)}" if client_id else ""


def _enter(current: Change, action: str, table: Table, lines: Sequence[Line], outcome: str) -> None:
    origin = {"source": ResultSource.DESK, "entered_by": current.actor.user, "outcome": outcome}
    _log(current, action, store_result(table, lines, ResultStatus.ACCEPTED, **origin))


def _clear(current: Change, result: Result) -> None:
    mark_cleared(result)
    _log(current, "play_removed", result)


def _log(current: Change, action: str, result: Result) -> None:
    current.log(action, round=result.table.round.number, result=describe_result(result))


def _entry(access: LeagueAccess, play: EnteredPlay, key: str = "") -> storage.Entry:
    if len(play.seats) > 1:
        check_seat_count(len(play.seats))
    seats = [
        NewSeat(_player_id(access, seat), seat.score, seat.place, seat.winner, seat.side)
        for seat in play.seats
    ]
    # Read afresh, since the play may have added players.
    known = labels(access.club.pk, access.audience)
    games = GameFinder(access.club)
    lowest_wins = games.won_low(play.game) if play.lowest_wins is None else play.lowest_wins
    new = NewPlay(play.game, play.played_on, seats, key, play.note, lowest_wins, play.outcome)
    return checked_entry(new, known, games)


def _query_no_first_place(play: EnteredPlay, confirmed: Confirmed) -> None:
    if min((seat.place for seat in play.seats if seat.place), default=1) > 1:
        message = _("Nobody is in first place, so the best place will count as a win. Go on?")
        confirm(confirmed, "no_first_place", message)


def _is_against_rule(play: EnteredPlay, entry: storage.Entry) -> bool:
    seats = play.seats
    by_score = any(seat.score is not None for seat in seats) and not any(s.place for s in seats)
    return by_score and not play.outcome and play.lowest_wins not in (None, entry.game.lowest_wins)


def _was_against_rule(result: Result, game: Game) -> bool:
    """An exception is asked about once, and not again at each correction."""
    is_comparable = result.table.game == game and not result.outcome
    return is_comparable and goes_against(lines_of(result), game.lowest_wins)


def _player_id(access: LeagueAccess, seat: EnteredSeat) -> int:
    if isinstance(seat.player, str):
        return named_player(access, seat.player)
    if seat.label and not access.club.players.filter(pk=seat.player).exists():
        return successor_of(access, seat.label)
    return seat.player


def _logged_already(entry: storage.Entry) -> bool:
    """Sides are not compared, since one of two people who log a game may leave them out."""
    that_day = Q(result__table__played_on=entry.played_on)
    if entry.played_on == club_today(entry.game.club):
        # After midnight, an open table's result still has the evening's date.
        that_day |= Q(result__table__play__open_tables__ended_at__gt=timezone.now() - _SMALL_HOURS)
    lines = ResultLine.objects.filter(
        that_day,
        result__table__game=entry.game,
        result__status__in=LIVE_STATUSES,
        result__outcome=entry.outcome,
    )
    results: dict[int, set[tuple[object, ...]]] = {}
    for result, *line in lines.values_list(
        "result_id", "entrant__player_id", "score", "place", "winner"
    ):
        results.setdefault(result, set()).add(tuple(line))
    return {(x.entrant, x.score, x.place, x.winner) for x in entry.lines} in results.values()
