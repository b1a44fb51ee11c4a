"""The public planner: a printable rotation, with no account and no event."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET

from frontend.common.fields import count_field
from frontend.common.forms import posted
from frontend.common.pages import actor
from tournaments.common import limits
from tournaments.common.checks import check_range
from tournaments.common.text import name_key
from tournaments.events.seating.public_planner import KEPT_FOR, request_rotation, rotation_by_key
from tournaments.events.seating.report import compromises, describe_verdict
from tournaments.exchange.uploads import people_in
from tournaments.files import read_pasted_roster
from tournaments.models import Rotation
from tournaments.seating import Seating, TableSizes, review_plan
from tournaments.seating.draws import load_plan, verdict_of

_COMPROMISES_SHOWN = 40


def planner(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        earlier = rotation_by_key(request.GET.get("from", ""))
        return render(request, "planner/new.html", {"form": PlannerForm(initial=_asked(earlier))})
    data = posted(PlannerForm, request)
    sizes = TableSizes(data["smallest_table"], data["largest_table"])
    names, confirmed = _names(data["names"]), request.POST.getlist("confirm")
    made = request_rotation(actor(request), names, sizes, data["rounds"], confirmed)
    return redirect("rotation", made.key)


def _asked(rotation: Rotation | None) -> dict[str, Any]:
    if rotation is None:
        return {}
    return {
        "names": "\n".join(rotation.names),
        "smallest_table": rotation.sizes["smallest"],
        "largest_table": rotation.sizes["largest"],
        "rounds": rotation.rounds,
    }


def _names(text: str) -> list[str]:
    if text.isdecimal() and len(text) < 9:
        check_range(_("The number of players"), int(text), 2, limits.PLANNER_PLAYERS)
        return [_("Player %(number)s") % {"number": n} for n in range(1, int(text) + 1)]
    return [person.name for person in people_in(read_pasted_roster(text))]


@require_GET
def rotation(request: HttpRequest, key: str) -> HttpResponse:
    if (found := rotation_by_key(key)) is None:
        raise Http404
    context: dict[str, Any] = {"rotation": found, "days": KEPT_FOR.days}
    if found.plan:
        plan, label = load_plan(found.plan), _labels(found.names)
        review = review_plan(plan)
        rematches = [
            _("Round %(round)s: %(compromise)s") % {"round": number, "compromise": line}
            for number, (seating, each) in enumerate(zip(plan, review.rounds, strict=True), 1)
            for line in compromises(each, seating, label)
        ]
        context |= plan_context(plan, label) | {
            "verdict": describe_verdict(verdict_of(review)),
            "repeats": review.repeats,
            "compromises": rematches[:_COMPROMISES_SHOWN],
            "more": len(rematches[_COMPROMISES_SHOWN:]),
        }
    return render(request, "planner/rotation.html", context)


def _labels(names: Sequence[str]) -> dict[int, str]:
    """Namesakes are told apart by their line in the list."""
    keys = [name_key(name) for name in names]
    return {
        index: name if keys.count(keys[index]) == 1 else f"{name} #{index + 1}"
        for index, name in enumerate(names)
    }


def plan_context(
    plan: Sequence[Seating], label: Mapping[int, str], first: int = 1
) -> dict[str, Any]:
    """By table and by name. Anyone who has left the event since is left out."""
    places = [
        {
            player: (number, seat)
            for number, at in zip(each.numbers, each.tables, strict=True)
            for seat, player in enumerate(at, 1)
        }
        for each in plan
    ]
    players = {player for each in plan for player in each.players} & label.keys()
    return {
        "planned": [
            (
                number,
                [
                    (table, [label[player] for player in at if player in label])
                    for table, at in zip(each.numbers, each.tables, strict=True)
                ],
                [label[player] for player in each.byes if player in label],
            )
            for number, each in enumerate(plan, first)
        ],
        "by_name": [
            (label[player], [each.get(player) for each in places])
            for player in sorted(players, key=lambda player: _natural(label[player]))
        ],
    }


def _natural(name: str) -> tuple[str, int]:
    """So that Player 10 follows Player 9."""
    stem = name.rstrip("0123456789")
    return name_key(stem), int(name[len(stem) :] or 0)


class PlannerForm(forms.Form):
    names = forms.CharField(
        label=gettext_lazy("Players"),
        max_length=limits.PLANNER_PLAYERS * (limits.NAME_LENGTH + 2),
        widget=forms.Textarea({"rows": 10}),
        help_text=gettext_lazy("One name on each line. Or just type how many there are."),
    )
    smallest_table = count_field(gettext_lazy("Smallest table"), 2, initial=3)
    largest_table = count_field(gettext_lazy("Largest table"), 2, initial=4)
    rounds = count_field(gettext_lazy("Rounds"), initial=4)
