"""Actions on club nights and their tables."""

from datetime import time

from django.utils.translation import gettext as _

from frontend.common.forms import changes, posted, whole_number
from frontend.leagues.dispatch import ClubPost, club_action
from frontend.leagues.plays.actions import receipt
from frontend.leagues.plays.forms import read_play
from frontend.nights import forms
from frontend.nights.identity import claim, sender_of
from tournaments.errors import Refused
from tournaments.leagues.plays.recording import sent_before
from tournaments.models import ChairKind, Role
from tournaments.nights import allotting, chairs, offers, planning, playing
from tournaments.nights.lookups import find_night, find_table


@club_action(Role.ORGANISER)
def create_night(post: ClubPost) -> None:
    night = planning.create_night(sender_of(post), **posted(forms.NewNightForm, post.request))
    post.go_to("night", post.club.slug, night.pk)


@club_action(Role.ORGANISER)
def change_night(post: ClubPost) -> str:
    night = find_night(post.club, post.integer("night"))
    given = changes(forms.NightForm, post.request, initial=forms.night_values(night))
    planning.change_night(sender_of(post), night.pk, given, and_later=bool(post.text("and_later")))
    return _("Saved.")


@club_action(Role.ORGANISER)
def cancel_night(post: ClubPost) -> None:
    planning.set_cancelled(sender_of(post), post.integer("night"), True)


@club_action(Role.ORGANISER)
def reinstate_night(post: ClubPost) -> None:
    planning.set_cancelled(sender_of(post), post.integer("night"), False)


@club_action(Role.ORGANISER)
def stop_nights(post: ClubPost) -> None:
    planning.stop_repeating(sender_of(post), post.integer("night"))


@club_action(Role.ORGANISER)
def renew_night_screen(post: ClubPost) -> None:
    planning.renew_screen_link(sender_of(post))


@club_action(None)
def say_who(post: ClubPost) -> None:
    claim(post.request, post.club, chairs.identify(sender_of(post), post.text("name")))


@club_action(None)
def forget_who(post: ClubPost) -> None:
    claim(post.request, post.club, None)


@club_action(None)
def offer_table(post: ClubPost) -> str:
    offer = posted(forms.OfferForm, post.request)
    table = offers.offer_table(sender_of(post), post.integer("night"), offer)
    return _("It is table %(table)s.") % {"table": table.number}


@club_action(None)
def change_table(post: ClubPost) -> str:
    table = find_table(post.club, post.integer("table"))
    stored = forms.table_values(table, post.access.labels)
    given = changes(forms.TableForm, post.request, initial=stored)
    if post.text("and_later"):
        given["repeats"] = True
    offers.change_table(sender_of(post), table.pk, given)
    return _("Saved.")


@club_action(None)
def stop_table_repeating(post: ClubPost) -> str:
    offers.change_table(sender_of(post), post.integer("table"), {"repeats": False})
    return _("Saved.")


@club_action(None)
def remove_table(post: ClubPost) -> None:
    table = find_table(post.club, post.integer("table"))
    offers.remove_table(sender_of(post), table.pk)
    post.go_to("night", post.club.slug, table.night_id)


@club_action(None)
def join_table(post: ClubPost) -> str | None:
    who = post.text("name") if post.texts("name") else None
    chair = chairs.join(sender_of(post), post.integer("table"), who)
    if chair.kind == ChairKind.WAITING:
        return _("The table is full, so that is a place on its waiting list.")
    return None


@club_action(None)
def leave_table(post: ClubPost) -> None:
    chairs.leave(sender_of(post), post.integer("table"), post.optional_integer("player"))


@club_action(None)
def rank_games(post: ClubPost) -> str:
    games = [whole_number(text) for text in post.texts("game") if text]
    who = post.optional_integer("player") or post.text("name") or None
    allotting.rank_games(sender_of(post), post.integer("night"), games, who)
    return _("Choices saved.") if games else _("Choices withdrawn.")


def _sitting(post: ClubPost) -> time | None:
    try:
        return time.fromisoformat(post.text("sitting")) if post.text("sitting") else None
    except ValueError:
        raise Refused(_("That is not a time of day.")) from None


@club_action(Role.SCORER)
def allot(post: ClubPost) -> str:
    outcome = allotting.allot_night(sender_of(post), post.integer("night"), _sitting(post))
    message = _("Given a chair: %(allotted)s. Left without one: %(left_out)s.")
    if outcome.proven < 2:
        message = _(
            "Given a chair: %(allotted)s. Left without one: %(left_out)s. Time ran out before "
            "this was proven to be the best."
        )
    return message % {"allotted": outcome.allotted, "left_out": outcome.left_out}


@club_action(Role.SCORER)
def undo_allotment(post: ClubPost) -> None:
    sitting = _sitting(post)
    post.confirm("undo_allotment", _("Take back the allotted chairs? People's choices are kept."))
    allotting.undo_allotment(sender_of(post), post.integer("night"), sitting)


@club_action(None)
def start_table(post: ClubPost) -> None:
    playing.start_table(sender_of(post), post.integer("table"))


@club_action(None)
def end_table(post: ClubPost) -> None:
    playing.end_table(sender_of(post), post.integer("table"))


@club_action(None)
def take_back_start(post: ClubPost) -> None:
    playing.take_back_start(sender_of(post), post.integer("table"))


@club_action(None)
def take_back_end(post: ClubPost) -> None:
    playing.take_back_end(sender_of(post), post.integer("table"))


@club_action(None)
def log_table(post: ClubPost) -> None:
    given, client_id = read_play(post.request), post.text("client_id")
    play = playing.log_result(sender_of(post), post.integer("table"), given, client_id=client_id)
    post.reply = receipt(play, theirs=bool(client_id) and not sent_before(post.club, client_id))
