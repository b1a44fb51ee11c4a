"""The desk's actions on the people in pairs."""

from django.utils.translation import gettext as _

from frontend.common.forms import changes, posted
from frontend.events.dispatch import EventPost, action
from frontend.events.entrants.forms import MemberForm, NewcomerForm
from tournaments.events.entrants import pairs
from tournaments.events.entrants.entering import Person
from tournaments.events.entrants.members import (
    find_member,
)
from tournaments.events.names import label_of
from tournaments.models import Entrant, Role


@action(Role.ORGANISER)
def save_pair_member(post: EventPost) -> str:
    member = find_member(post.event, post.integer("member"))
    fields = changes(MemberForm, post.request, stored=member)
    pairs.update_member(post.event, post.actor, member.pk, fields, post.confirmed)
    return _("Player saved.")


@action(Role.ORGANISER)
def pair_up(post: EventPost) -> str:
    return _are_a_pair(pairs.pair_up(post.event, post.actor, post.integers("player")))


@action(Role.ORGANISER)
def add_partner(post: EventPost) -> str:
    alone, person = post.integer("player"), Person(**posted(NewcomerForm, post.request))
    return _are_a_pair(pairs.add_partner(post.event, post.actor, alone, person, post.confirmed))


def _are_a_pair(pair: Entrant) -> str:
    return _("%(pair)s are a pair. Check them in when both are here.") % {"pair": label_of(pair)}


@action(Role.ORGANISER)
def split_pair(post: EventPost) -> str:
    pairs.split_pair(post.event, post.actor, post.integer("player"))
    post.go_to("desk-players", post.event.slug)
    return _("Each of them now needs a partner.")


@action(Role.ORGANISER)
def substitute(post: EventPost) -> str:
    pair = pairs.substitute(
        post.event,
        post.actor,
        post.integer("member"),
        Person(**posted(NewcomerForm, post.request)),
        from_round=post.optional_integer("from_round"),
        confirmed=post.confirmed,
    )
    return _("The pair is now %(pair)s.") % {"pair": label_of(pair)}
