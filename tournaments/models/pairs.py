"""The people in a pair, which is one entrant."""

from django.db import models
from django.db.models import Q

from tournaments.common import limits
from tournaments.models.events import Entrant, Event
from tournaments.models.fields import link_field, name_field
from tournaments.models.players import Player
from tournaments.models.rounds import Round


class PairMember(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="pair_members")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="pair_places")
    # 1 or 2. Null once a substitute has taken their place.
    position = models.PositiveSmallIntegerField(null=True)
    name = name_field()
    nickname = name_field(blank=True)
    contact = models.CharField(max_length=limits.CONTACT_LENGTH, blank=True)
    link = link_field()
    claimed_at = models.DateTimeField(null=True)
    # Written at a substitution. A round that none of a pair has here is its present members'.
    rounds = models.ManyToManyField(Round, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "player"], name="one_pair_each"),
            models.UniqueConstraint(fields=["entrant", "position"], name="pair_position"),
            models.CheckConstraint(condition=Q(position__range=(1, 2)), name="two_in_a_pair"),
        ]

    def __str__(self) -> str:
        return self.shown_name

    @property
    def shown_name(self) -> str:
        return self.nickname or self.name
