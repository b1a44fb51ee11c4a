"""Actions on the event as a whole."""

from django.utils.translation import gettext as _

from frontend.common.forms import changes, posted
from frontend.events.dispatch import EventPost, action
from frontend.events.setup.forms import CopyForm, SettingsForm
from frontend.events.setup.scoring_form import ScoringForm
from tournaments.events import announcements
from tournaments.events.setup import copies, deleting
from tournaments.events.setup import settings as events
from tournaments.events.stages.queries import find_stage
from tournaments.events.stages.rules import scoring_of
from tournaments.exchange.uploads import ask_spelling, read_scoring_upload
from tournaments.models import Role
from tournaments.scoring import PRESET_NAMES, preset


@action(Role.ORGANISER)
def save_settings(post: EventPost) -> str:
    settings = changes(SettingsForm, post.request, event=post.event)
    events.update_event(post.event, post.actor, settings)
    return _("Settings saved.")


@action(Role.ORGANISER)
def open_signup(post: EventPost) -> None:
    events.update_event(post.event, post.actor, {"signup_open": post.text("open") == "1"})


@action(Role.ORGANISER)
def save_scoring(post: EventPost) -> str:
    stage = find_stage(post.event, post.optional_integer("stage"))
    scoring = posted(ScoringForm, post.request, current=scoring_of(stage))["scoring"]
    events.set_scoring(post.event, post.actor, scoring, stage.order)
    return _("Scoring saved.")


@action(Role.ORGANISER)
def load_scoring(post: EventPost) -> str:
    if upload := post.request.FILES.get("file"):
        ask_spelling(upload, post.request.POST)
        scoring, notes = read_scoring_upload(upload, post.request.POST)
    else:
        scoring, notes = preset(post.text("preset")), []
    stage = find_stage(post.event, post.optional_integer("stage"))
    if scoring_of(stage) not in (scoring, *map(preset, PRESET_NAMES)):
        message = _("This stage's scoring is not one of the presets, and will be lost. Replace it?")
        post.confirm("replace_scoring", message)
    events.set_scoring(post.event, post.actor, scoring, stage.order)
    return " ".join([_("Scoring saved."), *notes])


@action(Role.ORGANISER)
def finish(post: EventPost) -> None:
    events.finish_event(post.event, post.actor, post.confirmed)


@action(Role.ORGANISER)
def reopen_event(post: EventPost) -> None:
    events.reopen_event(post.event, post.actor)


@action(Role.OWNER)
def delete_event(post: EventPost) -> str:
    deleting.delete_event(post.event, post.actor, post.confirmed)
    post.go_to("club", post.event.club.slug)
    return _("Event deleted.")


@action(Role.ORGANISER)
def renew_screen_link(post: EventPost) -> str:
    message = _(
        "Renew the projector's link and the room's code? The projector and printed posters stop "
        "working, but players who have picked their names keep their pages."
    )
    post.confirm("renew_screen_link", message)
    events.renew_screen_link(post.event, post.actor)
    return _("The old projector link and room code no longer work.")


@action(Role.ORGANISER)
def renew_signup_link(post: EventPost) -> str:
    message = _("Renew the sign-up link? The one that you have shared stops working for good.")
    post.confirm("renew_signup_link", message)
    events.renew_signup_link(post.event, post.actor)
    return _("The old sign-up link no longer works.")


@action(Role.ORGANISER)
def announce(post: EventPost) -> None:
    announcements.announce(post.event, post.actor, post.text("text"))


@action(Role.ORGANISER)
def take_down(post: EventPost) -> None:
    announcements.take_down(post.event, post.actor, post.integer("announcement"))


@action(Role.ORGANISER)
def copy_event(post: EventPost) -> str:
    copy = copies.copy_event(post.event, post.actor, **posted(CopyForm, post.request))
    post.go_to("desk", copy.slug)
    return _("This is the copy.")
