"""Pit's options, for a quick game and for an event."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.common.fields import checkbox
from frontend.online.forms import EventForm, OptionsForm, whole
from tournaments.common import limits
from tournaments.common.text import excerpt
from tournaments.common.translation import list_of
from tournaments.errors import Refused
from tournaments.events.entrants.roster import entrant_count
from tournaments.events.stages.rules import current_stage
from tournaments.hosted.pit.names import PIT_CARDS
from tournaments.hosted.pit.organising import PitSettings
from tournaments.hosted.pit.queries import SWITCHING
from tournaments.models import Event
from tournaments.online.game_names import shown, stored
from tournaments.online.hosted_game import HostedGame

_RULES = ("deck", "bull_and_bear", "silent", "hand_minutes")
_SWITCHING = (
    "table_max",
    "wins_to_switch",
    "switch_gap_minutes",
    "interrupt",
    "handicap_small_tables",
)


class PitOptionsForm(OptionsForm):
    ending = forms.ChoiceField(
        label=_("The game ends"),
        choices=[("target", _("At a target score")), ("hands", _("After a number of hands"))],
    )
    amount = whole(
        _("Score or number"), 500, 1, 1_000_000, help_text=_("A short game is 250, or 3 hands.")
    )
    deck = forms.ChoiceField(
        label=_("Deck"),
        choices=[("modern", _("Modern, up to 8 players")), ("classic", _("Classic, up to 7"))],
    )
    commodities = forms.CharField(
        label=_("Commodities"),
        required=False,
        max_length=200,
        help_text=_("One for each player, with commas between. If empty, the most valuable."),
    )
    bull_and_bear = checkbox(_("Bull and Bear"), _("A wild card, and one that nobody wants."))
    silent = checkbox(_("Silent trading"), _("Hand signs instead of shouts."))
    hand_minutes = whole(_("Minutes until an online hand is void"), 10, 1, limits.CLOCK_MINUTES)

    @classmethod
    def options(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        options = {key: data[key] for key in _RULES} | {data["ending"]: data["amount"]}
        typed = filter(None, re.split(r"[\s,;，、；]+", data["commodities"]))
        names = [stored(name, PIT_CARDS) for name in typed]
        return options | ({"commodities": names} if names else {})

    @classmethod
    def values(cls, options: Mapping[str, Any]) -> dict[str, Any]:
        ending = next((key for key in ("minutes", "hands") if options.get(key)), "target")
        names = list_of(map(shown, options.get("commodities") or ()))
        return {
            **options,
            "ending": ending,
            "amount": options.get(ending, 500),
            "commodities": names,
        }


class PitEventForm(PitOptionsForm, EventForm):
    together = ({"ending", "amount"},)

    switching = forms.ChoiceField(
        label=_("Format"),
        choices=[("", _("Rounds, as for any game")), ("1", _("Table switching"))],
        required=False,
    )
    online = forms.ChoiceField(
        label=_("Played"), choices=[("", _("With real cards")), ("1", _("Online"))], required=False
    )
    ending = forms.ChoiceField(
        label=_("The game ends"),
        choices=[
            ("target", _("At a target score")),
            ("hands", _("After a number of hands")),
            ("minutes", _("After so many minutes (switching)")),
        ],
    )
    table_max = whole(_("Largest table"), 8, 3, 8)
    wins_to_switch = whole(_("Wins that bring a switch"), 2, 1, 100)
    switch_gap_minutes = whole(_("Least minutes between switches"), 0, 0, limits.CLOCK_MINUTES)
    interrupt = checkbox(_("Switch at once"), _("Hands in play are void, so no table waits."))
    handicap_small_tables = checkbox(
        _("Smaller tables play without the dearest commodities"),
        _("This offsets their better chance of a corner."),
        initial=True,
    )
    players = whole(_("Players expected"), 20, 3, 1000, required=False)

    @classmethod
    def settings(cls, data: Mapping[str, Any]) -> PitSettings:
        switching = bool(data["switching"])
        if data["ending"] == "minutes" and not switching:
            raise Refused(
                gettext("In rounds, the round clock sets the time. Choose another ending.")
            )
        extra = {key: data[key] for key in _SWITCHING} if switching else {}
        given: dict[str, Any] = vars(super().settings(data)) | {
            "options": cls.options(data) | extra
        }
        return PitSettings(**given, switching=switching)

    @classmethod
    def stored(cls, event: Event, game: HostedGame) -> dict[str, Any]:
        entered = entrant_count(event)
        return {
            **cls.values({}),
            **super().stored(event, game),
            "switching": "1" if current_stage(event).format == SWITCHING else "",
            "players": entered if 3 <= entered <= 1000 else 20,
        }


def read_commodities(text: str) -> list[tuple[str, int]]:
    """Lines such as “Cocoa 100”."""
    cards = []
    for line in filter(str.strip, text[:2000].splitlines()):
        found = re.fullmatch(r"\s*(.+?)[\s:,=：，]+(\d{1,6})\s*", line)
        if found is None:
            message = gettext("“%(line)s” needs a name and then a value, such as Cocoa 100.")
            raise Refused(message % {"line": excerpt(line)})
        cards.append((stored(found[1], PIT_CARDS), int(found[2])))
    return cards
