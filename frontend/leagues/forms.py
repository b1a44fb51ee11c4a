"""The form for a league's settings."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox, time_zone_field
from tournaments.accounts.club_time import club_zone
from tournaments.models import League


class LeagueForm(EditForm):
    needs_approval = checkbox(
        _("Members' plays wait for approval"), _("They count once one of the staff approves them.")
    )
    public = checkbox(
        _("Anyone may see the club's plays, ratings and profiles"),
        _("Otherwise only staff and members can. Each season has a setting of its own."),
    )
    time_zone = time_zone_field(
        help_text=_("The club's dates go by this clock, and new events start with it.")
    )


def league_values(league: League) -> dict[str, Any]:
    zone = club_zone(league.club).key
    return {"needs_approval": league.needs_approval, "public": league.public, "time_zone": zone}
