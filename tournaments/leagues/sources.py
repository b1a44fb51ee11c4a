"""Which events a league counts, and what it reads from them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.current import current_standings
from tournaments.leagues.ratings.skill import PlayedGame, PlayedSeat
from tournaments.models import Event, EventKind, ResultLine, ResultStatus, RoundState, Table
from tournaments.scoring import DRAWN_GAMES, Line, decide_places, is_series

# A league shows the same figures to everyone, so it counts only what outsiders may know.
STANDINGS_HIDDEN = Q(standings_hidden=True, finished_at=None)
RESTRICTED = Q(kind=EventKind.TOURNAMENT) & (Q(public=False) | Q(standings_top__isnull=False))
UNRELEASED = RESTRICTED & Q(release=None)
COUNTED = ~STANDINGS_HIDDEN & ~UNRELEASED
# All that a league needs of a series' extra numbers is that they mark it as one.
_OF_A_SERIES = {DRAWN_GAMES: Decimal(0)}


class Placing(NamedTuple):
    event_id: int
    name: str
    day: date
    player_id: int
    place: int
    field: int


def day_of(event: Event) -> date:
    """For tables that have no date of their own. An undated play comes before all others."""
    if event.kind == EventKind.CLUB_NIGHT:
        return date.min
    return event.date or event.created_at.date()


def games_of(event: Event) -> Iterator[PlayedGame]:
    """Its accepted results, among the club's players only: bots and forfeits are taken out."""
    tables = Table.objects.filter(round__event=event).exclude(round__state=RoundState.DRAFT)
    stored = ResultLine.objects.filter(
        result__table__round__event=event, result__status=ResultStatus.ACCEPTED
    )
    lines, players, won_low = defaultdict(list), {}, {}
    stored = stored.annotate(in_series=Q(extras__has_key=DRAWN_GAMES))
    for table, low, entrant, player, score, place, winner, forfeit, series in stored.values_list(
        *("result__table_id", "result__lowest_wins", "entrant_id", "entrant__player_id"),
        *("score", "place", "winner", "forfeit", "in_series"),
    ):
        lines[table].append(
            Line(entrant, score, place, winner, _OF_A_SERIES if series else {}, forfeit)
        )
        players[entrant], won_low[table] = player, low
    scorings = {stage.pk: scoring_of(stage) for stage in event.stages.all()}
    for table, number, stage_id, day, game, play, season in tables.values_list(
        "pk", "round__number", "round__stage_id", "played_on", "game_id", "play", "play__season"
    ):
        if len(own := lines[table]) < 2:
            continue
        places = decide_places(own, scorings[stage_id], lowest_wins=won_low[table])
        if is_series(own):
            # Games won are no score in the game, to set beside a player's best.
            own = [replace(line, score=None) for line in own]
        seats = _seats(own, places, players)
        if len(seats) > 1 and any(seat.placed for seat in seats):
            where = (day or day_of(event), event.pk, number, table)
            yield PlayedGame(*where, play, season, game or event.game_id, seats)


def _seats(
    lines: Sequence[Line], places: Sequence[int | None], players: Mapping[int, int | None]
) -> tuple[PlayedSeat, ...]:
    """Two entrants who were merged, and later drawn together, count once, at the better place."""
    best: dict[int, PlayedSeat] = {}
    for line, place in zip(lines, places, strict=True):
        if (player := players[line.entrant]) and not line.forfeit:
            seat = PlayedSeat(player, place or len(lines) + 1, place is not None, line.score)
            if player not in best or seat.place < best[player].place:
                best[player] = seat
    order = sorted(seat.place for seat in best.values())
    return tuple(
        [
            PlayedSeat(pk, order.index(s.place) + 1, s.placed, s.score)
            for pk, s in sorted(best.items())
        ]
    )


def unplayed_lines() -> QuerySet[ResultLine]:
    """The lines of those who forfeited, and of those whom that left alone at their table."""
    others = ResultLine.objects.filter(result=OuterRef("result")).exclude(pk=OuterRef("pk"))
    walkover = Exists(others) & ~Exists(others.filter(forfeit=False))
    lines = ResultLine.objects.filter(Q(forfeit=True) | walkover)
    accepted = lines.filter(result__status=ResultStatus.ACCEPTED)
    return accepted.exclude(result__table__round__state=RoundState.DRAFT)


def placings_of(event: Event, played: Collection[int]) -> list[Placing]:
    """The overall places of the ranked among `played`, and of those who turned up to find no
    opponent. Forfeits alone earn no place. A merged player keeps their better one.
    """
    if event.kind == EventKind.CLUB_NIGHT:
        return []
    lines = unplayed_lines().filter(
        entrant__event=event, forfeit=False, entrant__player__isnull=False
    )
    if not (played := {*played, *lines.values_list("entrant__player_id", flat=True)}):
        return []
    players = dict(event.entrants.values_list("pk", "player_id"))
    ranks: dict[int, int] = {}
    for row in current_standings(event).rows.across_groups():
        if row["rank"] and (player := players[row["player_id"]]) in played:
            ranks.setdefault(player, row["rank"])
    order = sorted(ranks.values())
    return [
        Placing(event.pk, event.name, day_of(event), pk, bisect_left(order, rank) + 1, len(order))
        for pk, rank in ranks.items()
    ]
