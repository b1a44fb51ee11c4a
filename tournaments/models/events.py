"""An event, and who takes part."""

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.models.accounts import Club
from tournaments.models.fields import link_field, name_field, new_room_code, new_seed, new_stamp
from tournaments.models.import_records import imported_by_field
from tournaments.models.players import Game, Player


class Reporting(models.TextChoices):
    CONFIRMED = "confirmed", _("Players report and confirm")
    TRUSTED = "trusted", _("Players report, unconfirmed")
    OFF = "off", _("Only the desk enters results")


class EventKind(models.TextChoices):
    TOURNAMENT = "tournament", _("Tournament")
    CLUB_NIGHT = "club_night", _("Club night")


class Event(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="events")
    kind = models.CharField(max_length=16, choices=EventKind, default=EventKind.TOURNAMENT)
    slug = models.SlugField(unique=True, max_length=limits.SLUG_LENGTH)
    name = name_field()
    public = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    date = models.DateField(null=True)
    reporting = models.CharField(max_length=16, choices=Reporting, default=Reporting.CONFIRMED)
    round_minutes = models.PositiveIntegerField(default=60)
    # Every entrant is then a pair, whose players are its `members`.
    pairs = models.BooleanField(default=False, db_default=False)
    teams_apart = models.BooleanField(default=False)
    # What anyone but staff may see of the standings. Hiding ends when the event does.
    standings_top = models.PositiveIntegerField(null=True)
    standings_hidden = models.BooleanField(default=False)
    show_chances = models.BooleanField(default=True, db_default=True)
    signup_open = models.BooleanField(default=False)
    voice_url = models.URLField(max_length=limits.TEXT_LENGTH, blank=True)
    capacity = models.PositiveIntegerField(null=True)
    screen_link = link_field()
    signup_link = link_field()
    room_code = models.CharField(max_length=16, unique=True, default=new_room_code)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    imported_by = imported_by_field()
    # Raised by every change. While `published_version` is behind, the worker has work to do.
    version = models.PositiveBigIntegerField(default=0)
    published_version = models.PositiveBigIntegerField(default=0)
    # Drawn afresh for every version, and the one that the last broad change drew: see `journal`.
    stamp = models.PositiveBigIntegerField(default=new_stamp)
    broad_stamp = models.PositiveBigIntegerField(default=new_stamp)
    # Raised when someone may have lost access, so that open sockets are checked again.
    access_version = models.PositiveBigIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["id"], condition=Q(published_version__lt=F("version")), name="event_behind"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Team(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="teams")
    name = name_field()
    toss = models.PositiveIntegerField(default=new_seed)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "name"], name="one_team_per_name")]

    def __str__(self) -> str:
        return self.name


class EntrantStatus(models.TextChoices):
    """Carries forward from round to round. Only those who are `PLAYING` get a seat."""

    WAITING = "waiting", _("Waiting list")
    REGISTERED = "registered", _("Not checked in")
    PLAYING = "playing", _("Checked in")
    SITTING_OUT = "sitting_out", _("Sitting out")
    DROPPED = "dropped", _("Dropped")


# In place of a bot's level: it only fills an empty chair at a real table.
GHOST = "ghost"


class Entrant(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entries")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="entrants")
    number = models.PositiveIntegerField()
    # A pair's name and nickname are made from its `pair_name` and its members' own.
    name = models.CharField(max_length=limits.ENTRANT_NAME_LENGTH)
    nickname = models.CharField(max_length=limits.ENTRANT_NAME_LENGTH, blank=True)
    pair_name = models.CharField(
        max_length=limits.NAME_LENGTH, blank=True, default="", db_default=""
    )
    contact = models.CharField(max_length=limits.CONTACT_LENGTH, blank=True)
    status = models.CharField(max_length=16, choices=EntrantStatus)
    ranked = models.BooleanField(default=True)
    fixed_table = models.PositiveIntegerField(null=True)
    # A bot's level, for online tables, or `GHOST`. Neither is a player of the club.
    bot = models.CharField(max_length=16, blank=True)
    link = link_field()
    claimed_at = models.DateTimeField(null=True)
    # The event's version when they entered, or signed up again. It orders the waiting list.
    joined_version = models.PositiveBigIntegerField(default=0)
    # Checked in or dropped straight from the waiting list, which is where undoing that leads.
    was_waiting = models.BooleanField(default=False)
    signed_up_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="companions")
    # Only by a file of players, added to an event that was there already.
    imported_by = imported_by_field()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="entrant_number")]

    def __str__(self) -> str:
        return self.shown_name

    @property
    def shown_name(self) -> str:
        """Once there is a nickname, only the desk sees the name."""
        return self.nickname or self.name

    @property
    def has_dropped(self) -> bool:
        return self.status == EntrantStatus.DROPPED
