"""A club's list of players: adding, renaming, hiding and merging."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, confirm, required_name
from tournaments.common.text import name_key
from tournaments.errors import Refused
from tournaments.events.change import change
from tournaments.events.entrants.members import name_pairs
from tournaments.events.entrants.waiting_list import HOLDING_A_PLACE
from tournaments.events.format import format_of
from tournaments.events.journal import outdate
from tournaments.events.names import names
from tournaments.events.stages.rules import current_stage
from tournaments.leagues.access import no_player
from tournaments.leagues.audit import log_once
from tournaments.leagues.change import league_change
from tournaments.leagues.lookups import events_played_by
from tournaments.leagues.players import hooks
from tournaments.models import (
    LIVE_STATUSES,
    Club,
    Entrant,
    EventKind,
    Match,
    Player,
    SeasonMember,
    Standings,
    Table,
)
from tournaments.models.fields import new_link, new_room_code


def find_player(club: Club, player_id: int) -> Player:
    if player := club.players.filter(pk=player_id).first():
        return player
    raise no_player(player_id)


def new_alias() -> str:
    """The same in every language, and no clue to whose it is."""
    return f"P-{new_room_code()[:5]}"


@contextmanager
def in_their_events(player: Player, actor: Actor, action: str, /, **details: Any) -> Iterator[None]:
    """Hold the locks of a player's events while their entrants change, and log it in each."""
    entrants = list(player.entries.values_list("pk", flat=True))
    events = list(events_played_by(player).order_by("pk"))
    with ExitStack() as locks:
        for event in events:
            locks.enter_context(change(event, actor)).log(action, **details)
        yield
        for event in events:
            _rename_at_online_tables(event.pk, entrants)
    # A hidden player's name is also kept out of what was typed in events that they are not in.
    typed_in = Q(teams__isnull=False) | Q(announcements__isnull=False)
    others = player.club.events.exclude(pk__in=[event.pk for event in events])
    outdate(others.filter(typed_in, finished_at=None))


def rename_pairs(player: Player) -> None:
    """Once the player is saved: their pairs, and any whose own name may mention them."""
    named = Entrant.objects.filter(event__club=player.club_id).exclude(pair_name="")
    concerned = Q(pk__in=player.pair_places.values("event")) | Q(pk__in=named.values("event"))
    events = player.club.events.filter(concerned, pairs=True)
    for event in events.select_for_update(no_key=True).order_by("pk"):
        if name_pairs(event):
            outdate(events.filter(pk=event.pk))
            Standings.objects.filter(stage__event=event).delete()


def entries_of(player: Player) -> tuple[QuerySet[Any], QuerySet[Any]]:
    """Wherever they are in an event, alone or in a pair."""
    return player.entries.all(), player.pair_places.all()


def _rename_at_online_tables(event_id: int, entrants: Collection[int]) -> None:
    """A match keeps its own copy of each seat's name."""
    matches = list(
        Match.objects.select_for_update(no_key=True).filter(event_id=event_id).only("seats")
    )
    known = names(event_id) if matches else {}
    for match in matches:
        if theirs := [seat for seat in match.seats if seat.get("entrant") in entrants]:
            for seat in theirs:
                seat["name"] = known[seat["entrant"]].label
            Match.objects.filter(pk=match.pk).update(seats=match.seats, version=F("version") + 1)


def add_player(club: Club, actor: Actor, name: str, confirmed: Confirmed = ()) -> Player:
    with league_change(club, actor):
        return club.players.create(name=_distinct_name(club, name, None, confirmed))


def _distinct_name(club: Club, text: str, own: int | None, confirmed: Confirmed) -> str:
    name = required_name(text)
    others = club.players.exclude(pk=own or 0).values_list("name", flat=True)
    if name_key(name) in map(name_key, others):
        message = _("The club has a player of that name. Is this a second person?")
        confirm(confirmed, "same_name", message)
    return name


