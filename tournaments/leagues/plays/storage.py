"""Where plays are kept: as one-table rounds of club-night events, each filled before the next.

A full event is left alone, so one more play costs the same however long the club's history.
"""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from django.db.models import F, Max

from tournaments.accounts.actor import Actor
from tournaments.db.bulk import insert_rows
from tournaments.events.change import Change, change
from tournaments.models import (
    Attendance,
    Club,
    Entrant,
    EntrantStatus,
    Event,
    EventKind,
    Game,
    Play,
    Player,
    Presence,
    Reporting,
    Result,
    ResultLine,
    ResultStatus,
    Round,
    RoundState,
    Seat,
    Stage,
    StageEntry,
    Table,
)
from tournaments.scoring import Line, preset

PLAYS_PER_EVENT = 250


@dataclass(frozen=True)
class Entry:
    """A checked play. Its lines name players, where stored ones name entrants."""

    game: Game
    played_on: date | None
    lines: Sequence[Line]
    source_key: str = ""
    note: str = ""
    outcome: str = ""


def write_plays(
    club: Club,
    actor: Actor,
    entries: Sequence[Entry],
    *,
    result: dict[str, Any],
    play: dict[str, Any],
    log: Callable[[Change, list[Play]], None],
) -> list[Play]:
    """`result` and `play` are fields for each of those rows. The caller holds the league's lock."""
    written: list[Play] = []
    while len(written) < len(entries):
        event, last = _event_with_room(club)
        with change(event, actor, role=None) as current:
            part = entries[len(written) : len(written) + PLAYS_PER_EVENT - last]
            plays = _write_rounds(event, last, part, result, play)
            log(current, plays)
        nothing_to_publish(event)
        written += plays
    return written


def nothing_to_publish(event: Event) -> None:
    """Nobody follows a club-night event's own standings, so the worker need not make them."""
    Event.objects.filter(pk=event.pk).update(published_version=F("version"))


def _event_with_room(club: Club) -> tuple[Event, int]:
    events = club.events.filter(kind=EventKind.CLUB_NIGHT)
    if event := events.order_by("pk").last():
        last = event.rounds.aggregate(last=Max("number"))["last"] or 0
        if last < PLAYS_PER_EVENT:
            return event, last
    event = Event.objects.create(
        club=club,
        kind=EventKind.CLUB_NIGHT,
        slug=f"plays-{secrets.token_hex(8)}",
        name=f"{club.name[:90]} #{events.count() + 1}",
        reporting=Reporting.OFF,
    )
    # This preset takes a table of any size.
    scoring = preset("opponents-beaten").to_data()
    Stage.objects.create(event=event, format="by_hand", scoring=scoring, smallest_table=2)
    return event, 0


def _write_rounds(
    event: Event, last: int, entries: Sequence[Entry], result: dict[str, Any], play: dict[str, Any]
) -> list[Play]:
    stage = event.stages.earliest("order")
    entrants = entrants_for(stage, {line.entrant for each in entries for line in each.lines})
    rounds = Round.objects.bulk_create(
        Round(event=event, stage=stage, number=number, position=number, state=RoundState.CLOSED)
        for number in range(last + 1, last + 1 + len(entries))
    )
    tables = Table.objects.bulk_create(
        Table(round=round_, number=1, game=entry.game, played_on=entry.played_on, revision=1)
        for round_, entry in zip(rounds, entries, strict=True)
    )
    fields = {"revision": 1, "status": ResultStatus.ACCEPTED, **result}
    results = Result.objects.bulk_create(
        Result(table=table, outcome=entry.outcome, **fields)
        for table, entry in zip(tables, entries, strict=True)
    )
    lines = [as_entrants(entry.lines, entrants) for entry in entries]
    seat_players(list(zip(tables, lines, strict=True)))
    insert_rows(
        ResultLine,
        ("result_id", "entrant_id", "score", "place", "winner", "side"),
        (
            (stored.pk, line.entrant, line.score, line.place, line.winner, line.side)
            for stored, own in zip(results, lines, strict=True)
            for line in own
        ),
    )
    return Play.objects.bulk_create(
        Play(club_id=event.club_id, table=table, source_key=each.source_key, note=each.note, **play)
        for table, each in zip(tables, entries, strict=True)
    )


def as_entrants(lines: Sequence[Line], entrants: dict[int, int]) -> list[Line]:
    return [replace(line, entrant=entrants[line.entrant]) for line in lines]


def seat_players(tables: Sequence[tuple[Table, Sequence[Line]]]) -> None:
    seats = [
        (table.pk, table.round_id, line.entrant, position, line.side)
        for table, lines in tables
        for position, line in enumerate(lines, 1)
    ]
    insert_rows(Seat, ("table_id", "round_id", "entrant_id", "position", "side"), seats)
    present = ((round_, entrant, Presence.IN.value) for _table, round_, entrant, *_seat in seats)
    insert_rows(Attendance, ("round_id", "entrant_id", "presence"), present)


def entrants_for(stage: Stage, player_ids: Collection[int]) -> dict[int, int]:
    """Each player's entrant in a club-night event, entering those who have none."""
    entrants = Entrant.objects.filter(event_id=stage.event_id)
    known = dict(entrants.exclude(player=None).values_list("player_id", "pk"))
    if missing := sorted(set(player_ids) - known.keys()):
        last = entrants.aggregate(last=Max("number"))["last"] or 0
        players = Player.objects.filter(pk__in=missing).values_list("pk", "name", "alias")
        insert_rows(
            Entrant,
            ("event_id", "player_id", "number", "name", "nickname", "status"),
            (
                (stage.event_id, player, number, name, alias, EntrantStatus.PLAYING.value)
                for number, (player, name, alias) in enumerate(players.order_by("pk"), last + 1)
            ),
        )
        added = dict(entrants.filter(number__gt=last).values_list("player_id", "pk"))
        insert_rows(StageEntry, ("stage_id", "entrant_id"), ((stage.pk, e) for e in added.values()))
        known |= added
    return known
