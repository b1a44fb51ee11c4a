"""A ladder as one reader may see it, for pages, the projector, paper and the API."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from tournaments.events.ladder.reading import ladder_of
from tournaments.events.ladder.state import Challenge, Climb, Ladder
from tournaments.events.standings.visibility import last_rank_shown
from tournaments.models import Event, Stage
from tournaments.scoring.rungs import Move

RECENT_CLIMBS, _FRAME_RUNGS = 8, 200


class Rung(NamedTuple):
    """`change` is how far up the recent moves have taken the player by their own doing."""

    rung: int
    player_id: int
    label: str
    away: bool
    won: int
    drawn: int
    lost: int
    change: int
    challenges: list[Challenge]


@dataclass(frozen=True)
class ShownLadder:
    """`top` is the last rung that shows. With 0, results are hidden too. It makes no queries."""

    ladder: Ladder
    top: int | None

    @classmethod
    def read(cls, stage: Stage, *, staff: bool = False) -> "ShownLadder":
        # A stage that is kept for long may hold an older copy of its event.
        event = Event.objects.get(pk=stage.event_id)
        return cls(ladder_of(stage), last_rank_shown(event, staff=staff))

    def rung_of(self, player: int) -> int | None:
        rung = self.ladder.rungs.get(player)
        return rung if rung and self._shows(rung) else None

    @property
    def order(self) -> list[int]:
        return [*self.ladder.order[: self.top]]

    def rung(self, player: int) -> Rung:
        """For someone in `order`."""
        ladder = self.ladder
        outcomes = [each.outcome_for(player) for each in ladder.played_by(player)]
        climbs = (each.move for each in self.climbs if each.player.id == player)
        return Rung(
            ladder.rungs[player],
            player,
            ladder.names[player].label,
            player in ladder.away,
            *(outcomes.count("won"), outcomes.count("drawn"), outcomes.count("lost")),
            sum(move.before - move.after for move in climbs),
            ladder.open_for(player),
        )

    @cached_property
    def climbs(self) -> list[Climb]:
        """The latest first."""
        recent = reversed(self.ladder.climbs[-RECENT_CLIMBS:])
        return [each for each in recent if self._shown_move(each.move)]

    def history(self, player: int | None = None) -> list[Challenge]:
        """Those that have been played, the latest first."""
        played = self.ladder.played if player is None else self.ladder.played_by(player)
        if self.top is None:
            return [*reversed(played)]
        shown = reversed(played) if self.top else ()
        return [each._replace(move=self._shown_move(each.move)) for each in shown]

    def _shows(self, rung: int) -> bool:
        return self.top is None or rung <= self.top

    def _shown_move(self, move: Move | None) -> Move | None:
        return move if move and self._shows(max(move)) else None


def ladder_frame(stage: Stage) -> dict[str, Any]:
    """For the projector."""
    shown = ShownLadder.read(stage)
    rungs = map(shown.rung, shown.order[:_FRAME_RUNGS])
    return {
        "stage": stage.order,
        "rungs": [
            {key: getattr(each, key) for key in ("rung", "player_id", "label", "away", "change")}
            for each in rungs
        ],
        "open": [
            {
                "challenger": {"player_id": each.challenger.id, "label": each.challenger.label},
                "defender": {"player_id": each.defender.id, "label": each.defender.label},
                "due_on": each.due_on and each.due_on.isoformat(),
            }
            for each in shown.ladder.open[:_FRAME_RUNGS]
        ],
        "moves": [
            {
                "label": each.player.label,
                "defender": each.defender and each.defender.label,
                **each.move._asdict(),
            }
            for each in shown.climbs
        ],
    }
