"""Real web processes share one count, even for requests that come at once, and with no Redis."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx

from tests.support.sockets import cookie_of
from tournaments.common import limits


def test_a_limit_is_exact_across_processes_while_redis_is_down(cluster, redis):
    servers, token = [cluster.serve(), cluster.serve()], cluster.token()
    servers[0].call(token, "POST", "events/", name="Night", slug="night", signup_open=True)
    path = urlsplit(servers[0].call(token, "GET", "events/night/links/")["signup"]).path
    csrf = servers[0].http.get(path).cookies["roundhouse_csrf"]

    def sign_up(number, session=""):
        headers = {"Cookie": f"roundhouse_csrf={csrf};{session}", "X-CSRFToken": csrf}
        url, form = servers[number % 2].url + path, {"name": f"Sample {number}"}
        return httpx.post(url, data=form, headers=headers, timeout=120, trust_env=False)

    phone, most = cookie_of(sign_up(0)), limits.COMPANIONS.most
    redis.stop()
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda number: sign_up(number, phone), range(1, most + 6)))
    redis.start()
    assert Counter(reply.status_code for reply in replies) == {302: most, 429: 5}
    assert servers[1].call(token, "GET", "events/night/players/")["count"] == most + 1
