"""Forms for an event, its players and its penalties."""

from functools import partial
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.common.edit_form import EditForm
from frontend.common.fields import checkbox, count_field, date_field, name_field, time_zone_field
from frontend.common.forms import SeveralFilesField
from tournaments.common import limits
from tournaments.common.translation import list_of
from tournaments.events.format import ready_made_formats
from tournaments.events.setup.settings import EVENT_SETTINGS
from tournaments.events.stages.ready_made_settings import READY_MADE_SETTINGS
from tournaments.models import Event, Reporting
from tournaments.online.game_names import shown_title
from tournaments.online.hosted_game import GAMES
from tournaments.scoring import DEFAULT_PRESET, PRESET_NAMES, preset_title


def _preset() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Scoring"),
        choices=lambda: [(name, preset_title(name)) for name in PRESET_NAMES],
        initial=DEFAULT_PRESET,
    )


def _public() -> forms.BooleanField:
    return checkbox(
        _("Public"), _("Anyone who can reach this site may see names, tables and standings.")
    )


def _pairs() -> forms.BooleanField:
    return checkbox(
        _("Played in fixed pairs"),
        _("Two partners enter and are ranked as one. A table of 2 is two pairs, or four people."),
    )


class _EventForm(forms.Form):
    name = name_field(_("Event name"))
    game = name_field(_("Game"), required=False)
    date = date_field(_("Date"))
    time_zone = time_zone_field()
    round_minutes = count_field(_("Minutes per round"), initial=60)
    reporting = forms.ChoiceField(label=_("Results"), choices=Reporting.choices)
    public = _public()
    pairs = _pairs()


def _is_a_hosted_game() -> str:
    *others, last = (shown_title(game.title) for game in GAMES.values())
    return gettext("This is %(games)s or %(last)s") % {"games": list_of(others), "last": last}


class _SizesForm(forms.Form):
    smallest_table = count_field(_("Smallest table"), 2, initial=3)
    largest_table = count_field(_("Largest table"), 2, initial=4)


class QuestionsForm(_SizesForm):
    """What a format is suggested from. An event can be created without the answers."""

    players = count_field(_("How many players?"), 2, required=False)
    hours = forms.DecimalField(
        label=_("How many hours?"), min_value=0, max_value=limits.PLANNED_HOURS, required=False
    )
    game_minutes = count_field(_("Minutes for one game"), initial=60, required=False)
    goal = forms.ChoiceField(
        label=_("What is it for?"),
        choices=[("ranking", _("Ranking everyone")), ("winner", _("Finding one winner"))],
        initial="ranking",
        widget=forms.RadioSelect,
    )
    pairs = _pairs()
    partners = checkbox(
        _("Two against two, and partners change"), _("As in euchre, whist or Bunco.")
    )


class NewEventForm(_EventForm, _SizesForm):
    planned_rounds = count_field(_("Rounds planned"), required=False, initial=3)
    ready_made = forms.ChoiceField(
        label=_("Format"),
        choices=[(name, each.title) for name, each in ready_made_formats().items()],
        required=False,
    )
    preset = _preset()
    built_in = checkbox(
        lazy(_is_a_hosted_game, str)(),
        _("Next, choose the game, its options, and whether it is played online."),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, setting in READY_MADE_SETTINGS.items():
            field = checkbox if setting.kind is bool else partial(count_field, required=False)
            self.fields[name] = field(setting.label)


class SettingsForm(_EventForm, EditForm):
    standings_top = count_field(
        _("Show only the top"), required=False, help_text=_("Lower ranks stay with the staff.")
    )
    standings_hidden = checkbox(
        _("Hide the standings until the end"),
        _("Other tables' scores are hidden too. Staff see everything."),
    )
    show_chances = checkbox(
        _("Show chances"),
        _("Who can still go through or win, and what each player needs in the last round."),
    )
    signup_open = checkbox(
        _("Sign-up is open"), _("Players enter themselves through the link under Share and print.")
    )
    capacity = count_field(
        _("Capacity"), required=False, help_text=_("Later sign-ups join a waiting list.")
    )

    def __init__(self, *args: Any, event: Event) -> None:
        super().__init__(*args, initial={key: getattr(event, key) for key in EVENT_SETTINGS})


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("Results file"),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
        help_text=_(
            "A spreadsheet with a row for each seat: round, table, player, score or place."
        ),
    )
    name = name_field(_("Event name"))
    preset = _preset()
    scoring_file = forms.FileField(
        label=_("Or a scoring file"), required=False, widget=forms.FileInput({"accept": ".toml"})
    )
    penalties = SeveralFilesField(
        label=_("Penalty files"), required=False, help_text=_("Columns: player or team, penalty.")
    )
    public = _public()


class CopyForm(forms.Form):
    prefix = "copy"
    name = name_field(_("Name of the new event"))
    date = date_field(_("Its date"))
    players = checkbox(_("With the same players, not yet checked in"))
