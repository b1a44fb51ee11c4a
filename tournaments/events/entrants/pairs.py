"""Changing who is in a pair: finding a partner, parting, and bringing in a substitute."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, required_name
from tournaments.common.text import name_key
from tournaments.errors import Refused
from tournaments.events import hooks
from tournaments.events.change import Change, change, refuse_if_finished
from tournaments.events.entrants.club_players import release_player
from tournaments.events.entrants.entering import (
    Person,
    confirm_namesakes,
    edit_details,
    enter,
    give_players,
    has_taken_part,
    new_member,
    not_in_pairs,
)
from tournaments.events.entrants.members import (
    departing,
    find_member,
    name_pairs,
    without_partner,
)
from tournaments.events.entrants.overlaps import confirm_entrants_free
from tournaments.events.entrants.roster import find_entrant, find_entrants
from tournaments.events.entrants.waiting_list import (
    HOLDING_A_PLACE,
    fill_from_waiting_list,
    move_to,
)
from tournaments.events.names import label_of
from tournaments.models import (
    LIVE_STATUSES,
    Entrant,
    EntrantStatus,
    Event,
    PairMember,
    Presence,
    Result,
    Round,
    RoundState,
)
from tournaments.models.fields import new_link


def update_member(
    event: Event, actor: Actor, member_id: int, fields: Mapping[str, Any], confirmed: Confirmed = ()
) -> Entrant:
    """Correct a name, nickname or contact. A new name takes all their games with it."""
    with change(event, actor) as current:
        member = find_member(event, member_id)
        before, name = member.shown_name, fields.get("name", member.name)
        if name_key(name) != name_key(member.name):
            confirm_namesakes(event, [Person(name)], confirmed)
        edit_details(current, member, fields)
        name_pairs(event, [member.entrant_id])
        current.log("player_edited", player=before, now=member.shown_name)
        return find_entrant(event, member.entrant_id)


def pair_up(event: Event, actor: Actor, entrant_ids: Sequence[int]) -> Entrant:
    """Make one pair of two who entered alone. Each keeps their link."""
    with change(event, actor) as current:
        refuse_if_finished(event)
        chosen = sorted(find_entrants(event, entrant_ids), key=lambda each: each.number)
        if len(chosen) != 2 or without_partner(event).filter(pk__in=entrant_ids).count() != 2:
            raise Refused(_("Choose two people who have no partner."), code="not_two_alone")
        pair, other = chosen
        _complete(current, pair, _take_over(current, pair, other))
        return pair


def add_partner(
    event: Event, actor: Actor, entrant_id: int, person: Person, confirmed: Confirmed = ()
) -> Entrant:
    """For someone who entered alone. The partner is new, or is on the list alone too."""
    with change(event, actor) as current:
        refuse_if_finished(event)
        pair = _find_pair(event, entrant_id)
        if not without_partner(event).filter(pk=pair.pk).exists():
            message = _("%(pair)s are two already. Bring in a substitute instead.")
            raise Refused(message % {"pair": label_of(pair)}, code="pair_full")
        partner = _newcomer(current, pair, person, confirmed)
        _complete(current, pair, partner)
        confirm_entrants_free(current, event, [partner], confirmed)
        return pair


def bring_partner(current: Change, pair: Entrant, person: Person, confirmed: Confirmed) -> None:
    """From the phone of someone who signed up alone, which may not take anyone off the list."""
    confirm_namesakes(current.event, [person], confirmed, at_the_desk=False)
    partner = _new(current.event, person)
    _complete(current, pair, partner, by=pair)
    confirm_entrants_free(current, current.event, [partner], confirmed, names_typed=True)


def _complete(
    current: Change, pair: Entrant, partner: PairMember, by: Entrant | None = None
) -> None:
    partner.entrant, partner.position = pair, 2
    partner.save()
    name_pairs(current.event, [pair.pk])
    pair.refresh_from_db()
    current.log("paired_up", by=by, player=label_of(pair))


def split_pair(event: Event, actor: Actor, entrant_id: int) -> list[Entrant]:
    """Before they have played. Each is then on the list alone, and keeps their link."""
    with change(event, actor) as current:
        pair = _find_pair(event, entrant_id)
        label, second = label_of(pair), pair.members.filter(position=2).first()
        if second is None:
            raise Refused(_("%(player)s has no partner.") % {"player": label}, code="no_partner")
        if has_taken_part(pair):
            message = _("%(pair)s are part of a round. Bring in a substitute, or drop them.")
            raise Refused(message % {"pair": label}, code="has_played")
        if pair.status in HOLDING_A_PLACE:
            move_to(pair, EntrantStatus.REGISTERED)
        pair.pair_name = ""
        pair.save()
        alone = Person(second.name, team=str(pair.team or ""), ranked=pair.ranked)
        [other] = enter(event, [alone], EntrantStatus(pair.status), as_players=False)
        other.members.all().delete()
        other.joined_version = pair.joined_version
        other.save()
        second.entrant, second.position = other, 1
        second.save()
        name_pairs(event, [pair.pk, other.pk])
        current.revoke()
        current.log("pair_split", player=label)
        hooks.entrants_changed(current, ())
        return find_entrants(event, [pair.pk, other.pk])


def substitute(
    event: Event,
    actor: Actor,
    member_id: int,
    person: Person,
    *,
    from_round: int | None = None,
    confirmed: Confirmed = (),
) -> Entrant:
    """Put `person` in a member's place. The pair keeps its results, and its seat.

    The games that have a result stay the leaver's, or else those before `from_round`.
    """
    with change(event, actor) as current:
        check_range(_("The round"), from_round, 1, limits.ROUNDS + 1)
        leaver = find_member(event, member_id)
        pair, position = leaver.entrant, leaver.position
        newcomer = _newcomer(current, pair, person, confirmed)
        _keep_lineups(pair, from_round)
        leaver.position, leaver.link, leaver.claimed_at = None, new_link(), None
        leaver.save()
        newcomer.entrant, newcomer.position = pair, position
        newcomer.save()
        confirm_entrants_free(current, event, [newcomer], confirmed)
        if from_round:
            # Someone who comes back may have played some of those beside the leaver.
            later = leaver.rounds.filter(number__gte=from_round)
            moving = list(later.exclude(pk__in=newcomer.rounds.all()))
            leaver.rounds.remove(*moving)
            newcomer.rounds.add(*moving)
        gone = [] if leaver.rounds.exists() else [leaver]
        current.log(
            "substituted", player=leaver.shown_name, now=newcomer.shown_name, **departing(gone)
        )
        if gone:
            release_player(leaver)
            leaver.delete()
        name_pairs(event, [pair.pk])
        current.revoke()
        return find_entrant(event, pair.pk)


def rounds_of_pair(pair: Entrant) -> list[int]:
    """The numbers of the rounds in which it has a seat or a bye."""
    return list(_rounds_with(pair).order_by("number").values_list("number", flat=True))


def _rounds_with(pair: Entrant) -> QuerySet[Round]:
    there = pair.attendances.filter(presence__in=(Presence.IN, Presence.BYE))
    return Round.objects.filter(pk__in=there.values("round"))


def _keep_lineups(pair: Entrant, from_round: int | None) -> None:
    """Note the present members against the rounds that are theirs, unless others have those."""
    rounds = _rounds_with(pair)
    if from_round:
        rounds = rounds.filter(number__lt=from_round)
    else:
        results = Result.objects.filter(lines__entrant=pair, status__in=LIVE_STATUSES, ended=True)
        played = Q(pk__in=results.values("table__round"))
        rounds = rounds.filter(played | Q(state=RoundState.CLOSED))
    noted = PairMember.rounds.through.objects.filter(pairmember__entrant=pair)
    unnoted = list(rounds.exclude(pk__in=noted.values("round")))
    for member in pair.members.exclude(position=None):
        member.rounds.add(*unnoted)


def _find_pair(event: Event, entrant_id: int) -> Entrant:
    if not event.pairs:
        raise not_in_pairs()
    return find_entrant(event, entrant_id)


def _newcomer(current: Change, pair: Entrant, person: Person, confirmed: Confirmed) -> PairMember:
    """By name: one who was in this pair before, one who has no partner, or someone new."""
    event, key = current.event, name_key(required_name(person.name))
    alone = without_partner(event).exclude(pk=pair.pk)
    free = event.pair_members.filter(Q(entrant=pair, position=None) | Q(entrant__in=alone))
    named = [each for each in free if key in (name_key(each.name), name_key(each.nickname))]
    if len(named) > 1:
        message = _("Several players are called %(name)s. Give one a nickname, and use that.")
        raise Refused(message % {"name": named[0].name}, code="which_player")
    if not named:
        confirm_namesakes(event, [person], confirmed)
        return _new(event, person)
    [known] = named
    typed = {"nickname": person.nickname, "contact": person.contact}
    edit_details(current, known, {field: text for field, text in typed.items() if text})
    return known if known.entrant_id == pair.pk else _take_over(current, pair, known.entrant)


def _new(event: Event, person: Person) -> PairMember:
    member = new_member(event, person, None)
    give_players(event, [member])
    return member


def _take_over(current: Change, pair: Entrant, other: Entrant) -> PairMember:
    """Take the one member of `other`, whose entry goes. The pair has the better of their places."""
    member = other.members.get(position=1)
    member.entrant, member.position = pair, None
    member.save()
    is_better = pair.status not in HOLDING_A_PLACE and other.status != EntrantStatus.DROPPED
    if is_better and not has_taken_part(pair):
        move_to(pair, EntrantStatus(other.status))
    if pair.imported_by_id != other.imported_by_id:
        # No one import made it now, so undoing none may delete it.
        pair.imported_by = None
    pair.pair_name, pair.team = pair.pair_name or other.pair_name, pair.team or other.team
    pair.save()
    other.companions.exclude(pk=pair.pk).update(signed_up_by=pair)
    other.delete()
    current.revoke()
    if other.status in HOLDING_A_PLACE and not current.event.finished_at:
        fill_from_waiting_list(current)
    return member
