"""Results and penalties, and the standings made from them."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.common import limits
from tournaments.common.play_outcomes import Outcome
from tournaments.models.accounts import User
from tournaments.models.events import Entrant, Team
from tournaments.models.fields import ExactNumberField
from tournaments.models.rounds import Round, Table
from tournaments.models.stages import Stage


class ResultStatus(models.TextChoices):
    PLAYING = "playing", _("Under way")
    PENDING = "pending", _("Awaiting confirmation")
    DISPUTED = "disputed", _("Disputed")
    ACCEPTED = "accepted", _("Accepted")
    SUPERSEDED = "superseded", _("Replaced")
    CLEARED = "cleared", _("Cleared")
    # It was accepted, and counts again if the ruling that displaced it is taken back.
    SET_ASIDE = "set_aside", _("Set aside")
    # The same for one that was still unconfirmed, disputed or under way.
    HELD = "held", _("Set aside, unconfirmed")


LIVE_STATUSES = (
    ResultStatus.PLAYING,
    ResultStatus.PENDING,
    ResultStatus.DISPUTED,
    ResultStatus.ACCEPTED,
)
SET_ASIDE_STATUSES = (ResultStatus.SET_ASIDE, ResultStatus.HELD)
# Those whose figures are for everyone: a result that counts, and the games so far of a series.
SHOWN_STATUSES = (ResultStatus.PLAYING, ResultStatus.ACCEPTED)


class ResultSource(models.TextChoices):
    DESK = "desk", _("Desk")
    PLAYER = "player", _("Player")
    IMPORT = "import", _("Import")
    ONLINE = "online", _("Online game")
    SHEET = "sheet", _("Score sheet")
    RULING = "ruling", _("Organiser's ruling")


_OUTCOMES = {
    Outcome.WON.value: pgettext_lazy("a co-operative or solo play", "Won"),
    Outcome.LOST.value: pgettext_lazy("a co-operative or solo play", "Lost"),
    Outcome.PLAYED.value: pgettext_lazy("a co-operative or solo play", "Played"),
}


class Result(models.Model):
    """One version of a table's result. Its lines never change; a correction is a new version."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="results")
    revision = models.PositiveIntegerField()
    status = models.CharField(max_length=16, choices=ResultStatus)
    source = models.CharField(max_length=16, choices=ResultSource)
    entered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    reported_by = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    answered_by = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    # Chosen by the sender, so that a report sent twice is stored once.
    client_id = models.CharField(max_length=64, blank=True)
    # The game's rule when this was entered, so that a later change cannot reverse it unseen.
    lowest_wins = models.BooleanField(default=False)
    # Likewise the length of its series, which is 1 for a single game.
    games_to_win = models.PositiveIntegerField(default=1, db_default=1)
    # False for a series under way, which a version that has been replaced still remembers.
    ended = models.BooleanField(default=True, db_default=True)
    # Only a logged play that ranks nobody has one. Its lines share a score, and have no places.
    outcome = models.CharField(
        max_length=8, choices=_OUTCOMES, blank=True, default="", db_default=""
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "revision"], name="result_revision"),
            models.UniqueConstraint(
                fields=["table"],
                condition=Q(status__in=[status.value for status in LIVE_STATUSES]),
                name="one_live_result",
            ),
            models.UniqueConstraint(
                fields=["table", "client_id"], condition=~Q(client_id=""), name="sent_once"
            ),
        ]

    def __str__(self) -> str:
        return f"Revision {self.revision}"


class ResultLine(models.Model):
    """A seat's score and place as they were given. Scoring works out the rest."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="lines")
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="lines")
    score = ExactNumberField(null=True)
    place = models.PositiveIntegerField(null=True)
    winner = models.BooleanField(default=False)
    forfeit = models.BooleanField(default=False)
    extras = models.JSONField(null=True)
    # In a series, [score, outcome] for each game that was entered.
    games = models.JSONField(null=True)
    # The seat's side when this was entered.
    side = models.PositiveIntegerField(null=True)
    # What the player chose to play as. It is only a label.
    faction = models.CharField(max_length=limits.NAME_LENGTH, blank=True, default="", db_default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "entrant"], name="one_line")]

    def __str__(self) -> str:
        return f"{self.entrant}: {self.score}"


class Adjustment(models.Model):
    """Points taken off a player or a team. A negative amount is a bonus."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="adjustments")
    round = models.ForeignKey(Round, models.SET_NULL, null=True, related_name="adjustments")
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="adjustments")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="adjustments")
    amount = ExactNumberField()
    reason = models.CharField(max_length=limits.TEXT_LENGTH, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(entrant__isnull=True, team__isnull=False)
                | Q(entrant__isnull=False, team__isnull=True),
                name="player_or_team",
            )
        ]

    def __str__(self) -> str:
        return f"{self.entrant or self.team}: {self.amount}"


class Standings(models.Model):
    """A cache of a stage's standings at one version of its event. Safe to delete."""

    stage = models.OneToOneField(Stage, models.CASCADE, related_name="standings")
    version = models.PositiveBigIntegerField()
    stamp = models.PositiveBigIntegerField(default=0)
    rows = models.JSONField()
    team_rows = models.JSONField()

    def __str__(self) -> str:
        return f"Standings at version {self.version}"
