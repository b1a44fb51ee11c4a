"""Partners and their opponents, in templates."""

from django import template

from tournaments.events.results import sides

register = template.Library()
register.filter("sides", sides.sides_of)
register.filter(sides.has_partners)
register.filter(sides.one_seat_a_side)
register.filter(sides.company)
register.filter(sides.pairs_at)