def rename_player(
    club: Club, actor: Actor, player_id: int, name: str, confirmed: Confirmed = ()
) -> None:
    """In their events too. The old name still finds them in a file that is imported."""
    with league_change(club, actor):
        player = _named_player(club, player_id)
        if required_name(name) == player.name:
            return
        name = _distinct_name(club, name, player.pk, confirmed)
        with in_their_events(player, actor, "player_renamed", player=name):
            for entries in entries_of(player):
                entries.update(name=name)
        _remember(player, player.name, unless=name)
        player.name = name
        player.save()
        rename_pairs(player)


def _remember(player: Player, name: str, *, unless: str) -> None:
    if name_key(name) != name_key(unless):
        player.former_names.get_or_create(name=name)


def _named_player(club: Club, player_id: int) -> Player:
    player = find_player(club, player_id)
    if player.anonymised:
        raise Refused(_("This player has been anonymised for good."), code="anonymised")
    return player


def set_hidden(club: Club, actor: Actor, player_id: int, hidden: bool) -> None:
    """A hidden player's results stand, under an alias wherever they have no nickname."""
    with league_change(club, actor):
        player = _named_player(club, player_id)
        if hidden != bool(player.alias):
            set_alias(player, actor, new_alias() if hidden else "")


def set_alias(player: Player, actor: Actor, alias: str) -> None:
    with in_their_events(player, actor, "player_hidden" if alias else "player_shown"):
        for entries in entries_of(player):
            entries.filter(nickname__in=("", player.alias)).update(nickname=alias)
    player.alias = alias
    player.save()
    rename_pairs(player)


def set_own_link(club: Club, actor: Actor, player_id: int, *, wanted: bool) -> Player:
    """Give a member a new link of their own, or none. Either way the old one stops working, in
    their events too, and so does their calendar.
    """
    with league_change(club, actor) as league:
        player = _named_player(club, player_id)
        if player.link:
            hooks.link_ending(player, actor)
            _recheck_their_sockets(player)
        player.link, player.calendar_link = new_link() if wanted else "", ""
        player.save()
        league.access_version += 1
        return player


def _recheck_their_sockets(player: Player) -> None:
    events_played_by(player).update(access_version=F("access_version") + 1)


def delete_player(club: Club, actor: Actor, player_id: int, confirmed: Confirmed = ()) -> None:
    """For a name that was added by mistake."""
    with league_change(club, actor) as league:
        player = find_player(club, player_id)
        took_part = Q(event__kind=EventKind.TOURNAMENT) | Q(lines__result__status__in=LIVE_STATUSES)
        history = player.entries.filter(took_part), player.pair_places, player.final_rows
        if any(rows.exists() for rows in history):
            message = _("%(player)s has a history here. Merge, hide or anonymise them instead.")
            raise Refused(message % {"player": player.name}, code="has_played")
        confirm(confirmed, "delete_player", _("Delete %(player)s?") % {"player": player.name})
        club.seasons.filter(members__player=player).update(version=F("version") + 1)
        for season in club.seasons.filter(members__player=player):
            log_once(season, actor, "member_deleted")
        hooks.leaving(player, actor)
        player.delete()
        league.access_version += 1


