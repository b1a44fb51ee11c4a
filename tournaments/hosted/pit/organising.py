"""Setting an event up for Pit, and running its switching."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from django.utils import timezone
from django.utils.translation import gettext as _

from games.pit import switching as pit
from games.pit.cards import DECKS, FEWEST_SEATS
from games.pit.options import GameOptions, read_options
from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.errors import Conflict, Refused
from tournaments.events.change import change
from tournaments.events.stages.rules import current_stage
from tournaments.hosted.pit.ledger import amend, store, with_penalties
from tournaments.hosted.pit.queries import SWITCHING, race_sheet
from tournaments.hosted.pit.rounds import RACE_SCORING
from tournaments.models import EntrantStatus, Event, ScoreSheet, Stage
from tournaments.online.hosting import GameSettings
from tournaments.online.refusals import game_rules
from tournaments.online.tables import abandon, unfinished

COMMODITIES = {deck: [(each.name, each.value) for each in cards] for deck, cards in DECKS.items()}
RaceOrder = Literal["start", "undo_start", "force", "call_time", "play_on", "resume"]
RACE_ORDERS: tuple[RaceOrder, ...] = get_args(RaceOrder)
_MOST_IN_AN_ESTIMATE = 1000


@dataclass(frozen=True)
class PitSettings(GameSettings):
    switching: bool = False


def check_settings(stage: Stage, settings: PitSettings) -> tuple[int, int, int]:
    """A switching event's options are fixed once it has begun."""
    was_switching, options = stage.format == SWITCHING, pit.event_options(settings.options)
    if not settings.switching:
        read_options(GameOptions, settings.options).stock()
    if settings.switching and stage.order > 1:
        raise Refused(_("Only an event's first stage can have table switching."), code="switching")
    if settings.switching and stage.groups:
        message = _("Table switching cannot be played in groups. Remove them under Format first.")
        raise Refused(message, code="switching")
    if stage.rounds.exists() and (was_switching or settings.switching):
        same = was_switching == settings.switching and stage.online == settings.online
        if not same or _essence(options) != _essence(pit.event_options(stage.options)):
            message = _("Play has begun, so the format and the rules cannot change.")
            raise Conflict(message, code="already_started")
    return FEWEST_SEATS, min(6, options.most_seats), options.most_seats


def apply_settings(stage: Stage, settings: PitSettings) -> None:
    if settings.switching:
        stage.format, stage.scoring = SWITCHING, RACE_SCORING.to_data()
        stage.games_to_win, stage.closing_games_to_win = 1, []
    if (options := pit.event_options(settings.options)).commodities:
        stage.options["commodities"] = [each.name for each in options.stock()]


def _essence(options: pit.EventOptions) -> dict[str, Any]:
    return options.model_dump() | {"commodities": options.stock()}


@dataclass(frozen=True)
class Estimate:
    sizes: list[int]
    minutes: int
    suggested_gap: int


def estimate(options: Mapping[str, Any], players: int) -> Estimate:
    """With hands of about three minutes."""
    check_range(_("The number of players"), players, FEWEST_SEATS, _MOST_IN_AN_ESTIMATE)
    with game_rules():
        rules = pit.event_options(options)
        return Estimate(
            pit.table_sizes(rules, players),
            pit.estimate_minutes(rules, players),
            pit.suggested_gap_minutes(rules, players),
        )


def order_race(
    event: Event,
    actor: Actor,
    order: RaceOrder,
    table: int = 0,
    confirmed: Confirmed = (),
) -> None:
    """`play_on` undoes `call_time`. `resume` restarts a `table` that void hands have paused."""
    with change(event, actor) as current:
        stage = current_stage(event)
        sheet = race_sheet(stage)
        if stage.format != SWITCHING:
            raise Refused(_("This is not a switching event."), code="not_switching")
        if (sheet is None) != (order == "start"):
            message = _("Play has begun already.") if sheet else _("Play has not begun.")
            raise Conflict(message, code="race_state")
        current.log(f"race_{order}", table=table)
        if sheet is None:
            fresh = ScoreSheet(stage=stage, started_at=timezone.now())
            store(current, fresh, None, _seat_everyone(stage))
        elif order == "undo_start":
            _undo_start(sheet, confirmed)
            event.finished_at = None
        elif order == "force":
            confirm(
                confirmed, "force", _("Stop waiting? Hands that are not recorded will be void.")
            )
            amend(current, sheet, lambda game, at: pit.force(game, at_ms=at))
        elif order == "call_time":
            confirm(confirmed, "call_time", _("Call time? Each table finishes the hand it is in."))
            amend(current, sheet, lambda game, at: pit.call_time(game, at_ms=at))
        elif order == "play_on":
            amend(current, sheet, lambda game, at: pit.take_back_time(game, at_ms=at))
        else:
            amend(current, sheet, lambda game, at: pit.resume(game, table - 1, at_ms=at))


def _seat_everyone(stage: Stage) -> pit.Event:
    playing = stage.event.entrants.filter(status=EntrantStatus.PLAYING)
    seed = secrets.randbits(63)
    with game_rules():
        options = pit.event_options(stage.options)
        tables = pit.draw_tables(options, list(playing.values_list("pk", flat=True)), seed)
        return with_penalties(pit.start(options, tables, seed, online=stage.online), stage, 0)


def _undo_start(sheet: ScoreSheet, confirmed: Confirmed) -> None:
    if any(hand.corner for hand in pit.load(sheet.state).ledger.hands):
        raise Conflict(_("Hands have been scored, so the start stands."), code="already_started")
    message = _("Undo the start? Hands in play are lost, and starting again draws new seats.")
    confirm(confirmed, "undo_start", message)
    abandon(unfinished(sheet=sheet), ["abandons_game"])
    # Their pages stay open, and tell the players where to go when the race starts again.
    sheet.matches.filter(outcome__isnull=True).update(sheet=None)
    sheet.stage.rounds.all().delete()
    sheet.delete()
