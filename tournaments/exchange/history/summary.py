"""What undoing an import would do, in words, for whoever is about to ask for it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, Q, QuerySet, Sum
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.common.translation import list_of
from tournaments.db.snapshot import snapshot
from tournaments.exchange.history.effects import Effects
from tournaments.exchange.history.records import CLUB, MADE_FROM
from tournaments.leagues.players.import_traces import digest
from tournaments.models import (
    Event,
    Game,
    ImportKind,
    ImportRecord,
    Player,
    RecordState,
    Role,
    Season,
)

_NAMES_SHOWN = 30


@dataclass(frozen=True)
class Summary:
    """`lost` is work done since the import. `seen` changes when any of this does."""

    goes: list[str]
    lost: list[str]
    stays: list[str]
    role: Role
    seen: str

    @property
    def lines(self) -> list[str]:
        return [*self.goes, *self.lost, *self.stays]


def summary_of(record: ImportRecord) -> Summary:
    with snapshot():
        effects = Effects(record)
        goes, lost, stays = list(_goes(effects)), list(_lost(effects)), list(_stays(effects))
        work = [effects.work_in(event) for event in effects.events]
        # Only an owner may delete an event. One that nobody has touched can be imported again.
        is_owners = record.kind == ImportKind.CLUB_ARCHIVE or any(work)
        plays = effects.plays.aggregate(Max("pk"), Sum("table__revision"))
    goes = goes or [_("Nothing that it made is left to delete.")]
    seen = digest(repr((goes, lost, stays, plays)))
    return Summary(goes, lost, stays, Role.OWNER if is_owners else Role.ORGANISER, seen)


def _goes(effects: Effects) -> Iterator[str]:
    club, before = effects.club, effects.record.before
    if count := effects.plays.count():
        message = ngettext("%(count)s play is deleted.", "%(count)s plays are deleted.", count)
        yield message % {"count": count}
    if count := effects.corrections.count():
        yield ngettext(
            "%(count)s play that it corrected goes back to what it was.",
            "%(count)s plays that it corrected go back to what they were.",
            count,
        ) % {"count": count}
    if count := effects.filed_plays.count():
        yield ngettext(
            "%(count)s play that the club had already leaves the season that it was put in.",
            "%(count)s plays that the club had already leave the season that they were put in.",
            count,
        ) % {"count": count}
    yield from _named(
        _("Events deleted, with their results (%(count)s): %(names)s."), effects.events
    )
    yield from _named(_("Taken out of the event (%(count)s): %(names)s."), effects.entrants)
    if count := effects.nights.count():
        yield _("Club nights deleted: %(count)s.") % {"count": count}
    seasons = [season.pk for season in effects.seasons]
    yield from _named(_("Seasons deleted (%(count)s): %(names)s."), club.seasons.all(), seasons)
    yield from _named(
        _("Players deleted (%(count)s): %(names)s."), club.players.all(), effects.players
    )
    yield from _named(_("Games deleted (%(count)s): %(names)s."), club.games.all(), effects.games)
    if club.imported_names.filter(imported_by=effects.record).exists():
        yield _("What it remembered about the names in its file is forgotten.")
    if MADE_FROM in before:
        yield _(
            "The club itself is deleted, with its staff's roles, if nothing else is left in it."
        )
    elif CLUB in before:
        message = _("The club is called %(name)s again, and has its earlier settings.")
        yield message % {"name": before[CLUB]["name"]}


def _lost(effects: Effects) -> Iterator[str]:
    if count := effects.corrected_plays.count():
        yield ngettext(
            "%(count)s of its plays has been corrected since, and is deleted all the same.",
            "%(count)s of its plays have been corrected since, and are deleted all the same.",
            count,
        ) % {"count": count}
    if count := effects.removed_plays.count():
        yield ngettext(
            "%(count)s of its plays has been removed since. The same file would add it again.",
            "%(count)s of its plays have been removed since. The same file would add them again.",
            count,
        ) % {"count": count}
    if effects.record.kind != ImportKind.CLUB_ARCHIVE:
        message = _("These have been renamed or merged since (%(count)s): %(names)s.")
        for model, going in ((Player, effects.players), (Game, effects.games)):
            yield from _named(message, effects.made(model).exclude(former_names=None), going)
    logged: list[Event | Season] = [*effects.events, *effects.seasons]
    for made in logged:
        if count := effects.work_in(made):
            yield ngettext(
                "%(name)s has had %(count)s change since, which is lost.",
                "%(name)s has had %(count)s changes since, which are lost.",
                count,
            ) % {"name": made.name, "count": count}
    message = _("These have connected a phone, and lose their link (%(count)s): %(names)s.")
    with_phones = Q(claimed_at__isnull=False) | Q(members__claimed_at__isnull=False)
    yield from _named(message, effects.entrants.filter(with_phones).distinct())
    own = str(effects.record.pk)
    later = effects.club.import_records.filter(state=RecordState.IMPORTED, found__has_key=own)
    for record in later.exclude(pk=effects.record.pk).order_by("pk"):
        count = record.found[own]
        yield ngettext(
            "A later import, %(name)s, had %(count)s of these plays too. "
            "To have it back, import that file again.",
            "A later import, %(name)s, had %(count)s of these plays too. "
            "To have them back, import that file again.",
            count,
        ) % {"name": record, "count": count}


def _stays(effects: Effects) -> Iterator[str]:
    if count := effects.record.corrections.count() - effects.corrections.count():
        yield ngettext(
            "%(count)s play that it corrected has changed since, and stays as it is.",
            "%(count)s plays that it corrected have changed since, and stay as they are.",
            count,
        ) % {"count": count}
    seated = effects.entrants_added.exclude(pk__in=effects.entrants)
    yield from _named(
        _("These are part of a round, and stay in it (%(count)s): %(names)s."), seated
    )
    seasons = {season.pk for season in effects.seasons}
    for model, going, message in (
        (Season, seasons, _("Seasons that stay, as they are in use (%(count)s): %(names)s.")),
        (
            Player,
            effects.players,
            _("Players who stay, as they are in use (%(count)s): %(names)s."),
        ),
        (Game, effects.games, _("Games that stay, as they are in use (%(count)s): %(names)s.")),
    ):
        made = effects.made(model)
        yield from _named(message, made, set(made.values_list("pk", flat=True)) - going)
    for season in effects.seasons_affected:
        if season.closed_at:
            message = _("%(name)s is closed, so its table stays as it is until it is reopened.")
        else:
            message = _("The table of %(name)s is worked out again.")
        yield message % {"name": season.name}


def _named(message: str, rows: QuerySet[Any], only: Collection[int] | None = None) -> Iterator[str]:
    found = rows.order_by("pk").values_list("pk", "name")
    if names := [name for pk, name in found if only is None or pk in only]:
        shown = [*names[:_NAMES_SHOWN], *["…"] * (len(names) > _NAMES_SHOWN)]
        yield message % {"count": len(names), "names": list_of(shown)}
