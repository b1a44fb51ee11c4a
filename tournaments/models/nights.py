"""Club nights, their open tables, and who sits where. Days and times are on the club's clock."""

from django.db import models
from django.db.models import F, Q

from tournaments.common import limits
from tournaments.models.accounts import Club
from tournaments.models.fields import name_field
from tournaments.models.import_records import imported_by_field
from tournaments.models.leagues import Play
from tournaments.models.players import Game, Player


class NightDetails(models.Model):
    name = name_field(blank=True)
    place = name_field(blank=True)
    time = models.TimeField()

    class Meta:
        abstract = True


class NightSeries(NightDetails):
    """What repeats. Its nights are made some weeks ahead, by nights/repeating.py."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="night_series")
    every_weeks = models.PositiveSmallIntegerField()
    # The first day that has no night yet. None once it has been stopped.
    next_on = models.DateField(null=True)
    imported_by = imported_by_field()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(every_weeks__gte=1), name="series_moves_on")
        ]

    def __str__(self) -> str:
        return f"Series {self.pk}"


class Night(NightDetails):
    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    series = models.ForeignKey(NightSeries, models.SET_NULL, null=True, related_name="nights")
    day = models.DateField()
    # Where its series put it, which moving this one night does not change.
    usual_day = models.DateField()
    cancelled = models.BooleanField(default=False)
    # Raised when it or one of its tables changes, which tells calendars to take the new version.
    revision = models.PositiveIntegerField(default=0)
    imported_by = imported_by_field()

    class Meta:
        indexes = [models.Index(fields=["club", "day"], name="nights_by_day")]

    def __str__(self) -> str:
        return f"{self.name} {self.day}".strip()


class TableOffer(models.Model):
    fewest = models.PositiveSmallIntegerField()
    most = models.PositiveSmallIntegerField()
    # With none, it starts with the night, or as soon as it has its players.
    time = models.TimeField(null=True)
    minutes = models.PositiveSmallIntegerField(default=90)
    note = models.CharField(max_length=limits.TEXT_LENGTH, blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(fewest__gte=1, fewest__lte=F("most"), most__lte=limits.TABLE_SEATS),
                name="%(class)s_sizes",
            )
        ]


class StandingTable(TableOffer):
    """Offered again on each night of its series."""

    series = models.ForeignKey(NightSeries, models.CASCADE, related_name="standing_tables")
    game = models.ForeignKey(Game, models.CASCADE, related_name="standing_tables")
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="standing_tables")

    def __str__(self) -> str:
        return f"Standing table {self.pk}"


class OpenTable(TableOffer):
    night = models.ForeignKey(Night, models.CASCADE, related_name="open_tables")
    number = models.PositiveIntegerField()
    game = models.ForeignKey(Game, models.CASCADE, related_name="open_tables")
    # A host has a chair at the table.
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="hosted_tables")
    offered_by = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="offered_tables"
    )
    standing = models.ForeignKey(StandingTable, models.SET_NULL, null=True, related_name="copies")
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    play = models.ForeignKey(Play, models.SET_NULL, null=True, related_name="open_tables")

    class Meta(TableOffer.Meta):
        constraints = [
            *TableOffer.Meta.constraints,
            models.UniqueConstraint(fields=["night", "number"], name="open_table_number"),
        ]

    def __str__(self) -> str:
        return f"Table {self.number} of {self.night}"


class ChairKind(models.TextChoices):
    JOINED = "joined"
    WAITING = "waiting"
    PROMOTED = "promoted"
    ALLOTTED = "allotted"


class Chair(models.Model):
    """A place at a table, or on its waiting list, which is in order of id."""

    table = models.ForeignKey(OpenTable, models.CASCADE, related_name="chairs")
    player = models.ForeignKey(Player, models.CASCADE, related_name="chairs")
    kind = models.CharField(max_length=16, choices=ChairKind)
    # When it became of that kind.
    since = models.DateTimeField()
    # The member who put a guest or a friend here, and so may take them off again.
    brought_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="guest_chairs")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_chair_each")]

    def __str__(self) -> str:
        return f"{self.player} at {self.table}"


class Wish(models.Model):
    """A game that a player would play, the best first. A merge of games may leave one twice."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="wishes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="wishes")
    game = models.ForeignKey(Game, models.CASCADE, related_name="wishes")
    rank = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.player} wishes for {self.game}"


class NightEntry(models.Model):
    """A line of a night's log; see nights/audit.py. It holds nothing that anyone typed."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="log")
    # One of the staff by username, or else the member `by`.
    actor = models.CharField(max_length=150, blank=True)
    by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="night_changes")
    action = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="night_entries")
    table_number = models.PositiveIntegerField(null=True)
    detail = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.action
