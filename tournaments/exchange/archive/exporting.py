"""Making an archive of an event or a club."""

from collections.abc import Callable
from datetime import date, time
from decimal import Decimal
from typing import Any

from django.db.models import Model, Q, QuerySet
from django.db.models.fields import DateField, TimeField
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor, require, role_in
from tournaments.common import limits
from tournaments.common.garbage_collection import garbage_collection_paused
from tournaments.common.text import plain_number
from tournaments.db.snapshot import snapshot
from tournaments.errors import Refused
from tournaments.exchange.archive import matches
from tournaments.exchange.archive.contents import LEAGUE_SETTINGS, SHARED_WITH_EVENTS, TABLES, Kept
from tournaments.exchange.archive.document import Row, compressed, write_archive
from tournaments.exchange.exports import attachment
from tournaments.models import Club, Event, EventKind, League, MatchStatus, Role, User
from tournaments.models.fields import ExactNumberField
from tournaments.online.hosted_game import hosted_game
from tournaments.online.tables import unfinished
from tournaments.workers.bulk_request import move_if_large
from tournaments.workers.sizes import rows_of

_Tables = dict[str, dict[str, Any]]


def make_archive(source: Club | Event, actor: Actor, *, with_secrets: bool = False) -> bytes:
    """`with_secrets` keeps unfinished games as they stand, seeds and all."""
    event, club = (source, source.club) if isinstance(source, Event) else (None, source)
    require(role_in(club.pk, actor), Role.ORGANISER if event else Role.OWNER)
    if event and event.kind == EventKind.CLUB_NIGHT:
        raise Refused(_("Logged plays are archived with their whole club."), code="club_night")
    move_if_large(rows=rows_of(source))
    with snapshot(), garbage_collection_paused():
        tables = _read_tables(club, event, with_secrets)
        league = (
            None if event else League.objects.filter(club=club).values(*LEAGUE_SETTINGS).first()
        )
        zone = {"time_zone": club.time_zone} if club.time_zone and not event else {}
        content = {
            "kind": "event" if event else "club",
            "created_at": timezone.now().isoformat(),
            "club": {"name": club.name, **(league or {}), **zone},
            "staff": _staff(club, tables, everyone=event is None),
            "tables": {name: table for name, table in tables.items() if table["rows"]},
        }
    return write_archive(content)


def download(source: Club | Event, actor: Actor) -> HttpResponse:
    """Compressed only if it would otherwise be too large to upload."""
    data, name = make_archive(source, actor), f"{source.slug}-archive.json"
    if len(data) > limits.FILE_BYTES:
        return attachment(f"{name}.gz", compressed(data), "application/gzip")
    return attachment(name, data, "application/json")


def unfinished_games(source: Club | Event) -> int:
    own = Q(event=source) if isinstance(source, Event) else Q(event__club=source)
    return unfinished().filter(own).count()


def _read_tables(club: Club, event: Event | None, with_secrets: bool) -> _Tables:
    tables: _Tables = {}
    for name, kept in TABLES.items():
        if kept.of_event or event is None:
            rows = _rows_of(kept, club, event)
            if name == "actions" and not with_secrets:
                rows = rows.filter(match__status=MatchStatus.FINISHED)
            tables[name] = _table(kept, rows)
    for name in SHARED_WITH_EVENTS if event else ():
        wanted = _referred_to(TABLES[name].model, tables)
        tables[name] = _table(TABLES[name], _rows_of(TABLES[name], club, None))
        tables[name]["rows"] = [row for row in tables[name]["rows"] if row[0] in wanted]

    _rewrite(tables["matches"], lambda match: matches.leaving(match, with_secrets=with_secrets))
    if not with_secrets:
        games = dict(_rows_of(TABLES["stages"], club, event).values_list("pk", "engine"))
        _rewrite(tables["score_sheets"], lambda row: _without_secrets(row, games[row["stage"]]))
    keys = _rows_of(TABLES["matches"], club, event).values_list("key", "pk")
    stand_ins = {key: f"{matches.KEY_OF_MATCH}{pk}" for key, pk in keys}
    column = tables["results"]["fields"].index("client_id")
    for row in tables["results"]["rows"]:
        row[column] = stand_ins.get(row[column], row[column])
    return tables


def _without_secrets(sheet: Row, game: str) -> Row:
    return sheet | {"state": hosted_game(game).sheet_without_secrets(sheet["state"])}


def _rows_of(kept: Kept, club: Club, event: Event | None) -> QuerySet[Any]:
    rows = kept.model._default_manager
    if event:
        return rows.filter(**{"pk" if kept.model is Event else kept.owner: event.pk})
    return rows.filter(**{kept.owner + "__club" * kept.owner.endswith("event"): club})


def _table(kept: Kept, found: QuerySet[Any]) -> dict[str, Any]:
    rows = list(map(list, found.order_by("pk").values_list(*kept.fields)))
    for column, field in enumerate(kept.fields.values()):
        if isinstance(field, DateField | TimeField | ExactNumberField):
            for row in rows:
                row[column] = _as_text(row[column])
    return {"fields": list(kept.fields), "rows": rows}


def _as_text(value: date | time | Decimal | None) -> str | None:
    if isinstance(value, Decimal):
        return plain_number(value)
    return None if value is None else value.isoformat()


def _rewrite(table: dict[str, Any], change: Callable[[Row], Row]) -> None:
    changed = (change(dict(zip(table["fields"], row, strict=True))) for row in table["rows"])
    table["rows"] = [[row[field] for field in table["fields"]] for row in changed]


def _referred_to(model: type[Model], tables: _Tables) -> set[int]:
    return {
        row[column]
        for name, table in tables.items()
        for column, field in enumerate(TABLES[name].fields.values())
        if field.related_model is model
        for row in table["rows"]
    } - {None}


def _staff(club: Club, tables: _Tables, *, everyone: bool) -> list[Row]:
    roles = dict(club.memberships.values_list("user_id", "role")) if everyone else {}
    users = User.objects.filter(pk__in=_referred_to(User, tables) | roles.keys()).order_by("pk")
    return [
        {"id": user.pk, "username": user.username, "role": roles.get(user.pk)} for user in users
    ]
