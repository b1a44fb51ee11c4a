"""A ladder's challenges and moves, in words."""

from datetime import date
from typing import Any

from django import template
from django.utils.translation import gettext as _

from tournaments.events.ladder.state import Challenge, Climb

register = template.Library()


def _players(challenge: Challenge) -> dict[str, str]:
    return {"challenger": challenge.challenger.label, "defender": challenge.defender.label}


@register.filter
def challenge_title(challenge: Challenge) -> str:
    return _("%(challenger)s challenges %(defender)s") % _players(challenge)


@register.filter
def outcome(challenge: Challenge) -> str:
    challenger, defender = challenge.challenger, challenge.defender
    if challenge.outcome == "unplayed":
        sentence = _("%(challenger)s and %(defender)s both forfeited")
    elif challenger.forfeit:
        sentence = _("%(challenger)s forfeited their challenge to %(defender)s")
    elif defender.forfeit:
        sentence = _("%(challenger)s had a walkover against %(defender)s")
    elif challenge.outcome == "drawn":
        sentence = _("%(challenger)s drew with %(defender)s")
    elif challenge.outcome == "won":
        sentence = _("%(challenger)s beat %(defender)s")
    else:
        sentence = _("%(challenger)s lost to %(defender)s")
    return sentence % _players(challenge)


@register.filter
def climb(made: Climb) -> str:
    fields: dict[str, Any] = {"player": made.player.label, **made.move._asdict()}
    if made.defender is None:
        return _("The desk moved %(player)s from rung %(before)s to %(after)s.") % fields
    sentence = _("%(player)s beat %(defender)s, and climbed from rung %(before)s to %(after)s.")
    return sentence % (fields | {"defender": made.defender.label})


@register.filter
def is_overdue(challenge: Challenge, today: date) -> bool:
    return challenge.due_on is not None and challenge.due_on < today
