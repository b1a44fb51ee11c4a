"""For pages that are not a league's own."""

from django import template

from tournaments.events.fixtures.reading import withdrawal_of

register = template.Library()
register.filter(withdrawal_of)
