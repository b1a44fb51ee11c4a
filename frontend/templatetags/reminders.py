"""The card on a member's page that turns reminders on and off."""

from typing import Any

from django import template
from django.template.context import RequestContext

from frontend.reminders.forms import reminders_form
from tournaments.reminders.mail.subscriptions import masked_address, own_subscription, why_no_mail

register = template.Library()


@register.inclusion_tag("reminders/own.html", takes_context=True)
def own_reminders(context: RequestContext) -> dict[str, Any]:
    club, member = context["club"], context["member"]
    subscription = own_subscription(club, context["access"].actor, member.pk)
    return {
        "club": club,
        "member": member,
        "subscription": subscription,
        "address": masked_address(subscription) if subscription else "",
        "no_mail": why_no_mail(club),
        "form": reminders_form(subscription),
    }
