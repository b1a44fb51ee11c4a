"""Creating a season and changing its rules."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, NamedTuple

from django.db import IntegrityError
from django.db.models import F
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm, required_name
from tournaments.common.text import plain_number, within_limits
from tournaments.db.slugs import free_slug
from tournaments.errors import Conflict, NotFound, Refused
from tournaments.leagues.audit import SeasonLog, log_once, logged_settings
from tournaments.leagues.change import league_change
from tournaments.models import Club, League, Method, Role, Season, SeasonMember
from tournaments.scoring import DEFAULT_PRESET, PRESET_NAMES, Scoring, preset

SEASON_SETTINGS = (
    "name",
    "public",
    "starts_on",
    "ends_on",
    "counts_plays",
    "method",
    "best_of",
    "min_games",
    "play_scoring",
    "other_games_weight",
    "event_points",
    "standard_field",
    "movers",
    "relegated",
    "team_best",
)
DEFAULT_EVENT_POINTS = ("25", "18", "15", "12", "10", "8", "6", "4", "2", "1")
HEAVIEST = 1000


def create_season(club: Club, actor: Actor, settings: Mapping[str, Any]) -> Season:
    """`settings` holds a name, and any others of `SEASON_SETTINGS`.

    `play_scoring` is a `Scoring`, and `event_points` a list of numbers. For a season of one file's
    plays and no others, give `counts_plays=False`, and pass the season to `add_plays`.
    """
    with league_change(club, actor):
        season = Season(
            club=club,
            play_scoring=preset(DEFAULT_PRESET).to_data(),
            event_points=list(DEFAULT_EVENT_POINTS),
        )
        save_new(season, settings)
        log_once(season, actor, "created")
        return season


def save_new(season: Season, settings: Mapping[str, Any]) -> None:
    _apply(season, settings)
    season.slug = free_slug(Season, season.name, season.starts_on)
    try:
        season.save()
    except IntegrityError:
        raise Conflict(
            _("Someone else just took that name. Try again."), code="slug_taken"
        ) from None


class SeasonChange(NamedTuple):
    league: League
    log: SeasonLog


@contextmanager
def season_change(
    season: Season, actor: Actor, role: Role = Role.ORGANISER, *, even_if_closed: bool = False
) -> Iterator[SeasonChange]:
    """Reload `season` under its league's lock, then save it with a new version and its log.

    A change to its settings is logged by itself.
    """
    with league_change(season.club, actor, role) as league:
        try:
            season.refresh_from_db()
        except Season.DoesNotExist:
            raise NotFound(_("This season has been deleted."), code="no_season") from None
        if season.closed_at and not even_if_closed:
            raise Refused(_("This season is closed. Reopen it first."), code="season_closed")
        # Which plays the next season counts depends on how this one ends.
        Season.objects.filter(previous=season).update(version=F("version") + 1)
        before, log = logged_settings(season), SeasonLog(season, actor)
        yield SeasonChange(league, log)
        if season.pk:
            log.compare(before, logged_settings(season))
            log.save()
            season.version += 1
            season.save()


def update_season(season: Season, actor: Actor, settings: Mapping[str, Any]) -> None:
    """A closed season can still be renamed, and made public or private."""
    harmless = set(settings) <= {"name", "public"}
    with season_change(season, actor, even_if_closed=harmless) as current:
        if settings.get("public", season.public) != season.public:
            current.league.access_version += 1
        _apply(season, settings)
        if settings.get("method") == Method.MEAN:
            for member in season.members.select_related("player"):
                check_average(season, member, member.player.name)


def check_average(season: Season, member: SeasonMember, name: str) -> None:
    if season.method == Method.MEAN and member.opening_points and not member.opening_games:
        message = _("An average needs the number of games behind the points of %(player)s.")
        raise Refused(message % {"player": name}, code="games_missing")


def has_plays(season: Season) -> bool:
    return season.counts_plays or season.filed_plays.exists()


def delete_season(season: Season, actor: Actor, confirmed: Confirmed = ()) -> None:
    with season_change(season, actor, Role.OWNER, even_if_closed=True):
        message = _("Delete “%(name)s” for good? Its events and plays stay with the club.")
        confirm(confirmed, "delete_season", message % {"name": season.name})
        season.delete()


def checked_weight(weight: Decimal) -> Decimal:
    if not 0 <= weight <= HEAVIEST:
        raise Refused(
            _("A weight must be from 0 to %(limit)s.") % {"limit": HEAVIEST}, code="out_of_range"
        )
    return within_limits(Decimal(weight))


def point_presets() -> list[str]:
    return [name for name in PRESET_NAMES if _gives_points(preset(name))]


def _gives_points(scoring: Scoring) -> bool:
    return bool(scoring.place_points or scoring.score_weight or scoring.share_points)


def _apply(season: Season, settings: Mapping[str, Any]) -> None:
    values = {key: settings[key] for key in SEASON_SETTINGS if key in settings}
    if "play_scoring" in values:
        scoring = values["play_scoring"]
        if not _gives_points(scoring):
            raise Refused(_("That scoring gives no points for a play."), code="no_points")
        values["play_scoring"] = scoring.to_data()
    if "event_points" in values:
        points = values["event_points"]
        check_range(_("The number of places that earn points"), len(points), 1, limits.ENTRANTS)
        values["event_points"] = [plain_number(within_limits(Decimal(each))) for each in points]
    for key, value in values.items():
        setattr(season, key, value)
    season.name = required_name(season.name)
    season.other_games_weight = checked_weight(season.other_games_weight)
    if season.method not in Method.values:
        raise Refused(_("Choose how the season is ranked."), code="bad_method")
    if season.starts_on and season.ends_on and season.ends_on < season.starts_on:
        raise Refused(_("The season cannot end before it starts."), code="bad_dates")
    check_range(_("The number of results that count"), season.best_of, 1, limits.ROUNDS)
    check_range(_("The games needed for a rank"), season.min_games, 0, limits.ROUNDS)
    check_range(_("The standard field"), season.standard_field, 2, limits.ENTRANTS)
    for count in (season.movers, season.relegated):
        check_range(_("The number who go up and down"), count, 0, limits.ENTRANTS)
    check_range(_("The players who count for a team"), season.team_best, 1, limits.ENTRANTS)
