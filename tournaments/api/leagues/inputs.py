"""The shapes of requests. The services check their meaning."""

from decimal import Decimal
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from rest_framework import serializers as s

from tournaments.api.fields import (
    BoundedList,
    ConfirmableInput,
    Input,
    IntegerOrTextField,
    NumberField,
    check_settings_size,
)
from tournaments.common import limits
from tournaments.common.play_outcomes import Outcome
from tournaments.leagues.plays.queries import STATUSES
from tournaments.models import Method
from tournaments.scoring import Scoring, parse_scoring, preset


class LeagueSettingsInput(Input):
    public = s.BooleanField(required=False)
    needs_approval = s.BooleanField(required=False)
    time_zone = s.CharField(required=False, help_text="The club's, such as Europe/London.")


class LeagueConfirmationInput(ConfirmableInput):
    pass


class GameFilterInput(s.Serializer[Any]):
    game = s.IntegerField(
        default=None, min_value=1, max_value=2**63 - 1, help_text="A game's id. All, if left out."
    )


class PlayFilterInput(GameFilterInput):
    status = s.ChoiceField(STATUSES, default="counted")


class PlayedSeatInput(Input):
    player = IntegerOrTextField(help_text="An id, or a name. An unknown name adds a player.")
    score = NumberField(default=None, allow_null=True)
    place = s.IntegerField(default=None, allow_null=True)
    winner = s.BooleanField(default=False)
    side = s.IntegerField(
        default=None,
        allow_null=True,
        help_text="1, 2 and so on. Partners have the same side, and one score or place.",
    )


class _PlayInput(ConfirmableInput):
    game = s.CharField()
    played_on = s.DateField(allow_null=True)
    seats = BoundedList(child=PlayedSeatInput(), max_length=limits.TABLE_SEATS)
    note = s.CharField(default="", allow_blank=True)
    lowest_wins = s.BooleanField(
        default=None, allow_null=True, help_text="By the game's rule, if left out."
    )
    outcome = s.ChoiceField(
        [each.value for each in Outcome],
        default=None,
        allow_null=True,
        help_text="For a co-operative or solo play, whose seats have at most one score.",
    )


class NewPlayInput(_PlayInput):
    played_on = s.DateField(
        required=False, allow_null=True, help_text="The club's today, if left out."
    )
    client_id = s.CharField(default="", help_text="A play sent twice with one id is stored once.")


class PlayCorrectionInput(_PlayInput):
    revision = s.IntegerField(default=None, help_text="If it is stale, the reply is 409.")


class NewNameInput(ConfirmableInput):
    name = s.CharField()


class GameChangeInput(ConfirmableInput):
    name = s.CharField(required=False)
    lowest_wins = s.BooleanField(required=False)


class ClubPlayerChangeInput(ConfirmableInput):
    name = s.CharField(required=False)
    hidden = s.BooleanField(required=False)


class AnonymisingInput(ConfirmableInput):
    clear = BoundedList(
        child=s.CharField(),
        default=list,
        help_text="Texts that GET lists, in which to replace the part of the name too.",
    )


class MergeInput(ConfirmableInput):
    duplicate = s.IntegerField(help_text="The player whose history moves, and who is deleted.")


class SeedingInput(ConfirmableInput):
    season = s.SlugField(default=None, help_text="Seed by this season's table, not by rating.")
    top = s.IntegerField(default=0, help_text="How many of the season's best to enter first.")
    overall = s.BooleanField(default=False, help_text="Ignore ratings in the event's own game.")


class SeasonSettingsInput(Input):
    name = s.CharField()
    public = s.BooleanField(required=False)
    starts_on = s.DateField(required=False, allow_null=True)
    ends_on = s.DateField(required=False, allow_null=True)
    counts_plays = s.BooleanField(required=False)
    method = s.ChoiceField(Method.values, required=False)
    best_of = s.IntegerField(required=False)
    min_games = s.IntegerField(required=False)
    play_scoring = s.JSONField(
        required=False, encoder=DjangoJSONEncoder, help_text="A preset's name, or scoring keys."
    )
    other_games_weight = NumberField(required=False)
    event_points = BoundedList(child=NumberField(), required=False)
    standard_field = s.IntegerField(required=False, allow_null=True)
    movers = s.IntegerField(required=False, help_text="How many go up a division.")
    relegated = s.IntegerField(
        required=False, allow_null=True, help_text="How many go down. If null, as many as go up."
    )
    team_best = s.IntegerField(required=False, allow_null=True)

    def validate_play_scoring(self, value: Any) -> Scoring:
        check_settings_size(value)
        return preset(value) if isinstance(value, str) else parse_scoring(value)


class WeightInput(ConfirmableInput):
    weight = NumberField(default=Decimal(1))


class DivisionsInput(Input):
    names = BoundedList(child=s.CharField(), help_text="The highest first.")


class MemberChangeInput(Input):
    division = s.IntegerField(required=False, allow_null=True)
    team = s.CharField(required=False, allow_blank=True)
    opening_points = NumberField(required=False)
    opening_games = s.IntegerField(required=False)


class OpeningInput(Input):
    name = s.CharField()
    points = NumberField()
    games = s.IntegerField(default=0)


class OpeningsInput(ConfirmableInput):
    totals = BoundedList(child=OpeningInput())
