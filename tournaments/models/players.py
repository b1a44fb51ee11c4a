"""The people and games that a club knows, across its events."""

from django.db import models
from django.db.models import Q

from tournaments.models.accounts import Club
from tournaments.models.fields import name_field
from tournaments.models.import_records import imported_by_field


class Player(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    name = name_field()
    # Set while the player is hidden: what public pages show in place of the name.
    alias = models.CharField(max_length=16, blank=True)
    anonymised = models.BooleanField(default=False)
    # The member's own link, if they have been given one. It acts for them in all the club's events.
    link = models.CharField(max_length=32, blank=True)
    # It only reads, and ends with `link`, whose holder could have copied it.
    calendar_link = models.CharField(max_length=32, blank=True, default="", db_default="")
    imported_by = imported_by_field()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["link"], condition=~Q(link=""), name="player_link"),
            models.UniqueConstraint(
                fields=["calendar_link"], condition=~Q(calendar_link=""), name="player_calendar"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class FormerName(models.Model):
    """The name of a duplicate that was merged into `player`, by which they are still found."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = name_field()

    def __str__(self) -> str:
        return self.name


class Game(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="games")
    name = name_field()
    # What the form for logging a play suggests. Each play keeps its own places.
    lowest_wins = models.BooleanField(default=False)
    imported_by = imported_by_field()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="one_game_per_name")]

    def __str__(self) -> str:
        return self.name


class FormerGameName(models.Model):
    """What a game was called before it was renamed or merged, by which a file still finds it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="former_names")
    name = name_field()

    def __str__(self) -> str:
        return self.name
