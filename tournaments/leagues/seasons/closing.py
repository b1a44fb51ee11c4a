"""The end of a season, and the start of the next."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.accounts.club_time import club_day
from tournaments.common.checks import Confirmed, confirm
from tournaments.errors import Conflict, Refused
from tournaments.leagues.audit import log_once
from tournaments.leagues.plays.queries import plays_of
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons.editing import SEASON_SETTINGS, has_plays, save_new, season_change
from tournaments.leagues.seasons.standings import staff_table
from tournaments.models import Division, FinalRow, Play, Season, SeasonGame, SeasonMember, SeasonRow


def close_season(season: Season, actor: Actor, confirmed: Confirmed = ()) -> None:
    """Copy the table as it stands. No play, correction or deletion alters the copy."""
    with season_change(season, actor) as current:
        if loose_ends := _loose_ends(season):
            confirm(confirmed, "loose_ends", _("Close the season as it stands?"), loose_ends)
        recount(season.club)
        totals = {row.player_id: row for row in SeasonRow.objects.filter(season_id=season.pk)}
        table = staff_table(season)
        rows = (
            FinalRow(
                season=season,
                player_id=row.player_id,
                division=section.division,
                team=row.team,
                rank=row.rank,
                games=row.games,
                measures=totals[row.player_id].measures,
                results=totals[row.player_id].results,
            )
            for section in table.sections
            for row in section.rows
        )
        FinalRow.objects.bulk_create(rows, 100)
        season.closed_at = timezone.now()
        current.log.add("closed")


def _loose_ends(season: Season) -> list[str]:
    unfinished = season.counted_events.filter(event__finished_at=None)
    lines = [
        _("“%(name)s” has not finished.") % {"name": name}
        for name in unfinished.values_list("event__name", flat=True)
    ]
    if season.counts_plays and plays_of(season.club, "pending").exists():
        lines.append(_("Some plays are still waiting for approval."))
    return lines


def reopen_season(season: Season, actor: Actor) -> None:
    """The table is worked out afresh, with whatever has been corrected meanwhile."""
    with season_change(season, actor, even_if_closed=True) as current:
        if season.closed_at:
            current.log.add("reopened")
        season.final_rows.all().delete()
        season.closed_at = None


def start_next_season(season: Season, actor: Actor, settings: Mapping[str, Any]) -> Season:
    """The same rules, divisions and teams, with players promoted and relegated.

    Unless `settings` give a day, it starts the day after this one ended or was closed.
    """
    with season_change(season, actor, even_if_closed=True) as current:
        if season.closed_at is None:
            raise Refused(_("Close this season first."), code="season_open")
        if Season.objects.filter(previous=season).exists():
            raise Conflict(_("The next season has been started already."), code="has_next")
        rules = {key: getattr(season, key) for key in SEASON_SETTINGS}
        # A season that was made from a file is followed by one that is played.
        rules |= {"ends_on": None, "counts_plays": has_plays(season)}
        first_day = settings.get("starts_on") or day_after(season)
        following = Season(club=season.club, previous=season, **rules)
        save_new(following, {**settings, "starts_on": first_day})
        _end_before(season, first_day)
        SeasonGame.objects.bulk_create(
            SeasonGame(season=following, game_id=each.game_id, weight=each.weight)
            for each in season.game_weights.all()
        )
        _carry_members(season, following)
        current.log.add("next_started", season=following.name)
        log_once(following, actor, "followed", season=season.name)
        return following


def _end_before(season: Season, day: date) -> None:
    """Or reopening it, to correct one result, would take in all the next season's plays."""
    if (season.starts_on or date.min) <= day <= (season.ends_on or date.max):
        if _closed_on(season, day):
            # Its table has that day's earlier plays, so the two share the day.
            season.ends_on = day
        elif day != season.starts_on:
            season.ends_on = day - timedelta(days=1)


def _closed_on(season: Season, day: date) -> bool:
    """A club that has not chosen its time zone may be a day ahead of the one guessed for it."""
    if season.closed_at is None:
        return False
    counted = Play.objects.filter(
        club=season.club_id, table__played_on=day, table__results__created_at__lte=season.closed_at
    )
    days_later = (day - club_day(season.club, season.closed_at)).days
    return days_later == 0 or (days_later == 1 and counted.exists())


def day_after(season: Season) -> date:
    closed = club_day(season.club, season.closed_at or timezone.now())
    return min(season.ends_on or closed, closed) + timedelta(days=1)


def _carry_members(season: Season, following: Season) -> None:
    sections = staff_table(season).sections
    divisions = [
        each.division
        and Division.objects.create(
            season=following, order=each.division.order, name=each.division.name
        )
        for each in sections
    ]
    gone = set(season.club.players.filter(anonymised=True).values_list("pk", flat=True))
    members: dict[int, SeasonMember] = {}
    for index, section in enumerate(sections):
        for row in section.rows:
            division = divisions[index + {"up": -1, "down": 1, "": 0}[row.move]]
            member = SeasonMember(
                season=following, player_id=row.player_id, division=division, team=row.team
            )
            if (division or row.team) and row.player_id not in gone:
                members.setdefault(row.player_id, member)
    SeasonMember.objects.bulk_create(members.values())
