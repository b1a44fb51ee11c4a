"""Adding players to an event, and checking them in and out."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import BotLevel
from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm, required_name, short_text
from tournaments.common.text import clean_name, name_key
from tournaments.db.bulk import insert_objects, insert_rows
from tournaments.errors import NeedsConfirming, Refused
from tournaments.events import hooks
from tournaments.events.change import Change, change, refuse_if_finished
from tournaments.events.entrants.club_players import release_player
from tournaments.events.entrants.members import (
    Participant,
    departing,
    name_pairs,
    names_of_pair,
    refuse_without_partner,
)
from tournaments.events.entrants.overlaps import confirm_entrants_free
from tournaments.events.entrants.roster import find_entrant, find_entrants
from tournaments.events.entrants.waiting_list import (
    HOLDING_A_PLACE,
    fill_from_waiting_list,
    move_to,
)
from tournaments.events.names import label_of, labels_of
from tournaments.events.stages.queries import is_open
from tournaments.events.stages.rules import current_stage
from tournaments.models import (
    Entrant,
    EntrantStatus,
    Event,
    FormerName,
    PairMember,
    Player,
    Presence,
    Role,
    StageEntry,
    Team,
)
from tournaments.workers.bulk_request import move_if_large


@dataclass(frozen=True)
class Person:
    """With a `partner` it is a pair, whose `team` and `ranked` are the first person's."""

    name: str
    nickname: str = ""
    team: str = ""
    contact: str = ""
    ranked: bool = True
    partner: "Person | None" = None
    pair_name: str = ""

    @property
    def both(self) -> list["Person"]:
        return [self, self.partner] if self.partner else [self]


def add_entrants(
    event: Event,
    actor: Actor,
    people: Sequence[Person],
    *,
    checked_in: bool = False,
    confirmed: Confirmed = (),
) -> list[Entrant]:
    """The desk may go over the capacity, which limits only the sign-up link."""
    return Newcomers(people).add(event, actor, checked_in=checked_in, confirmed=confirmed)


class Newcomers:
    """People with as much made ready as needs no lock, which for thousands is half of the work."""

    def __init__(self, people: Sequence[Person]) -> None:
        move_if_large(rows=len(people))
        self.people, self._entrants = people, _unsaved(people)

    def add(
        self, event: Event, actor: Actor, *, checked_in: bool, confirmed: Confirmed
    ) -> list[Entrant]:
        with change(event, actor) as current:
            if not self.people:
                raise Refused(_("Type at least one name."), code="name_missing")
            confirm_namesakes(event, self.people, confirmed)
            status = EntrantStatus.PLAYING if checked_in else EntrantStatus.REGISTERED
            _save(event, self.people, self._entrants, status, as_players=True)
            confirm_entrants_free(current, event, self._entrants, confirmed)
            current.log("players_added", players=labels_of(self._entrants))
            hooks.entrants_changed(current, confirmed)
            return self._entrants


def add_bots(event: Event, actor: Actor, count: int, level: BotLevel) -> list[Entrant]:
    """Checked in and unranked, to fill online tables."""
    with change(event, actor) as current:
        check_range(_("The number of bots"), count, 1, limits.BOTS_AT_ONCE)
        if not current_stage(event).online:
            raise Refused(_("Bots play only in an online event."), code="not_online")
        first = event.entrants.exclude(bot="").count() + 1
        names = (_("Bot %(number)s") % {"number": n} for n in range(first, first + count))
        bots = enter(
            event, [Person(name, ranked=False) for name in names], EntrantStatus.PLAYING, level
        )
        current.log("players_added", players=[bot.name for bot in bots])
        hooks.entrants_changed(current, ())
        return bots


