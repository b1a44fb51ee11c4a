"""The demo's two-player events that are decided in a bracket."""

import random
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.events.cuts.advancing import start_next_stage
from tournaments.events.entrants.entering import Person, add_entrants
from tournaments.events.format import format_of
from tournaments.events.lookups import seat_plan, stage_history
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.recording import record_result
from tournaments.events.rounds.lifecycle import draw_round, publish_round
from tournaments.events.setup.settings import create_event, finish_event
from tournaments.events.stages.editing import update_stage
from tournaments.events.stages.rules import current_stage
from tournaments.models import Club, Event
from tournaments.scoring import GameScore, preset

# The seat that wins each game at a table.
_SERIES = ((0, 0), (0, 1, 1), (1, 0, 0), (0, 0))
_ONE_SERIES_UNDER_WAY = ((0, 1, 0), (1, 0))


def championship_at_its_semi_finals(club: Club, actor: Actor, people: Sequence[Person]) -> Event:
    """Four groups have fed a best-of-three bracket. One semi-final stands at a game each."""
    settings = {"name": "Demo championship", "game": "Carcassonne", "third_place": True}
    demo = _TwoPlayerEvent(club, actor, people, "groups-bracket", settings)
    update_stage(*demo.desk, 2, {"games_to_win": 2})
    demo.play_the_stage()
    start_next_stage(*demo.desk, 1)
    demo.play_a_round(_SERIES)
    demo.play_a_round(_ONE_SERIES_UNDER_WAY)
    return demo.event


def finished_double_elimination(club: Club, actor: Actor, people: Sequence[Person]) -> Event:
    settings = {"name": "Demo double elimination", "game": "Patchwork"}
    demo = _TwoPlayerEvent(club, actor, people, "double-elimination", settings)
    demo.play_the_stage()
    finish_event(*demo.desk)
    return demo.event


class _TwoPlayerEvent:
    def __init__(
        self,
        club: Club,
        actor: Actor,
        people: Sequence[Person],
        ready_made: str,
        settings: dict[str, Any],
    ) -> None:
        settings = settings | {"date": timezone.now().date(), "public": True}
        scoring = preset("win-draw")
        self.event = create_event(club, actor, settings, scoring=scoring, ready_made=ready_made)
        self.desk, self.dice = (self.event, actor), random.Random(3)
        add_entrants(*self.desk, people, checked_in=True)

    def play_the_stage(self) -> None:
        while True:
            self.play_a_round()
            stage = current_stage(self.event)
            if format_of(stage).is_complete(stage_history(stage)):
                return

    def play_a_round(self, series: Sequence[Sequence[int]] = ()) -> None:
        """Without `series`, each table plays one game, and whoever entered first wins it."""
        round_ = draw_round(*self.desk, seed=self.dice.randrange(1000))
        publish_round(*self.desk, round_.number)
        for index, (table, players) in enumerate(seat_plan(round_)[0].items()):
            games = series[index] if series else [players.index(min(players))]
            scores = [self._scores(winner) for winner in games]
            seats = [
                SeatEntry(player, games=[GameScore(game[seat]) for game in scores])
                if series
                else SeatEntry(player, scores[0][seat])
                for seat, player in enumerate(players)
            ]
            record_result(*self.desk, round_.number, table, seats)

    def _scores(self, winner: int) -> list[Decimal]:
        return sorted(map(Decimal, self.dice.sample(range(60, 110), 2)), reverse=not winner)
