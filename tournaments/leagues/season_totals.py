"""Each player's totals in an open season, from the one scoring function.

A season ranks only on what a player's own games decide. So one more play needs the totals of those
who played it, and nobody else's.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import cast

from django.db.models import Q

from tournaments.common import limits
from tournaments.leagues.ratings.rated_games import stored_games
from tournaments.leagues.season_plays import counted_by
from tournaments.models import Finish, Game, Method, RatedSeat, Season, SeasonRow, Tally
from tournaments.scoring import (
    Competitor,
    Line,
    MetricValue,
    PlacedField,
    PlayedTable,
    Row,
    Scoring,
    compute_standings,
    format_number,
    parse_scoring,
)

# With more players than this to redo, it is quicker to redo everyone.
FEW = 100
# Or with more seats than this, they take too long to redo while other writers wait.
_FEW_SEATS = 1000
# Shares of many tables add up to a fraction longer than Python will write out or read back.
_FINEST = 10**600


def rank_by(season: Season) -> tuple[str, ...]:
    if season.method == Method.OPPONENTS:
        return ("opponents_beaten", "wins", "points")
    return ("points", "wins", "opponents_beaten")


def season_scoring(season: Season) -> Scoring:
    scoring = parse_scoring(season.play_scoring)
    points = scoring.place_points
    if isinstance(points, Mapping):
        # A play cannot be refused for a season's sake, so an unlisted size borrows the nearest.
        listed = sorted(points, reverse=True)
        points = {
            size: points[min(listed, key=lambda other: abs(other - size))]
            for size in range(2, limits.TABLE_SEATS + 1)
        }
    return replace(
        scoring,
        place_points=points,
        best_of=season.best_of if season.method == Method.BEST else None,
        total="mean" if season.method == Method.MEAN else "sum",
        min_games=season.min_games,
        rank_by=rank_by(season),
    )


@dataclass(frozen=True)
class _Result:
    """An event's places, or a play's lines. `out_of` counts its sides."""

    order: tuple[date, int, int]
    title: str
    weight: Fraction | int
    players: Collection[int]
    out_of: int
    places: Mapping[int, int] | None = None
    pairs: Mapping[int, int] | None = None
    lines: Collection[Line] = ()


def totals(tally: Tally, season: Season, players: Collection[int] | None = None) -> list[SeasonRow]:
    """Those of `players`, or everyone's, unsaved."""
    results = sorted([*_events(season), *_plays(tally, season, players)], key=lambda r: r.order)
    competitors = {pk: Competitor(pk, "") for pk in {p for r in results for p in r.players}}
    for pk, points, games in season.members.values_list(
        "player_id", "opening_points", "opening_games"
    ):
        competitors[pk] = Competitor(pk, "", opening_points=points, opening_games=games)
    event_points = [Decimal(each) for each in season.event_points]
    rows = compute_standings(
        [each for pk, each in competitors.items() if players is None or pk in players],
        [PlayedTable(n, list(r.lines), r.weight) for n, r in enumerate(results) if r.lines],
        [],
        season_scoring(season),
        [
            PlacedField(n, r.places, event_points, r.weight, r.pairs or {})
            for n, r in enumerate(results)
            if r.places
        ],
    )
    return [_stored(tally, season, row, results) for row in rows]


def _stored(tally: Tally, season: Season, row: Row, results: list[_Result]) -> SeasonRow:
    """`results` has the fields of `seasons.standings.CountedResult` up to `counted`, in order."""
    listed = []
    for earned in row.rounds:
        result = results[earned.round]
        day = result.order[0]
        listed.append(
            [
                None if day == date.min else day.isoformat(),
                result.title,
                result.places is not None,
                earned.place,
                result.out_of,
                format_number(earned.weight),
                format_number(earned.points),
                earned.counted,
            ]
        )
    return SeasonRow(
        tally=tally,
        season_id=season.pk,
        player_id=row.id,
        games=row.games,
        measures={name: _as_text(value) for name, value in row.metrics.items()},
        results=listed,
    )


def _as_text(value: MetricValue) -> str:
    return str(cast(Fraction, value).limit_denominator(_FINEST))


def _exact(weight: Fraction | Decimal) -> Fraction | int:
    """Whole numbers as such, which are much quicker to add."""
    return int(weight) if weight == int(weight) else Fraction(weight)


def _events(season: Season) -> list[_Result]:
    weights = dict(
        season.counted_events.exclude(weight=Decimal(0)).values_list("event_id", "weight")
    )
    fields: defaultdict[tuple[int, date, str, int], dict[int, int]] = defaultdict(dict)
    pairs: defaultdict[int, dict[int, int]] = defaultdict(dict)
    finishes = Finish.objects.filter(event_id__in=weights)
    for event, day, name, size, player, place, pair in finishes.values_list(
        "event_id", "day", "name", "field", "player_id", "place", "pair_id"
    ):
        fields[event, day, name, size][player] = place
        if pair:
            pairs[event][player] = pair
    results = []
    for (event, day, name, size), places in fields.items():
        weight = _exact(Fraction(weights[event]) * size / (season.standard_field or size))
        results.append(_Result((day, event, 0), name, weight, places, size, places, pairs[event]))
    return results


def is_quick(season: Season, players: Collection[int]) -> bool:
    """Whether the `totals` of just these players take little time."""
    theirs = RatedSeat.objects.filter(counted_seats(season), player_id__in=players)
    return len(players) <= FEW and not theirs[_FEW_SEATS:].exists()


def counted_seats(season: Season) -> Q:
    return counted_by(season, filed="filed_under", day="day", play="play_id")


def _plays(tally: Tally, season: Season, players: Collection[int] | None) -> list[_Result]:
    counted = counted_seats(season)
    if players is None:
        seats = tally.rated_seats.filter(counted)
    else:
        theirs = RatedSeat.objects.filter(counted, player_id__in=players)
        seats = RatedSeat.objects.filter(table_id__in=theirs.values("table_id"))
    names = dict(Game.objects.filter(club_id=season.club_id).values_list("pk", "name"))
    weights = {
        pk: _exact(each) for pk, each in season.game_weights.values_list("game_id", "weight")
    }
    usual = _exact(season.other_games_weight)
    return [
        _Result(
            game[:3],
            names.get(game.game_id or 0, ""),
            weight,
            [seat.player_id for seat in game.seats],
            len(game.places),
            lines=[
                Line(s.player_id, s.score, s.place if s.placed else None, side=s.side)
                for s in game.seats
            ],
        )
        for game in stored_games(seats)
        if (weight := weights.get(game.game_id or 0, usual))
    ]
