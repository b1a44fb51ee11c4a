"""Requests and replies about stages, cuts, the timetable and seating rules."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from tournaments.api.fields import BoundedList, ConfirmableInput, Input
from tournaments.api.format_settings import ready_made_fields
from tournaments.api.inputs import SeatingSettingsInput, optional_integer, optional_text
from tournaments.api.outputs import Output, VersionOutput
from tournaments.common import limits
from tournaments.events.estimates import Goal
from tournaments.events.format import ready_made_formats
from tournaments.events.seating.grouping import Split
from tournaments.events.timetable.queries import Line


def _players(**options: Any) -> BoundedList:
    return BoundedList(child=s.IntegerField(), **options)


class StageSettingsInput(SeatingSettingsInput):
    name = optional_text()
    advance_per_table = optional_integer()
    groups = optional_integer()
    advance_per_group = optional_integer()
    advance_top = optional_integer()


class FormatChoiceInput(ConfirmableInput):
    ready_made = s.ChoiceField(list(ready_made_formats()))

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | ready_made_fields()


class ReadyMadeFormatOutput(Output):
    name = s.CharField()
    title = s.CharField()
    summary = s.CharField()


class AdviceInput(s.Serializer[None]):
    players = s.IntegerField()
    smallest_table = s.IntegerField()
    largest_table = s.IntegerField()
    hours = s.DecimalField(
        None, None, min_value=0, max_value=limits.PLANNED_HOURS, help_text="For the whole event."
    )
    game_minutes = s.IntegerField(help_text="How long one game takes.")
    goal = s.ChoiceField(get_args(Goal), default="ranking")
    pairs = s.BooleanField(default=False, help_text="Fixed pairs. `players` counts people.")
    partners = s.BooleanField(default=False, help_text="Two against two, with changing partners.")


class SuggestionOutput(Output):
    ready_made = s.CharField()
    title = s.CharField()
    why = s.CharField()
    rounds = s.IntegerField(help_text="The most that it takes, through all its stages.")
    minutes = s.IntegerField(help_text="The longest that it takes.")
    games_for_all = s.IntegerField(help_text="The fewest games that anyone has, byes apart.")
    settings = s.DictField(help_text="Add a name, and post these to create the event.")


class AdviceOutput(Output):
    suggestions = SuggestionOutput(many=True, help_text="The best is first.")
    note = s.CharField(help_text="What to change, if nothing fits or some would sit out.")


class EventCopyInput(Input):
    name = s.CharField()
    date = s.DateField(default=None, allow_null=True)
    players = s.BooleanField(default=False, help_text="Enter the same players.")


class TieRulingInput(Input):
    players = _players(help_text="Who goes on; or with `toss`, anyone in the tie.")
    toss = s.BooleanField(default=False)
    reason = s.CharField(default="", allow_blank=True)


class ReplacementInput(ConfirmableInput):
    player = s.IntegerField()
    alternate = s.IntegerField(default=None, allow_null=True, help_text="By default, the next.")


class ReplacedOutput(VersionOutput):
    alternate = s.IntegerField(allow_null=True)


class FieldDecisionInput(ConfirmableInput):
    follow_results = s.BooleanField(help_text="False keeps the players as they are.")


class TieOutput(Output):
    players = _players()
    places = s.IntegerField()
    table = s.IntegerField(allow_null=True)
    group = s.CharField(allow_null=True)
    for_order = s.BooleanField(help_text="They all go on, and the ruling says who is ahead.")


class CutOutput(VersionOutput):
    through = _players(help_text="In seed order.")
    ties = TieOutput(many=True)
    passed_over = _players()
    alternates = _players()
    rulings = s.ListField(child=s.CharField())


class QualifierOutput(Output):
    player_id = s.IntegerField(source="entrant_id")
    seed = s.IntegerField(allow_null=True)
    withdrawn = s.BooleanField()
    alternate = s.BooleanField()


class StageFieldOutput(VersionOutput):
    players = QualifierOutput(many=True)
    changes = s.ListField(child=s.CharField(), help_text="What corrections would now change.")


class GroupsInput(ConfirmableInput):
    groups = BoundedList(
        child=_players(), max_length=limits.STAGE_GROUPS, help_text="From group A on."
    )


class GroupSplitInput(ConfirmableInput):
    split = s.ChoiceField(Split.values, default=Split.SNAKE.value)


class GroupMoveInput(ConfirmableInput):
    players = _players()
    group = s.IntegerField(help_text="1 is group A.")


class GroupsOutput(VersionOutput):
    groups = s.ListField(child=_players(), help_text="From group A on.")


class SlotSettingsInput(Input):
    name = optional_text()
    date = s.DateField(required=False, allow_null=True)
    time = s.TimeField(required=False, allow_null=True)
    room = optional_text()
    game = optional_text()
    capacity = optional_integer()
    cancelled = s.BooleanField(required=False, help_text="For a heat that is not seated.")


class TimetableLineOutput(Output):
    stage = s.IntegerField(source="stage.order")
    position = s.IntegerField(source="slot.position")
    title = s.CharField()
    date = s.DateField(source="slot.date", allow_null=True)
    time = s.TimeField(source="slot.time", allow_null=True)
    room = s.CharField(source="slot.room")
    game = s.CharField(source="slot.game", allow_null=True)
    capacity = s.IntegerField(source="slot.capacity", allow_null=True)
    cancelled = s.BooleanField(source="slot.cancelled")
    round = s.IntegerField(source="round.number", allow_null=True)
    signed_up = s.SerializerMethodField()

    @extend_schema_field(_players())
    def get_signed_up(self, line: Line) -> list[int]:
        return sorted(line.signed_up)


class HeatSignUpInput(ConfirmableInput):
    players = _players()
    signed_up = s.BooleanField(default=True)


class TableNameInput(Input):
    name = s.CharField(default="", allow_blank=True)
    game = s.CharField(default="", allow_blank=True)


class TableGameInput(Input):
    game = s.CharField(allow_blank=True)


class ApartPlayersInput(Input):
    players = _players()


class ApartGroupOutput(Output):
    id = s.IntegerField()
    players = _players()


class FixedTableInput(Input):
    table = s.IntegerField(allow_null=True)


class SeatLocksInput(Input):
    players = _players()
    locked = s.BooleanField(default=True)


class ChosenSeatInput(ConfirmableInput):
    player = s.IntegerField()
    seat = s.IntegerField()
