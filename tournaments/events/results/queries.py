"""Stored results, as the lines that scoring takes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from tournaments.common.checks import required_name
from tournaments.common.text import name_key, plain_number
from tournaments.db.prepared import prepared
from tournaments.errors import Refused
from tournaments.events.hidden_names import without_hidden_names
from tournaments.events.names import labels_of, name_side
from tournaments.models import (
    LIVE_STATUSES,
    Adjustment,
    Entrant,
    Event,
    EventKind,
    Game,
    Result,
    ResultLine,
    Table,
)
from tournaments.scoring import GameScore, Line, by_side

RESULT_COLUMNS = (
    "round",
    "table",
    "seat",
    "player",
    "player_id",
    "team",
    "score",
    "place",
    "bye",
    "date",
)
_LINE_COLUMNS = (
    "entrant_id",
    "score",
    "place",
    "winner",
    "extras",
    "forfeit",
    "games",
    "side",
    "faction",
    "result__games_to_win",
)
_MARKS = {"won": "✓", "lost": "✗", "drawn": "="}
# `lowest_wins_at`, for a query on tables.
GAME_WON_LOW = Coalesce("game__lowest_wins", "round__event__game__lowest_wins", False)


class LiveResult(NamedTuple):
    table_id: int
    status: str
    reported_by_id: int | None
    lowest_wins: bool
    games_to_win: int
    lines: list[Line]


def lines_by_result(
    results: QuerySet[Result], spellings: Sequence[str] = ()
) -> dict[int, list[Line]]:
    """An extra number takes its name from `spellings`, so a file's “Goals” meets column:goals."""
    rows = ResultLine.objects.filter(result__in=results).order_by("pk")
    return _grouped(rows.values_list("result_id", *_LINE_COLUMNS), spellings)


def _grouped(rows: Iterable[Sequence[Any]], spellings: Sequence[str]) -> dict[int, list[Line]]:
    known = {name_key(name): name for name in spellings}

    @cache
    def spelt(name: str) -> str:
        return known.get(name_key(name), name)

    lines = defaultdict(list)
    for key, entrant, score, place, winner, extras, forfeit, games, side, faction, length in rows:
        numbers = {spelt(name): Decimal(text) for name, text in extras.items()} if extras else {}
        played = read_games(games) if games else ()
        lines[key].append(
            Line(entrant, score, place, winner, numbers, forfeit, played, side, faction, length > 1)
        )
    return lines


def read_games(stored: Iterable[Sequence[Any]]) -> tuple[GameScore, ...]:
    return tuple(GameScore(None if x is None else Decimal(x), outcome) for x, outcome in stored)


def game_marks(games: Iterable[Sequence[Any]]) -> str:
    """A seat's games in no language, from each one's score and outcome: 88✓ 64 102✓, or ✓ ✗ ✓."""
    return " ".join(
        _MARKS[outcome]
        if score is None
        else plain_number(Decimal(score)) + ("" if outcome == "lost" else _MARKS[outcome])
        for score, outcome in games
    )


def lines_of(result: Result, spellings: Sequence[str] = ()) -> list[Line]:
    return _grouped(_lines_of(result.pk), spellings)[result.pk]


@prepared
def _lines_of(result_id: int) -> QuerySet[ResultLine, tuple[Any, ...]]:
    lines = ResultLine.objects.filter(result=result_id).order_by("pk")
    return lines.values_list("result_id", *_LINE_COLUMNS)


def live_results(table_ids: Collection[int], spellings: Sequence[str]) -> dict[int, LiveResult]:
    """By table id, for those of a few tables that have one."""
    rows, split = _live_lines(table_ids), len(LiveResult._fields) - 1
    lines = _grouped([(row[0], *row[split:]) for row in rows], spellings)
    return {row[0]: LiveResult._make((*row[:split], lines[row[0]])) for row in rows}


@prepared
def _live_lines(table_ids: Collection[int]) -> QuerySet[ResultLine, tuple[Any, ...]]:
    lines = ResultLine.objects.filter(result__table__in=table_ids, result__status__in=LIVE_STATUSES)
    facts = ("table_id", "status", "reported_by_id", "lowest_wins", "games_to_win")
    return lines.order_by("pk").values_list(*(f"result__{each}" for each in facts), *_LINE_COLUMNS)


