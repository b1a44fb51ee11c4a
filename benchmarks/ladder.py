"""A ladder of 40 players after 5,000 challenges, which is ten a week for ten years.

Run: python -m benchmarks.ladder. Each request is made in this process, with no network.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from typing import Any

import django

from tournaments.scoring.rungs import Joins, Wins, replay

PLAYERS, CHALLENGES, REPEATS = 40, 5000, 5
LIMIT_SECONDS = {"Export of results": 3.0}
USUAL_LIMIT = 1.0


def results_file() -> bytes:
    """With its rounds shared as a ladder shares them."""
    dice, order, last_round = random.Random(1), list(range(PLAYERS)), [0] * PLAYERS
    rows = ["round,table,seat,player,score,stage_seed,stage_format"]
    for table in range(1, CHALLENGES + 1):
        rung = dice.randrange(1, PLAYERS)
        pair = order[rung], order[max(0, rung - dice.randint(1, 3))]
        number, scores = max(last_round[each] for each in pair) + 1, dice.sample(range(100), 2)
        for seat, player in enumerate(pair):
            last_round[player] = number
            rows.append(f"{number},{table},{seat + 1},P{player},{scores[seat]},{player + 1},ladder")
        if scores[0] > scores[1]:
            order = replay([*map(Joins, order), Wins(*pair)]).order
    return "\n".join(rows).encode()


def measure() -> dict[str, float]:
    from django.test import Client

    from tournaments.accounts.actor import Actor
    from tournaments.accounts.clubs import make_owner, only_club
    from tournaments.accounts.tokens import create_token
    from tournaments.exchange.imports import EventImport, import_results
    from tournaments.files import read_results
    from tournaments.management.base import prepare_database
    from tournaments.models import User
    from tournaments.scoring import preset

    prepare_database()
    make_owner(club := only_club(), user := User.objects.create_user("sample"))
    source = EventImport(read_results(results_file()), preset("win-draw"), {"name": "Ladder"})
    event = import_results(club, Actor(user), source).event
    print(f"{CHALLENGES:,} challenges in {event.rounds.count():,} rounds")
    token = {"Authorization": f"Token {create_token(user, 'Sample')}"}
    client, times = Client(headers=token, SERVER_NAME="localhost"), defaultdict(list)
    client.force_login(user, "tournaments.accounts.backends.AnyCaseBackend")
    client.get(f"/link/player/{event.entrants.earliest('pk').link}/", follow=True)
    api, pages = f"/api/v1/events/{event.slug}/", f"/events/{event.slug}/"

    def timed(name: str, method: str, path: str, **body: Any) -> Any:
        start = time.perf_counter()
        reply = getattr(client, method)(path, body, content_type="application/json")
        times[name].append(time.perf_counter() - start)
        assert reply.status_code < 300, reply.content
        return reply

    for _ in range(REPEATS):
        rung = next(x for x in client.get(api + "ladder/").json()["results"] if x["may_challenge"])
        pair = {"challenger": rung["player_id"], "defender": rung["may_challenge"][0]}
        made = timed("Making a challenge", "post", api + "challenges/", **pair).json()
        seats = [{"player": pk, "place": place} for place, pk in enumerate(pair.values(), 1)]
        result = api + "rounds/{round}/tables/{table}/result/".format(**made)
        timed("Entering its result", "put", result, seats=seats)
        timed("The first standings after that", "get", api + "standings/")
        for name, path in (("Public page", ""), ("Desk", "desk/"), ("Phone", "me/")):
            timed(name, "get", pages + path)
    timed("Export of results", "get", api + "exports/results.csv")
    return {name: statistics.median(taken) for name, taken in times.items()}


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(ROUNDHOUSE_DATA=folder, DJANGO_SETTINGS_MODULE="config.settings")
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        django.setup()
        seconds = measure()
    limits = {name: LIMIT_SECONDS.get(name, USUAL_LIMIT) for name in seconds}
    for name, taken in seconds.items():
        print(f"{name}: {taken * 1000:.0f} ms (limit {limits[name]} s)")
    sys.exit(any(taken > limits[name] for name, taken in seconds.items()))


if __name__ == "__main__":
    main()