def confirm_namesakes(
    event: Event, people: Sequence[Person], confirmed: Confirmed, *, at_the_desk: bool = True
) -> None:
    """Two people may share a name, but more often one has been entered twice.

    Whoever enters a partner may not know their nickname, so in pairs the name alone is enough.
    From a phone it must be a name that is on show, or the question would give it away.
    """
    listed = (event.pair_members if event.pairs else event.entrants).values_list("name", "nickname")
    seen = {(name_key(name), name_key(nickname)) for name, nickname in listed}
    by_name = {name for name, nickname in seen if at_the_desk or not nickname}
    repeated = []
    for person in (each for entered in people for each in entered.both):
        key = (name_key(required_name(person.name)), name_key(clean_name(person.nickname)))
        if key in seen or (event.pairs and key[0] in by_name):
            repeated.append(clean_name(person.name))
        seen.add(key)
        by_name.add(key[0])
    if repeated:
        message = ngettext(
            "This name is on the list already. Is it a second person with the same name?",
            "These names are on the list already. Are they other people with the same names?",
            len(repeated),
        )
        confirm(confirmed, "same_name", message, repeated[:20])


def enter(
    event: Event,
    people: Sequence[Person],
    status: EntrantStatus,
    bot: str = "",
    *,
    as_players: bool = True,
) -> list[Entrant]:
    """Create entrants, in a fixed number of queries. The caller holds the event's lock.

    Unless they are bots, or not `as_players`, each is one of the club's players.
    """
    entrants = _unsaved(people, bot)
    _save(event, people, entrants, status, as_players=as_players and not bot)
    return entrants


def _unsaved(people: Sequence[Person], bot: str = "") -> list[Entrant]:
    _refuse_too_many(len(people))
    return [Entrant(ranked=each.ranked, bot=bot, **_details(each)) for each in people]


def _refuse_too_many(count: int) -> None:
    if count > limits.ENTRANTS:
        raise Refused(
            _("An event may have %(limit)s players.") % {"limit": limits.ENTRANTS},
            code="too_many_players",
        )


def _save(
    event: Event,
    people: Sequence[Person],
    entrants: Sequence[Entrant],
    status: EntrantStatus,
    *,
    as_players: bool,
) -> None:
    refuse_if_finished(event)
    _refuse_too_many(event.entrants.count() + len(people))
    teams = teams_named(event, {person.team: None for person in people})
    first = (event.entrants.aggregate(last=Max("number"))["last"] or 0) + 1
    for number, (person, entrant) in enumerate(zip(people, entrants, strict=True), first):
        entrant.event, entrant.number, entrant.status = event, number, status.value
        entrant.joined_version = event.version
        if person.team:
            entrant.team = teams.get(name_key(person.team))
    if event.pairs:
        _save_pairs(event, people, entrants, as_players=as_players)
    elif any(person.partner or person.pair_name for person in people):
        raise not_in_pairs()
    else:
        if as_players:
            give_players(event, entrants)
        insert_objects(entrants)
    for stage in filter(is_open, event.stages.filter(started=True)):
        insert_rows(StageEntry, ("stage", "entrant"), ((stage.pk, each.pk) for each in entrants))


def not_in_pairs() -> Refused:
    return Refused(_("This event is not played in pairs."), code="not_in_pairs")


def _save_pairs(
    event: Event, people: Sequence[Person], entrants: Sequence[Entrant], *, as_players: bool
) -> None:
    pairs = [
        [new_member(event, each, position) for position, each in enumerate(person.both, 1)]
        for person in people
    ]
    members = [member for pair in pairs for member in pair]
    if as_players:
        give_players(event, members)
    for person, entrant, pair in zip(people, entrants, pairs, strict=True):
        entrant.pair_name = named = clean_name(person.pair_name)
        (entrant.name, entrant.nickname), entrant.contact = names_of_pair(pair, named, named), ""
        if len(pair) == 1 and entrant.status == EntrantStatus.PLAYING:
            entrant.status = EntrantStatus.REGISTERED.value
    insert_objects(entrants)
    for entrant, pair in zip(entrants, pairs, strict=True):
        for member in pair:
            member.entrant = entrant
    insert_objects(members)
    # A pair's own name may have a hidden player's in it.
    if any(each.pair_name for each in entrants) and name_pairs(event):
        nicknames = dict(event.entrants.values_list("pk", "nickname"))
        for entrant in entrants:
            entrant.nickname = nicknames[entrant.pk]


