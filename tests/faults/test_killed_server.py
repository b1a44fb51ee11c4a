"""`kill -9` on a laptop: 12 of the 50 kills. The rest are in test_killed_cluster.py."""

import random
import time

import psutil

from tests.support.long_jobs import Import, Search
from tests.support.records import Records
from tests.support.server import children_of, eventually, has_ended
from tests.support.traffic import REPEATS, Traffic


def test_nothing_acknowledged_is_lost_when_the_embedded_server_is_killed(installation):
    chance, token, records = random.Random(8), installation.token(), Records(installation)
    servers = [installation.serve()]

    def kill_the_server():
        family = psutil.Process(servers[0].process.pid).children(recursive=True)
        servers[0].process.kill()
        servers[0].process.wait()
        servers[0] = installation.serve()
        eventually(lambda: all(map(has_ended, family)))
        traffic.is_answered()

    def kill_a_calculating_child():
        children_of(servers[0].process)[-1].kill()

    with Traffic(servers, token, records) as traffic:
        traffic.railway_goes_on()
        kill_a_calculating_child()
        traffic.railway_goes_on()

        for _ in range(8 * REPEATS):
            time.sleep(chance.random() / 2)
            kill_the_server()

        search = Search(servers, token, records)
        search.under_way()
        kill_a_calculating_child()
        kill_the_server()
        plays = Import(servers, token, records)
        plays.under_way()
        kill_the_server()
        search.check()
        plays.check()
    assert "Traceback" not in installation.logs()
