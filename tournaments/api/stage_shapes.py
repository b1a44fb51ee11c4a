"""Requests and replies about stages, cuts, the timetable and seating rules."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from tournaments.api.fields import BoundedList, ConfirmableInput, Input
from tournaments.api.inputs import SeatingSettings, optional_integer, optional_text
from tournaments.api.outputs import Output, Version
from tournaments.common import limits
from tournaments.events.stages.ready_made import READY_MADE
from tournaments.events.timetable.queries import Line


def _players(**options: Any) -> BoundedList:
    return BoundedList(child=s.IntegerField(), max_length=limits.ENTRANTS, **options)


class StageSettings(SeatingSettings):
    name = optional_text()
    advance_per_table = optional_integer()
    advance_top = optional_integer()


class FormatChoice(ConfirmableInput):
    ready_made = s.ChoiceField(list(READY_MADE))


class ReadyMadeFormat(Output):
    name = s.CharField()
    title = s.CharField()
    summary = s.CharField()


class EventCopy(Input):
    name = s.CharField()
    date = s.DateField(default=None, allow_null=True)
    players = s.BooleanField(default=False, help_text="Enter the same players.")


class TieRuling(Input):
    players = _players(help_text="Who goes on; or with `toss`, anyone in the tie.")
    toss = s.BooleanField(default=False)
    reason = s.CharField(default="", allow_blank=True)


class Replacement(ConfirmableInput):
    player = s.IntegerField()
    alternate = s.IntegerField(default=None, allow_null=True, help_text="By default, the next.")


class Replaced(Version):
    alternate = s.IntegerField(allow_null=True)


class FieldDecision(ConfirmableInput):
    follow_results = s.BooleanField(help_text="False keeps the players as they are.")


class Tie(Output):
    players = _players()
    places = s.IntegerField()
    table = s.IntegerField(allow_null=True)


class Cut(Version):
    through = _players(help_text="In seed order.")
    ties = Tie(many=True)
    passed_over = _players()
    alternates = _players()
    rulings = s.ListField(child=s.CharField())


class Qualifier(Output):
    player_id = s.IntegerField(source="entrant_id")
    seed = s.IntegerField(allow_null=True)
    withdrawn = s.BooleanField()
    alternate = s.BooleanField()


class StageField(Version):
    players = Qualifier(many=True)
    changes = s.ListField(child=s.CharField(), help_text="What corrections would now change.")


class SlotSettings(Input):
    name = optional_text()
    date = s.DateField(required=False, allow_null=True)
    time = s.TimeField(required=False, allow_null=True)
    room = optional_text()
    game = optional_text()
    capacity = optional_integer()
    cancelled = s.BooleanField(required=False, help_text="For a heat that is not seated.")


class TimetableLine(Output):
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


class HeatSignUp(ConfirmableInput):
    players = _players()
    signed_up = s.BooleanField(default=True)


class TableName(Input):
    name = s.CharField(default="", allow_blank=True)
    game = s.CharField(default="", allow_blank=True)


class TableGame(Input):
    game = s.CharField(allow_blank=True)


class ApartPlayers(Input):
    players = _players()


class ApartGroup(Output):
    id = s.IntegerField()
    players = _players()


class FixedTable(Input):
    table = s.IntegerField(allow_null=True)


class SeatLocks(Input):
    players = _players()
    locked = s.BooleanField(default=True)


class ChosenSeat(ConfirmableInput):
    player = s.IntegerField()
    seat = s.IntegerField()