def new_member(event: Event, person: Person, position: int | None) -> PairMember:
    """Unsaved, and in no pair yet."""
    return PairMember(event=event, position=position, **_details(person))


def _details(person: Person) -> dict[str, str]:
    return {
        "name": required_name(person.name),
        "nickname": clean_name(person.nickname),
        "contact": short_text(person.contact, limits.CONTACT_LENGTH),
    }


def give_players(event: Event, people: Sequence[Participant]) -> None:
    """Make each one of the club's players, unsaved. Those who are hidden stay so."""
    players = players_named(event, [each.name for each in people])
    for person, player in zip(people, players, strict=True):
        person.player, person.nickname = player, person.nickname or player.alias


def players_named(event: Event, names: Sequence[str]) -> list[Player]:
    players = find_players(event, names)
    insert_objects([player for player in players if player.pk is None])
    return players


def find_players(event: Event, names: Sequence[str]) -> list[Player]:
    """For each name, the club's player of that name who is not in the event, or an unsaved one."""
    free = defaultdict(list)
    others = Player.objects.filter(club_id=event.club_id)
    others = others.exclude(**{"pair_places__event" if event.pairs else "entries__event": event})
    for former in FormerName.objects.filter(player__in=others).select_related("player"):
        free[name_key(former.name)].append(former.player)
    for player in others.order_by("-pk"):
        free[name_key(player.name)].append(player)
    players, taken = [], set()
    for name in names:
        known = [player for player in free[name_key(name)] if player.pk not in taken]
        players.append(known[-1] if known else Player(club_id=event.club_id, name=name))
        taken.add(players[-1].pk)
    return players


def teams_named(event: Event, names: Iterable[str]) -> dict[str, Team]:
    """The event's teams by `name_key`, with any of `names` that are new created."""
    teams = {name_key(team.name): team for team in event.teams.all()}
    for name in filter(None, map(clean_name, names)):
        teams.setdefault(name_key(name), Team(event=event, name=name))
    Team.objects.bulk_create([team for team in teams.values() if team.pk is None])
    return teams


def update_entrant(
    event: Event, actor: Actor, entrant_id: int, fields: Mapping[str, Any]
) -> Entrant:
    """`fields` holds any of the fields of `Person`."""
    with change(event, actor) as current:
        entrant = find_entrant(event, entrant_id)
        before = label_of(entrant)
        entrant.ranked = fields.get("ranked", entrant.ranked)
        if "team" in fields:
            entrant.team = teams_named(event, [fields["team"]]).get(name_key(fields["team"]))
        if event.pairs:
            _name_pair(entrant, fields)
        elif fields.get("pair_name"):
            raise not_in_pairs()
        else:
            edit_details(current, entrant, fields)
        current.log(
            "pair_edited" if event.pairs else "player_edited", player=before, now=label_of(entrant)
        )
        return entrant


def _name_pair(entrant: Entrant, fields: Mapping[str, Any]) -> None:
    if fields.keys() & {"name", "nickname", "contact"}:
        message = _("Change the name, nickname or contact of one of the pair, or the pair's name.")
        raise Refused(message, code="is_a_pair")
    entrant.pair_name = clean_name(fields.get("pair_name", entrant.pair_name))
    entrant.save()
    name_pairs(entrant.event, [entrant.pk])
    entrant.refresh_from_db()


