"""Table switching as a format: one game across all the tables, run by its score sheet."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.pit import switching as pit
from games.pit.options import GameOptions
from tournaments.common.checks import Confirmed
from tournaments.errors import Refused
from tournaments.events.format import Format
from tournaments.hosted.pit.queries import SWITCHING, race_sheet, sheet_data


class Switching(Format):
    name, title = SWITCHING, gettext_lazy("Pit with table switching")
    runs_itself = True
    frame_types = ("switching",)

    def refuse_changes_by_hand(self) -> None:
        message = _("In a switching event, seats, scores and the end all follow the score sheet.")
        raise Refused(message, code="switching")

    def check_ready_made(self, name: str) -> None:
        if name != "rotation-final":
            message = _(
                "A switching event can be followed by stages, but not replaced by a format."
            )
            raise Refused(message, code="switching")

    def has_ended(self) -> bool:
        sheet = race_sheet(self.stage)
        return sheet is not None and pit.load(sheet.state).status == "over"

    def confirm_played_out(self, confirmed: Confirmed) -> None:
        if not self.has_ended():
            raise Refused(_("The switching stage is not over yet."), code="race_state")

    def options_for_next_stage(self) -> dict[str, Any]:
        """One table plays its own game, to the usual target."""
        kept = GameOptions.model_fields.keys() - {"target", "hands"}
        return {key: value for key, value in self.stage.options.items() if key in kept}

    def frames(self) -> dict[str, dict[str, Any]]:
        sheet = race_sheet(self.stage)
        return {"switching": sheet_data(sheet)} if sheet else {}
