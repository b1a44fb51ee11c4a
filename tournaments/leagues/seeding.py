"""Seeding an event's first round, from ratings or from a season's table."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from statistics import fmean

from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range
from tournaments.errors import NotFound, Refused
from tournaments.events.change import Change, change
from tournaments.events.entrants.entering import Person, enter
from tournaments.events.entrants.lineups import Lineups
from tournaments.events.entrants.overlaps import confirm_entrants_free
from tournaments.events.names import labels_of
from tournaments.leagues.change import league_change
from tournaments.leagues.names import nicknames
from tournaments.leagues.players.profiles import ratings_in
from tournaments.leagues.ratings.skill import SETTLED_AFTER
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons.standings import staff_table
from tournaments.models import Entrant, EntrantStatus, Event, Player, Season, StageEntry


@contextmanager
def _seeding(event: Event, actor: Actor) -> Iterator[Change]:
    with league_change(event.club, actor), change(event, actor) as current:
        if event.rounds.exists():
            message = _("Seeds are for the first round, which has been drawn. Discard it first.")
            raise Refused(message, code="already_drawn")
        recount(event.club)
        yield current


def seed_by_rating(event: Event, actor: Actor, *, overall: bool = False) -> int:
    """By the rating in the event's game where that is settled. Returns how many were seeded."""
    with _seeding(event, actor) as current:
        skill = dict(ratings_in(event.club, None).values_list("player_id", "mu"))
        if event.game_id and not overall:
            settled = ratings_in(event.club, event.game_id).filter(games__gte=SETTLED_AFTER)
            skill |= dict(settled.values_list("player_id", "mu"))
        if not (seeded := _set_seeds(event, skill)):
            raise Refused(_("Nobody in this event has a rating yet."), code="nobody_rated")
        current.log("seeded_by_rating")
        return seeded


def seed_from_season(
    event: Event, actor: Actor, season: Season, top: int, confirmed: Confirmed = ()
) -> int:
    """Enter the season's `top` players, with any who tie for the last place, and seed everyone by
    the table. Higher divisions come first. Returns how many were newly entered.
    """
    with _seeding(event, actor) as current:
        if season.club_id != event.club_id:
            raise NotFound(_("This club has no such event."), code="no_event")
        check_range(_("The number of players"), top, 0, limits.ENTRANTS)
        if top and event.pairs:
            message = _(
                "A season does not say who partners whom. Enter the pairs, and seed with 0."
            )
            raise Refused(message, code="pairs_from_season")
        table = staff_table(season)
        ranked = [
            ((index, row.rank), row.player_id)
            for index, section in enumerate(table.sections)
            for row in section.rows
            if row.rank
        ]
        if not ranked:
            raise Refused(_("Nobody has a rank in this season yet."), code="nobody_ranked")
        last = ranked[:top][-1][0] if top else (-1, 0)
        entered = _enter(event, [player for position, player in ranked if position <= last])
        _set_seeds(event, {player: -index for index, (_position, player) in enumerate(ranked)})
        if entered:
            confirm_entrants_free(current, event, entered, confirmed)
            current.log("players_added", players=labels_of(entered))
        current.log("seeded_by_season", season=season.name)
        return len(entered)


def clear_seeds(event: Event, actor: Actor) -> None:
    with _seeding(event, actor) as current:
        _set_seeds(event, {})
        current.log("seeds_cleared")


def _enter(event: Event, player_ids: Sequence[int]) -> list[Entrant]:
    free = Player.objects.filter(club=event.club_id, anonymised=False).exclude(entries__event=event)
    known = {player.pk: player for player in free}
    players = [known[pk] for pk in dict.fromkeys(player_ids) if pk in known]
    called = nicknames(event.club_id)
    entrants = enter(event, [Person(player.name) for player in players], EntrantStatus.REGISTERED)
    # `enter` goes by name, and may have picked a namesake. The table has kept some names private.
    for entrant, player in zip(entrants, players, strict=True):
        entrant.player, entrant.nickname = player, player.alias or called.get(player.pk, "")
    Entrant.objects.bulk_update(entrants, ["player", "nickname"], batch_size=500)
    return entrants


def first_entries(event: Event) -> list[StageEntry]:
    entries = event.stages.earliest("order").entries.select_related("entrant")
    return sorted(entries, key=lambda entry: (entry.seed is None, entry.seed, entry.entrant.number))


def _set_seeds(event: Event, strength: Mapping[int, float]) -> int:
    """`strength` is by player. A pair has the mean of those of its two who have one."""
    entries, lineups, order = first_entries(event), Lineups.read(event), {}
    for entry in entries:
        players = [each.player_id for each in lineups.present(entry.entrant_id)]
        if known := [pk for pk in players or [entry.entrant.player_id] if pk and pk in strength]:
            order[entry.pk] = -fmean(strength[pk] for pk in known), min(known)
    seeded = sorted(order, key=order.__getitem__)
    seeds = {pk: seed for seed, pk in enumerate(seeded, 1)}
    for entry in entries:
        entry.seed = seeds.get(entry.pk)
    StageEntry.objects.bulk_update(entries, ["seed"], batch_size=500)
    return len(seeded)
