"""A review of rotating partners, in words."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.seating.partners.review import PartnerReview


def describe_partners(review: PartnerReview) -> str:
    count = review.repeats
    if not count:
        return _("Nobody has the same partner again.")
    if count == review.unavoidable:
        message = ngettext(
            "%(count)s partnership is repeated, the proven minimum.",
            "%(count)s partnerships are repeated, the proven minimum.",
            count,
        )
    elif review.unavoidable:
        message = ngettext(
            "%(count)s partnership is repeated. No seating repeats fewer than %(least)s.",
            "%(count)s partnerships are repeated. No seating repeats fewer than %(least)s.",
            count,
        )
    else:
        message = ngettext(
            "%(count)s partnership is repeated.", "%(count)s partnerships are repeated.", count
        )
    return message % {"count": count, "least": review.unavoidable}


def describe_partner_plan(review: PartnerReview) -> str:
    fewest, most = review.times_opposed
    if (review.times_partnered, review.times_opposed) == ((1, 1), (2, 2)):
        return _("A perfect schedule: everyone partners each other player once, and opposes twice.")
    if most <= 1:
        opponents = _("Nobody has the same opponent twice.")
    elif fewest == most:
        opponents = _("Each two players are opponents %(most)s times.")
    else:
        opponents = _("Each two players are opponents from %(fewest)s to %(most)s times.")
    return f"{describe_partners(review)} {opponents % {'fewest': fewest, 'most': most}}"


def partner_compromises(review: PartnerReview, label: Mapping[int, str]) -> list[tuple[int, str]]:
    """The gravest first, each after the index of its round."""
    partners = _("%(first)s and %(second)s are partners again at table %(table)s.")
    opponents = _(
        "%(first)s and %(second)s are opponents at table %(table)s, which makes %(times)s times."
    )
    early = _("%(player)s sits out again before everyone else has.")
    lines = []
    for message, found in ((partners, review.partners), (opponents, review.opponents)):
        for index, table, a, b, times in found:
            fields = {"first": label[a], "second": label[b], "table": table, "times": times}
            lines.append((index, message % fields))
    return lines + [(index, early % {"player": label[each]}) for index, each in review.out_of_turn]
