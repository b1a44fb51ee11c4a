"""The shapes of requests. The services check their meaning."""

from typing import Any, get_args

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from tournaments.api.fields import (
    BoundedDict,
    BoundedList,
    ConfirmableInput,
    Input,
    IntegerOrTextField,
    NumberField,
    SettingsDict,
)
from tournaments.api.format_settings import format_fields, ready_made_fields
from tournaments.common import limits
from tournaments.events.format import formats_to_choose, ready_made_formats
from tournaments.events.rounds.clock import CLOCK_ACTIONS
from tournaments.models import EntrantStatus, Reporting
from tournaments.scoring import DEFAULT_PRESET, PRESET_NAMES, GameScore, Outcome
from tournaments.seating.sides import SHAPES


def optional_text() -> s.CharField:
    return s.CharField(required=False, allow_blank=True)


def optional_integer() -> s.IntegerField:
    return s.IntegerField(required=False, allow_null=True)


def _club() -> s.SlugField:
    return s.SlugField(required=False, help_text="Needed if you organise for several clubs.")


class SeatingSettingsInput(Input):
    smallest_table = s.IntegerField(required=False)
    largest_table = s.IntegerField(required=False)
    preferred_table = optional_integer()
    max_tables = optional_integer()
    planned_rounds = optional_integer()
    choose_seats = s.BooleanField(required=False)
    sides = s.ChoiceField(
        list(SHAPES), required=False, allow_blank=True, help_text="Empty if everyone plays alone."
    )
    seat_names = BoundedList(
        child=s.CharField(),
        required=False,
        max_length=limits.TABLE_SEATS,
        help_text="From the first seat on. Empty for numbers.",
    )
    factions = BoundedList(
        child=s.CharField(),
        required=False,
        max_length=limits.FACTIONS,
        help_text="Those that the forms for a result offer.",
    )
    games_to_win = s.IntegerField(required=False, help_text="2 for best of three.")
    closing_games_to_win = BoundedList(
        child=s.IntegerField(),
        required=False,
        max_length=limits.CLOSING_ROUNDS,
        help_text="For the stage's last rounds, ending with its final.",
    )

    def get_fields(self) -> dict[str, Any]:
        format_ = s.ChoiceField(list(formats_to_choose()), required=False)
        return {"format": format_} | super().get_fields() | format_fields(stored=False)


class EventSettingsInput(SeatingSettingsInput):
    """Seating settings apply to the stage in play."""

    name = s.CharField()
    game = optional_text()
    date = s.DateField(required=False, allow_null=True)
    time_zone = s.CharField(required=False)
    public = s.BooleanField(required=False)
    reporting = s.ChoiceField(Reporting.values, required=False)
    round_minutes = s.IntegerField(required=False)
    signup_open = s.BooleanField(required=False)
    capacity = optional_integer()
    pairs = s.BooleanField(required=False, help_text="Each entrant is a fixed pair.")
    teams_apart = s.BooleanField(required=False)
    standings_top = optional_integer()
    standings_hidden = s.BooleanField(required=False)
    show_chances = s.BooleanField(required=False)


