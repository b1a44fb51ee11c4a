"""What has happened on a challenge ladder. Its rungs are never stored, but replayed from this."""

from django.db import models

from tournaments.models.events import Entrant
from tournaments.models.rounds import Table
from tournaments.models.stages import Stage


class StepKind(models.TextChoices):
    JOINED = "joined"
    LEFT = "left"
    PLACED = "placed"
    PLAYED = "played"


class LadderStep(models.Model):
    """Steps apply in the order of their ids. A table has one from its first accepted result on."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="ladder_steps")
    kind = models.CharField(max_length=8, choices=StepKind)
    # Someone who has been removed goes by their entry number, since they once took up a rung.
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    number = models.PositiveIntegerField(null=True)
    rung = models.PositiveIntegerField(null=True)
    table = models.OneToOneField(Table, models.CASCADE, null=True, related_name="ladder_step")
    # The rule when the table was played, so that changing it leaves the past alone.
    swaps = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Step {self.pk}: {self.kind}"
