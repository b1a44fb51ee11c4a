"""Tables with due dates, and a calendar that a test can set."""

from datetime import datetime

from django.utils import timezone

from tournaments.events.lookups import find_round, find_table
from tournaments.events.results.tables import table_data


def set_now(monkeypatch, moment):
    now = datetime.fromisoformat(moment)
    monkeypatch.setattr(timezone, "now", lambda: now)


def table_of(evening, number, table):
    found = find_table(find_round(evening.event, number), table)
    return table_data(evening.event, found, unconfirmed=True)
