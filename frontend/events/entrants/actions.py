"""The desk's actions on players."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.common.forms import changes
from frontend.events.dispatch import EventPost, action
from frontend.events.entrants.forms import PairForm, PlayerForm
from tournaments.errors import Refused
from tournaments.events.entrants import entering, links
from tournaments.events.entrants.members import looking_for_partner
from tournaments.events.entrants.roster import entrant_ids, find_entrant
from tournaments.events.format import format_of
from tournaments.events.stages.rules import current_stage
from tournaments.exchange.rosters import import_roster
from tournaments.exchange.uploads import ask_spelling, people_in, read_roster_upload
from tournaments.files import Roster, read_pasted_roster
from tournaments.files.pair_roster import read_pasted_pairs
from tournaments.models import EntrantStatus, Role


@action(Role.ORGANISER)
def add_players(post: EventPost) -> str:
    roster, checked_in = _typed_roster(post), bool(post.text("checked_in"))
    added = entering.add_entrants(
        post.event, post.actor, people_in(roster), checked_in=checked_in, confirmed=post.confirmed
    )
    return _added(post, len(added), roster)


def _typed_roster(post: EventPost) -> Roster:
    if post.event.pairs:
        return read_pasted_pairs(post.text("names"))
    in_teams = format_of(current_stage(post.event)).teams_lead
    return read_pasted_roster(post.text("names"), in_teams=in_teams)


@action(Role.ORGANISER)
def import_players(post: EventPost) -> str:
    upload = post.request.FILES.get("file")
    if upload is None:
        raise Refused(_("Choose a file."))
    ask_spelling(upload, post.request.POST)
    roster, checked_in = (
        read_roster_upload(post.event, upload, post.request.POST),
        bool(post.text("checked_in")),
    )
    added = import_roster(
        post.event,
        post.actor,
        roster,
        upload.name or "",
        checked_in=checked_in,
        confirmed=post.confirmed,
    )
    return _added(post, len(added), roster)


def _added(post: EventPost, count: int, roster: Roster) -> str:
    message = ngettext("Added %(count)s player.", "Added %(count)s players.", count)
    if not post.event.pairs:
        return " ".join([message % {"count": count}, *roster.notes])
    pairs = sum(bool(each.partner) for each in roster.people)
    said = {
        ngettext("Added %(count)s pair.", "Added %(count)s pairs.", pairs): pairs,
        ngettext(
            "Added %(count)s person who needs a partner.",
            "Added %(count)s people who need a partner.",
            count - pairs,
        ): count - pairs,
    }
    return " ".join([*(text % {"count": n} for text, n in said.items() if n), *roster.notes])


@action(Role.SCORER)
def set_status(post: EventPost) -> None:
    if post.text("status") not in EntrantStatus.values:
        raise Refused(_("Choose a status."))
    status = EntrantStatus(post.text("status"))
    entering.set_status(post.event, post.actor, post.integers("player"), status, post.confirmed)


@action(Role.SCORER)
def check_in_all(post: EventPost) -> str | None:
    alone = {each.pk for each in looking_for_partner(post.event)}
    ids = [pk for pk in entrant_ids(post.event, EntrantStatus.REGISTERED) if pk not in alone]
    entering.set_status(post.event, post.actor, ids, EntrantStatus.PLAYING, post.confirmed)
    return _("Anyone who needs a partner is not checked in yet.") if alone else None


@action(Role.ORGANISER)
def save_player(post: EventPost) -> str:
    entrant = find_entrant(post.event, post.integer("player"))
    fields = changes(PairForm if post.event.pairs else PlayerForm, post.request, stored=entrant)
    entering.update_entrant(post.event, post.actor, entrant.pk, fields)
    return _("Player saved.")


@action(Role.ORGANISER)
def remove_player(post: EventPost) -> str:
    ask = "remove_player" not in post.confirmed
    entering.remove_entrant(post.event, post.actor, post.integer("player"), ask=ask)
    post.go_to("desk-players", post.event.slug)
    return _("Player removed.")


@action(Role.ORGANISER)
def reissue_link(post: EventPost) -> str:
    person = links.find_participant(post.event, post.integer("player"))
    message = _("Reissue the link of %(player)s? Their phone and printed card stop working.")
    post.confirm("reissue_link", message % {"player": links.own_label(person)})
    links.reissue_link(post.event, post.actor, person.pk)
    return _("The old link no longer works, and the name can be picked again.")


@action(Role.ORGANISER)
def reissue_all_links(post: EventPost) -> str:
    links.reissue_all_links(post.event, post.actor, post.confirmed)
    return _("Every name can be picked again.")
