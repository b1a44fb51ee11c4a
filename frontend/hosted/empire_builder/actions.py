"""Actions of an Empire Builder event."""

from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.common.forms import posted
from frontend.events.dispatch import EventPost, action
from frontend.hosted.empire_builder.forms import EmpireEventForm
from tournaments.models import Role
from tournaments.online.settings import set_up_empire_builder


@action(Role.ORGANISER)
def save_empire_builder(post: EventPost) -> str:
    data = posted(EmpireEventForm, post.request, initial=EmpireEventForm.stored(post.event))
    settings, hosting = EmpireEventForm.settings(data), EmpireEventForm.hosting(data)
    set_up_empire_builder(post.event, post.actor, settings, hosting)
    post.go_to = reverse("desk", args=[post.event.slug])
    return _("Settings saved.")
