"""What backing up and restoring a large installation cost, and whether results wait for a backup.

Run: python -m benchmarks.backups
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.support.server import DATABASE, Installation, Server, eventually

PLAYERS, ROUNDS, RESULTS = 1000, 100, 15
SLOWER_LIMIT = 2.0


def fill(roundhouse: Installation) -> None:
    rows = (
        f"{round_},{seat // 4 + 1},Player {(seat + round_ * 7) % PLAYERS},{seat * round_ % 97}\n"
        for round_ in range(1, ROUNDS + 1)
        for seat in range(PLAYERS)
    )
    results = roundhouse.data.parent / "results.csv"
    results.write_text("round,table,player,score\n" + "".join(rows))
    roundhouse.output_of("import_results", results, "--event", "history")


def seconds(roundhouse: Installation, *command: object) -> float:
    began = time.perf_counter()
    roundhouse.output_of(*command)
    return time.perf_counter() - began


def waits_ms(server: Server, token: str, folder: Path) -> tuple[list[float], list[float]]:
    """Of corrections to a finished round, each of which is owed a backup: without one, and with."""
    tables = server.start_event(token, "night", 200)["tables"]
    for table in tables:
        server.record(token, "night", table, [9, 7, 5, 3])
    # By then the server has also done what it does once, on starting.
    eventually(lambda: list(folder.glob("*-round-*")), 600)
    waits: tuple[list[float], list[float]] = [], []

    def enough() -> bool:
        sent = sum(map(len, waits))
        began, backing_up = time.perf_counter(), any(folder.glob(".roundhouse-unfinished-*"))
        server.record(token, "night", tables[sent % len(tables)], [sent % 97, 7, 5, 3])
        waits[backing_up].append((time.perf_counter() - began) * 1000)
        return min(map(len, waits)) >= RESULTS

    eventually(enough, 600, longest_pause=0.05)
    return waits


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder) / "data") as roundhouse:
        token, file = roundhouse.token(), Path(folder) / "large.backup"
        fill(roundhouse)
        saving, restoring = (
            seconds(roundhouse, "backup", file),
            seconds(roundhouse, "restore", file),
        )
        sizes = [path.stat().st_size / 1e6 for path in (roundhouse.data / DATABASE, file)]
        print(f"A database of {sizes[0]:.0f} MB makes a backup of {sizes[1]:.0f} MB")
        print(f"backup {saving:.1f} s, restore {restoring:.1f} s")
        waits = waits_ms(roundhouse.serve(), token, roundhouse.data / "backups")
    usual, during = map(statistics.median, waits)
    print(f"Saving a result: median {usual:.0f} ms, worst {max(waits[0]):.0f} ms")
    print(f"During a backup: median {during:.0f} ms, worst {max(waits[1]):.0f} ms ", end="")
    print(f"(limit: {SLOWER_LIMIT} times the usual median)")
    sys.exit(during > SLOWER_LIMIT * usual)


if __name__ == "__main__":
    main()
