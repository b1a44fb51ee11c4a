"""A club's league: its logged plays and its seasons."""

from decimal import Decimal

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.models.accounts import Club
from tournaments.models.events import Event
from tournaments.models.fields import ExactNumberField, link_field, name_field
from tournaments.models.import_records import imported_by_field
from tournaments.models.players import Game, Player
from tournaments.models.rounds import Table


class League(models.Model):
    """A club's settings for plays, players and ratings. Made when it is first needed."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="league")
    public = models.BooleanField(default=False)
    needs_approval = models.BooleanField(default=False)
    member_link = link_field()
    calendar_link = link_field()
    # For the projector at club nights. Empty until there is one.
    screen_link = models.CharField(max_length=32, blank=True, default="", db_default="")
    # Raised by each change that no event's version shows.
    version = models.PositiveBigIntegerField(default=0)
    # Raised by each recount. Pages and frames carry it as their version.
    edition = models.PositiveBigIntegerField(default=0)
    access_version = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"League of {self.club}"


class Release(models.Model):
    """Leave for seasons and ratings to show results that the event itself keeps from outsiders."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="release")

    def __str__(self) -> str:
        return f"Release of {self.event}"


class Method(models.TextChoices):
    TOTAL = "total", _("Total points")
    BEST = "best", _("Best results")
    MEAN = "mean", _("Average points")
    OPPONENTS = "opponents", _("Opponents beaten")


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    slug = models.SlugField(unique=True, max_length=limits.SLUG_LENGTH)
    name = name_field()
    public = models.BooleanField(default=False)
    starts_on = models.DateField(null=True)
    ends_on = models.DateField(null=True)
    # Every play between the dates. Plays that are filed under the season count regardless.
    counts_plays = models.BooleanField(default=True)
    method = models.CharField(max_length=16, choices=Method, default=Method.TOTAL)
    best_of = models.PositiveIntegerField(default=10)
    min_games = models.PositiveIntegerField(default=0)
    # A scoring file's keys, of which those for a game's points are used.
    play_scoring = models.JSONField()
    other_games_weight = ExactNumberField(default=Decimal(1))
    event_points = models.JSONField()
    # If set, an event's points are multiplied by its number of players over this.
    standard_field = models.PositiveIntegerField(null=True)
    # How many go up between each two divisions, and how many down if that is another number.
    movers = models.PositiveIntegerField(default=2)
    relegated = models.PositiveIntegerField(null=True)
    # If set, only so many of a team's best players count for it.
    team_best = models.PositiveIntegerField(null=True)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="next")
    closed_at = models.DateTimeField(null=True)
    imported_by = imported_by_field()
    version = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class SeasonEvent(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="counted_events")
    event = models.ForeignKey(Event, models.CASCADE, related_name="in_seasons")
    weight = ExactNumberField(default=Decimal(1))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "event"], name="counted_once")]

    def __str__(self) -> str:
        return f"{self.event} in {self.season}"


class SeasonGame(models.Model):
    """What plays of one game are worth in a season. At weight 0 they do not count."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="game_weights")
    game = models.ForeignKey(Game, models.CASCADE, related_name="season_weights")
    weight = ExactNumberField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "game"], name="weighted_once")]

    def __str__(self) -> str:
        return f"{self.game} in {self.season}"


class Division(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="divisions")
    order = models.PositiveIntegerField()
    name = name_field()

    def __str__(self) -> str:
        return self.name


class SeasonMember(models.Model):
    """Anyone who plays is in the table without one of these, in the lowest division."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="season_places")
    division = models.ForeignKey(Division, models.SET_NULL, null=True, related_name="members")
    team = name_field(blank=True)
    opening_points = ExactNumberField(default=Decimal(0))
    opening_games = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"


class SeasonEntry(models.Model):
    """A line of a season's log; see leagues/audit.py. `actor` is a username."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="log")
    actor = models.CharField(max_length=150, blank=True)
    action = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="season_entries")
    details = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.action


class Totals(models.Model):
    """A player's season, from leagues/season_totals.py. `measures` holds exact fractions."""

    games = models.PositiveIntegerField()
    measures = models.JSONField()
    results = models.JSONField()

    class Meta:
        abstract = True


class FinalRow(Totals):
    """A line of a closed season's table. This is the record, and cannot be worked out again."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="final_rows")
    player = models.ForeignKey(Player, models.CASCADE, related_name="final_rows")
    division = models.ForeignKey(Division, models.CASCADE, null=True, related_name="+")
    team = name_field(blank=True)
    rank = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"


class Play(models.Model):
    """A game logged on its own. Its seats and result are those of a club-night event's table."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="plays")
    table = models.OneToOneField(Table, models.CASCADE, related_name="play")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="filed_plays")
    # Chosen by a file or a phone, so that a play sent twice is stored once.
    source_key = models.CharField(max_length=200, blank=True)
    note = models.CharField(max_length=limits.TEXT_LENGTH, blank=True)
    logged_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="logged_plays")
    # Set by the first correction: the game and day that the play came with.
    first_game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="corrected_plays")
    first_played_on = models.DateField(null=True)
    # For a play that had to wait. It is this moment that says whether its season was still open.
    approved_at = models.DateTimeField(null=True)
    imported_by = imported_by_field()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club", "source_key"], condition=~Q(source_key=""), name="play_once"
            )
        ]

    def __str__(self) -> str:
        return f"Play {self.pk}"
