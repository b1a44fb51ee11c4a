"""Who changed what in a season, in the reader's language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tournaments.accounts.actor import Actor
from tournaments.common.text import plain_number
from tournaments.common.translation import list_of
from tournaments.models import Method, Season, SeasonEntry
from tournaments.scoring import parse_scoring

SENTENCES = {
    "created": _("Created the season"),
    "followed": _("Started the season, to follow %(season)s"),
    "closed": _("Closed the season"),
    "reopened": _("Reopened the season"),
    "next_started": _("Started the next season, %(season)s"),
    "setting_changed": _("%(setting)s: changed from %(before)s to %(now)s"),
    "member_changed": _("%(setting)s of %(player)s: changed from %(before)s to %(now)s"),
    "member_merged": _("Merged a duplicate's place and opening totals into %(player)s"),
    "member_deleted": _("Deleted a player who had a place in the season"),
    "event_counted": _("Counted %(event)s, at a weight of %(now)s"),
    "event_dropped": _("Stopped counting %(event)s, which had a weight of %(before)s"),
    "weight_changed": _("Weight of %(title)s: changed from %(before)s to %(now)s"),
    "plays_imported": _("Imported plays: %(count)s"),
    "play_too_late": _("Approved a play of %(title)s that the closed table does not have"),
    "import_undone": _("Undid an import that it counted"),
}
SETTINGS = {
    "name": _("Name"),
    "public": _("Anyone may see the table"),
    "starts_on": _("First day"),
    "ends_on": _("Last day"),
    "counts_plays": _("Count every play logged between these days"),
    "method": _("Rank by"),
    "best_of": _("Results that count"),
    "min_games": _("Games needed for a rank"),
    "place_points": _("Points by place"),
    "ties": _("Tied players get"),
    "draw_points": _("Points for a shared first place"),
    "score_weight": _("Score weight"),
    "score_offset": _("Score offset"),
    "share_points": _("Points to share"),
    "share_power": _("Power of the scores"),
    "solo_at": _("Score for a solo"),
    "score_cap": _("Score cap"),
    "other_games_weight": _("Every other game"),
    "event_points": _("Points for an event"),
    "standard_field": _("Standard number of players"),
    "movers": _("Players who go up a division"),
    "relegated": _("Players who go down a division"),
    "team_best": _("Best players who count for a team"),
}
_LABELS = SETTINGS | {
    "divisions": _("Divisions"),
    "division": _("Division"),
    "team": _("Team"),
    "opening_points": _("Opening points"),
    "opening_games": _("Opening games"),
}


@dataclass
class SeasonLog:
    """Gathers one change's entries, to be saved in its transaction."""

    season: Season
    actor: Actor
    _entries: list[SeasonEntry] = field(default_factory=list)

    def add(self, action: str, player_id: int | None = None, **details: Any) -> None:
        user = self.actor.user
        self._entries.append(
            SeasonEntry(
                season=self.season,
                actor=user.username if user else "",
                action=action,
                player_id=player_id,
                details={key: _stored(value) for key, value in details.items()},
            )
        )

    def compare(
        self, before: Mapping[str, Any], now: Mapping[str, Any], player_id: int | None = None
    ) -> None:
        """An entry for each setting that differs, of the season or of one of its players."""
        action = "member_changed" if player_id else "setting_changed"
        for key, value in now.items():
            if value != before[key]:
                self.add(action, player_id, setting=key, before=before[key], now=value)

    def save(self) -> None:
        SeasonEntry.objects.bulk_create(self._entries, 500)


def logged_settings(season: Season) -> dict[str, Any]:
    """With those keys of its scoring that decide the points for a play."""
    scoring = parse_scoring(season.play_scoring).to_data()
    own = {field.name for field in Season._meta.concrete_fields}
    return {key: getattr(season, key) if key in own else scoring.get(key) for key in SETTINGS}


def log_once(season: Season, actor: Actor, action: str, /, **details: Any) -> None:
    """For what happens to a season outside `season_change`."""
    log = SeasonLog(season, actor)
    log.add(action, **details)
    log.save()


def _stored(value: Any) -> Any:
    if isinstance(value, Decimal):
        return plain_number(value)
    return value.isoformat() if isinstance(value, date) else value


@dataclass(frozen=True)
class LogLine:
    at: datetime
    who: str
    action: str
    text: str


def entries_of(season: Season) -> QuerySet[SeasonEntry]:
    return season.log.order_by("-pk")


def worded(entry: SeasonEntry, labels: Mapping[int, str]) -> LogLine:
    """One entry of an archive whose details do not fit must not cost the whole log its page."""
    try:
        text = _sentence(entry, labels)
    except (LookupError, TypeError, ValueError):
        text = entry.action
    return LogLine(entry.created_at, entry.actor or gettext("Command line"), entry.action, text)


def _sentence(entry: SeasonEntry, labels: Mapping[int, str]) -> str:
    fields = dict(entry.details)
    setting = fields.get("setting")
    for key in fields.keys() & {"before", "now"}:
        fields[key] = Method(fields[key]).label if setting == "method" else _in_words(fields[key])
    if setting:
        fields["setting"] = gettext(_LABELS[setting])
    fields["player"] = labels.get(entry.player_id or 0) or gettext("a deleted player")
    return gettext(SENTENCES[entry.action]) % fields


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_in_words(item)}" for key, item in value.items())
    if value in (None, "", []):
        return gettext("empty")
    return list_of(map(_in_words, value)) if isinstance(value, list) else str(value)
