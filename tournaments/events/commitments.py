"""What a club's players have said that they will play, and when.

Each feature lists its own. A member's page, their calendar and the question about overlaps all
read this one list.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import chain
from zoneinfo import ZoneInfo

from django.db.models import Model
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor, role_in
from tournaments.common.checks import Confirmed, confirm
from tournaments.events.access import own_player
from tournaments.events.hooks import Hook

# Outside these, adding a day or changing zone can leave the range of dates.
YEARS = range(1900, 9000)
_OVERLAPS_SHOWN = 12


@dataclass(frozen=True)
class Span:
    """`start` and `end` are in UTC, so that they compare rightly when the clocks change."""

    start: datetime
    end: datetime
    zone: ZoneInfo
    all_day: bool = False

    @classmethod
    def at(cls, start: datetime, minutes: int, zone: ZoneInfo) -> "Span":
        start = start.astimezone(UTC)
        return cls(start, start + timedelta(minutes=minutes), zone)

    @classmethod
    def on(cls, day: date, zone: ZoneInfo) -> "Span":
        start, end = (datetime.combine(day + timedelta(days=n), time(), zone) for n in (0, 1))
        return cls(start.astimezone(UTC), end.astimezone(UTC), zone, all_day=True)

    @property
    def local(self) -> datetime:
        """The start, as on the club's own clock."""
        return self.start.astimezone(self.zone).replace(tzinfo=None)

    @property
    def day(self) -> date:
        return self.local.date()

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def __str__(self) -> str:
        when = {"date": date_format(self.day, _("D j F")), "time": f"{self.local:%H:%M}"}
        return when["date"] if self.all_day else _("%(date)s, %(time)s") % when


@dataclass(frozen=True, kw_only=True)
class Commitment:
    player: int
    # What they joined to have it, such as an event, a heat or a table.
    joined: Model
    span: Span
    title: str
    # The name and arguments of the page that it leads to.
    route: tuple[str | int, ...]
    # For calendars: the same for as long as it lasts, and a number that rises when it changes.
    uid: str
    sequence: int
    place: str = ""
    # Where it is running late, when it now looks like being. Calendars keep to `span`.
    expected: Span | None = None
    # False for a date that leaves the player free, such as the last day for a fixture.
    busy: bool = True
    # They are on its waiting list.
    tentative: bool = False
    # Those with the same one are arranged together, and never asked about against each other.
    programme: str = ""
    # Who may be told of it, beside staff and the member: anyone, or the holder of this link.
    public: bool = False
    link: str = ""

    def overlaps(self, other: "Commitment") -> bool:
        return (self.expected or self.span).overlaps(other.expected or other.span)

    @property
    def path(self) -> str:
        name, *arguments = self.route
        return reverse(str(name), args=arguments)


# Given ids of a club's players, a listener answers with theirs, in a fixed number of queries.
listing: Hook[[Collection[int]], Iterable[Commitment]] = Hook()


def commitments_of(players: Collection[int]) -> list[Commitment]:
    """Soonest first."""
    found = chain.from_iterable(listing(players))
    return sorted(found, key=lambda each: (each.span.start, each.uid))


def confirm_no_overlap(
    club_id: int,
    actor: Actor,
    joined: Model,
    players: Mapping[int, str],
    confirmed: Confirmed,
    *,
    names_typed: bool = False,
) -> None:
    """Ask the question `overlap`, after the write by which `players` joined and in its transaction.

    `players` has, by id, what the actor knows each as. Of something that the actor may not see,
    they learn only that the player is busy. With `names_typed`, as by anyone, they learn nothing.
    """
    if "overlap" in confirmed or not players:
        return
    is_staff, member = role_in(club_id, actor) is not None, own_player(club_id, actor)
    lines = []
    for new, other in _overlaps(joined, players):
        is_own = member is not None and member.pk == other.player
        # Two things on one day may well fit. A player can tell, and the desk cannot.
        if is_staff and not is_own and (new.span.all_day or other.span.all_day):
            continue
        name = players[other.player]
        if is_staff or is_own or other.public or other.link in actor.links:
            lines.append(f"{name}: {other.title} · {other.span}")
        elif not names_typed:
            lines.append(_("%(player)s has something else on then.") % {"player": name})
    if lines:
        message = _("This overlaps something that is planned already. Go ahead anyway?")
        confirm(confirmed, "overlap", message, [*dict.fromkeys(lines)][:_OVERLAPS_SHOWN])


def _overlaps(joined: Model, players: Collection[int]) -> list[tuple[Commitment, Commitment]]:
    """Each of those that came with `joined`, and another of the same player's at that time."""
    fresh, others = [], defaultdict(list)
    for each in commitments_of(list(players)):
        if each.busy and each.joined == joined:
            fresh.append(each)
        elif each.busy:
            others[each.player].append(each)
    return [
        (new, other)
        for new in fresh
        for other in others[new.player]
        if new.overlaps(other) and not (new.programme == other.programme != "")
    ]
