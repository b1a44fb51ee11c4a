"""Links between a member's own page and their events' pages."""

from typing import Any

from django import template
from django.template.context import RequestContext
from django.urls import reverse

from frontend.common.pages import actor
from tournaments.events.access import own_player
from tournaments.events.entrants.entries import Entry
from tournaments.models import Club

register = template.Library()


@register.filter
def own_page(entry: Entry) -> str:
    """The first visit takes their name off the list that other phones pick from."""
    return reverse("me" if entry.person.claimed_at else "link-opened", args=[entry.event.slug])


@register.inclusion_tag("members/way_back.html", takes_context=True)
def way_to_member_page(context: RequestContext, club: Club) -> dict[str, Any]:
    return {"club": club, "member": own_player(club.pk, actor(context.request))}
