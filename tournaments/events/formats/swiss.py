"""Swiss: each round is drawn from the standings."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from pydantic import Field

from tournaments.events.format import Format, ReadyMade, Settings
from tournaments.events.formats.ready_made import alone, then_semi_final
from tournaments.events.seating.inputs import ranking
from tournaments.models import Round
from tournaments.seating.draws import Draw, Search, avoiding_repeats


class SwissSettings(Settings):
    closeness_first: bool = Field(
        default=False,
        title=gettext_noop("closeness first"),
        description=gettext_noop(
            "In Swiss rounds, closeness in rank matters more than avoiding a rematch"
        ),
    )


class Swiss(Format):
    name, title = "swiss", _("Swiss: meet those near you in rank")
    settings_model = SwissSettings
    ready_made = {
        "swiss": ReadyMade(
            _("Swiss"),
            _("Each round seats players with those near them in rank, avoiding rematches."),
            alone(name),
        ),
        "swiss-knockout": ReadyMade(
            _("Swiss, semi-final and final"),
            _("The leaders are seeded into semi-final tables, whose winners meet in the final."),
            then_semi_final(name),
        ),
    }

    def seat(self, round_: Round, draw: Draw) -> Search:
        order = ranking(self.stage, draw.players)
        return avoiding_repeats(draw, order, closeness_first=self.settings.closeness_first)
