"""Who did what on a night, in the reader's language."""

from collections.abc import Mapping

from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tournaments.leagues.audit import LogLine
from tournaments.models import Night, NightEntry

SENTENCES = {
    "created": _("Set up the night"),
    "changed": _("Changed the night's name or place"),
    "moved": _("Moved the night from %(detail)s"),
    "cancelled": _("Cancelled the night"),
    "reinstated": _("Put the night back on"),
    "stopped": _("Stopped the night repeating"),
    "offered": _("Offered table %(table)s"),
    "table_changed": _("Changed table %(table)s"),
    "table_removed": _("Removed table %(table)s"),
    "started": _("Started table %(table)s"),
    "ended": _("Ended table %(table)s"),
    "stepped_back": _("Took back the start or end of table %(table)s"),
    "result": _("Sent the result of table %(table)s"),
    "joined": _("%(player)s joined table %(table)s"),
    "waiting": _("%(player)s is waiting for table %(table)s"),
    "promoted": _("%(player)s moved up from the waiting list of table %(table)s"),
    "allotted": _("%(player)s was allotted to table %(table)s"),
    "left": _("%(player)s left table %(table)s"),
    "ranked": _("Changed the choices of %(player)s"),
    "allotment_undone": _("Undid the allotment"),
}


def entries_of(night: Night) -> QuerySet[NightEntry]:
    return night.log.order_by("-pk")


def worded(entry: NightEntry, labels: Mapping[int, str]) -> LogLine:
    fields = {
        "player": labels.get(entry.player_id or 0) or gettext("a deleted player"),
        "table": entry.table_number,
        "detail": entry.detail,
    }
    sentence = SENTENCES.get(entry.action)
    who = entry.actor or labels.get(entry.by_id or 0) or "–"
    text = gettext(sentence) % fields if sentence else entry.action
    return LogLine(entry.created_at, who, entry.action, text)
