"""The form for a league's settings."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox
from tournaments.models import League


class LeagueForm(EditForm):
    needs_approval = checkbox(
        _("Members' plays wait for approval"), _("They count once one of the staff approves them.")
    )
    public = checkbox(
        _("Anyone may see the club's plays, ratings and profiles"),
        _("Otherwise only staff and members can. Each season has a setting of its own."),
    )


def league_values(league: League) -> dict[str, Any]:
    return {name: getattr(league, name) for name in LeagueForm.base_fields}
