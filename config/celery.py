"""The Celery app, and the sweep that each worker of the default queue asks for."""

import logging
import os
import sys
from typing import Any

from celery import Celery, bootsteps, signals
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# The command that starts a worker has checked the project already.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

SWEEP_SECONDS = 1.0
logger = logging.getLogger(__name__)

app = Celery("roundhouse", include=["tournaments.tasks", "tournaments.online.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
# The current app is otherwise known to this thread alone.
app.set_default()
# Celery would otherwise connect to the database anew for each task, which costs more than most do.
app.conf["CELERY_DB_REUSE_MAX"] = sys.maxsize
# No task is acknowledged late, so this only spares a warning at each lost connection.
app.conf.worker_cancel_long_running_tasks_on_connection_loss = True


def options_for(queue: str) -> dict[str, Any]:
    """A worker that runs one queue's tasks, one at a time, and talks to no other."""
    alone = {"without_heartbeat": True, "without_mingle": True, "without_gossip": True}
    return {"queues": [queue], "pool_cls": "solo", "concurrency": 1, **alone}


@signals.task_prerun.connect
def _drop_a_dead_connection(**_task: Any) -> None:
    if connection.connection is not None and not connection.is_usable():
        connection.close()


@signals.task_postrun.connect
def _give_back_a_pooled_connection(**_task: Any) -> None:
    if connection.settings_dict["OPTIONS"].get("pool"):
        connection.close()


class Sweep(bootsteps.StartStopStep):
    """Asks for a sweep each second, so that no separate `celery beat` has to run."""

    requires = ("celery.worker.components:Timer",)
    _repeating: Any = None

    def start(self, parent: Any) -> None:
        if app.conf.task_default_queue in app.amqp.queues.consume_from:
            self._repeating = parent.timer.call_repeatedly(SWEEP_SECONDS, _request_sweep)

    def stop(self, parent: Any) -> None:
        if self._repeating:
            self._repeating.cancel()


def _request_sweep() -> None:
    try:
        app.send_task("tournaments.sweep")
    except Exception as error:
        logger.warning("Cannot reach the broker: %s", error)


app.steps["worker"].add(Sweep)
