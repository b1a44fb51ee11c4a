"""Keeping score hand by hand, from a phone at the table or from the desk."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any, cast

from django.utils import timezone
from django.utils.translation import gettext as _

from games.pit import switching as pit
from tournaments.accounts.actor import Actor, role_in
from tournaments.common.checks import Confirmed, confirm, required_name
from tournaments.errors import Conflict, Forbidden, NeedsConfirming, NotFound, Refused
from tournaments.events.access import own_entrant
from tournaments.events.change import Change, change
from tournaments.events.lookups import find_round, find_table
from tournaments.events.stages.queries import is_over
from tournaments.events.stages.rules import current_stage
from tournaments.hosted.pit.doubles import Sent, possible_doubles
from tournaments.hosted.pit.ledger import Command, amend
from tournaments.hosted.pit.names import PIT
from tournaments.hosted.pit.queries import SWITCHING, race_sheet, table_sheet
from tournaments.models import (
    Entrant,
    Event,
    Reporting,
    ResultSource,
    ResultStatus,
    RoundState,
    ScoreSheet,
)
from tournaments.online.game_names import shown
from tournaments.online.tables import unfinished

# How long after leaving a table a phone may still send the hands that it played there.
LATE_HANDS_WITHIN = timedelta(minutes=30)
_HANDS_QUOTED = 3


@dataclass(frozen=True)
class Where:
    """A switching event has one sheet for all its rounds, so `round` does not matter there."""

    round: int
    table: int


def corner(
    winner: int, commodity: str, bull: int | None, bear: int | None, kind: str | None = None
) -> pit.Corner:
    """Without a `kind`, it is a Bull corner if the winner held the Bull, and else plain."""
    kind = kind or ("bull" if bull == winner else "plain")
    return pit.Corner(winner, commodity, cast(Any, kind), bull, bear)


def describe_corner(made: pit.Corner | None) -> str:
    if made is None:
        return _("void")
    return f"{Entrant.objects.filter(pk=made.winner).first()}, {shown(made.commodity)}"


def find_sheet(event: Event, where: Where) -> ScoreSheet:
    stage = event.stages.filter(rounds__number=where.round).first() or current_stage(event)
    if sheet := race_sheet(stage):
        return sheet
    if stage.format == SWITCHING or stage.engine != PIT:
        raise NotFound(_("This event has no score sheet yet."), code="no_sheet")
    return table_sheet(find_table(find_round(event, where.round, drafts=False), where.table))


@dataclass(frozen=True)
class _Scoring:
    """`by` is the player who is keeping score, or None at the desk."""

    change: Change
    sheet: ScoreSheet
    where: Where
    by: Entrant | None

    @property
    def index(self) -> int:
        return 0 if self.sheet.table else self.where.table - 1

    @cached_property
    def game(self) -> pit.Event:
        """As it was before this change."""
        return pit.load(self.sheet.state)

    @property
    def hands(self) -> list[pit.Hand]:
        return [hand for hand in self.game.ledger.hands if hand.table == self.index]

    @property
    def recorder(self) -> int:
        """Who is keeping score, for the log: a player's number, or 0 for the desk."""
        return self.by.number if self.by else 0

    def latest_hands(self) -> list[str]:
        return _quoted(self.hands[-1:])

    def has_just_sat_with(self, players: Collection[int]) -> bool:
        """Whether they had the table before a recent change of seats, with this player."""
        seatings = self.game.ledger.seatings
        index = self.game.ledger.last_seating_with(self.index, players)
        if self.by is None or self.by.pk not in players or index in (None, len(seatings) - 1):
            return False
        left_at = self.sheet.started_at + timedelta(milliseconds=seatings[(index or 0) + 1].at_ms)
        return timezone.now() - left_at < LATE_HANDS_WITHIN

    def do(self, command: Command, action: str, **details: object) -> None:
        self.change.log(action, self.by, table=self.where.table, **details)
        amend(self.change, self.sheet, command, self.by)

    def check_hand(self, number: int) -> None:
        hands = self.hands
        if number not in [hand.number for hand in hands]:
            raise NotFound(_("This table has no such hand."), code="no_such_hand")
        if self.by and (number != hands[-1].number or self.by.pk not in hands[-1].players):
            raise Forbidden(_("Only the desk can change an older hand."))


