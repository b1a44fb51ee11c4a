"""Games played online, and hand-by-hand score sheets."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournaments.models.events import Event
from tournaments.models.fields import link_field
from tournaments.models.rounds import Table
from tournaments.models.stages import Pace, Stage


class ScoreSheet(models.Model):
    """Every hand and move, as its stage's game keeps them. With no table, a stage's."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="sheets")
    table = models.OneToOneField(Table, models.CASCADE, null=True, related_name="sheet")
    state = models.JSONField()
    started_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage"], condition=Q(table=None), name="one_race")
        ]

    def __str__(self) -> str:
        return f"Score sheet of {self.table or self.stage}"


class MatchStatus(models.TextChoices):
    WAITING = "waiting", _("In the lobby")
    PLAYING = "playing", _("Playing")
    PAUSED = "paused", _("Paused")
    FINISHED = "finished", _("Finished")


class Match(models.Model):
    """Its options, seed and actions are the record; `snapshot` only spares replaying them.

    It is a quick game, or a `table` of an event, or hand number `deal` at a `sheet`'s table.
    `seats` (see online/seats.py) are here so that an action locks, reads and writes one row.
    """

    key = link_field()
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="matches")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="matches")
    sheet = models.ForeignKey(ScoreSheet, models.CASCADE, null=True, related_name="matches")
    table_number = models.PositiveIntegerField(null=True)
    deal = models.PositiveIntegerField(null=True)
    engine = models.CharField(max_length=32)
    rules_version = models.PositiveIntegerField()
    options = models.JSONField()
    seed = models.PositiveBigIntegerField()
    pace = models.CharField(max_length=16, choices=Pace, default=Pace.HUMAN)
    # Time banks, hints and the like: see online/hosting.py.
    hosting = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    status = models.CharField(max_length=16, choices=MatchStatus, default=MatchStatus.WAITING)
    # Paused because every person left, rather than by someone's choice.
    deserted = models.BooleanField(default=False)
    seats = models.JSONField()
    snapshot = models.JSONField()
    action_count = models.PositiveIntegerField(default=0)
    version = models.PositiveBigIntegerField(default=0)
    # Null in a finished match means that it was abandoned.
    outcome = models.JSONField(null=True)
    start_by = models.DateTimeField(null=True)
    time_up_at = models.DateTimeField(null=True)
    time_called = models.BooleanField(default=False)
    calling = models.BooleanField(default=False)
    # Playing time, as it stood at `touched_at`.
    clock_ms = models.PositiveBigIntegerField(default=0)
    touched_at = models.DateTimeField()
    # When the worker next has something to do here, handing in the result included.
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table"], condition=~Q(status="finished"), name="one_match_at_a_table"
            ),
            models.UniqueConstraint(fields=["sheet", "table_number", "deal"], name="one_per_deal"),
        ]

    def __str__(self) -> str:
        return f"{self.engine} match {self.pk}"


class Action(models.Model):
    """With no seat, the host's own: a tick, or a call of time."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="actions", db_index=False)
    seq = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    action = models.JSONField()
    # What followed from it, secrets included. Kept for the log of a game that takes turns.
    happenings = models.JSONField(null=True)
    client_id = models.CharField(max_length=64, blank=True)
    clock_ms = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "seq"], name="action_order"),
            models.UniqueConstraint(
                fields=["match", "seat", "client_id"], condition=~Q(client_id=""), name="act_once"
            ),
        ]

    def __str__(self) -> str:
        return f"Action {self.seq}"
