"""Rate limits. They count in the database, which every process shares and which needs no Redis."""

import ipaddress
from datetime import timedelta
from math import ceil

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from tournaments.common.limits import Rate
from tournaments.errors import TooMany
from tournaments.models import RateCount


def address_of(remote_address: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose addresses from, so that is what counts."""
    try:
        address = ipaddress.IPv6Address(remote_address)
    except ValueError:
        return remote_address
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def spend(rate: Rate, subject: str | int, within: int | None = None) -> None:
    """Count one use by `subject`, or raise TooMany. `within` is an event or club counted apart.

    Call it in the transaction that does the work, so that a refused request costs nothing.
    A command has no address, and an empty subject is not counted.
    """
    if subject == "":
        return
    now, key = timezone.now(), _key(rate, subject, within)
    fresh = {"count": 0, "ends_at": now + rate.per}
    with transaction.atomic():
        counter, created = RateCount.objects.select_for_update().get_or_create(fresh, key=key)
        if counter.ends_at <= now:
            counter.count, counter.ends_at = 0, now + rate.per
        if counter.count >= rate.most:
            raise _too_many(counter.ends_at - now)
        counter.count += 1
        counter.save()
        if created:
            _forget_lapsed()


def refund(rate: Rate, subject: str | int) -> None:
    """For a limit on failures: spend first, so that attempts made at once all count."""
    RateCount.objects.filter(key=_key(rate, subject), count__gt=0).update(count=F("count") - 1)


def _key(rate: Rate, subject: str | int, within: int | None = None) -> str:
    return salted_hmac(rate.name, ascii((subject, within)), algorithm="sha256").hexdigest()


def _forget_lapsed() -> None:
    # Waiting for a row that another request holds could deadlock with it.
    lapsed = RateCount.objects.filter(ends_at__lte=timezone.now())
    if pks := list(lapsed.select_for_update(skip_locked=True).values_list("pk", flat=True)[:100]):
        RateCount.objects.filter(pk__in=pks).delete()


def _too_many(wait: timedelta) -> TooMany:
    minutes = ceil(wait / timedelta(minutes=1))
    message = ngettext(
        "That has been done too often, so nothing was changed. Try again in %(count)s minute.",
        "That has been done too often, so nothing was changed. Try again in %(count)s minutes.",
        minutes,
    )
    return TooMany(message % {"count": minutes}, wait=wait)
