"""Entrants' names in templates, with an entry number where two share one."""

from django import template

from tournaments.models import Event
from tournaments.selectors.entrants import names
from tournaments.selectors.labels import label_of

register = template.Library()
register.filter("label", label_of)


@register.simple_tag
def entrant_labels(event: Event) -> dict[int, str]:
    """By id, for a list in which the `label` filter would cost queries for each row."""
    return {pk: name.label for pk, name in names(event.pk).items()}
