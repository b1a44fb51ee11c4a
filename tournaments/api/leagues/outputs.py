"""The shapes of replies."""

from typing import Any

from rest_framework import serializers as s

from tournaments.accounts.club_time import club_zone
from tournaments.api.fields import NumberField
from tournaments.api.outputs import Output
from tournaments.models import League


class _Wins(s.FloatField):
    """A whole number unless a first place was shared."""

    def to_representation(self, value: float) -> Any:
        return int(value) if value == int(value) else round(float(value), 6)


class LeagueOutput(Output):
    public = s.BooleanField()
    needs_approval = s.BooleanField()
    time_zone = s.SerializerMethodField(help_text="The club's dates go by it.")
    member_url = s.URLField(required=False, help_text="For organisers.")
    calendar_url = s.URLField(required=False, help_text="For organisers: it has private events.")

    def get_time_zone(self, league: League) -> str:
        return club_zone(league.club).key


class ClubGameOutput(Output):
    id = s.IntegerField()
    name = s.CharField()
    lowest_wins = s.BooleanField()


class _NamedOutput(Output):
    player_id = s.IntegerField()
    player = s.CharField(source="label")


class PlaySeatOutput(_NamedOutput):
    score = NumberField(allow_null=True)
    place = s.IntegerField(allow_null=True)
    side = s.IntegerField(allow_null=True, help_text="Partners have the same one.")


class PlayOutput(Output):
    id = s.IntegerField()
    revision = s.IntegerField()
    status = s.CharField()
    game = s.CharField()
    played_on = s.DateField(allow_null=True)
    note = s.CharField()
    outcome = s.CharField(help_text="`won`, `lost` or `played` if it ranks nobody, or else empty.")
    seats = PlaySeatOutput(many=True)
    too_late_for = s.ListField(
        child=s.CharField(),
        required=False,
        help_text="On approval, the slugs of any seasons that closed while it waited.",
    )


class ClubPlayerOutput(Output):
    id = s.IntegerField()
    name = s.CharField()
    alias = s.CharField(help_text="What the public sees of a hidden player. Empty for the others.")
    anonymised = s.BooleanField()


class MentionOutput(Output):
    text = s.CharField()
    cleared = s.CharField(help_text="The text as it would be, with `…` for the player's code.")
    ambiguous = s.BooleanField(help_text="Someone else in the club has that part of the name.")


class MemberLinkOutput(Output):
    url = s.URLField()


class RatingOutput(_NamedOutput):
    rank = s.IntegerField(allow_null=True)
    rating = s.IntegerField()
    doubt = s.IntegerField(help_text="One standard deviation, on the rating's scale.")
    provisional = s.BooleanField()
    games = s.IntegerField()
    wins = _Wins()


class GameRecordOutput(Output):
    game_id = s.IntegerField()
    game = s.CharField()
    rating = s.IntegerField()
    games = s.IntegerField()
    wins = _Wins()
    best_score = NumberField(allow_null=True)


class RivalryOutput(_NamedOutput):
    above = s.IntegerField()
    level = s.IntegerField()
    below = s.IntegerField()


class PartnershipOutput(_NamedOutput):
    games = s.IntegerField()
    wins = _Wins()
    change = s.IntegerField(help_text="What those games did to the profile's rating.")


class EventFinishOutput(Output):
    event = s.CharField(source="name")
    day = s.DateField()
    place = s.IntegerField()
    out_of = s.IntegerField(source="field")


class UnplayedGameOutput(Output):
    event = s.CharField()
    day = s.DateField()
    round = s.IntegerField()
    forfeit = s.BooleanField(help_text="False for a walkover. Neither changes a rating.")


class UnrankedRecordOutput(Output):
    game_id = s.IntegerField()
    game = s.CharField()
    plays = s.IntegerField()
    won = s.IntegerField()
    lost = s.IntegerField()


class ProfileOutput(_NamedOutput):
    standing = RatingOutput(allow_null=True)
    games = GameRecordOutput(many=True)
    rivals = RivalryOutput(many=True)
    partners = PartnershipOutput(many=True)
    finishes = EventFinishOutput(many=True)
    unplayed = UnplayedGameOutput(many=True)
    unranked = UnrankedRecordOutput(many=True, help_text="Co-operative and solo plays, by game.")
    days_attended = s.IntegerField()


class PastGameOutput(Output):
    day = s.DateField(allow_null=True)
    game = s.CharField()
    event = s.CharField()
    place = s.IntegerField()
    out_of = s.IntegerField()
    score = NumberField(allow_null=True)
    rating = s.IntegerField()
    change = s.IntegerField()
    partners = s.ListField(child=s.CharField())
    opponents = s.ListField(child=s.CharField())


class SeedOutput(Output):
    seed = s.IntegerField(allow_null=True)
    player = s.CharField(source="entrant.name")
    player_id = s.IntegerField(source="entrant_id", help_text="The id within the event.")


class SeasonSummaryOutput(Output):
    slug = s.CharField()
    name = s.CharField()
    public = s.BooleanField()
    starts_on = s.DateField(allow_null=True)
    ends_on = s.DateField(allow_null=True)
    closed_at = s.DateTimeField(allow_null=True)


class SeasonDivisionOutput(Output):
    id = s.IntegerField()
    name = s.CharField()
    order = s.IntegerField()


class GameWeightOutput(Output):
    game_id = s.IntegerField()
    game = s.CharField()
    weight = NumberField()


class SeasonOutput(SeasonSummaryOutput):
    club = s.CharField(source="club.slug")
    counts_plays = s.BooleanField()
    method = s.CharField()
    best_of = s.IntegerField()
    min_games = s.IntegerField()
    play_scoring = s.DictField()
    other_games_weight = NumberField()
    game_weights = GameWeightOutput(many=True)
    event_points = s.ListField(child=s.CharField())
    standard_field = s.IntegerField(allow_null=True)
    divisions = SeasonDivisionOutput(many=True)
    movers = s.IntegerField()
    relegated = s.IntegerField(allow_null=True)
    team_best = s.IntegerField(allow_null=True)


class SeasonLogEntryOutput(Output):
    at = s.DateTimeField()
    who = s.CharField()
    action = s.CharField()
    text = s.CharField()


class CountedEventOutput(Output):
    slug = s.CharField(source="event.slug")
    name = s.CharField(source="event.name")
    weight = NumberField()
    counts = s.BooleanField(help_text="False while the event keeps its results from outsiders.")


class SeasonRowOutput(Output):
    rank = s.IntegerField(allow_null=True)
    player = s.CharField()
    player_id = s.IntegerField()
    games = s.IntegerField()
    points = s.CharField()
    wins = s.CharField()
    opponents_beaten = s.CharField()
    division = s.CharField(allow_null=True)
    team = s.CharField()
    move = s.CharField(help_text="`up`, `down` or empty.")


class SeasonTeamOutput(Output):
    rank = s.IntegerField()
    team = s.CharField()
    value = s.CharField(help_text="In the measure that the season ranks by.")
    players = s.ListField(child=s.IntegerField())


class SeasonResultOutput(Output):
    day = s.DateField(allow_null=True)
    title = s.CharField()
    is_event = s.BooleanField()
    place = s.IntegerField(allow_null=True)
    out_of = s.IntegerField()
    weight = s.CharField()
    points = s.CharField()
    counted = s.BooleanField()
    partners = s.ListField(child=s.CharField())
    opponents = s.ListField(child=s.CharField(), help_text="Empty unless it is a play with sides.")
