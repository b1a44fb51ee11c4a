from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection

from config.celery import app
from config.server.worker_processes import keep_running
from tournaments.errors import Refused
from tournaments.management.base import RoundhouseCommand
from tournaments.workers.child_process import CALCULATION_QUEUES


class Command(RoundhouseCommand):
    help = "Run a cluster's background worker. Without REDIS_URL, `serve` has its own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=int, default=2, metavar="N")
        parser.add_argument(
            "--only", choices=["default", *CALCULATION_QUEUES], help="serve this one queue"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL or connection.vendor == "sqlite":
            raise Refused("A worker needs DATABASE_URL and REDIS_URL. `serve` alone has its own.")
        only = options["only"]
        own = only if only in CALCULATION_QUEUES else app.conf.task_default_queue
        keep_running(
            [own] * max(1, options["concurrency"]) + ([] if only else [*CALCULATION_QUEUES])
        )
