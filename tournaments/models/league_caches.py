"""What a recount works out from a club's results. Safe to delete: deleting a `Tally` takes the
rest with it, and the next recount makes them all again. Archives leave them out.

They hold plain ids, because a row must outlive what it was made from until a recount notices.
"""

from typing import Any

from django.db import models

from tournaments.models.accounts import Holding
from tournaments.models.fields import ExactNumberField, name_field
from tournaments.models.leagues import League, Totals


class Tally(models.Model):
    """A cache: the versions of the league, its events and its seasons that have been counted."""

    league = models.OneToOneField(League, models.CASCADE, related_name="tally")
    stamp = models.CharField(max_length=100)
    events = models.JSONField(default=dict)
    seasons = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.stamp


class _Counted(models.Manager[Any]):
    """Without the rows of a tally that is being made or deleted. See leagues/tally_changes.py."""

    def get_queryset(self) -> "models.QuerySet[Any]":
        held = Tally.objects.filter(league__club__in=Holding.objects.values("club"))
        return super().get_queryset().exclude(tally__in=held)


class RatedSeat(models.Model):
    """A cache: one player's part in one game, with their ratings before and after it."""

    tally = models.ForeignKey(Tally, models.CASCADE, related_name="rated_seats", db_index=False)
    # These four put games in the order that they are rated in. Undated ones have `date.min`.
    day = models.DateField()
    event_id = models.BigIntegerField(db_index=True)
    round = models.PositiveIntegerField()
    table_id = models.BigIntegerField(db_index=True)
    play_id = models.BigIntegerField(null=True)
    filed_under = models.BigIntegerField(null=True)
    game_id = models.BigIntegerField(null=True)
    # Places run over the sides, and this counts them.
    size = models.PositiveIntegerField()
    player_id = models.BigIntegerField(db_index=True)
    # Those who took part unplaced share the last place.
    place = models.PositiveIntegerField()
    placed = models.BooleanField()
    score = ExactNumberField(null=True)
    # Partners have the same one. Someone who played alone has none.
    side = models.PositiveIntegerField(null=True)
    mu_before = models.FloatField()
    sigma_before = models.FloatField()
    game_mu_before = models.FloatField()
    game_sigma_before = models.FloatField()
    mu = models.FloatField()
    sigma = models.FloatField()
    game_mu = models.FloatField()
    game_sigma = models.FloatField()

    objects = _Counted()

    class Meta:
        indexes = [
            models.Index(fields=["tally", "day", "event_id", "round"], name="rated_seat_order")
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} at table {self.table_id}"


class Rating(models.Model):
    """A cache: a player's rating now, in one game or, with none, overall."""

    tally = models.ForeignKey(Tally, models.CASCADE, related_name="ratings", db_index=False)
    player_id = models.BigIntegerField(db_index=True)
    game_id = models.BigIntegerField(null=True)
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()
    # A first place that k sides share is 1/k of a win, as in standings.
    wins = models.FloatField()

    objects = _Counted()

    class Meta:
        indexes = [models.Index(fields=["tally", "game_id"], name="rating_list")]

    def __str__(self) -> str:
        return f"Rating of player {self.player_id}"


class Finish(models.Model):
    """A cache: a player's overall place in a tournament."""

    tally = models.ForeignKey(Tally, models.CASCADE, related_name="finishes")
    event_id = models.BigIntegerField(db_index=True)
    name = name_field()
    day = models.DateField()
    player_id = models.BigIntegerField(db_index=True)
    place = models.PositiveIntegerField()
    field = models.PositiveIntegerField()
    # The entrant, if it is a pair. Places and the field then count pairs.
    pair_id = models.BigIntegerField(null=True)

    objects = _Counted()

    def __str__(self) -> str:
        return f"Player {self.player_id} in {self.name}"


class SeasonRow(Totals):
    """A cache: a player's totals in an open season."""

    tally = models.ForeignKey(Tally, models.CASCADE, related_name="season_rows")
    season_id = models.BigIntegerField(db_index=True)
    player_id = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Player {self.player_id} in season {self.season_id}"
