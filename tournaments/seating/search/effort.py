"""Work is counted, never timed, so that a seed gives the same tables on any machine."""

from tournaments.seating.records import Progress

_REPORTS = 50
_CLUB_WORK = 380_000
_WORK_PER_SEAT = 500
_MOST_WORK = 5_000_000


class Effort:
    """An allowance of work, in units of roughly a microsecond."""

    def __init__(self, allowance: float, progress: Progress | None = None) -> None:
        self._allowance = max(int(allowance), 1)
        self._spent = 0
        self._progress = progress
        self._whole: Effort | None = None

    @property
    def left(self) -> int:
        return max(self._allowance - self._spent, 0)

    def part(self, share: float) -> "Effort":
        """A share of what is left. Whatever the part does not spend stays with the whole."""
        part = Effort(self.left * share)
        part._whole = self
        return part

    def spend(self, work: int) -> None:
        before = self._reports_due()
        self._spent += work
        if self._whole:
            self._whole.spend(work)
        if self._progress and (due := self._reports_due()) > before:
            self._progress(due / _REPORTS)

    def finish(self) -> None:
        self.spend(self.left)

    def _reports_due(self) -> int:
        return min(self._spent * _REPORTS // self._allowance, _REPORTS)


def effort_for(seats: int, progress: Progress | None = None) -> Effort:
    return Effort(min(_CLUB_WORK + _WORK_PER_SEAT * seats, _MOST_WORK), progress)
