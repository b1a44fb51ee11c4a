"""“Best as Austria”: for each named seat and each faction, its players by their best game as it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple, TypedDict

from tournaments.common.text import name_key, name_order, plain_number
from tournaments.db.snapshot import snapshot
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.visibility import as_shown, is_hidden, visible_standings
from tournaments.models import Event, ResultLine, ResultStatus, Seat, Stage

Kind = Literal["seat", "faction"]


class BestAsRow(TypedDict):
    """The figures are those of the player's best game as `name`. `games` counts them all."""

    kind: Kind
    name: str
    rank: int
    player: str
    player_id: int
    label: str
    points: str
    score: str | None
    place: int | None
    round: int
    games: int


class _Game(NamedTuple):
    """`merit` is its points, then its place, then its score, with the greater better."""

    merit: tuple[Decimal, float, bool, Decimal]
    row: BestAsRow


def has_best_as(stages: Sequence[Stage]) -> bool:
    """Whether any of an event's stages names its seats or lists factions."""
    return any(stage.seat_names or stage.factions for stage in stages)


def best_as(event: Event, *, staff: bool, stage: int | None = None) -> list[BestAsRow]:
    """Table by table, best first. It has only those whose standings the reader may see."""
    if is_hidden(event, staff=staff):
        return []
    with snapshot():
        standings = visible_standings(event, staff=True, stage=stage)
        parts = standings.parts or (standings,)
        games = [game for part in parts for game in _games(part)]
    shown = as_shown(event, standings, staff=staff)
    tables: dict[tuple[Kind, str], list[_Game]] = {}
    for part in parts:
        tables |= {("seat", name_key(name)): [] for name in part.stage.seat_names}
    for game in sorted(games, key=lambda game: name_order(game.row["name"])):
        tables.setdefault((game.row["kind"], name_key(game.row["name"])), []).append(game)
    rows = (row for table in tables.values() for row in _ranked(table))
    return [r for r in rows if shown.top is None or shown.rows.position(r["player_id"]) is not None]


def _games(standings: StageStandings) -> Iterator[_Game]:
    """Their points are the standings' own. A forfeit or a walkover was no game as anything."""
    stage, rows = standings.stage, {row["player_id"]: row for row in standings.rows}
    earned = {(pk, each[0]): each[1:3] for pk, row in rows.items() for each in row["rounds"]}
    seats = Seat.objects.filter(round__stage=stage, position__lte=len(stage.seat_names))
    seat_name = {
        (player, number): stage.seat_names[position - 1]
        for player, number, position in seats.values_list("entrant_id", "round__number", "position")
    }
    lines = ResultLine.objects.filter(
        result__table__round__stage=stage, result__status=ResultStatus.ACCEPTED, forfeit=False
    )
    at_table, won_low = defaultdict(list), scoring_of(stage).lowest_wins
    columns = ("entrant_id", "result__table__round__number", "score", "faction", "side")
    for line in lines.order_by("pk").values_list(
        "result_id", *columns, "result__lowest_wins", "result__games_to_win"
    ):
        at_table[line[0]].append(line[1:])
    for table in at_table.values():
        if len({side or -player for player, _n, _score, _faction, side, *_ in table}) < 2:
            continue
        for player, number, score, faction, _side, low, games_to_win in table:
            if (player, number) not in earned or rows[player]["no_rank_reason"] == "unranked":
                continue
            points, place = earned[player, number]
            sign = -1 if (low or won_low) and games_to_win == 1 else 1
            behind = place or float("inf")
            merit = Decimal(points), -behind, score is not None, sign * (score or Decimal())
            names: dict[Kind, str] = {
                "seat": seat_name.get((player, number), ""),
                "faction": faction,
            }
            for kind in filter(names.get, names):
                row = BestAsRow(
                    kind=kind,
                    name=names[kind],
                    rank=0,
                    player=rows[player]["player"],
                    player_id=player,
                    label=rows[player]["label"],
                    points=points,
                    score=None if score is None else plain_number(score),
                    place=place,
                    round=number,
                    games=1,
                )
                yield _Game(merit, row)


def _ranked(games: Sequence[_Game]) -> Iterator[BestAsRow]:
    """Those whose best games are level share a rank, and are listed by name."""
    by_player = defaultdict(list)
    for game in sorted(games, key=lambda game: (name_order(game.row["label"]), game.row["round"])):
        by_player[game.row["player_id"]].append(game)
    best = [max(own, key=lambda game: game.merit) for own in by_player.values()]
    rank_of: dict[object, int] = {}
    for position, (merit, row) in enumerate(sorted(best, key=lambda g: g.merit, reverse=True), 1):
        yield row | {
            "name": games[0].row["name"],
            "rank": rank_of.setdefault(merit, position),
            "games": len(by_player[row["player_id"]]),
        }
