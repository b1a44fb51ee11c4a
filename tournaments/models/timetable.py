"""When and where rounds are played. These exist before any round is seated."""

from django.db import models

from tournaments.models.events import Entrant, Event
from tournaments.models.fields import name_field
from tournaments.models.players import Game
from tournaments.models.stages import Stage


class Slot(models.Model):
    """The timetable's line for the round that has the same `position` in the stage."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="slots")
    position = models.PositiveIntegerField()
    name = name_field(blank=True)
    # As on the hall's own calendar and clock.
    date = models.DateField(null=True)
    time = models.TimeField(null=True)
    room = name_field(blank=True)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="slots")
    # These three are for heats only.
    cancelled = models.BooleanField(default=False)
    capacity = models.PositiveIntegerField(null=True)
    signed_up = models.ManyToManyField(Entrant, related_name="heats")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "position"], name="one_slot")]

    def __str__(self) -> str:
        return self.name or f"Slot {self.position}"


class NamedTable(models.Model):
    """What the table of this number is called in every round, and the game that stays on it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="named_tables")
    number = models.PositiveIntegerField()
    name = name_field(blank=True)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="named_tables")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_named_table")]

    def __str__(self) -> str:
        return self.name or f"Table {self.number}"
