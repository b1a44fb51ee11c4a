"""What a season counts, and where each player stands in it: divisions, teams, opening totals."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, check_range, confirm, required_name
from tournaments.common.text import clean_name, name_key, within_limits
from tournaments.errors import NotFound, Refused
from tournaments.leagues.access import no_player
from tournaments.leagues.seasons.editing import check_average, checked_weight, season_change
from tournaments.leagues.seasons.queries import divisions_of, members_of
from tournaments.leagues.settings import find_game, find_tournament, release_events
from tournaments.leagues.sources import UNRELEASED
from tournaments.models import Division, FormerName, Season, SeasonMember

MOST_DIVISIONS = 50
_MOST_OPENING_GAMES = 1_000_000


def count_event(
    season: Season,
    actor: Actor,
    slug: str,
    weight: Decimal = Decimal(1),
    confirmed: Confirmed = (),
) -> None:
    """Add an event to the season, or change its weight."""
    with season_change(season, actor) as current:
        event, weight = find_tournament(season.club, slug), checked_weight(weight)
        before = season.counted_events.filter(event=event).first()
        season.counted_events.update_or_create(event=event, defaults={"weight": weight})
        if before is None:
            current.log.add("event_counted", event=event.name, now=weight)
        elif before.weight != weight:
            current.log.add("weight_changed", title=event.name, before=before.weight, now=weight)
        if before is None and season.club.events.filter(UNRELEASED, pk=event.pk).exists():
            message = _(
                "“%(name)s” keeps its results from outsiders. Counting it shows them to whoever "
                "can see the club's seasons and ratings."
            )
            confirm(confirmed, "release", message % {"name": event.name})
            release_events(season.club, actor, [slug])


def drop_event(season: Season, actor: Actor, slug: str) -> None:
    with season_change(season, actor) as current:
        event = find_tournament(season.club, slug)
        if counted := season.counted_events.filter(event=event).first():
            current.log.add("event_dropped", event=event.name, before=counted.weight)
            counted.delete()


def weigh_game(season: Season, actor: Actor, game_id: int, weight: Decimal | None) -> None:
    """With None, the game goes back to the weight of all others."""
    with season_change(season, actor) as current:
        game = find_game(season.club, game_id)
        before = season.game_weights.filter(game=game).values_list("weight", flat=True).first()
        now = None if weight is None else checked_weight(weight)
        if before != now:
            current.log.add("weight_changed", title=game.name, before=before, now=now)
        if now is None:
            season.game_weights.filter(game=game).delete()
        else:
            season.game_weights.update_or_create(game=game, defaults={"weight": now})


def set_divisions(season: Season, actor: Actor, names: Sequence[str]) -> int:
    """Highest first. A division keeps its players if it keeps its name, or else its position.

    Returns how many players lost their division.
    """
    with season_change(season, actor) as current:
        check_range(_("The number of divisions"), len(names), 0, MOST_DIVISIONS)
        wanted = {name_key(name): name for name in map(required_name, names)}
        if len(wanted) < len(names):
            raise Refused(_("Each division needs a name of its own."), code="same_name")
        old = {name_key(each.name): each for each in divisions_of(season)}
        before = [each.name for each in old.values()]
        current.log.compare({"divisions": before}, {"divisions": list(wanted.values())})
        spare = {each.order: each for key, each in old.items() if key not in wanted}
        for order, (key, name) in enumerate(wanted.items(), 1):
            division = old.get(key) or spare.pop(order, None) or Division(season=season)
            division.order, division.name = order, name
            division.save()
        moved = season.members.filter(division__in=spare.values()).count()
        for division in spare.values():
            division.delete()
        return moved


def set_members(season: Season, actor: Actor, members: Mapping[int, Mapping[str, Any]]) -> None:
    """For each player, any of `division` (an id), `team`, `opening_points` and `opening_games`.

    A player left with none of them is in the table only if they have played.
    """
    with season_change(season, actor) as current:
        names = dict(season.club.players.values_list("pk", "name"))
        divisions = dict(season.divisions.values_list("pk", "name"))
        stored = members_of(season)
        # A team keeps its spelling while any of its players does.
        teams = {
            name_key(member.team): member.team
            for pk, member in stored.items()
            if members.get(pk, {}).get("team", member.team) == member.team
        }
        for player_id, fields in members.items():
            if player_id not in names:
                raise no_player(player_id)
            member = stored.get(player_id) or SeasonMember(season=season, player_id=player_id)
            before = _described(member, divisions)
            member.division_id = fields.get("division", member.division_id)
            if member.division_id not in (None, *divisions):
                raise NotFound(_("This season has no such division."), code="no_division")
            team = clean_name(fields.get("team", member.team))
            member.team = teams.setdefault(name_key(team), team)
            points = fields.get("opening_points", member.opening_points)
            member.opening_points = within_limits(Decimal(points))
            member.opening_games = fields.get("opening_games", member.opening_games)
            _check_opening(season, member, names[player_id])
            current.log.compare(before, _described(member, divisions), player_id)
            if member.division_id or member.team or member.opening_points or member.opening_games:
                member.save()
            elif member.pk:
                member.delete()


def _described(member: SeasonMember, divisions: Mapping[int, str]) -> dict[str, Any]:
    return {
        "division": divisions.get(member.division_id or 0),
        "team": member.team,
        "opening_points": member.opening_points,
        "opening_games": member.opening_games,
    }


def _check_opening(season: Season, member: SeasonMember, name: str) -> None:
    label = _("The opening games of %(player)s") % {"player": name}
    check_range(label, member.opening_games, 0, _MOST_OPENING_GAMES)
    check_average(season, member, name)


@dataclass(frozen=True)
class Opening:
    name: str
    points: Decimal
    games: int = 0


def enter_openings(
    season: Season, actor: Actor, openings: Sequence[Opening], confirmed: Confirmed = ()
) -> None:
    """Opening totals by name, as pasted from a spreadsheet. They replace those players' others."""
    with season_change(season, actor):
        known, former = defaultdict(set), defaultdict(set)
        for pk, name in season.club.players.values_list("pk", "name"):
            known[name_key(name)].add(pk)
        for each in FormerName.objects.filter(player__club=season.club):
            former[name_key(each.name)].add(each.player_id)
        members: dict[int, dict[str, Any]] = {}
        new = []
        for opening in openings:
            name = required_name(opening.name)
            matches = known[name_key(name)] or former[name_key(name)]
            if not matches:
                matches.add(season.club.players.create(name=name).pk)
                new.append(name)
            if len(matches) > 1 or matches & members.keys():
                message = _("“%(name)s” is there twice, or is the name of several players.")
                raise Refused(message % {"name": name}, code="which_player")
            members[min(matches)] = {
                "opening_points": opening.points,
                "opening_games": opening.games,
            }
        if new:
            message = _("The club does not know these names. Add them as new players?")
            confirm(confirmed, "new_players", message, new[:50])
        set_members(season, actor, members)