def _quoted(hands: Sequence[pit.Hand]) -> list[str]:
    line = _("On the sheet already: %(hand)s")
    return [line % {"hand": describe_corner(hand.corner)} for hand in hands[-_HANDS_QUOTED:]]


@contextmanager
def _scoring(
    event: Event, actor: Actor, where: Where, players: Collection[int] = ()
) -> Iterator[_Scoring]:
    """`players` are those of a hand that is being reported."""
    with change(event, actor, role=None) as current:
        staff, entrant = role_in(event.club_id, actor), own_entrant(event, actor)
        if not staff and not entrant:
            raise Forbidden(_("Only a player at this table can do that."))
        scoring = _Scoring(current, find_sheet(event, where), where, None if staff else entrant)
        if table := scoring.sheet.table:
            if unfinished(table=table).exists():
                raise Conflict(_("This table is playing online."), code="table_online")
            accepted = table.results.filter(status=ResultStatus.ACCEPTED)
            if accepted.exclude(source=ResultSource.SHEET).exists():
                message = _(
                    "This table's result did not come from its sheet. Clear the result first."
                )
                raise Conflict(message, code="result_final")
        if scoring.by:
            _check_player(scoring, scoring.by, players)
        yield scoring


def _check_player(scoring: _Scoring, entrant: Entrant, players: Collection[int]) -> None:
    game, table, event = scoring.game, scoring.sheet.table, scoring.change.event
    is_here = entrant.pk in game.layout.get(scoring.index, ())
    if not is_here and not scoring.has_just_sat_with(players):
        if any(entrant.pk in hand.players for hand in scoring.hands):
            message = _("You have left this table. If its sheet is wrong, tell the desk.")
            raise Forbidden(message, details=scoring.latest_hands())
        raise Forbidden(_("Only a player at this table can do that."))
    if game.online or event.reporting == Reporting.OFF:
        raise Forbidden(_("At this event, results go to the desk."), code="reporting_off")
    if event.finished_at or is_over(scoring.sheet.stage) or (not table and game.status == "over"):
        message = _("The game is over. If its sheet is wrong, tell the desk.")
        raise Conflict(message, code="result_final", details=scoring.latest_hands())
    closed = table is not None and table.round.state != RoundState.PUBLISHED
    if closed or (table and table.results.filter(status=ResultStatus.ACCEPTED).exists()):
        message = _("This table already has its result. If it is wrong, tell the desk.")
        raise Conflict(message, code="result_final")


def record_hand(event: Event, actor: Actor, where: Where, deal: int, made: pit.Corner) -> None:
    """`deal` names the table's hand, so that one sent twice or from two phones counts once."""
    with _scoring(event, actor, where) as at:
        _refuse_if_online(at)
        _record(
            at, deal, made, lambda game, now: pit.record_hand(game, at.index, deal, made, at_ms=now)
        )


def report_hand(
    event: Event,
    actor: Actor,
    where: Where,
    deal: int,
    made: pit.Corner,
    *,
    players: Collection[int] = (),
    confirmed: Confirmed = (),
) -> None:
    """Record a hand from a form, which showed `deal` and `players` and may have waited to be sent.

    A person cannot know what others have entered meanwhile, so a likely double is asked about.
    A table that played on, not knowing of a switch, has its hands count for those who played.
    """
    with _scoring(event, actor, where, players) as at:
        _refuse_if_online(at)
        seating = at.game.ledger.last_seating_with(at.index, players) if players else None
        table = next((each for each in at.game.tables if each.number == at.index), None)
        behind = table.deal - deal + (not table.in_play) if table else 0
        sent = Sent(made, at.recorder, deal, behind)
        same_players = table is not None and (not players or {*players} == {*table.seats})
        if table and same_players and table.in_play:
            _confirm_another_hand(at, sent, confirmed)
            _record(
                at,
                deal,
                made,
                lambda game, now: pit.record_hand(game, at.index, table.deal, made, at_ms=now),
            )
        elif seating is not None and not at.game.time_called and at.game.status != "over":
            _confirm_another_hand(at, sent, confirmed)
            _record(
                at,
                deal,
                made,
                lambda game, now: pit.record_late_hand(game, at.index, seating, made, at_ms=now),
            )
        else:
            message = _("This table has stopped. If this hand should count, tell the desk.")
            raise Conflict(message, code="hand_closed", details=at.latest_hands())