def merge_players(
    club: Club, actor: Actor, keep_id: int, duplicate_id: int, confirmed: Confirmed = ()
) -> None:
    """Give one player all of another's history. No event's standings change."""
    with league_change(club, actor) as league:
        keep = _named_player(club, keep_id)
        duplicate = _named_player(club, duplicate_id)
        if keep == duplicate:
            raise Refused(_("Choose two different players."), code="same_player")
        _refuse_if_they_met(keep, duplicate)
        _refuse_if_both_in_pairs(keep, duplicate)
        _refuse_if_both_still_to_play(keep, duplicate)
        message = _("Give all the history of %(duplicate)s to %(player)s? This cannot be undone.")
        confirm(confirmed, "merge", message % {"duplicate": duplicate.name, "player": keep.name})
        if duplicate.alias and not keep.alias:
            set_alias(keep, actor, duplicate.alias)
        with in_their_events(duplicate, actor, "players_merged", player=keep.name):
            for moving in entries_of(duplicate):
                moving.filter(nickname__in=("", duplicate.alias)).update(nickname=keep.alias)
                moving.update(player=keep, name=keep.name)
        club.seasons.filter(members__player=duplicate).update(version=F("version") + 1)
        for member in duplicate.season_places.all():
            _merge_member(member, keep)
            log_once(member.season, actor, "member_merged", player_id=keep.pk)
        for rows in (duplicate.final_rows, duplicate.former_names, duplicate.imported_names):
            rows.update(player=keep)
        duplicate.season_entries.update(player=keep)
        duplicate.logged_plays.update(logged_by=keep)
        hooks.merging(keep, duplicate, actor)
        _remember(keep, duplicate.name, unless=keep.name)
        if duplicate.link or keep.link:
            _recheck_their_sockets(keep)
        if not keep.link:
            keep.link, keep.calendar_link = duplicate.link, duplicate.calendar_link
        if keep.imported_by_id != duplicate.imported_by_id:
            # No one import made them now, so undoing none may delete them.
            keep.imported_by = None
        duplicate.delete()
        keep.save()
        rename_pairs(keep)
        league.access_version += 1


def _refuse_if_they_met(one: Player, other: Player) -> None:
    shared = Table.objects.filter(seats__entrant__player=one).filter(seats__entrant__player=other)
    # A play that has been removed is no longer a table that they sat at.
    shared = shared.filter(Q(play=None) | Q(results__status__in=LIVE_STATUSES))
    if tables := shared.select_related("round__event", "game").order_by("pk")[:5]:
        message = _("%(one)s and %(other)s sat at the same table, so they cannot be one person.")
        raise Refused(
            message % {"one": one.name, "other": other.name},
            code="same_table",
            details=[_where(table) for table in tables],
        )


def _refuse_if_both_in_pairs(one: Player, other: Player) -> None:
    both = one.club.events.filter(pair_members__player=one).filter(pair_members__player=other)
    if events := both.order_by("pk").values_list("name", flat=True)[:5]:
        message = _("%(one)s and %(other)s are both in an event's pairs, where nobody plays twice.")
        names = {"one": one.name, "other": other.name}
        raise Refused(message % names, code="same_pairs_event", details=list(events))


def _refuse_if_both_still_to_play(one: Player, other: Player) -> None:
    """A member's link acts for one entry, so the other's games could not be seen or reported."""
    places = Entrant.objects.filter(status__in=HOLDING_A_PLACE)
    both = one.club.events.filter(kind=EventKind.TOURNAMENT, finished_at=None)
    for player in (one, other):
        both = both.filter(pk__in=places.filter(player=player).values("event"))
    if events := [each.name for each in both if format_of(current_stage(each)).in_own_time]:
        message = _("%(one)s and %(other)s are both still in an event. Drop one of them first.")
        names = {"one": one.name, "other": other.name}
        raise Refused(message % names, code="both_entered", details=events)


def _where(table: Table) -> str:
    event = table.round.event
    if event.kind == EventKind.CLUB_NIGHT:
        return " · ".join(str(part) for part in (table.game, table.played_on) if part)
    fields = {"event": event.name, "round": table.round.number, "table": table.number}
    return _("%(event)s, round %(round)s, table %(table)s") % fields


def _merge_member(member: SeasonMember, keep: Player) -> None:
    own = keep.season_places.get_or_create(season_id=member.season_id)[0]
    own.division_id, own.team = own.division_id or member.division_id, own.team or member.team
    own.opening_points += member.opening_points
    own.opening_games += member.opening_games
    own.save()
