"""Making and finding the records of imports."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor, require, role_in
from tournaments.common import limits
from tournaments.common.text import tidy
from tournaments.db.bulk import batches
from tournaments.errors import Conflict, NotFound
from tournaments.models import (
    AuditEntry,
    Club,
    Event,
    ImportKind,
    ImportRecord,
    Player,
    RecordState,
    Role,
    SeasonEntry,
)
from tournaments.workers.bulk_request import move_if_large
from tournaments.workers.sizes import rows_of

# The keys of `ImportRecord.before`.
# The games that had no plays, and that the highest score won.
WON_HIGH = "won_high"
# The last entry in any event's log, and in any season's, when the import was done.
EVENT_LOG, SEASON_LOG = "event_log", "season_log"
# The codes of the players who came hidden or anonymised.
ALIASES = "aliases"
# A club's archive: the name and league settings that it replaced, or else that it made the club,
# with the id of the one that it was uploaded to.
CLUB, MADE_FROM = "club", "made_from"


def new_record(club: Club, actor: Actor, filename: str, **fields: Any) -> ImportRecord:
    """Not yet saved."""
    name = tidy(filename)[-limits.NAME_LENGTH :]
    return ImportRecord(club=club, user=actor.user, filename=name, **fields)


def log_marks() -> dict[str, int]:
    """What is logged after these is work that has been done since."""
    logs = {EVENT_LOG: AuditEntry.objects, SEASON_LOG: SeasonEntry.objects}
    return {key: log.aggregate(last=Max("pk"))["last"] or 0 for key, log in logs.items()}


def newest_player(club: Club) -> int:
    return club.players.aggregate(last=Max("pk"))["last"] or 0


def record_entry(
    event: Event,
    actor: Actor,
    kind: ImportKind,
    filename: str,
    player_ids: Iterable[int | None],
    known: int,
) -> ImportRecord:
    """For a file that entered people in `event`. `known` was the `newest_player` before it."""
    record = new_record(event.club, actor, filename, kind=kind, before=log_marks())
    record.save()
    for some in batches(pk for pk in player_ids if (pk or 0) > known):
        record.players += Player.objects.filter(pk__in=some).update(imported_by=record)
    record.save()
    return record


def records_of(club: Club, actor: Actor) -> QuerySet[ImportRecord]:
    """Newest first."""
    require(role_in(club.pk, actor), Role.ORGANISER)
    return club.import_records.select_related("club", "user", "undone_by").order_by("-pk")


def find_record(club: Club, actor: Actor, pk: int) -> ImportRecord:
    records = records_of(club, actor)
    if record := records.filter(pk=pk).first() if 0 <= pk < 2**63 else None:
        if record.state == RecordState.IMPORTED:
            # What undoing it would do depends on all that the club has.
            move_if_large(rows=rows_of(club))
        return record
    raise NotFound(_("The club has no such import."), code="no_import")


def refuse_while_undoing(club: Club) -> None:
    """Its plays would be taken as known, and then go."""
    if club.import_records.filter(state=RecordState.UNDOING).exists():
        message = _("An import is being undone. Try again when that is done.")
        raise Conflict(message, code="undo_running")