def _refuse_if_online(at: _Scoring) -> None:
    if at.game.online:
        raise Refused(_("Online hands record themselves."), code="real_cards_only")


def _record(at: _Scoring, deal: int, made: pit.Corner, command: Command) -> None:
    details = {"number": at.game.ledger.last_hand + 1, "recorder": at.recorder, "deal": deal}
    at.do(command, "hand_recorded", hand=describe_corner(made), **details)


def _confirm_another_hand(at: _Scoring, sent: Sent, confirmed: Confirmed) -> None:
    if "another_hand" in confirmed:
        return
    if doubles := possible_doubles(at.change.event, at.where.table, at.hands, sent):
        message = _("This hand may have been entered already. Is yours another one?")
        question = NeedsConfirming(message, code="another_hand", details=_quoted(doubles))
        question.yes = _("Another hand: count it")
        # Discarding it is the obvious answer only if the same player won.
        if any(map(sent.has_winner_of, doubles)):
            question.no = _("The same hand")
        raise question


def no_hand_in_play(event: Event, actor: Actor, where: Where, deal: int) -> None:
    with _scoring(event, actor, where) as at:
        at.do(lambda game, now: pit.no_hand_in_play(game, at.index, deal, at_ms=now), "no_hand")


def correct_hand(event: Event, actor: Actor, where: Where, number: int, made: pit.Corner) -> None:
    with _scoring(event, actor, where) as at:
        at.check_hand(number)
        at.do(
            lambda game, now: pit.correct_hand(game, number, made, at_ms=now),
            "hand_corrected",
            number=number,
            hand=describe_corner(made),
        )


def remove_hand(
    event: Event, actor: Actor, where: Where, number: int, confirmed: Confirmed = ()
) -> None:
    with _scoring(event, actor, where) as at:
        at.check_hand(number)
        confirm(confirmed, "remove_hand", _("Remove this hand from the score sheet?"))
        at.do(
            lambda game, now: pit.remove_hand(game, number, at_ms=now),
            "hand_removed",
            number=number,
        )


def _refuse_if_switching(at: _Scoring) -> None:
    if at.sheet.table is None:
        raise Refused(_("The organiser calls time for all tables."), code="switching")


def end_game(event: Event, actor: Actor, where: Where, confirmed: Confirmed = ()) -> None:
    """For an ordinary table whose time is up: the totals as they stand become its result."""
    with _scoring(event, actor, where) as at:
        _refuse_if_switching(at)
        confirm(confirmed, "end_game", _("End this table's game with the totals as they stand?"))
        at.do(lambda game, now: pit.force(pit.call_time(game, at_ms=now), at_ms=now), "game_ended")


def play_on(event: Event, actor: Actor, where: Where) -> None:
    """Undo `end_game`."""
    with _scoring(event, actor, where) as at:
        _refuse_if_switching(at)
        at.do(lambda game, now: pit.take_back_time(game, at_ms=now), "game_reopened")


def use_own_cards(
    event: Event, actor: Actor, where: Where, cards: Sequence[tuple[str, int]]
) -> None:
    """Names and values from the table's own edition. With none, back to the event's."""
    commodities = [pit.Commodity(required_name(name), value) for name, value in cards]
    with _scoring(event, actor, where) as at:
        at.do(lambda game, _now: pit.use_own_cards(game, at.index, commodities), "own_cards")
