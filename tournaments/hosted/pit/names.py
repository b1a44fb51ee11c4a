"""Pit's own names for things."""

from django.utils.translation import gettext_noop as _

PIT = "pit"
PIT_CARDS = (
    *(_("Wheat"), _("Barley"), _("Coffee"), _("Corn"), _("Sugar"), _("Oats"), _("Soybeans")),
    *(_("Oranges"), _("Rye"), _("Hay"), _("Flax"), _("Bull"), _("Bear")),
)
DECK_NAMES = (_("modern"), _("classic"))
CORNERS = _("Corners")


LOG_SENTENCES = {
    "pit_set_up": _("Changed the Pit settings"),
    "race_start": _("Started play"),
    "race_undo_start": _("Undid the start"),
    "race_force": _("Stopped waiting for tables"),
    "race_call_time": _("Called time"),
    "race_play_on": _("Undid calling time"),
    "race_resume": _("Table %(table)s: dealt again after void hands"),
    "switched": _("Tables switched, opening round %(round)s"),
    "deadline_passed": _("The clock reached a deadline"),
    "hand_recorded": _("Table %(table)s: recorded a hand (%(hand)s)"),
    "hand_corrected": _("Table %(table)s: corrected hand %(number)s (%(hand)s)"),
    "hand_removed": _("Table %(table)s: removed hand %(number)s"),
    "no_hand": _("Table %(table)s: stopped with no hand in play"),
    "game_ended": _("Table %(table)s: ended the game early"),
    "game_reopened": _("Table %(table)s: undid ending the game"),
    "own_cards": _("Table %(table)s: changed its commodities"),
}
