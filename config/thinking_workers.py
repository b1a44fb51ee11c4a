"""A cluster's workers for long calculations: a process for each queue."""

import multiprocessing
import os
import threading
import time

from config.celery import app
from tournaments.thinking import exit_with_parent

_RESTART_SECONDS = 2


def run_worker(queue: str, pool: str, concurrency: int) -> None:
    app.worker_main(
        [
            "--quiet",
            "worker",
            f"--queues={queue}",
            f"--hostname={queue}-{os.getpid()}@%h",
            f"--pool={pool}",
            f"--concurrency={concurrency}",
            "--without-gossip",
            "--without-heartbeat",
            "--without-mingle",
        ]
    )


def keep_running(queue: str) -> None:
    """For as long as this process runs."""

    def supervise() -> None:
        while threading.main_thread().is_alive():
            context = multiprocessing.get_context("spawn")
            child = context.Process(target=_think, args=(queue,), daemon=True)
            child.start()
            child.join()
            time.sleep(_RESTART_SECONDS)

    threading.Thread(target=supervise, name=f"supervise-{queue}", daemon=True).start()


def _think(queue: str) -> None:
    exit_with_parent()
    if hasattr(os, "nice"):
        os.nice(5)
    run_worker(queue, "solo", 1)
