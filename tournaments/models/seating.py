"""What a seating must respect, and searches that the worker has been asked for."""

from django.db import models

from tournaments.models.events import Entrant, Event
from tournaments.models.fields import link_field, new_seed
from tournaments.models.rounds import Round


class ApartGroup(models.Model):
    """Players who should not share a table, such as a couple."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="apart_groups")
    entrants = models.ManyToManyField(Entrant, related_name="apart_groups")

    def __str__(self) -> str:
        return f"Keep-apart group {self.pk}"


class Search(models.Model):
    """`touched_at` is the last sign of life. The sweep asks again for one that has gone quiet."""

    progress = models.FloatField(default=0)
    touched_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        abstract = True


class SeatingSearch(Search):
    """A draft that is waiting for its seats; or, with a `problem`, that could not be given any."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="search")
    sizes = models.JSONField()
    afresh = models.BooleanField(default=False)
    language = models.CharField(max_length=16)
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Search for {self.round}"


class Rotation(Search):
    """A plan made on the public planner page. Its players are indexes into `names`."""

    key = link_field()
    names = models.JSONField()
    sizes = models.JSONField()
    rounds = models.PositiveIntegerField()
    partners = models.BooleanField(default=False)
    seed = models.PositiveIntegerField(default=new_seed)
    plan = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Rotation {self.pk}"
