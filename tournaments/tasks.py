"""Celery tasks. Each may run twice, late or out of order."""

from functools import partial

from celery import shared_task
from django.db.models import F
from django.utils import timezone

from games import registry
from tournaments.db import holding
from tournaments.events.seating import public_planner, searches
from tournaments.exchange import worker as imports
from tournaments.exchange.history import undoing
from tournaments.leagues.live import recount_and_publish
from tournaments.leagues.recount import leagues_behind
from tournaments.live.refresh import refresh
from tournaments.models import Event, Match, Rotation, ScoreSheet, SeatingSearch
from tournaments.nights import repeating
from tournaments.online import turns
from tournaments.online.locking import SOON, request_turn
from tournaments.reminders import delivery
from tournaments.workers.broker import request_task
from tournaments.workers.delegation import delegate
from tournaments.workers.heartbeat import note_sweep


@shared_task(name="tournaments.refresh_event")
def refresh_event(event_id: int) -> None:
    refresh(event_id)


@shared_task(name="tournaments.advance_match")
def advance_match(match_id: int) -> None:
    turns.advance(match_id)


@shared_task(name="tournaments.advance_sheet")
def advance_sheet(sheet_id: int) -> None:
    turns.advance_sheet(sheet_id)


@shared_task(name="tournaments.recount_league")
def recount_league(league_id: int) -> None:
    if not (imports.is_adding_plays(league_id) or undoing.is_undoing(league_id)):
        recount_and_publish(league_id)


@shared_task(name="tournaments.plan_nights")
def plan_nights(club_id: int) -> None:
    repeating.plan_ahead(club_id)


@shared_task(name="tournaments.run_import")
def run_import(import_id: int) -> None:
    imports.run_import(import_id)


@shared_task(name="tournaments.undo_import")
def undo_import(record_id: int) -> None:
    delegate(partial(undoing.carry_on, record_id))


@shared_task(name="tournaments.discard_holding")
def discard_holding(holding_id: int) -> None:
    delegate(partial(holding.discard, holding_id))


@shared_task(name="tournaments.search_seating")
def search_seating(search_id: int) -> None:
    searches.run_search(search_id)


@shared_task(name="tournaments.plan_rotation")
def plan_rotation(rotation_id: int) -> None:
    public_planner.plan_rotation(rotation_id)


@shared_task(name="tournaments.send_reminders")
def send_reminders() -> None:
    delivery.send_reminders()


@shared_task(name="tournaments.sweep")
def sweep() -> None:
    """Ask for what is about to fall due, and what a crash or a lost message left undone."""
    note_sweep()
    behind = Event.objects.filter(published_version__lt=F("version"))
    for event_id in behind.values_list("pk", flat=True):
        refresh_event.delay(event_id)
    for league_id in leagues_behind():
        recount_league.delay(league_id)
    for club_id in repeating.clubs_behind():
        plan_nights.delay(club_id)
    for import_id in imports.sweep_imports():
        run_import.delay(import_id)
    for record_id in undoing.sweep_undoings():
        undo_import.delay(record_id)
    for holding_id in holding.sweep_holdings():
        discard_holding.delay(holding_id)
    for search_id in searches.gone_quiet(SeatingSearch):
        search_seating.delay(search_id)
    for rotation_id in searches.gone_quiet(Rotation):
        plan_rotation.delay(rotation_id)
    now = timezone.now()
    due = Match.objects.filter(due_at__lt=now + SOON, engine__in=registry.NAMES)
    for match_id, due_at in due.values_list("pk", "due_at"):
        request_turn(match_id, due_at or now)
    for sheet_id in ScoreSheet.objects.filter(due_at__lte=now).values_list("pk", flat=True):
        advance_sheet.delay(sheet_id)
    if delivery.is_time_for_a_round():
        request_task("tournaments.send_reminders")
