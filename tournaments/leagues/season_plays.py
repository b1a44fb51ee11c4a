"""Which plays a season counts, above all on the day that it takes over from the one before.

A closed table has the plays that counted before it closed. The rest of that evening's go to
the next season, so that each is in exactly one.
"""

from datetime import date, timedelta

from django.db.models import Q

from tournaments.models import Play, Season

_DAY = timedelta(days=1)


def counted_by(season: Season, *, filed: str, day: str, play: str) -> Q:
    """A filter, for rows whose fields of these names have a play's season, day and id."""
    counted = Q(**{filed: season.pk})
    if not season.counts_plays:
        return counted
    first = season.starts_on or date.min
    if (before := season.previous) and before.ends_on and _follows_on(season, before):
        first = before.ends_on + _DAY
        if before.closed_at:
            late = Play.objects.filter(
                Q(table__results__revision=1, table__results__created_at__gt=before.closed_at)
                | Q(approved_at__gt=before.closed_at),
                club=season.club_id,
                # The moment is in UTC, where it is tomorrow on an American evening.
                table__played_on__range=(before.closed_at.date() - _DAY, before.ends_on),
            )
            counted |= Q(**{f"{play}__in": late.values("pk")})
    dates = (first, season.ends_on or date.max)
    return counted | Q(**{f"{play}__isnull": False, f"{day}__range": dates})


def _follows_on(season: Season, before: Season) -> bool:
    """It starts on the other's last day, or on the day after."""
    if not (before.counts_plays and season.starts_on and before.ends_on):
        return False
    return before.ends_on < date.max and (season.starts_on - before.ends_on).days in (0, 1)


def is_out_of_season(play: Play) -> bool:
    """True if the club keeps seasons of its plays, and no open one counts this play."""
    seasons = list(Season.objects.filter(club=play.club_id).select_related("previous"))
    if play.table.played_on is None or not any(each.counts_plays for each in seasons):
        return False
    return not any(_counts(each, play) for each in seasons if not each.closed_at)


def closed_without(play: Play) -> list[Season]:
    """For a play that has only now begun to count: the closed seasons that it comes too late for,
    unless the next one takes it.
    """
    seasons = Season.objects.filter(club=play.club_id).select_related("previous").order_by("pk")
    own = [each for each in seasons if _counts(each, play)]
    handed_on = {each.previous_id for each in own if not each.closed_at}
    return [each for each in own if each.closed_at and each.pk not in handed_on]


def _counts(season: Season, play: Play) -> bool:
    counted = counted_by(season, filed="season", day="table__played_on", play="pk")
    return Play.objects.filter(counted, pk=play.pk).exists()
