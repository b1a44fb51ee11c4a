"""Empire Builder, as Roundhouse hosts it."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from frontend.hosted.empire_builder.forms import EmpireOptionsForm
from frontend.hosted.empire_builder.views import page_context
from tournaments.hosted.empire_builder import cardboard
from tournaments.hosted.empire_builder.lesson import LESSON
from tournaments.hosted.empire_builder.names import CITIES, EMPIRE_BUILDER, GOODS, RIVERS
from tournaments.online.hosted_game import HostedGame


class EmpireBuilder(HostedGame):
    name, title = EMPIRE_BUILDER, gettext_noop("Empire Builder")
    summary = _("Draw a railway across North America, haul goods, get rich.")
    start_label, options_label = _("Play a short game"), _("With friends, or a full game")
    first_options = {"rich_start": True, "fast_trains": True, "goal_cash": 150, "goal_cities": 4}
    first_bots = 2
    lesson = LESSON
    options_form = EmpireOptionsForm
    words = frozenset((*GOODS, *CITIES, *RIVERS))
    urls = "frontend.hosted.empire_builder.urls"
    own_numbers = (cardboard.MAJOR_CITIES, cardboard.TIME_CALLED)

    table_context = staticmethod(page_context)
    check_result = staticmethod(cardboard.check_ending)
    with_places = staticmethod(cardboard.with_places)

    def read_numbers(
        self, posted: Mapping[str, Any], player: str, number: Callable[[str], Decimal | None]
    ) -> dict[str, Decimal | None]:
        if "ended" not in posted:
            return {}
        return {
            cardboard.MAJOR_CITIES: number(f"cities-{player}"),
            cardboard.TIME_CALLED: Decimal(posted["ended"] == "time"),
        }


GAME = EmpireBuilder()
