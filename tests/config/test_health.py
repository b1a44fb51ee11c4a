import threading

from django.core.cache import cache

from tests.support.server import eventually
from tournaments import tasks
from tournaments.workers import heartbeat
from tournaments.workers.child_process import CALCULATION_QUEUES


def test_a_worker_thread_that_ends_or_stops_sweeping_is_missed(db, monkeypatch):
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.01)
    monkeypatch.setattr(heartbeat, "LAPSE_SECONDS", 0.5)
    cache.clear()
    endings = {queue: threading.Event() for queue in CALCULATION_QUEUES}

    def work(queue):
        heartbeat.start_beating(queue)
        endings[queue].wait(60)

    def served_after_a_sweep():
        tasks.sweep()
        return heartbeat.is_every_queue_served()

    for queue in CALCULATION_QUEUES:
        threading.Thread(target=work, args=(queue,), daemon=True).start()
    eventually(served_after_a_sweep)
    eventually(lambda: not heartbeat.is_every_queue_served())
    eventually(served_after_a_sweep)
    for ending in endings.values():
        ending.set()
    eventually(lambda: not served_after_a_sweep())


def test_an_embedded_server_starts_healthy(installation):
    body = installation.serve().http.get("/healthz").json()
    assert body == {"status": "ok", "database": "ok", "broker": "ok", "worker": "ok"}
