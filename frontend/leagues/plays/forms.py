"""The form for logging a play."""

from itertools import zip_longest

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from frontend.common.fields import checkbox, date_field
from frontend.common.forms import posted, whole_number
from tournaments.common import limits
from tournaments.common.play_outcomes import Outcome
from tournaments.common.text import parse_number
from tournaments.leagues.plays.recording import EnteredPlay, EnteredSeat


class PlayDetails(forms.Form):
    game = forms.CharField(label=_("Game"), required=False)
    played_on = date_field(_("Date"))
    note = forms.CharField(label=_("Note"), required=False)


class PlayForm(PlayDetails):
    lowest_wins = checkbox(_("The lowest score wins"))


class UnrankedPlayForm(PlayDetails):
    outcome = forms.ChoiceField(label=_("Result"), choices=[(each, each) for each in Outcome])


def read_play(request: HttpRequest) -> EnteredPlay:
    """Each `player` is “id:7” or “name:Ana”, with its `label`, `score`, `place` and `side`."""
    data, seats = request.POST, []
    columns = (
        data.getlist(name)[: limits.TABLE_SEATS + 1]
        for name in ("player", "label", "score", "place", "side")
    )
    for player, label, score, place, side in zip_longest(*columns, fillvalue=""):
        kind, _colon, who = player.partition(":")
        seats.append(
            EnteredSeat(
                whole_number(who) if kind == "id" else who,
                parse_number(score, ".") if score.strip() else None,
                whole_number(place) if place.strip() else None,
                player in data.getlist("winner"),
                label,
                whole_number(side) if side.strip() else None,
            )
        )
    if data.get("by") == "together":
        return _unranked_play(request, seats)
    fields = posted(PlayForm, request)
    # The box is on show only beside scores. Anywhere else, that it is not ticked says nothing.
    if not fields["lowest_wins"] and data.get("by") != "scores":
        fields["lowest_wins"] = None
    return EnteredPlay(seats=seats, **fields)


def _unranked_play(request: HttpRequest, seats: list[EnteredSeat]) -> EnteredPlay:
    typed = request.POST.get("shared_score", "")
    score = parse_number(typed, ".") if typed.strip() else None
    together = [EnteredSeat(seat.player, score, label=seat.label) for seat in seats]
    return EnteredPlay(seats=together, **posted(UnrankedPlayForm, request))
