"""A club of 1,000 players and 20,000 plays in one season: loading it, one more play, its pages.

Run: python -m benchmarks.leagues
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import partial
from pathlib import Path

import django
import psutil
from websockets.sync.client import connect

from benchmarks import predictions
from tests.support.server import Installation, Server, next_frame

PLAYERS, PLAYS, GAMES, REPEATS = 1000, 20_000, 60, 7
LOAD_LIMIT_S, PLAY_LIMIT_S, PAGE_LIMIT_S = 60, 1, 0.3
CLUB, SEASON = "clubs/my-club/", "seasons/all-time/"


def load_club() -> tuple[float, float, str]:
    """Seconds by the clock and of processor, and an owner's cookie. Player 1 plays the most."""
    django.setup()
    from django.conf import settings
    from django.test import Client

    from tournaments.accounts.actor import COMMAND_LINE
    from tournaments.events.setup.settings import create_event
    from tournaments.leagues.plays.adding import NewPlay, NewSeat, add_plays
    from tournaments.leagues.recount import recount
    from tournaments.leagues.seasons.editing import create_season
    from tournaments.models import Club, Player, User

    dice, club, today = random.Random(1), Club.objects.get(), datetime.now(UTC).date()
    players = Player.objects.bulk_create(
        Player(club=club, name=f"Player {number}") for number in range(1, PLAYERS + 1)
    )
    plays = []
    for number in range(PLAYS):
        table = dice.sample(players[1:], dice.choice((2, 3, 4, 4, 5, 6)))
        table[0] = players[0] if number % 20 == 0 else table[0]
        seats = [NewSeat(player.pk, Decimal(dice.randrange(100))) for player in table]
        day = today - timedelta(days=(PLAYS - number) // 10)
        plays.append(NewPlay(f"Game {dice.randrange(GAMES)}", day, seats, source_key=str(number)))
    create_season(club, COMMAND_LINE, {"name": "All time", "method": "best", "best_of": 20})
    create_event(club, COMMAND_LINE, {"name": "Final"})
    clock, processor = time.perf_counter(), time.process_time()
    if len(add_plays(club, COMMAND_LINE, plays).added) != PLAYS:
        raise RuntimeError("Some plays were skipped")
    recount(club)
    clock, processor = time.perf_counter() - clock, time.process_time() - processor
    browser = Client()
    browser.force_login(User.objects.get(), settings.AUTHENTICATION_BACKENDS[-1])
    name = settings.SESSION_COOKIE_NAME
    return clock, processor, f"{name}={browser.cookies[name].value}"


def timed(server: Server, work: Callable[[], object], repeats: int) -> tuple[float, float]:
    """The median by the clock, and the server's mean processor time."""
    process, seconds = psutil.Process(server.process.pid), []

    def used() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(True)))

    before = used()
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), (used() - before) / repeats


def report(what: str, clock: float, processor: float, limit: float | None) -> bool:
    missed = limit is not None and clock > limit
    verdict = "" if limit is None else f"  limit {limit:g} s{'  MISSED' if missed else ''}"
    print(f"{what:<44}{clock:8.3f} s  (processor {processor:.3f} s){verdict}", flush=True)
    return missed


def measure_pages(server: Server, cookie: str) -> list[bool]:
    club = "log/ plays/ plays/?game=1 plays/?page=600 plays/1/ ratings/ ratings/?game=1 players/"
    club += " players/1/ players/2/ players/1/manage/ league/ seeding/"
    paths = [CLUB + page for page in ("", *club.split())]
    paths += [SEASON + page for page in ("", "players/1/", "players/", "points/", "settings/")]

    def get(path: str) -> None:
        server.http.get(f"/{path}", headers={"Cookie": cookie}).raise_for_status()

    return [
        report(path, *timed(server, partial(get, path), REPEATS), PAGE_LIMIT_S) for path in paths
    ]


def measure_plays(server: Server, token: str) -> list[bool]:
    """From sending a play until a socket has the new table, which is stored with the ratings."""
    url, dice = f"ws{server.url.removeprefix('http')}/ws/{SEASON}", random.Random(2)
    headers = {"Authorization": f"Token {token}"}
    with connect(url, additional_headers=headers, proxy=None) as socket:
        next_frame(socket)

        def send(method: str, path: str, **more: object) -> None:
            players = [1, *dice.sample(range(2, PLAYERS), 3)]
            seats = [{"player": pk, "score": dice.randrange(100)} for pk in players]
            server.call(token, method, CLUB + path, game="Game 1", seats=seats, **more)
            socket.recv(timeout=300)

        before = server.call(token, "GET", f"{CLUB}players/1/")["standing"]["games"]
        one_more = timed(server, partial(send, "POST", "plays/"), REPEATS)
        if server.call(token, "GET", f"{CLUB}players/1/")["standing"]["games"] != before + REPEATS:
            raise RuntimeError("A play was not rated")
        oldest = timed(server, partial(send, "PUT", "plays/1/", played_on="2000-01-01"), 1)
    return [
        report("One more play, into table and ratings", *one_more, PLAY_LIMIT_S),
        report("Correcting the oldest play", *oldest, None),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder) / "data") as roundhouse:
        token = roundhouse.token()
        for name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY"):
            os.environ.pop(name, None)
        os.environ.update(roundhouse.env, DJANGO_SETTINGS_MODULE="config.settings")
        clock, processor, cookie = load_club()
        missed = [report("Adding and rating every play", clock, processor, LOAD_LIMIT_S)]
        server = roundhouse.serve()
        missed += measure_pages(server, cookie) + measure_plays(server, token)
    predictions.main()
    sys.exit(any(missed))


if __name__ == "__main__":
    main()
