"""Entrants' names in templates, with an entry number where two share one."""

from django import template

from tournaments.events.names import label_of, names
from tournaments.models import Event

register = template.Library()
register.filter("label", label_of)


@register.simple_tag
def entrant_labels(event: Event) -> dict[int, str]:
    """By id, for a list in which the `label` filter would cost queries for each row."""
    return {pk: name.label for pk, name in names(event.pk).items()}
