"""Forms for a season's rules, and for its opening totals."""

import re
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox, date_field, name_field
from frontend.common.forms import NumberField, whole_number
from frontend.events.setup.scoring_form import ScoringForm, typed_numbers
from frontend.templatetags.roundhouse import as_typed
from tournaments.common import limits
from tournaments.common.text import number_readings, parse_number, plain_number
from tournaments.errors import Refused
from tournaments.leagues.seasons.editing import SEASON_SETTINGS
from tournaments.leagues.seasons.parts import Opening
from tournaments.leagues.seasons.queries import divisions_of
from tournaments.leagues.seasons.standings import AVERAGES
from tournaments.models import Method, Season
from tournaments.scoring import parse_scoring

_GAMES_FOR_AN_AVERAGE = 3


def _count(label: Any, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, help_text=help_text, min_value=0)


class _SeasonName(forms.Form):
    name = name_field(_("Name"))
    public = checkbox(_("Anyone may see the table"), _("Otherwise only staff and members can."))


class NextSeasonForm(forms.Form):
    name = name_field(_("Name"))
    starts_on = date_field(_("First day"))
    ends_on = date_field(_("Last day"))


class NewSeasonForm(_SeasonName):
    starts_on = date_field(_("First day"), _("If empty, all earlier plays count."))
    ends_on = date_field(_("Last day"), _("If empty, it runs until you close it."))
    counts_plays = checkbox(_("Count every play logged between these days"))
    method = forms.ChoiceField(label=_("Rank by"), choices=Method.choices)
    best_of = _count(_("Results that count"))
    min_games = _count(_("Games needed for a rank"), _("If empty: 3 for an average, else none."))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and data["min_games"] is None:
            data["min_games"] = _GAMES_FOR_AN_AVERAGE if data["method"] in AVERAGES else 0
        # The field is on show for one way of ranking only.
        if not data.get("best_of") and data.get("method") != Method.BEST:
            data.pop("best_of", None)
        elif data.get("best_of", 0) is None:
            self.add_error("best_of", self.fields["best_of"].error_messages["required"])
        return data


class SeasonNameForm(EditForm, _SeasonName):
    """All that can be changed once a season is closed."""


class SeasonForm(EditForm, NewSeasonForm):
    pass


def new_season_values(today: date) -> dict[str, Any]:
    return {"starts_on": today, "counts_plays": True, "method": Method.BEST, "best_of": 10}


def season_values(season: Season) -> dict[str, Any]:
    """What each of the season's forms starts with."""
    return {
        **{key: getattr(season, key) for key in SEASON_SETTINGS},
        **ScoringForm(current=parse_scoring(season.play_scoring)).initial,
        "best_of": season.best_of,
        "min_games": season.min_games if season.method in AVERAGES else season.min_games or None,
        "other_games_weight": plain_number(season.other_games_weight),
        "event_points": " ".join(map(as_typed, season.event_points)),
        "divisions": "\n".join(each.name for each in divisions_of(season)),
    }


class PlayPointsForm(EditForm):
    place_points = ScoringForm.base_fields["place_points"]
    ties = ScoringForm.base_fields["ties"]
    draw_points = ScoringForm.base_fields["draw_points"]
    score_weight = ScoringForm.base_fields["score_weight"]
    score_offset = ScoringForm.base_fields["score_offset"]
    share_points = ScoringForm.base_fields["share_points"]
    share_power = ScoringForm.base_fields["share_power"]
    solo_at = ScoringForm.base_fields["solo_at"]
    clean_place_points = ScoringForm.clean_place_points


class EventPointsForm(EditForm):
    event_points = forms.CharField(
        label=_("Points by final place"),
        max_length=20_000,
        help_text=_("First place first. Later places earn nothing."),
    )
    standard_field = _count(
        _("Standard number of players"),
        _("If this is 16, an event of 24 is worth one and a half times as much. May be empty."),
    )

    def clean_event_points(self) -> list[Decimal]:
        return typed_numbers(self.cleaned_data["event_points"])


class OtherGamesForm(EditForm):
    other_games_weight = NumberField(label=_("Every other game"))


class DivisionsForm(EditForm):
    divisions = forms.CharField(
        label=_("Divisions"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("One name a line, the highest first. Leave it empty for one table."),
    )
    movers = forms.IntegerField(label=_("Players who go up a division"), min_value=0)
    relegated = forms.IntegerField(
        label=_("Players who go down a division"),
        min_value=0,
        required=False,
        help_text=_("If empty, as many as go up."),
    )
    team_best = _count(_("Best players who count for a team"), _("If empty, all do."))

    def clean_divisions(self) -> list[str]:
        return [line for line in self.cleaned_data["divisions"].splitlines() if line.strip()]


def read_openings(text: str) -> list[Opening]:
    """Lines of a name, points and perhaps games, from a spreadsheet or typed with commas."""
    openings, problems = [], []
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    for number, line in lines[: limits.ENTRANTS + 1]:
        separator = next((each for each in ("\t", ";", ", ") if each in line), "[,，]")
        name, *figures = [cell.strip() for cell in re.split(separator, line.strip())]
        if number == lines[0][0] and len(lines) > 1 and _is_heading(figures):
            continue
        try:
            if not 1 <= len(figures) <= 2:
                raise Refused(gettext("Give a name, then points, then games if you know them."))
            games = whole_number(figures[1]) if figures[1:] else 0
            openings.append(Opening(name, parse_number(figures[0]), games))
        except Refused as refusal:
            fields = {"line": number, "problem": refusal.message}
            problems.append(gettext("Line %(line)s: %(problem)s") % fields)
    if len(lines) > limits.ENTRANTS:
        problems.append(gettext("Give up to %(limit)s lines.") % {"limit": limits.ENTRANTS})
    if problems or not openings:
        raise Refused(gettext("No opening totals were entered."), details=problems[:10])
    return openings


def _is_heading(cells: list[str]) -> bool:
    return bool(cells) and all(cell[:1].isalpha() and not number_readings(cell) for cell in cells)
