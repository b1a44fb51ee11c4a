"""The organiser seats each round, and can still ask for a draft to be drawn."""

from django.utils.translation import gettext_lazy as _

from tournaments.events.format import Format, ReadyMade
from tournaments.events.formats.ready_made import alone
from tournaments.models import Round
from tournaments.seating.draws import Draw, Search, avoiding_repeats


class ByHand(Format):
    name, title = "by_hand", _("By hand: you seat each round")
    ready_made = {
        "by-hand": ReadyMade(_("By hand"), _("You seat each round yourself."), alone(name))
    }
    is_drawn = False

    def seat(self, round_: Round, draw: Draw) -> Search:
        return avoiding_repeats(draw)
