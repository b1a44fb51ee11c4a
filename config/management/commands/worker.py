import sys
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection

from config.celery import app
from config.thinking_workers import keep_running, run_worker
from tournaments.errors import Refused
from tournaments.management.base import RoundhouseCommand
from tournaments.thinking import THINKING_QUEUES


class Command(RoundhouseCommand):
    help = "Run a cluster's background worker. Without REDIS_URL, `serve` has its own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=int, default=2, metavar="N")
        parser.add_argument(
            "--only", choices=["default", *THINKING_QUEUES], help="serve this one queue"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL or connection.vendor == "sqlite":
            raise Refused("A worker needs DATABASE_URL and REDIS_URL. `serve` alone has its own.")
        connection.close()
        pool = "threads" if sys.platform == "win32" else "prefork"
        if not options["only"]:
            for queue in THINKING_QUEUES:
                keep_running(queue)
        own = options["only"] if options["only"] in THINKING_QUEUES else app.conf.task_default_queue
        run_worker(own, pool, max(1, options["concurrency"]))
