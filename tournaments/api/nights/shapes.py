"""Requests and replies. Days and times without a zone are on the club's own clock."""

from typing import Any

from rest_framework import serializers as s

from tournaments.api.fields import BoundedList, ConfirmableInput, IntegerOrTextField
from tournaments.api.leagues.inputs import NewPlayInput
from tournaments.common import limits
from tournaments.models import ChairKind
from tournaments.nights.board import STATES

Output = s.Serializer[Any]
_WHO = "An id, or a name. An unknown name adds a player."


class NightFilterInput(s.Serializer[Any]):
    past = s.BooleanField(default=False, help_text="Those that are over, the latest first.")


class _NightInput(ConfirmableInput):
    day = s.DateField()
    time = s.TimeField()
    name = s.CharField(required=False, allow_blank=True)
    place = s.CharField(required=False, allow_blank=True)


class NewNightInput(_NightInput):
    every_weeks = s.IntegerField(default=0, help_text="0 for a night that does not repeat.")


class NightChangeInput(_NightInput):
    cancelled = s.BooleanField(required=False)
    and_later = s.BooleanField(required=False, help_text="Change the series' later nights too.")


class NightConfirmationInput(ConfirmableInput):
    pass


class OpenTableInput(ConfirmableInput):
    game = s.CharField()
    fewest = s.IntegerField()
    most = s.IntegerField()
    time = s.TimeField(required=False, allow_null=True)
    minutes = s.IntegerField(required=False, help_text="How long it lasts. 90, if left out.")
    host = IntegerOrTextField(required=False, allow_null=True, help_text=_WHO)
    note = s.CharField(required=False, allow_blank=True)
    repeats = s.BooleanField(required=False, help_text="Offer it like this on the later nights.")


class ChairInput(ConfirmableInput):
    player = IntegerOrTextField(default=None, help_text=f"{_WHO} The sender, if left out.")


class ChoicesInput(ChairInput):
    games = BoundedList(
        child=s.IntegerField(),
        max_length=limits.WISHES,
        help_text="Games' ids, the best first. An empty list withdraws.",
    )


class SittingInput(ConfirmableInput):
    sitting = s.TimeField(default=None, help_text="The tables that start at this time.")


class OpenTableResultInput(NewPlayInput):
    game = s.CharField(required=False, help_text="The table's, if left out.")
    played_on = s.DateField(default=None, help_text="The night's day, if left out.")


class ChairOutput(Output):
    player_id = s.IntegerField(source="chair.player_id")
    player = s.CharField(source="label")
    kind = s.ChoiceField(ChairKind.values, source="chair.kind")
    choice = s.IntegerField(allow_null=True, help_text="Where an allotted player ranked the game.")


class OpenTableOutput(Output):
    id = s.IntegerField(source="table.pk")
    night_id = s.IntegerField(source="table.night_id")
    number = s.IntegerField(source="table.number")
    game_id = s.IntegerField(source="table.game_id")
    game = s.CharField(source="table.game.name")
    fewest = s.IntegerField(source="table.fewest")
    most = s.IntegerField(source="table.most")
    time = s.TimeField(source="table.time", allow_null=True)
    minutes = s.IntegerField(source="table.minutes")
    note = s.CharField(source="table.note")
    host_id = s.IntegerField(source="table.host_id", allow_null=True)
    repeats = s.BooleanField()
    state = s.ChoiceField(STATES)
    starts_at = s.DateTimeField()
    started_at = s.DateTimeField(source="table.started_at", allow_null=True)
    ended_at = s.DateTimeField(source="table.ended_at", allow_null=True)
    free = s.IntegerField(help_text="Free chairs.")
    needs = s.IntegerField(help_text="How many more it needs before it can start.")
    seated = ChairOutput(many=True)
    waiting = ChairOutput(many=True)
    play_id = s.IntegerField(source="play.id", allow_null=True)


class NightOutput(Output):
    id = s.IntegerField()
    name = s.CharField()
    place = s.CharField()
    day = s.DateField()
    time = s.TimeField()
    cancelled = s.BooleanField()
    every_weeks = s.IntegerField(source="series.every_weeks", allow_null=True)


class ChooserOutput(Output):
    player_id = s.IntegerField()
    player = s.CharField(source="label")
    games = s.ListField(child=s.IntegerField())


class NightBoardOutput(Output):
    night = NightOutput()
    starts_at = s.DateTimeField()
    tonight = s.BooleanField()
    over = s.BooleanField()
    tables = OpenTableOutput(many=True, source="cards")
    choices = ChooserOutput(many=True, source="choosers")


class AllotmentOutput(Output):
    allotted = s.IntegerField()
    left_out = s.IntegerField()
    proven = s.IntegerField(
        help_text="How many of the three aims, from the first, are proven to be met at their best."
    )


class NightScreenOutput(Output):
    url = s.CharField(allow_null=True)
