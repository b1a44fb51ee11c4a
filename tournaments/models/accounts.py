"""Clubs, and the people who run them."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from tournaments.models.fields import link_field, name_field


class User(AbstractUser):
    is_demo = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]


# Begins the slug of a hidden club, and of what it holds. See db/holding.py.
HELD = "~"


class _RealClubs(models.Manager["Club"]):
    def get_queryset(self) -> "models.QuerySet[Club]":
        return super().get_queryset().exclude(slug__startswith=HELD)


class Club(models.Model):
    name = name_field()
    slug = models.SlugField(unique=True)
    is_demo = models.BooleanField(default=False)
    # Empty until it is chosen; see accounts/club_time.py.
    time_zone = models.CharField(max_length=64, blank=True, default="", db_default="")

    objects = _RealClubs()

    def __str__(self) -> str:
        return self.name


class Holding(models.Model):
    """Marks a hidden club, which holds rows on their way into a real one, or out of it."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="+")
    # When the sweep should have it deleted. Once that has begun, it is `discarded`.
    due_at = models.DateTimeField()
    discarded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Holding {self.pk}"


class Role(models.TextChoices):
    """In rising order: each may do all that the one before may."""

    SCORER = "scorer", _("Scorer")
    ORGANISER = "organiser", _("Organiser")
    OWNER = "owner", _("Owner")


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_role_per_club")]

    def __str__(self) -> str:
        return f"{self.user}: {self.role}"


class Invitation(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=16, choices=Role)
    link = link_field()
    created_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.club}: {self.role}"


class OneTimeLink(models.Model):
    """A link printed in the terminal. With no user, it sets up the first owner."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.user or "set-up")


class ApiToken(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = name_field()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
