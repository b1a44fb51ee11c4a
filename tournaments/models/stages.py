"""An event's stages, and who plays in each."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.models.events import Entrant, Event
from tournaments.models.fields import name_field, new_seed


class Pace(models.TextChoices):
    HUMAN = "human", _("A person's pace")
    INSTANT = "instant", _("As fast as they can")


class StandInRule(models.TextChoices):
    """How a seat is scored when a bot finished the game for its player."""

    COUNTS = "counts", _("The bot's play counts for its player")
    FORFEIT = "forfeit", _("The seat forfeits")


class Stage(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    order = models.PositiveIntegerField(default=1)
    name = name_field(blank=True)
    # The stage in play is the last that has started. A later one starts when its cut is made.
    started = models.BooleanField(default=True)
    # Added to bring a knock-out down to one table, and made again if the field changes.
    automatic = models.BooleanField(default=False)
    # A name in `events.format.FORMATS`, and the settings that are particular to formats.
    format = models.CharField(max_length=32, default="rotation")
    format_settings = models.JSONField(default=dict)
    scoring = models.JSONField()
    smallest_table = models.PositiveIntegerField(default=3)
    largest_table = models.PositiveIntegerField(default=4)
    preferred_table = models.PositiveIntegerField(null=True)
    max_tables = models.PositiveIntegerField(null=True)
    planned_rounds = models.PositiveIntegerField(null=True)
    choose_seats = models.BooleanField(default=False)
    # A name in `seating.sides.SHAPES`, or empty if everyone plays alone.
    sides = models.CharField(max_length=16, blank=True, default="", db_default="")
    # What its seats are called, from the first on, and the factions that a result may have.
    seat_names = models.JSONField(default=list)
    factions = models.JSONField(default=list)
    # Above 1, each table plays a series. The list is for the last rounds, and ends with the final.
    games_to_win = models.PositiveIntegerField(default=1)
    closing_games_to_win = models.JSONField(default=list)
    # How many groups it is split into, each with its own seating and standings.
    groups = models.PositiveIntegerField(null=True)

    # Who goes on: so many from each table or group, then the best of the rest up to `advance_top`.
    advance_per_table = models.PositiveIntegerField(null=True)
    advance_per_group = models.PositiveIntegerField(null=True)
    advance_top = models.PositiveIntegerField(null=True)
    # Who the rules let in, in seed order, when the organiser last decided this stage's field.
    reviewed_field = models.JSONField(default=list)
    # How many seeds its bracket was drawn for.
    bracket_size = models.PositiveIntegerField(null=True)
    # For a game whose rules Roundhouse knows: its name in the registry, and its options.
    engine = models.CharField(max_length=32, blank=True)
    options = models.JSONField(default=dict)
    online = models.BooleanField(default=False)
    pace = models.CharField(max_length=16, choices=Pace, default=Pace.HUMAN)
    stand_in_rule = models.CharField(max_length=16, choices=StandInRule, default=StandInRule.COUNTS)
    no_show_minutes = models.PositiveIntegerField(default=5)
    # The winner of a race to a target, who ranks first whatever the totals now say.
    champion = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "order"], name="stage_order")]

    def __str__(self) -> str:
        return f"Stage {self.order}"


class StagePlan(models.Model):
    """Seatings worked out ahead, from the round at `position` on."""

    stage = models.OneToOneField(Stage, models.CASCADE, related_name="plan")
    position = models.PositiveIntegerField()
    rounds = models.JSONField()
    verdict = models.JSONField()

    def __str__(self) -> str:
        return f"Plan of {self.stage}"


class Absence(models.TextChoices):
    """Why a player forfeits before their table has played. See events/due/rulings.py."""

    FORFEIT = "forfeit"
    WITHDRAWN = "withdrawn"
    # As well as that, a game that they did play does not count.
    STRUCK = "struck"


def absence_field() -> "models.CharField[str, str]":
    return models.CharField(max_length=16, choices=Absence, blank=True, default="", db_default="")


class StageEntry(models.Model):
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="entries")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="stage_entries")
    toss = models.PositiveIntegerField(default=new_seed)
    seed = models.PositiveIntegerField(null=True)
    # 1 is group A. Everyone who takes part in a round of a stage with groups has one.
    group = models.PositiveIntegerField(null=True)
    # Qualified, but did not take the place.
    withdrawn = models.BooleanField(default=False)
    alternate = models.BooleanField(default=False)
    # The seed that they hold in a bracket, from its draw on. An alternate takes over the leaver's.
    place = models.PositiveIntegerField(null=True)
    # Dropped out of a bracket, which passes them over from then on, even if they check in again.
    retired = models.BooleanField(default=False)
    # What the organiser chose when they left a league. Their seats follow it.
    absence = absence_field()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "entrant"], name="one_entry")]

    def __str__(self) -> str:
        return f"{self.entrant} in {self.stage}"


class TieBreak(models.Model):
    """How a tie on the line out of `stage`, or for first place in a final, was settled.

    `tiers` lists entrant ids, best first.
    """

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="tie_breaks")
    tiers = models.JSONField()
    by_toss = models.BooleanField(default=False)
    reason = models.CharField(max_length=limits.TEXT_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"Tie-break in {self.stage}"
