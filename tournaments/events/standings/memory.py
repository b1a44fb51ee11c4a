"""The standings that this process keeps, so that all its readers share one count of a version.

Nothing here outlives the process, and nothing is used unless its mark is the one that the reader
finds in the database. So no crash, rollback, restore or other process can leave it wrong.
"""

import threading
from collections import OrderedDict, deque
from collections.abc import Callable
from typing import TypeVar, cast

from tournaments.db.snapshot import snapshot
from tournaments.events.journal import (
    MOST_STEPS,
    Mark,
    Step,
    Touched,
    combined,
    read_mark,
    steps_between,
    touched_between,
)
from tournaments.events.standings.counting import StageCount, StageRows
from tournaments.events.standings.rows import ListedRows
from tournaments.events.write_watch import open_watches
from tournaments.models import Stage, Standings

# Past either, the stages that were read longest ago are forgotten.
_MOST_STAGES, _MOST_SEATS = 100, 300_000
# For readers whose snapshots are a moment old.
_VERSIONS_KEPT = 4

Answer = TypeVar("Answer")


class _KeptStage:
    def __init__(self, stage: Stage) -> None:
        self.seats = 0
        self._stage_id, self._event_id = stage.pk, stage.event_id
        self._lock = threading.Lock()
        self._rows_at: dict[Mark, StageRows] = {}
        # Where it stands. It has rows but no count if they were found stored.
        self._now: tuple[Mark, StageRows, StageCount | None] | None = None
        self._trail: deque[Step] = deque(maxlen=MOST_STEPS)

    def rows_at(self, mark: Mark) -> StageRows:
        if rows := self._rows_at.get(mark):
            return rows
        with self._lock:
            if rows := self._rows_at.get(mark):
                return rows
            return self._move_to(mark, needs_count=False)[0]

    def read_count(self, mark: Mark, read: Callable[[StageCount], Answer]) -> Answer:
        with self._lock:
            _rows, count = self._move_to(mark, needs_count=True)
            return read(cast(StageCount, count))

    def _move_to(self, mark: Mark, *, needs_count: bool) -> tuple[StageRows, StageCount | None]:
        # Taken away meanwhile, so that a failure leaves nothing half done.
        was, self._now = self._now, None
        followed = self._follow(*was, mark) if was and (was[2] or not needs_count) else None
        rows, count = followed or self._start(mark, cold=not (was or needs_count))
        # In a transaction that is no snapshot, the event can change between two reads.
        if read_mark(self._event_id) == mark:
            self._now, self._rows_at[mark] = (mark, rows, count), rows
            if len(self._rows_at) > _VERSIONS_KEPT:
                del self._rows_at[next(iter(self._rows_at))]
        return rows, count

    def _start(self, mark: Mark, *, cold: bool) -> tuple[StageRows, StageCount | None]:
        """A stage that is not being followed may never change again, so stored rows will do."""
        self._trail.clear()
        if cold and (rows := self._stored(mark)):
            self.seats = sum(len(row["rounds"]) + 1 for row in rows.players)
            return rows, None
        # The reader's own copy of the stage may be older than the mark.
        count = StageCount(Stage.objects.get(pk=self._stage_id))
        self.seats = count.seats + len(count.rows.players)
        return count.rows, count

    def _stored(self, mark: Mark) -> StageRows | None:
        stored = Standings.objects.filter(stage=self._stage_id)
        if not (found := stored.values_list("version", "stamp").first()):
            return None
        touched = touched_between(self._event_id, Mark(*found), mark)
        if touched is None or touched.tables or touched.entrants:
            return None
        rows = stored.filter(stamp=found[1]).values_list("rows", "team_rows").first()
        return StageRows(*map(ListedRows, rows)) if rows else None

    def _follow(
        self, start: Mark, rows: StageRows, count: StageCount | None, end: Mark
    ) -> tuple[StageRows, StageCount | None] | None:
        if (touched := self._walk(start, end)) is None:
            return None
        if not (touched.tables or touched.entrants):
            return rows, count
        return (count.rows, count) if count and count.catch_up(touched) else None

    def _walk(self, start: Mark, end: Mark) -> Touched | None:
        """What differs between two marks. A reader with an older snapshot walks backwards."""
        if end.version >= start.version:
            if (steps := steps_between(self._event_id, start, end)) is None:
                return None
            self._trail += steps
        else:
            steps = []
            while self._trail and self._trail[-1].start.version >= end.version:
                steps.append(self._trail.pop())
            if not steps or steps[-1].start != end:
                return None
        return combined(step.touched for step in steps)


_kept: OrderedDict[tuple[int, int], _KeptStage] = OrderedDict()
_keeping = threading.Lock()


def rows_at(stage: Stage, mark: Mark) -> StageRows:
    """`mark` is the one that this thread's transaction has just read."""
    if any(watch.wrote for watch in open_watches(stage.event_id)):
        return StageCount(stage).rows
    return _keep(stage).rows_at(mark)


def read_count(stage: Stage, read: Callable[[StageCount], Answer]) -> Answer:
    """For what rows do not hold. Other readers wait meanwhile, so `read` must be quick."""
    with snapshot():
        return _keep(stage).read_count(read_mark(stage.event_id), read)


def _keep(stage: Stage) -> _KeptStage:
    key = stage.event_id, stage.pk
    with _keeping:
        kept = _kept[key] = _kept.get(key) or _KeptStage(stage)
        _kept.move_to_end(key)
        seats = sum(each.seats for each in _kept.values()) - kept.seats
        while len(_kept) > _MOST_STAGES or seats > _MOST_SEATS:
            seats -= _kept.popitem(last=False)[1].seats
    return kept
