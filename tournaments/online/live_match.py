"""A match in memory: its game, its clock, and all that follows from time passing."""

import random
from datetime import datetime, timedelta

from games import registry
from games.engine import HOST, Json, Outcome
from tournaments.models import Action, Match, MatchStatus, Pace
from tournaments.online.hosting import Hosting
from tournaments.online.refusals import game_rules
from tournaments.online.seats import STAND_IN_LEVEL, MatchSeat, bot_level, is_free, placed_last

# A game with no turns cannot wait for anyone.
AWAY_MS = 60_000
# Beside people, even instant bots pause a little, or they would fill the log while one thinks.
INSTANT_SPEED_UP = 15
# A match whose clock matters is looked at this often. A longer silence was an outage, and is not
# playing time.
CHECK_EVERY = timedelta(seconds=10)
LONGEST_STEP = CHECK_EVERY * 1.5
MOST_ACTIONS = 200_000


class LiveMatch:
    """Changes `match` without saving it, and collects the new `actions` and `happenings`."""

    def __init__(self, match: Match, now: datetime) -> None:
        self.match, self.now = match, now
        self.engine = registry.engine(match.engine)
        self.state = self.engine.load(match.snapshot)
        self.takes_turns = self.engine.tempo.takes_turns
        self.hosting = Hosting(**match.hosting)
        self.seats: list[MatchSeat] = match.seats
        self.actions: list[Action] = []
        self.happenings: list[Json] = []
        if self.playing:
            step = min(max(now - match.touched_at, timedelta()), LONGEST_STEP)
            self._pass_time(round(step / timedelta(milliseconds=1)))
        match.touched_at = now

    def _pass_time(self, ms: int) -> None:
        self.match.clock_ms += ms
        if self.hosting.bank_minutes:
            for seat in self.awaited:
                seat["bank_ms"] = max((seat["bank_ms"] or 0) - ms, 0)

    @property
    def playing(self) -> bool:
        return self.match.status == MatchStatus.PLAYING

    @property
    def people(self) -> list[MatchSeat]:
        return [seat for seat in self.seats if not seat["bot"]]

    @property
    def awaited(self) -> list[MatchSeat]:
        """The people who may act now, and have no bot playing for them."""
        due = (self.seats[index] for index in self.engine.due(self.state).seats)
        return [seat for seat in due if not bot_level(seat)]

    @property
    def away_ms(self) -> int | None:
        """How long someone may keep the table waiting before a bot stands in."""
        return (self.hosting.away_minutes * 60_000 or None) if self.takes_turns else AWAY_MS

    @property
    def skips_time(self) -> bool:
        """With nobody to watch for, instant bots play on a clock that jumps to their next move."""
        return self.match.pace == Pace.INSTANT and not self.people and not self.takes_turns

    def apply(self, seat: int | None, action: Json, client_id: str = "") -> None:
        with game_rules():
            applied = self.engine.apply(self.state, seat, action)
        before, match, self.state = self.state, self.match, applied.state
        match.action_count += 1
        if seat is not None:
            self.seats[seat]["acted"] = match.action_count
        for each in self.seats:
            if each["asked"]:
                # The job in the bots' queue is now out of date, or has just been done.
                each["bot_due"], each["asked"] = None, 0
        if self.hosting.bank_minutes:
            self._add_bonus(before)
        self.happenings += applied.happenings
        self.actions.append(
            Action(
                match_id=match.pk,
                seq=match.action_count,
                seat=seat,
                action=action,
                happenings=list(applied.happenings) if self.takes_turns else None,
                client_id=client_id,
                clock_ms=match.clock_ms,
            )
        )

    def _add_bonus(self, before: object) -> None:
        ended = self.engine.due(before).turn
        if ended and ended != self.engine.due(self.state).turn:
            seat = self.seats[ended.seat]
            if seat["bank_ms"] is not None and not bot_level(seat):
                seat["bank_ms"] += self.hosting.bonus_seconds * 1000

    def start(self) -> None:
        """A bot takes each seat that nobody has, and stands in for whoever has not turned up."""
        for seat in self.people:
            turned_up = seat["sockets"] or (self.takes_turns and seat["ready"])
            if is_free(seat):
                seat["bot"], seat["no_show"] = STAND_IN_LEVEL, True
            elif not turned_up and not seat["stand_in"]:
                seat["stand_in"] = "away"
        for seat in self.people:
            self._open_bank(seat)
        self.match.status = MatchStatus.PLAYING

    def _open_bank(self, seat: MatchSeat) -> None:
        if self.takes_turns and self.hosting.bank_minutes:
            seat["bank_ms"] = self.hosting.bank_minutes * 60_000

    def admit_latecomer(self, seat: MatchSeat) -> None:
        """The bot that kept this seat plays on until they connect."""
        seat["bot"], seat["stand_in"] = None, "away"
        self._open_bank(seat)

    def call_time(self) -> None:
        if not self.match.time_called and self.engine.outcome(self.state) is None:
            self.match.time_called = True
            self.apply(HOST, {"type": "call_time"})

    def take_back_time(self) -> None:
        self.apply(HOST, {"type": "take_back_time"})
        self.match.time_called = False

    def resign(self, seat: int) -> None:
        """A bot keeps the seat going for the others, if there is still a contest."""
        self.seats[seat]["stand_in"] = "resigned"
        self.apply(HOST, {"type": "resign", "seat": seat})
        left = [each for each in self.seats if each["stand_in"] != "resigned"]
        if len(left) < 2 or all(each["bot"] for each in left):
            self.apply(HOST, {"type": "stop"})

    def settle(self) -> None:
        """Do all that is due by now, bots' moves apart."""
        match = self.match
        if match.status == MatchStatus.FINISHED:
            return
        for seat in self.seats:
            if sockets := seat["sockets"]:
                seat["sockets"] = {
                    k: end for k, end in sockets.items() if end > self.now.timestamp()
                }
        if match.status == MatchStatus.WAITING:
            if not self._may_start():
                return
            self.start()
        self._watch_banks()
        self._watch_absences()
        if (match.time_up_at and match.time_up_at <= self.now) or match.action_count > MOST_ACTIONS:
            self.call_time()
        while self.playing and self._deadline_passed():
            self.apply(HOST, {"type": "tick", "at": match.clock_ms})
        due = self.engine.due(self.state)
        if outcome := self.engine.outcome(self.state):
            self._finish(outcome)
        elif not due.seats and due.deadline_ms is None:
            match.status = MatchStatus.PAUSED
        for index, seat in enumerate(self.seats):
            if index not in due.seats or not bot_level(seat):
                seat["bot_due"], seat["asked"] = None, 0
            elif seat["bot_due"] is None:
                seat["bot_due"] = match.clock_ms + self._bot_pause_ms()

    def _finish(self, outcome: Outcome) -> None:
        resigned = [seat["stand_in"] == "resigned" for seat in self.seats]
        self.match.status, self.match.deserted = MatchStatus.FINISHED, False
        self.match.outcome = {
            "places": placed_last(outcome.places, resigned),
            "scores": [*outcome.scores],
            **({"extras": [*outcome.extras]} if outcome.extras else {}),
        }

    def _may_start(self) -> bool:
        match, ready = self.match, [seat["ready"] or bool(seat["stand_in"]) for seat in self.people]
        late = match.start_by is not None and match.start_by <= self.now
        return all(ready) or (late and (match.event_id is not None or any(ready)))

    def _watch_banks(self) -> None:
        for seat in self.people:
            if seat["bank_ms"] == 0 and not seat["stand_in"]:
                seat["stand_in"] = "out_of_time"

    def _watch_absences(self) -> None:
        match, people = self.match, self.people
        missed = self.awaited if self.takes_turns else people
        present = any(seat["sockets"] for seat in people)
        if match.deserted and (present or not missed):
            match.status, match.deserted = MatchStatus.PLAYING, False
        elif self.playing and missed and not present and match.event_id is None:
            # Nobody is waiting on a quick game that everyone has left, so it keeps their places.
            match.status, match.deserted = MatchStatus.PAUSED, True
        for seat in people:
            if seat["sockets"]:
                seat.pop("no_show", None)
            if seat["sockets"] and seat["stand_in"] == "away":
                seat["stand_in"] = None
            if seat["sockets"] or not any(seat is each for each in missed):
                seat["away_since"] = None
            elif seat["away_since"] is None:
                seat["away_since"] = match.clock_ms
            elif self.away_ms and match.clock_ms - seat["away_since"] >= self.away_ms:
                seat["stand_in"] = seat["stand_in"] or "away"

    def _deadline_passed(self) -> bool:
        deadline = self.engine.due(self.state).deadline_ms
        return deadline is not None and deadline <= self.match.clock_ms

    def _bot_pause_ms(self) -> int:
        hurried = self.match.pace == Pace.INSTANT and not self.skips_time
        if hurried and self.takes_turns:
            return 0
        pause = random.randint(*self.engine.tempo.bot_pause_ms)
        return pause // INSTANT_SPEED_UP if hurried else pause

    def next_bot(self) -> tuple[int, int] | None:
        """When the next bot is to move, and its seat."""
        waiting = ((seat["bot_due"], index) for index, seat in enumerate(self.seats))
        return min(((due, index) for due, index in waiting if due is not None), default=None)
