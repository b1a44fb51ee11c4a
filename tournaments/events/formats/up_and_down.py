"""Up and down: each round follows from the places at the last one's tables."""

from functools import cache, partial
from math import inf
from statistics import mode

from django.utils.translation import gettext_lazy as _

from tournaments.events.format import Format, ReadyMade
from tournaments.events.formats.ready_made import alone
from tournaments.events.groups.queries import groups_of
from tournaments.events.results.tables import SeatData
from tournaments.events.rounds.data import round_data
from tournaments.events.standings.current import stage_standings
from tournaments.models import Round, Stage
from tournaments.seating import seat_up_and_down
from tournaments.seating.draws import Draw, Search, avoiding_repeats


class UpAndDown(Format):
    name, title = "up_and_down", _("Up and down: winners move up a table, last places down")
    ready_made = {
        "up-and-down": ReadyMade(
            _("Up and down"),
            _("Winners move up a table, and last places move down."),
            alone(name),
        )
    }

    why_no_sides = _(
        "Up and down moves one winner from each table, so it has no sides. For partners who move "
        "after each round, choose a progressive format."
    )

    @classmethod
    def takes_sides(cls, sides: str) -> bool:
        return not sides

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        # Read once for all the groups of a round.
        self._last_finish, self._groups = cache(_last_finish), cache(groups_of)

    def seat(self, round_: Round, draw: Draw) -> Search:
        group_of = self._groups(self.stage)
        own = {group_of.get(player) for player in draw.players}
        finish = [
            table
            for table in self._last_finish(round_)
            # Most of its players, since one may have moved to another group.
            if mode(group_of.get(seat["player_id"]) for seat in table) in own
        ]
        if not finish:
            return avoiding_repeats(draw, snake=False)
        return partial(
            seat_up_and_down,
            draw.players,
            draw.sizes,
            [[seat["player_id"] for seat in table] for table in finish],
            draw.history,
            draw.seed,
            constraints=draw.constraints,
            forfeited=[seat["player_id"] for table in finish for seat in table if seat["forfeit"]],
        )


def _last_finish(round_: Round) -> list[list[SeatData]]:
    """Players who share a place, or whose table has no result, are ordered by the standings."""
    last = round_.stage.rounds.filter(number__lt=round_.number).order_by("number").last()
    if last is None:
        return []
    order = {row["player_id"]: i for i, row in enumerate(stage_standings(round_.stage).rows)}
    return [
        sorted(
            table["seats"], key=lambda s: (s["forfeit"], s["place"] or inf, order[s["player_id"]])
        )
        for table in round_data(round_.event, last)["tables"]
    ]