class NewEventInput(EventSettingsInput):
    club = _club()
    slug = s.CharField(default="")
    preset = s.ChoiceField(
        PRESET_NAMES,
        required=False,
        help_text=f"By default the ready-made format's own, or else `{DEFAULT_PRESET}`.",
    )
    ready_made = s.ChoiceField(
        list(ready_made_formats()), default="", help_text="Sets up the stages."
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | ready_made_fields()


class ScoringChoiceInput(Input):
    preset = s.ChoiceField(PRESET_NAMES, required=False)
    rules = SettingsDict(required=False, help_text="The keys of a scoring file.")


class UploadInput(Input):
    file = s.FileField()
    encoding = s.CharField(default=None)
    decimal = s.ChoiceField([".", ","], default=None)
    sheet = s.CharField(default=None)
    name_column = s.CharField(default=None)
    date_order = s.CharField(default=None)
    year = s.CharField(default=None)


class ResultsUploadInput(UploadInput):
    name = s.CharField()
    club = _club()
    slug = s.CharField(default="")
    public = s.BooleanField(default=False)
    time_zone = s.CharField(required=False)
    preset = s.ChoiceField(PRESET_NAMES, default=DEFAULT_PRESET)
    scoring_file = s.FileField(required=False)
    columns = s.CharField(default=None, help_text="Each column's role, from the left, with commas.")
    penalties = BoundedList(child=s.FileField(), default=list)
    preview = s.BooleanField(default=False, help_text="Report what would happen, and save nothing.")


class RosterUploadInput(UploadInput, ConfirmableInput):
    checked_in = s.BooleanField(default=False)


class PersonInput(Input):
    name = s.CharField()
    nickname = optional_text()
    contact = optional_text()


class PlayerDetailsInput(PersonInput):
    team = optional_text()
    ranked = s.BooleanField(required=False)
    pair_name = optional_text()


class NewPlayerInput(PlayerDetailsInput):
    partner = PersonInput(required=False, help_text="In an event in pairs.")


class PairMemberInput(PersonInput, ConfirmableInput):
    pass


class SubstituteInput(PairMemberInput):
    from_round = s.IntegerField(
        default=None, allow_null=True, help_text="By default, every game that has no result yet."
    )


class PairUpInput(Input):
    players = BoundedList(child=s.IntegerField(), help_text="Two who have no partner.")


class NewPlayersInput(ConfirmableInput):
    players = BoundedList(child=NewPlayerInput())
    checked_in = s.BooleanField(default=False)


class StatusChangeInput(ConfirmableInput):
    players = BoundedList(child=s.IntegerField())
    status = s.ChoiceField(EntrantStatus.values)


class DrawInput(ConfirmableInput):
    wait = s.BooleanField(default=True, help_text="Up to 30 s for the seats. Otherwise, 202.")
    seed = s.IntegerField(min_value=0, max_value=2**63 - 1, default=None)
    smallest_table = s.IntegerField(required=False, help_text="For this round only.")
    largest_table = s.IntegerField(required=False, help_text="For this round only.")


class NewRoundInput(DrawInput):
    heat = s.IntegerField(default=None, help_text="In heats, which one. By default the next.")
    by_hand = s.BooleanField(default=False, help_text="Start with nobody seated.")


class SeatPlanInput(ConfirmableInput):
    tables = BoundedList(child=BoundedList(child=s.IntegerField(), max_length=limits.TABLE_SEATS))
    byes = BoundedList(child=s.IntegerField(), default=list)


class MoveInput(ConfirmableInput):
    players = BoundedList(child=s.IntegerField())
    to = IntegerOrTextField(help_text="A table's number, or `new`, `bye` or `out`.")

    def validate_to(self, to: int | str) -> int | str:
        if isinstance(to, int) or to in ("new", "bye", "out"):
            return to
        raise s.ValidationError(_("Give a table's number, or new, bye or out."))


class SwapInput(ConfirmableInput):
    players = BoundedList(child=s.IntegerField(), min_length=2, max_length=2)


class ClockChangeInput(Input):
    action = s.ChoiceField(CLOCK_ACTIONS)
    minutes = s.IntegerField(default=0, help_text="For `add`; may be negative.")


class ExtraTimeInput(Input):
    minutes = s.IntegerField()


class GameScoreInput(Input):
    score = NumberField(default=None, allow_null=True)
    outcome = s.ChoiceField(
        get_args(Outcome), default=None, allow_null=True, help_text="By default, by the scores."
    )


class SeatResultInput(Input):
    player = IntegerOrTextField(help_text="An id, or a name or label that is unique at the table.")
    score = NumberField(required=False, allow_null=True, help_text="In a series, the games won.")
    place = optional_integer()
    winner = s.BooleanField(required=False)
    forfeit = s.BooleanField(required=False, help_text="Earns nothing, whatever else is given.")
    faction = s.CharField(required=False, allow_blank=True, help_text="What they played as.")
    extras = BoundedDict(child=NumberField(), required=False)
    games = BoundedList(
        child=GameScoreInput(),
        required=False,
        max_length=limits.SERIES_GAMES,
        help_text="In a series, this seat's part in each game so far.",
    )

    def validate_games(self, games: list[dict[str, Any]]) -> list[GameScore]:
        return [GameScore(**game) for game in games]


class TableResultInput(ConfirmableInput):
    reusable = True

    seats = BoundedList(child=SeatResultInput(), max_length=limits.TABLE_SEATS)
    revision = s.IntegerField(
        default=None, allow_null=True, help_text="The table's revision when you last read it."
    )
    time_called = s.BooleanField(default=False, help_text="Ends a series with the games given.")


class RevisionInput(ConfirmableInput):
    revision = s.IntegerField(default=None)


class NewPenaltyInput(Input):
    player = s.IntegerField(default=None, allow_null=True)
    team = s.IntegerField(default=None, allow_null=True)
    amount = NumberField(help_text="Points to take off. Negative for a bonus.")
    reason = s.CharField()
    round = s.IntegerField(default=None, allow_null=True)


class NewAnnouncementInput(Input):
    text = s.CharField()


class OfStageInput(s.Serializer[None]):
    stage = s.IntegerField(default=None, min_value=1, max_value=2**31)


class StandingsInput(OfStageInput):
    across_groups = s.BooleanField(default=False, help_text="One run of ranks for all the groups.")


class PagingInput(s.Serializer[None]):
    limit = s.IntegerField(min_value=1, default=100, help_text="At most 1,000 are returned.")
    offset = s.IntegerField(min_value=0, max_value=2**31, default=0)
