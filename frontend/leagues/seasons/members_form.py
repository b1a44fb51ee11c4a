"""The grid of a season's players: their divisions, teams and opening totals."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from frontend.common.edit_form import EditForm
from frontend.common.forms import NumberField, check, whole_number
from tournaments.common import limits
from tournaments.common.text import excerpt, plain_number
from tournaments.leagues.seasons.queries import divisions_of, members_of
from tournaments.models import Division, Season, SeasonMember

_FIGURE = {"class": "score", "autocomplete": "off"}


class MemberRow(EditForm):
    division = forms.TypedChoiceField(
        label=_("Division"), required=False, coerce=int, empty_value=None
    )
    team = forms.CharField(
        label=_("Team"),
        required=False,
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"list": "teams", "autocomplete": "off"}),
    )
    points = NumberField(label=_("Opening points"), required=False, widget=forms.TextInput(_FIGURE))
    games = forms.IntegerField(
        label=_("Opening games"),
        required=False,
        widget=forms.TextInput(_FIGURE | {"inputmode": "numeric"}),
    )

    def __init__(
        self,
        data: QueryDict | None,
        member: SeasonMember,
        name: str,
        divisions: Sequence[Division],
    ) -> None:
        stored = {
            "division": member.division_id,
            "team": member.team,
            "points": plain_number(member.opening_points) if member.opening_points else "",
            "games": member.opening_games or None,
        }
        self.player_id, self.name = member.player_id, name
        super().__init__(data, initial=stored, auto_id=False)
        division: Any = self.fields["division"]
        division.choices = [("", ""), *((each.pk, each.name) for each in divisions)]
        for field in self.fields.values():
            field.label = field.widget.attrs["aria-label"] = f"{field.label}: {name}"

    def add_prefix(self, field_name: str) -> str:
        return f"{field_name}-{self.player_id}"

    @property
    def is_as_shown(self) -> bool:
        """Such a row is passed over, even if its player has since been merged or deleted."""
        return self["team"].html_initial_name in self.data and not self.touched

    @property
    def member_changes(self) -> dict[str, Any]:
        """As `set_members` takes them."""
        changed = self.changes
        for figure in changed.keys() & {"points", "games"}:
            changed[f"opening_{figure}"] = changed.pop(figure) or 0
        return changed


def member_rows(
    season: Season,
    players: Collection[int],
    names: Mapping[int, str],
    data: QueryDict | None = None,
) -> list[MemberRow]:
    stored, divisions = members_of(season), divisions_of(season)
    return [
        MemberRow(data, stored.get(pk) or SeasonMember(player_id=pk), names[pk], divisions)
        for pk in players
    ]


def read_members(
    request: HttpRequest, season: Season, names: Mapping[int, str]
) -> tuple[dict[int, dict[str, Any]], list[str]]:
    """Only the cells that were changed, and the names in changed rows whose players have gone."""
    players = dict.fromkeys(map(whole_number, request.POST.getlist("player")))
    known = {pk: names.get(pk) or excerpt(request.POST.get(f"label-{pk}", "?")) for pk in players}
    rows = member_rows(season, players, known, request.POST)
    check(request, *rows)
    changed = [row for row in rows if not row.is_as_shown]
    gone = [row.name for row in changed if row.player_id not in names]
    return {row.player_id: row.member_changes for row in changed if row.player_id in names}, gone
