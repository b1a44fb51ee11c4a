"""Anyone may start a quick game, so they are rationed, and cleared away once abandoned."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.errors import TooMany
from tournaments.models import Match, MatchStatus
from tournaments.online.seats import MatchSeat

_CLEARED_AT_ONCE = 20


def admit(actor: Actor, seats: Sequence[MatchSeat], *, organiser: bool) -> None:
    """Call in the transaction that makes the game."""
    _clear_away()
    refuse_if_full(seats, organiser=organiser)
    if _bots_alone(seats) and not organiser:
        rates.spend(limits.NEW_GAMES_OF_BOTS, actor.address)
    rates.spend(limits.NEW_QUICK_GAMES, actor.address)


def refuse_start_if_full(match: Match) -> None:
    """A lobby costs nothing until it starts, so the room for it is checked again then."""
    if match.event_id is None and match.status == MatchStatus.WAITING:
        refuse_if_full(match.seats)


def refuse_if_full(seats: Sequence[MatchSeat], *, organiser: bool = False) -> None:
    """Bots take the processor time that an event's own tables need."""
    in_play = list(_quick().filter(status=MatchStatus.PLAYING).values_list("seats", flat=True))
    full = len(in_play) >= limits.QUICK_GAMES_IN_PLAY
    if _has_bots(seats):
        full |= sum(map(_has_bots, in_play)) >= limits.QUICK_GAMES_WITH_BOTS
    if _bots_alone(seats) and not organiser:
        full |= sum(map(_bots_alone, in_play)) >= limits.QUICK_GAMES_OF_BOTS
    if full:
        message = _("Too many games are under way. Try again later.")
        raise TooMany(message, code="too_many_games", wait=timedelta(minutes=1))


def _has_bots(seats: Sequence[MatchSeat]) -> bool:
    return any(seat["bot"] or seat["stand_in"] for seat in seats)


def _bots_alone(seats: Sequence[MatchSeat]) -> bool:
    return all(seat["bot"] for seat in seats)


def _quick() -> QuerySet[Match]:
    return Match.objects.filter(event=None)


def _clear_away() -> None:
    """Each new game clears away more than it adds, so nothing else has to."""
    now = timezone.now()
    unstarted = Q(status=MatchStatus.WAITING, touched_at__lt=now - limits.LOBBY_KEPT)
    left = _quick().filter(unstarted | Q(touched_at__lt=now - limits.QUICK_GAME_KEPT))
    gone = list(left.values_list("pk", flat=True)[:_CLEARED_AT_ONCE])
    # Bots never leave, and with a target out of reach they would keep their place for days.
    old = _quick().filter(status=MatchStatus.PLAYING, created_at__lt=now - limits.BOTS_PLAY_FOR)
    gone += [pk for pk, seats in old.values_list("pk", "seats") if _bots_alone(seats)]
    if gone:
        # Locked first, as every write does, or an action could be added after the others went.
        free = _quick().filter(pk__in=gone).select_for_update(skip_locked=True)
        _quick().filter(pk__in=list(free.values_list("pk", flat=True))).delete()
