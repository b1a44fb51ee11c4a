"""The public planner: a printable rotation, with no account and no event."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET

from frontend.common.fields import checkbox, count_field
from frontend.common.forms import posted
from frontend.common.pages import actor
from tournaments.common import limits
from tournaments.common.checks import check_range
from tournaments.common.text import name_key, name_order
from tournaments.events.seating.partner_report import describe_partner_plan, partner_compromises
from tournaments.events.seating.public_planner import KEPT_FOR, request_rotation, rotation_by_key
from tournaments.events.seating.report import compromises, describe_verdict
from tournaments.exchange.uploads import people_in
from tournaments.files import read_pasted_roster
from tournaments.models import Rotation
from tournaments.seating import Seating, TableSizes, review_plan
from tournaments.seating.draws import load_plan, verdict_of
from tournaments.seating.partners.bounds import full_cycle
from tournaments.seating.partners.review import review_partners
from tournaments.seating.partners.tally import SEATS

_COMPROMISES_SHOWN = 40
# The verdict, the number of repeats, and each compromise after the index of its round.
Judgement = tuple[str, int, list[tuple[int, str]]]


def planner(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        earlier = rotation_by_key(request.GET.get("from", ""))
        return render(request, "planner/new.html", {"form": PlannerForm(initial=_asked(earlier))})
    data = posted(PlannerForm, request)
    names, confirmed = _names(data["names"]), request.POST.getlist("confirm")
    rounds, partners = data["rounds"], data["partners"]
    if partners:
        sizes, rounds = TableSizes(SEATS, SEATS), rounds or full_cycle(len(names))
    else:
        sizes = TableSizes(data["smallest_table"], data["largest_table"])
    made = request_rotation(actor(request), names, sizes, rounds or 0, confirmed, partners=partners)
    return redirect("rotation", made.key)


def _asked(rotation: Rotation | None) -> dict[str, Any]:
    if rotation is None:
        return {}
    return {
        "names": "\n".join(rotation.names),
        "smallest_table": rotation.sizes["smallest"],
        "largest_table": rotation.sizes["largest"],
        "rounds": rotation.rounds,
        "partners": rotation.partners,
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
        verdict, repeats, lines = (_on_partners if found.partners else _on_tables)(plan, label)
        rematches = [
            _("Round %(round)s: %(compromise)s") % {"round": index + 1, "compromise": line}
            for index, line in lines
        ]
        context |= plan_context(plan, label, partners=found.partners) | {
            "sits_out": found.partners,
            "verdict": verdict,
            "repeats": repeats,
            "compromises": rematches[:_COMPROMISES_SHOWN],
            "more": len(rematches[_COMPROMISES_SHOWN:]),
        }
    return render(request, "planner/rotation.html", context)


def _on_tables(plan: Sequence[Seating], label: Mapping[int, str]) -> Judgement:
    review = review_plan(plan)
    lines = [
        (index, line)
        for index, (seating, each) in enumerate(zip(plan, review.rounds, strict=True))
        for line in compromises(each, seating, label)
    ]
    return describe_verdict(verdict_of(review)), review.repeats, lines


def _on_partners(plan: Sequence[Seating], label: Mapping[int, str]) -> Judgement:
    review = review_partners(plan)
    return describe_partner_plan(review), review.repeats, partner_compromises(review, label)


def _labels(names: Sequence[str]) -> dict[int, str]:
    """Namesakes are told apart by their line in the list."""
    keys = [name_key(name) for name in names]
    return {
        index: name if keys.count(keys[index]) == 1 else f"{name} #{index + 1}"
        for index, name in enumerate(names)
    }


def plan_context(
    plan: Sequence[Seating], label: Mapping[int, str], first: int = 1, *, partners: bool = False
) -> dict[str, Any]:
    """By table and by name, and with `partners` on cards. Anyone since removed is left out."""
    places = [
        {
            player: (number, seat)
            for number, at in zip(each.numbers, each.tables, strict=True)
            for seat, player in enumerate(at, 1)
        }
        for each in plan
    ]
    players = {player for each in plan for player in each.players} & label.keys()
    in_order = sorted(players, key=lambda player: _natural(label[player]))
    return {
        "seat_names": [],
        "cards": _cards(plan, label, first, in_order) if partners else [],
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
        "by_name": [(label[player], [each.get(player) for each in places]) for player in in_order],
    }


class CardLine(NamedTuple):
    """A player who sits the round out has no `table`."""

    round: int
    table: int | None = None
    seat: int | None = None
    partner: str = ""
    opponents: tuple[str, ...] = ()


def _cards(
    plan: Sequence[Seating], label: Mapping[int, str], first: int, players: Sequence[int]
) -> list[tuple[str, list[CardLine]]]:
    lines = {player: [CardLine(first + n) for n in range(len(plan))] for player in players}
    for index, seating in enumerate(plan):
        for number, table in zip(seating.numbers, seating.tables, strict=True):
            # A table that has been left short by hand has nobody in its last seats.
            named = [label.get(player, "") for player in table] + [""] * SEATS
            for seat, player in enumerate(table):
                if player in lines:
                    others = named[seat ^ 2], (named[seat ^ 1], named[seat ^ 3])
                    lines[player][index] = CardLine(first + index, number, seat + 1, *others)
    return [(label[player], lines[player]) for player in players]


def _natural(name: str) -> tuple[str, int]:
    """So that Player 10 follows Player 9."""
    stem = name.rstrip("0123456789")
    return name_order(stem), int(name[len(stem) :] or 0)


class PlannerForm(forms.Form):
    names = forms.CharField(
        label=gettext_lazy("Players"),
        max_length=limits.PLANNER_PLAYERS * (limits.NAME_LENGTH + 2),
        widget=forms.Textarea({"rows": 10}),
        help_text=gettext_lazy("One name on each line. Or just type how many there are."),
    )
    smallest_table = count_field(gettext_lazy("Smallest table"), 2, initial=3)
    largest_table = count_field(gettext_lazy("Largest table"), 2, initial=4)
    rounds = count_field(gettext_lazy("Rounds"), initial=4, required=False)
    partners = checkbox(
        gettext_lazy("Rotating partners"),
        gettext_lazy(
            "Two against two, with a new partner each round and a card for each player. "
            "Leave the rounds empty for everyone to partner everyone."
        ),
    )
