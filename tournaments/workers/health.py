"""Whether the database, broker and workers answer, found out quickly even when they hang."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import connection

from tournaments.models import Club
from tournaments.workers.heartbeat import is_every_queue_served

PATIENCE_SECONDS = 3
_QUERY = f"SELECT 1 FROM {Club._meta.db_table} LIMIT 1"
logger = logging.getLogger(__name__)


def _ask_database() -> bool:
    """On a connection of its own: the pool would wait for the database to come back."""
    if connection.vendor == "postgresql":
        limits = {"connect_timeout": PATIENCE_SECONDS, "tcp_user_timeout": PATIENCE_SECONDS * 1000}
        driver: Any = connection.Database  # type: ignore[attr-defined]
        with driver.connect(**connection.get_connection_params() | limits) as database:
            database.execute(_QUERY)
    else:
        with closing(connection), connection.cursor() as cursor:
            cursor.execute(_QUERY)
    return True


def _ask_broker() -> bool:
    """The embedded server's is in its own memory."""
    if settings.REDIS_URL:
        limits = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
        with current_app.connection_for_write(transport_options=limits) as broker:
            broker.ensure_connection(max_retries=0)
    return True


class _Probe:
    """Whoever asks while a question is out shares its answer, so a hang costs one thread."""

    def __init__(self, name: str, question: Callable[[], bool]) -> None:
        self.name, self._question = name, question
        self._lock = threading.Lock()
        self._answer: Future[bool] | None = None

    def ask(self) -> Future[bool]:
        with self._lock:
            if self._answer is None or self._answer.done():
                self._answer = Future()
                threading.Thread(target=self._run, args=(self._answer,), daemon=True).start()
            return self._answer

    def _run(self, answer: Future[bool]) -> None:
        try:
            answer.set_result(self._question())
        except Exception as error:
            logger.warning("The %s does not answer: %s", self.name, error)
            answer.set_result(False)


_PROBES = (
    _Probe("database", _ask_database),
    _Probe("broker", _ask_broker),
    _Probe("worker", is_every_queue_served),
)


def answering() -> dict[str, bool]:
    answers = {probe.name: probe.ask() for probe in _PROBES}
    wait(answers.values(), PATIENCE_SECONDS)
    return {name: answer.done() and answer.result() for name, answer in answers.items()}
