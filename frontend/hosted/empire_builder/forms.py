"""Empire Builder's options, for a quick game and for an event."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.common.fields import checkbox
from frontend.online.forms import OptionsForm, whole
from tournaments.common import limits
from tournaments.online.hosting import (
    LONGEST_AWAY_MINUTES,
    LONGEST_BONUS_SECONDS,
)

_MOST_MONEY = 10_000
_GOAL = ("goal_cash", "goal_cities")
_HOUSE_RULES = (
    *("start_cash", "deal", "rent", "lake_cost", "ending", "rich_start", "events", "discarding"),
    *("fast_trains", "loans", "late_rent", "reverse_anywhere", "card_errata"),
)
_CITY_SIZES = ("small", "medium")


def full_options(options: dict[str, Any]) -> dict[str, Any]:
    """Every option's value, whether given, or from the preset, or the default."""
    # Imported late, since most servers never need the board in memory.
    from games.empire_builder.options import read_options

    return read_options(options).model_dump()


class EmpireOptionsForm(OptionsForm):
    preset = forms.ChoiceField(
        label=_("Rule set"),
        choices=[
            ("standard", _("Standard")),
            ("fast", _("Fast: more cash, faster trains, no events")),
            ("tournament", _("Tournament: keep 3 cards of 4, equal turns")),
            ("as_translated", _("As translated: rent of 40, no discarding")),
            ("own", _("House rules: choose each one")),
        ],
    )
    goal_cash = whole(_("Cash to win"), 250, 0, _MOST_MONEY, help_text=_("100 is a short game."))
    goal_cities = whole(_("Major cities to join"), 6, 0, 7, help_text=_("3 is a short game."))

    start_cash = whole(_("Cash at the start"), 60, 0, _MOST_MONEY)
    deal = whole(_("Cards dealt"), 3, 3, 5, help_text=_("Three are kept."))
    rent = whole(_("Rent for a rival's track"), 4, 0, _MOST_MONEY)
    lake_cost = whole(_("Extra cost of crossing a lake"), 3, 0, 15)
    small = whole(_("Players in a small city"), 2, 1, 6)
    medium = whole(_("Players in a medium city"), 3, 1, 6)
    ending = forms.ChoiceField(
        label=_("When the goal is met"),
        choices=[
            ("one_more_turn", _("Everyone has one more turn")),
            ("equal_turns", _("The round is finished")),
        ],
    )
    events = checkbox(_("Event cards"), _("Floods, strikes, derailments and tax."), initial=True)
    discarding = checkbox(_("Discarding"), _("A turn can be spent on a new hand."), initial=True)
    rich_start = checkbox(_("Rich start"), _("10 more cash, and three building rounds."))
    fast_trains = checkbox(_("Fast trains"), _("Speeds of 12 and 16, for 9 and 12."))
    loans = checkbox(_("Loans"), _("Borrow up to 20, and owe double."))
    late_rent = checkbox(_("Late rent"), _("Rent may wait for the next payout."))
    reverse_anywhere = checkbox(_("Reverse anywhere"), _("And not only in a city."))
    card_errata = checkbox(_("Corrected cards"), _("Cards 3 and 84 want Imports and Coal."))

    hints = checkbox(_("Hints"), _("A player can ask what a strong bot would do."), initial=True)
    bank_minutes = whole(
        _("Time bank, in minutes"),
        0,
        0,
        limits.CLOCK_MINUTES,
        help_text=_("Each player's, for the whole game. Then a bot takes over. 0 is no limit."),
    )
    bonus_seconds = whole(_("Seconds added to it each turn"), 0, 0, LONGEST_BONUS_SECONDS)
    away_minutes = whole(
        _("Minutes to wait for someone away"),
        0,
        0,
        LONGEST_AWAY_MINUTES,
        help_text=_("A bot then plays until they return. With 0 the table waits, even for days."),
    )

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in (*_HOUSE_RULES[:4], *_CITY_SIZES, *_HOUSE_RULES[4:])]

    @classmethod
    def options(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        goal = {key: data[key] for key in _GOAL}
        if data["preset"] != "own":
            return {"preset": data["preset"], **goal}
        limits_by_size = {size: data[size] for size in _CITY_SIZES}
        return goal | {key: data[key] for key in _HOUSE_RULES} | {"city_limits": limits_by_size}

    @classmethod
    def values(cls, options: Mapping[str, Any]) -> dict[str, Any]:
        full, own = full_options(dict(options)), options.keys() - {"preset", *_GOAL}
        preset = "own" if own else options.get("preset", "standard")
        return {**full, **full["city_limits"], "preset": preset}