def game_at(table: Table) -> Game | None:
    """A table is given the game of its slot or its named table when it is seated."""
    return table.game or table.round.event.game


def lowest_wins_at(table: Table) -> bool:
    """The rule of the table's game today."""
    game = game_at(table)
    return game is not None and game.lowest_wins


def describe_result(result: Result) -> str:
    lines = list(result.lines.select_related("entrant").order_by("pk"))
    labels = _labels([line.entrant for line in lines])
    if result.outcome:
        score = "".join(f" {plain_number(x.score)}" for x in lines[:1] if x.score is not None)
        return f"{name_side(labels)}{score} ({result.get_outcome_display()})"
    return describe_lines(lines, labels)


def describe_lines(lines: Iterable[Line | ResultLine], labels: Iterable[str]) -> str:
    """Partners come together, except for one who forfeits without the rest."""
    seats = list(zip(lines, labels, strict=True))
    sides = by_side(seats, [line.side and (line.side, line.forfeit) for line, _label in seats])
    return ", ".join(
        _describe_line(side[0][0], name_side([label for _line, label in side])) for side in sides
    )


def _labels(entrants: Sequence[Entrant]) -> list[str]:
    """A merge leaves a player two entrants among the logged plays, who are not namesakes."""
    labels, plain = labels_of(entrants), [each.shown_name for each in entrants]
    if labels == plain:
        return labels
    logged = Entrant.objects.filter(event=entrants[0].event_id, event__kind=EventKind.CLUB_NIGHT)
    people: dict[str, set[int | None]] = defaultdict(set)
    for player, name, nickname in logged.values_list("player_id", "name", "nickname"):
        people[name_key(nickname or name)].add(player)
    return [
        name if len(people[name_key(name)]) == 1 else label
        for name, label in zip(plain, labels, strict=True)
    ]


def _describe_line(line: Line | ResultLine, label: str) -> str:
    parts = [label, f"({line.faction})"] if line.faction else [label]
    if line.score is not None:
        parts.append(plain_number(line.score))
    if line.games:
        parts.append(f"({game_marks(line.games)})")
    if line.place is not None:
        parts.append(_("(place %(place)s)") % {"place": line.place})
    if line.winner:
        parts.append(_("(winner)"))
    if line.forfeit:
        parts.append(_("(forfeit)"))
    return " ".join(parts)


def versions(table: Table) -> QuerySet[Result]:
    """Every result that the table has had, newest first."""
    return (
        table.results.select_related("entered_by")
        .prefetch_related("lines__entrant")
        .order_by("-revision")
    )


def penalties_of(event: Event) -> QuerySet[Adjustment]:
    penalties = Adjustment.objects.filter(stage__event=event)
    return penalties.select_related("entrant", "team", "round__stage", "stage").order_by("pk")


def penalties_for(event: Event, entrant_id: int) -> list[Adjustment]:
    return without_hidden_names(event, penalties_of(event).filter(entrant_id=entrant_id), "reason")


def penalties_by_player(event: Event, only: Collection[int] | None) -> dict[int, list[Adjustment]]:
    everyones = penalties_of(event).filter(entrant__isnull=False)
    asked = everyones if only is None else everyones.filter(entrant__in=only)
    penalties = defaultdict(list)
    for penalty in without_hidden_names(event, asked, "reason"):
        penalties[penalty.entrant_id or 0].append(penalty)
    return penalties


def penalties_shown(event: Event, *, staff: bool) -> list[Adjustment]:
    """Outsiders are not told a hidden player's name by a reason."""
    penalties = penalties_of(event)
    if staff:
        return list(penalties)
    shown = without_hidden_names(event, penalties, "reason")
    without_hidden_names(event, [each.team for each in shown if each.team], "name")
    return shown


def extra_name(text: str) -> str:
    """An extra number becomes a column of the results export, so it needs a heading of its own."""
    name = required_name(text)
    if name_key(name) in (*RESULT_COLUMNS, "winner", "stage", "game"):
        raise Refused(
            _("An extra number cannot be called “%(name)s”.") % {"name": name}, code="reserved_name"
        )
    return name
