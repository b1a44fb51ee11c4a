"""`kill -9` in a cluster: 38 of the 50 kills. The rest are in test_killed_server.py."""

import random
import time

import psutil
import pytest

from tests.support.long_jobs import Import, Search
from tests.support.records import Records
from tests.support.server import children_of, eventually, has_ended, kill
from tests.support.traffic import REPEATS, Traffic
from tournaments.workers.child_process import CALCULATION_QUEUES

QUEUES = ("default", *CALCULATION_QUEUES)
KILLS = {"web process": 9, "whole worker": 4, "worker's parent": 3, "each child": 4}


def kill_only_the_parent(worker):
    """Orphans would go on taking tasks, with nobody to restart them or to stop them."""
    family = psutil.Process(worker.pid).children(recursive=True)
    worker.kill()
    worker.wait()
    eventually(lambda: all(map(has_ended, family)))


@pytest.mark.thorough
def test_nothing_acknowledged_is_lost_when_web_processes_and_workers_are_killed(cluster):
    chance, token, records = random.Random(8), cluster.token(), Records(cluster)
    victims = [victim for victim, times in KILLS.items() for _ in range(times * REPEATS)]
    chance.shuffle(victims)

    def start_worker():
        """Only one, or a second would hide that the first had not recovered."""
        return cluster.start("worker", "--concurrency", "1")[0]

    def children():
        return eventually(lambda: len(found := children_of(worker)) == len(QUEUES) and found)

    def kill_child(child):
        child.kill()
        eventually(lambda: has_ended(child))

    worker, servers = start_worker(), [cluster.serve(), cluster.serve()]
    with Traffic(servers, token, records) as traffic:
        # The first of them start in this order.
        first = dict(zip(QUEUES, children(), strict=True))
        search = Search(servers, token, records)
        search.under_way()
        kill_child(first["seating"])
        plays = Import(servers, token, records)
        plays.under_way()
        kill_only_the_parent(worker)
        worker = start_worker()

        for number, victim in enumerate(victims):
            if number == 3:
                # An import that is cut off much more often than this gives up, as it should.
                search.check()
                plays.check()
            time.sleep(chance.random() / 2)
            if victim == "web process":
                index = chance.randrange(2)
                kill(servers[index].process)
                traffic.is_answered()
                servers[index] = cluster.serve()
                continue
            if victim == "each child":
                for child in children():
                    time.sleep(chance.random() / 5)
                    kill_child(child)
            else:
                (kill if victim == "whole worker" else kill_only_the_parent)(worker)
                traffic.is_answered()
                worker = start_worker()
            traffic.goes_on()

    family = children()
    worker.terminate()
    assert (worker.wait(60), all(map(has_ended, family))) == (0, True)
    assert "Traceback" not in cluster.logs()
