"""Rotation: all the rounds are planned together, for the fewest repeat meetings."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from tournaments.events.format import Format, ReadyMade
from tournaments.events.formats.ready_made import alone, then_final
from tournaments.models import Round
from tournaments.seating.draws import Draw, Search, plan_rotation


class RotationFormat(Format):
    name, title = "rotation", _("Rotation: meet new people")
    ready_made = {
        "rotation": ReadyMade(
            _("Rotation"),
            _("A fixed number of rounds, all planned together for the fewest repeat meetings."),
            alone(name),
        ),
        "rotation-final": ReadyMade(
            _("Rotation, then a final table"),
            _("The leaders after the rounds fill one table, and choose seats in rank order."),
            then_final(name),
        ),
    }

    def plan(self, round_: Round, draw: Draw) -> Search:
        return partial(plan_rotation, draw)
