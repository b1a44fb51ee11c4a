"""The cost of the desk and the public page, 10,000 players against 100, and of a link card.

Run: python -m benchmarks.pages. Each view is the first of its version, with nothing drawn before.
"""

import gc
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from itertools import count

import django

from benchmarks.standings import results_file

SIZES, ROUNDS, REPEATS = (100, 10_000), 5, 7
GROWTH_LIMIT, BYTES_LIMIT, CARD_LIMIT_MS = 3, 300_000, 2
# The frames that each page's socket is sent on connecting.
DESK_FRAMES = ("room", "version")
PUBLIC_FRAMES = ("room", "standings", "first_tables", "small_picture")


class Hall:
    """An event with five rounds played, and an organiser who is signed in."""

    def __init__(self, players: int) -> None:
        from django.test import Client

        from tournaments.accounts.actor import COMMAND_LINE
        from tournaments.accounts.clubs import only_club
        from tournaments.exchange.imports import EventImport, import_results
        from tournaments.files import read_results
        from tournaments.models import Event, Membership, User
        from tournaments.scoring import preset

        played = read_results(results_file(players, ROUNDS))
        source = EventImport(played, preset("club"), {"name": str(players), "public": True})
        import_results(only_club(), COMMAND_LINE, source)
        self.event = Event.objects.get(name=str(players))
        self.url, self._scores = f"/events/{self.event.slug}/", count(1)
        user = User.objects.create_user(f"organiser-{players}")
        Membership.objects.create(club=only_club(), user=user, role="organiser")
        self.staff, self.visitor = Client(HTTP_HOST="localhost"), Client(HTTP_HOST="localhost")
        self.staff.force_login(user, "tournaments.accounts.backends.AnyCaseBackend")

    def start_next_round(self) -> None:
        from tournaments.accounts.actor import COMMAND_LINE
        from tournaments.events.rounds.lifecycle import draw_round, publish_round

        number = draw_round(self.event, COMMAND_LINE, seed=1).number
        publish_round(self.event, COMMAND_LINE, number)

    def change_a_result(self) -> None:
        from django.core.cache import cache

        from tournaments.accounts.actor import COMMAND_LINE
        from tournaments.events.results.lines import SeatEntry
        from tournaments.events.results.recording import record_result

        latest = self.event.rounds.latest("number")
        seats = latest.seats.filter(table__number=1).order_by("position")
        lines = [SeatEntry(seat.entrant_id, Decimal(next(self._scores) % 97)) for seat in seats]
        record_result(self.event, COMMAND_LINE, latest.number, 1, lines)
        cache.clear()

    def fetch(self, path: str, *, staff: bool) -> int:
        reply = (self.staff if staff else self.visitor).get(self.url + path)
        if reply.status_code != 200:
            sys.exit(f"{path} answered {reply.status_code}")
        return len(reply.content)

    def frame_bytes(self, kinds: tuple[str, ...]) -> int:
        from tournaments.live.frames import read_frames

        frames = read_frames(self.event.pk)
        return sum(len(frames.text(kind).encode()) for kind in kinds) if frames else 0


def timed(view: Callable[[], int]) -> tuple[float, int]:
    start = time.process_time()
    size = view()
    return time.process_time() - start, size


def measure(halls: list[Hall], view: Callable[[Hall], int]) -> tuple[list[float], int]:
    """The median processor seconds in each hall, and the bytes in the last."""
    times: list[list[float]] = [[] for _ in halls]
    # In turn, so that a busy moment on the machine weighs on both sizes alike.
    for _ in range(REPEATS):
        for hall, taken in zip(halls, times, strict=True):
            hall.change_a_result()
            seconds, size = timed(partial(view, hall))
            taken.append(seconds)
    return [statistics.median(taken) for taken in times], size


def compare(
    title: str, halls: list[Hall], view: Callable[[Hall], int], frames: tuple[str, ...] = ()
) -> bool:
    (small, large), size = measure(halls, view)
    size += halls[-1].frame_bytes(frames)
    met = large / small <= GROWTH_LIMIT and size <= BYTES_LIMIT
    figures = (
        f"{small * 1000:4.0f} ms {large * 1000:5.0f} ms {large / small:5.1f}× {size // 1000:4} KB"
    )
    print(f"  {title:26}{figures}{'' if met else '  MISSED'}")
    return met


def compare_pages(halls: list[Hall]) -> bool:
    def one_table(hall: Hall) -> int:
        return hall.fetch(f"desk/?since={hall.event.version - 1}", staff=True)

    met = [
        compare("The desk", halls, lambda hall: hall.fetch("desk/", staff=True), DESK_FRAMES),
        compare("The desk, after a result", halls, one_table),
        compare("The public page", halls, lambda hall: hall.fetch("", staff=False), PUBLIC_FRAMES),
    ]
    return all(met)


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(ROUNDHOUSE_DATA=folder, DJANGO_SETTINGS_MODULE="config.settings")
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        django.setup()
        from tournaments.management.base import prepare_database

        prepare_database()
        halls = [Hall(size) for size in SIZES]
        gc.collect()
        print(
            f"100 players, 10,000, growth (limit {GROWTH_LIMIT}×), and size with the first frames"
        )
        print(f"(limit {BYTES_LIMIT // 1000} KB, before compression).\nFive rounds played")
        met = compare_pages(halls)
        for hall in halls:
            hall.start_next_round()
        small, large = (timed(partial(hall.fetch, "", staff=False))[0] for hall in halls)
        print(f"The first page after publishing, which recounts: {small:.2f} s, {large:.2f} s")
        print("The sixth in play")
        met &= compare_pages(halls)
        [seconds], _size = measure(halls[:1], lambda hall: hall.fetch("print/cards/", staff=True))
    each = seconds * 1000 / SIZES[0]
    print(f"Link cards: {each:.2f} ms each (limit {CARD_LIMIT_MS} ms)")
    sys.exit(not met or each > CARD_LIMIT_MS)


if __name__ == "__main__":
    main()