def edit_details(current: Change, person: Participant, fields: Mapping[str, Any]) -> None:
    """Under another name, they are another of the club's players."""
    old_name = person.name
    person.name = required_name(fields.get("name", person.name))
    person.nickname = clean_name(fields.get("nickname", person.nickname))
    person.contact = short_text(fields.get("contact", person.contact), limits.CONTACT_LENGTH)
    if person.name != old_name and not (isinstance(person, Entrant) and person.bot):
        if person.player and person.player.link:
            current.revoke()
        release_player(person)
        person.player = players_named(person.event, [person.name])[0]
    person.nickname = person.nickname or (person.player.alias if person.player else "")
    person.save()


def set_status(
    event: Event,
    actor: Actor,
    entrant_ids: Collection[int],
    status: EntrantStatus,
    confirmed: Confirmed = (),
) -> None:
    """Check in, sit out, drop or bring back. Rounds that are already seated stay as they are.

    Whoever is put back on the waiting list stands where their sign-up puts them.
    """
    with change(event, actor, Role.SCORER) as current:
        moved = [each for each in find_entrants(event, entrant_ids) if each.status != status]
        if not moved:
            return
        refuse_if_finished(event)
        if status in (EntrantStatus.PLAYING, EntrantStatus.SITTING_OUT):
            refuse_without_partner(event, {each.pk for each in moved})
        had_places = [each.pk for each in moved if each.status in HOLDING_A_PLACE]
        sent_to_wait = [each.pk for each in moved if not each.was_waiting]
        returning = [each for each in moved if each.has_dropped]
        for entrant in moved:
            move_to(entrant, status)
        with current.touching(entrants=[each.pk for each in moved]):
            Entrant.objects.bulk_update(moved, ["status", "was_waiting"], batch_size=500)
        if returning:
            confirm_entrants_free(current, event, returning, confirmed)
        current.log("status_changed", players=labels_of(moved), status=status)
        if status == EntrantStatus.DROPPED and had_places:
            fill_from_waiting_list(current)
        elif status == EntrantStatus.WAITING and event.capacity is not None:
            fill_from_waiting_list(current, passing_over=sent_to_wait)
        hooks.entrants_changed(current, confirmed)


def has_taken_part(entrant: Entrant) -> bool:
    in_rounds = entrant.attendances.filter(presence__in=(Presence.IN, Presence.BYE))
    return in_rounds.exists() or entrant.lines.exists()


def remove_entrant(event: Event, actor: Actor, entrant_id: int, *, ask: bool = False) -> None:
    """With `ask`, stop at the question whether it is meant."""
    with change(event, actor) as current:
        entrant = find_entrant(event, entrant_id)
        label = label_of(entrant)
        if has_taken_part(entrant):
            raise Refused(
                _("%(player)s is part of a round, so cannot be removed. Drop them instead.")
                % {"player": label},
                code="has_played",
            )
        if ask:
            message = _("Remove %(player)s, with their details and link? This cannot be undone.")
            raise NeedsConfirming(message % {"player": label}, code="remove_player")
        members = list(entrant.members.all())
        release_player(entrant)
        for member in members:
            release_player(member)
        entrant.delete()
        current.revoke()
        current.log("player_removed", player=label, **departing(members or [entrant]))
        if entrant.status in HOLDING_A_PLACE:
            fill_from_waiting_list(current)
        hooks.entrants_changed(current, ())


def take_out(event: Event, actor: Actor, entrants: QuerySet[Entrant]) -> None:
    """Undo their entry, and leave the club's players alone. The caller has checked the role, and
    `entrants` finds only those who are part of no round.
    """
    with change(event, actor, role=None) as current:
        if going := list(entrants.filter(event=event)):
            people = [*PairMember.objects.filter(entrant__in=entrants, event=event)] or going
            current.log("players_removed", players=labels_of(going), **departing(people))
            entrants.filter(event=event).delete()
            current.revoke()
            if not event.finished_at and any(each.status in HOLDING_A_PLACE for each in going):
                fill_from_waiting_list(current)
            hooks.entrants_changed(current, ())
