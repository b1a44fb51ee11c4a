"""A ladder at one version, and the rules of who may challenge whom. Nothing here makes a query."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Literal, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.errors import Conflict, Refused
from tournaments.events.names import Name
from tournaments.scoring.rungs import Move, in_reach

# For the challenger. In an `unplayed` one, both forfeited.
Outcome = Literal["won", "lost", "drawn", "unplayed"]
REMATCH_WAIT = timedelta(days=7)


class Opponent(NamedTuple):
    id: int
    label: str
    score: str | None = None
    forfeit: bool = False


class Challenge(NamedTuple):
    """`status` is its result's, or "open". It has an `outcome` while that result is accepted."""

    table_id: int
    round: int
    table: int
    challenger: Opponent
    defender: Opponent
    status: str
    due_on: date | None
    agreed_at: datetime | None
    played_on: date | None
    # Whether it has ever had an accepted result, and so has its place in the history.
    has_counted: bool
    outcome: Outcome | None = None
    move: Move | None = None

    @property
    def players(self) -> tuple[int, int]:
        return self.challenger.id, self.defender.id

    def opponent_of(self, player: int) -> Opponent:
        return self.defender if player == self.challenger.id else self.challenger

    def outcome_for(self, player: int) -> Outcome | None:
        if player == self.defender.id and self.outcome in ("won", "lost"):
            return "lost" if self.outcome == "won" else "won"
        return self.outcome


class Climb(NamedTuple):
    """`defender` is None for a move that the desk made."""

    player: Opponent
    move: Move
    defender: Opponent | None = None


@dataclass(frozen=True)
class Ladder:
    """Entrant ids, the top rung first. `played` and `climbs` are oldest first. Do not alter it."""

    order: Sequence[int]
    away: frozenset[int]
    names: Mapping[int, Name]
    open: Sequence[Challenge]
    played: Sequence[Challenge]
    climbs: Sequence[Climb]
    reach: int
    # False once the event has finished, or has gone on to its next stage.
    is_running: bool

    @cached_property
    def rungs(self) -> dict[int, int]:
        return {player: rung for rung, player in enumerate(self.order, 1)}

    def open_for(self, player: int) -> list[Challenge]:
        """There can be several, if an old result was cleared or an opponent has left."""
        return self._open_by_player.get(player, [])

    def played_by(self, player: int) -> list[Challenge]:
        return self._played_by_player.get(player, [])

    def is_busy(self, player: int) -> bool:
        """A challenge with someone who has left holds nobody up."""
        return any(each.opponent_of(player).id in self.rungs for each in self.open_for(player))

    def within_reach(self, player: int) -> list[int]:
        rung = self.rungs.get(player)
        return in_reach(self.order, rung, self.reach, self.away) if rung else []

    def may_challenge(self, player: int, today: date) -> list[int]:
        """Whom the player can challenge now, highest first."""
        return [each for each in self.within_reach(player) if not self.refusal(player, each, today)]

    def rematch_from(self, one: int, other: int, today: date) -> date | None:
        """The day that they must wait for, if the last that each of them played was the other."""
        last = self._last_played.get(one)
        if last is None or last is not self._last_played.get(other) or last.played_on is None:
            return None
        # An imported result can be dated far ahead, and must not bar them until then.
        is_recent = abs(today - last.played_on) < REMATCH_WAIT
        return last.played_on + REMATCH_WAIT if is_recent else None

    def refusal(self, challenger: int, defender: int, today: date) -> Refused | None:
        """Why that challenge cannot be made now."""
        if not self.is_running:
            return Conflict(_("This ladder takes no more challenges."), code="ladder_over")
        if challenger == defender:
            return Refused(_("Choose two different players."), code="same_player")
        for player in (challenger, defender):
            who = {"player": self.names[player].label}
            if player not in self.rungs:
                return Refused(_("%(player)s is not on the ladder.") % who, code="not_on_ladder")
            if player in self.away:
                return Conflict(_("%(player)s is away.") % who, code="away")
            if self.is_busy(player):
                message = _("%(player)s has an open challenge already.")
                return Conflict(message % who, code="challenge_open")
        both = {"challenger": self.names[challenger].label, "defender": self.names[defender].label}
        if self.rungs[defender] > self.rungs[challenger]:
            message = _("%(defender)s is below %(challenger)s. A challenge goes up the ladder.")
            return Refused(message % both, code="not_above")
        if defender not in self.within_reach(challenger):
            message = _("%(defender)s is too far above %(challenger)s. The range is %(range)s.")
            return Refused(message % (both | {"range": self.reach}), code="out_of_reach")
        if day := self.rematch_from(challenger, defender, today):
            message = _(
                "%(challenger)s and %(defender)s have just played each other. They can meet again "
                "once either has played someone else, or from %(day)s."
            )
            return Conflict(message % (both | {"day": date_format(day, _("j F"))}), code="rematch")
        return None

    @cached_property
    def _open_by_player(self) -> dict[int, list[Challenge]]:
        return _by_player(self.open)

    @cached_property
    def _played_by_player(self) -> dict[int, list[Challenge]]:
        return _by_player(self.played)

    @cached_property
    def _last_played(self) -> dict[int, Challenge]:
        counted = (each for each in self.played if each.outcome != "unplayed")
        return {player: each for each in counted for player in each.players}


def _by_player(challenges: Sequence[Challenge]) -> dict[int, list[Challenge]]:
    found = defaultdict(list)
    for challenge in challenges:
        for player in challenge.players:
            found[player].append(challenge)
    return dict(found)
