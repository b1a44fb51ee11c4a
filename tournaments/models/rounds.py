"""Rounds, tables and seats."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournaments.models.events import Entrant, Event
from tournaments.models.fields import name_field
from tournaments.models.players import Game
from tournaments.models.stages import Stage, absence_field


class RoundState(models.TextChoices):
    DRAFT = "draft", _("Draft")
    PUBLISHED = "published", _("In play")
    CLOSED = "closed", _("Closed")


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    # `number` runs through the event, and `position` through the stage's timetable.
    number = models.PositiveIntegerField()
    position = models.PositiveIntegerField()
    state = models.CharField(max_length=16, choices=RoundState, default=RoundState.DRAFT)
    seed = models.PositiveBigIntegerField(null=True)
    # What the clock showed when it last started or stopped; negative in overtime.
    clock_left_ms = models.BigIntegerField(null=True)
    clock_running_since = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="round_number"),
            models.UniqueConstraint(fields=["stage", "position"], name="round_position"),
            models.UniqueConstraint(fields=["event"], condition=Q(state="draft"), name="one_draft"),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Presence(models.TextChoices):
    IN = "in"
    OUT = "out"
    BYE = "bye"
    # Has no opponent in this round of a round robin. Unlike a bye, that earns nothing.
    IDLE = "idle"


class Attendance(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="attendances")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="attendances")
    presence = models.CharField(max_length=8, choices=Presence)
    # Stays without a seat when the round is seated afresh.
    locked = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entrant"], name="one_attendance")]

    def __str__(self) -> str:
        return f"{self.entrant}: {self.presence}"


class Decision(models.TextChoices):
    """What the desk did about a tie at a table that must be decided."""

    SEED = "seed", _("Tied, and decided for the higher seed")
    REPLAY = "replay", _("Tied, and to be played again")
    RULING = "ruling", _("Tied, and decided by the desk's ruling")


class Void(models.TextChoices):
    """Why a table is not to be played, and counts for nobody."""

    RULED = "ruled"
    # It has no game left in it without a player whose results were struck.
    STRUCK = "struck"


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    name = name_field(blank=True)
    # Null means the event's game.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="tables")
    played_on = models.DateField(null=True)
    # For a table that is played in its players' own time: its last day, and the time they agreed.
    due_on = models.DateField(null=True)
    agreed_at = models.DateTimeField(null=True)
    void = models.CharField(max_length=8, choices=Void, blank=True, default="", db_default="")
    extra_seconds = models.PositiveIntegerField(default=0)
    # Raised when its result changes. A save that started from an older one is a conflict.
    revision = models.PositiveIntegerField(default=0)
    # Which of a bracket's tables it is.
    key = models.CharField(max_length=32, blank=True, default="")
    # It lasts until the result next changes.
    decision = models.CharField(max_length=8, choices=Decision, blank=True, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="table_number")]

    def __str__(self) -> str:
        return f"Table {self.number}"


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    round = models.ForeignKey(Round, models.CASCADE, related_name="seats")
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="seats")
    position = models.PositiveIntegerField()
    # Those at a table who have the same one are partners. Null for someone who plays alone.
    side = models.PositiveIntegerField(null=True)
    absence = absence_field()
    locked = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "entrant"], name="one_seat_per_round"),
            models.UniqueConstraint(fields=["table", "position"], name="one_player_per_seat"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.position}"
