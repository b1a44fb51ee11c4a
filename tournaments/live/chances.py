"""An event's chances, for its sockets. They follow its other frames, and never hold those up."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils import translation

from tournaments.events.chances import keeping, showing
from tournaments.events.chances.answers import Answer
from tournaments.events.journal import Touched, combined
from tournaments.live.encoding import encode
from tournaments.live.frames import CHANCE_FRAMES, EventFrames, frame

# Between two calculations. It is as long as the last one took, and longer in a crowd.
_SHORTEST_REST_SECONDS, _REST_SECONDS_EACH = 0.25, 0.002
_NOTHING, _WORKING = (encode({"shown": None, "working": each}) for each in (False, True))


@dataclass
class _Followed:
    """An answer, which is None until it has come, and all that may have been touched since."""

    answer: Answer | None = None
    since: Touched | None = field(default_factory=Touched)

    def note(self, frames: EventFrames) -> None:
        if self.answer and self.answer.mark.version >= frames.version:
            self.since = Touched()
        elif self.since is not None:
            self.since = frames.touched and combined([self.since, frames.touched])

    @property
    def holds(self) -> bool:
        return self.answer is not None and self.answer.still_holds(self.since)

    @property
    def is_current(self) -> bool:
        if self.answer is None or self.since is None:
            return False
        # No result gives pages something to show where they had nothing.
        return self.answer.is_current(self.since) or not (
            self.answer.entries or self.since.entrants
        )


class ChanceFeed:
    """For the event loop. Its `edition` changes whenever what it shows may have."""

    def __init__(
        self, event_id: int, announce: Callable[[], None], crowd: Callable[[], int]
    ) -> None:
        self.edition = 0
        self._event_id, self._announce, self._crowd = event_id, announce, crowd
        self._frames: EventFrames | None = None
        self._held, self._coming = _Followed(), _Followed()
        self._task: asyncio.Task[None] | None = None
        self._asked_at = -1
        self._bodies: dict[tuple[bool, str], str] = {}

    def follow(self, frames: EventFrames) -> None:
        before, held, self._frames = self._frames, self._held.holds, frames
        if self._asked_at < 0:
            return
        self._held.note(frames)
        self._coming.note(frames)
        is_limited = frames.standings.top is not None or (
            before and before.standings.top is not None
        )
        if self._take_over() or is_limited or held != self._held.holds:
            self._renew()

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    def keep_up(self, *, staff: bool) -> None:
        """Have them worked out, if they are behind and this viewer could see them."""
        frames = self._frames
        if self._task or frames is None or frames.version <= self._asked_at:
            return
        if staff or frames.standings.top != 0:
            self._asked_at = frames.version
            if not self._held.is_current:
                self._task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        began, self._coming = time.monotonic(), _Followed()
        asked = self._asked_at
        answer = await asyncio.shield(asyncio.wrap_future(keeping.begin(self._event_id, "pages")))
        if answer and answer.mark.version < asked:
            # It was under way already, for sockets that have gone.
            self._asked_at = 0
        else:
            self._coming.answer = answer
        had_any = bool(self._held.answer and self._held.answer.entries)
        if self._take_over() and (had_any or (answer and answer.entries)):
            self._renew()
            self._announce()
        rest = max(time.monotonic() - began, self._crowd() * _REST_SECONDS_EACH)
        await asyncio.sleep(max(rest, _SHORTEST_REST_SECONDS))
        self._task = None
        if self._frames and self._frames.version > self._asked_at:
            self._announce()

    def _take_over(self) -> bool:
        """The new answer waits for frames of its version, which say who may be shown."""
        coming, frames = self._coming, self._frames
        if not (coming.answer and frames) or coming.answer.mark.version > frames.version:
            return False
        if coming.answer.mark.version == frames.version:
            coming.since = Touched()
        self._coming = _Followed()
        if self._held.holds and not coming.holds:
            return False
        self._held = coming
        return True

    def _renew(self) -> None:
        self.edition, self._bodies = self.edition + 1, {}

    def body(self, *, staff: bool, language: str, player: int | None) -> str:
        """Everyone's chances, or one player's own."""
        if player is not None:
            return self._write(staff, language, player)
        if (staff, language) not in self._bodies:
            self._bodies[staff, language] = self._write(staff, language, None)
        return self._bodies[staff, language]

    def _write(self, staff: bool, language: str, player: int | None) -> str:
        answer, standings = self._held.answer, self._frames and self._frames.standings
        if not (answer and answer.entries and standings) or (standings.top == 0 and not staff):
            return _NOTHING
        if not self._held.holds:
            return _WORKING
        rows = None if staff or standings.top is None else standings.rows
        with translation.override(language):
            if player is None:
                return encode({"shown": showing.everyones(answer, rows), "working": False})
            return encode({"shown": showing.own(answer, rows, player), "working": False})


class ChanceViewer:
    """What one socket has been sent. `kinds` are the types of frame that it asked for."""

    def __init__(self, kinds: frozenset[str], language: str) -> None:
        self._language, self._edition = language, (-1, False)
        self._sent = dict.fromkeys(sorted(kinds & CHANCE_FRAMES), "")

    def unsent(self, feed: ChanceFeed, version: int, staff: bool, player: int | None) -> list[str]:
        feed.keep_up(staff=staff and self._sent.keys() != {"chances"})
        if self._edition == (feed.edition, staff):
            return []
        self._edition, frames = (feed.edition, staff), []
        for kind, sent in self._sent.items():
            body = feed.body(
                staff=staff and kind != "chances",
                language=self._language,
                player=(player or 0) if kind == "own_chance" else None,
            )
            if body != sent:
                self._sent[kind] = body
                frames.append(frame(kind, version, body))
        return frames
