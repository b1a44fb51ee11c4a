"""A league's settings and links, its games, and which tournaments it may show."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from django.db.models import F, Q
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, confirm, required_name
from tournaments.common.text import name_key
from tournaments.common.time_zones import check_time_zone
from tournaments.errors import NotFound
from tournaments.events.change import change
from tournaments.leagues.change import league_change
from tournaments.models import Club, Event, EventKind, Game, Release, Table
from tournaments.models.fields import new_link


def update_league(club: Club, actor: Actor, settings: Mapping[str, Any]) -> None:
    """`settings` holds any of `public`, `needs_approval` and the club's `time_zone`."""
    with league_change(club, actor) as league:
        if "time_zone" in settings:
            check_time_zone(settings["time_zone"])
            club.time_zone = settings["time_zone"]
            club.save(update_fields=["time_zone"])
        league.public = settings.get("public", league.public)
        league.needs_approval = settings.get("needs_approval", league.needs_approval)
        league.access_version += 1


def renew_link(
    club: Club, actor: Actor, which: Literal["member", "calendar"], confirmed: Confirmed = ()
) -> None:
    with league_change(club, actor) as league:
        message = _("The old link will stop working, for everyone who has it.")
        confirm(confirmed, "renew_link", message)
        setattr(league, f"{which}_link", new_link())
        league.access_version += 1


def find_tournament(club: Club, slug: str) -> Event:
    if event := club.events.filter(kind=EventKind.TOURNAMENT, slug=slug).first():
        return event
    raise NotFound(_("This club has no such event."), code="no_event")


def release_events(club: Club, actor: Actor, slugs: Collection[str], released: bool = True) -> None:
    """Let seasons and ratings show results that these events keep from outsiders, or stop that."""
    with league_change(club, actor):
        for slug in sorted(slugs):
            event = find_tournament(club, slug)
            with change(event, actor) as current:
                if released and Release.objects.get_or_create(event=event)[1]:
                    current.log("released")
                elif not released and Release.objects.filter(event=event).delete()[0]:
                    current.log("release_withdrawn")


def find_game(club: Club, game_id: int) -> Game:
    if game := club.games.filter(pk=game_id).first():
        return game
    raise NotFound(_("This club has no such game."), code="no_game")


def rename_game(
    club: Club, actor: Actor, game_id: int, name: str, confirmed: Confirmed = ()
) -> Game:
    """Giving it another game's name makes the two one game."""
    with league_change(club, actor):
        game, name = find_game(club, game_id), required_name(name)
        others = club.games.exclude(pk=game.pk).order_by("pk")
        twin = next((each for each in others if name_key(each.name) == name_key(name)), None)
        if twin:
            message = _("Make “%(old)s” part of “%(new)s”? This cannot be undone.")
            confirm(confirmed, "merge_games", message % {"old": game.name, "new": twin.name})
        tables = Table.objects.filter(game=game).values("round__event")
        for event in club.events.filter(Q(game=game) | Q(pk__in=tables)).order_by("pk"):
            with change(event, actor) as current:
                current.log("game_renamed", game=twin.name if twin else name)
        club.seasons.update(version=F("version") + 1)
        (twin or game).former_names.get_or_create(name=game.name)
        if twin is None:
            game.name = name
            game.save()
            return game
        # A game is won high until someone says otherwise, so only the other rule is evidence.
        twin.lowest_wins |= game.lowest_wins
        if twin.imported_by_id != game.imported_by_id:
            twin.imported_by = None
        twin.save()
        game.season_weights.filter(season__game_weights__game=twin).delete()
        for relation in Game._meta.related_objects:
            field, rows = relation.field.name, relation.field.model._default_manager
            rows.filter(**{field: game}).update(**{field: twin})
        game.delete()
        return twin
