"""Which events a league counts, and what it reads from them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from tournaments.events.entrants.lineups import Lineups
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.current import current_standings
from tournaments.leagues.ratings.skill import PlayedGame, PlayedSeat
from tournaments.models import Event, EventKind, ResultLine, ResultStatus, RoundState, Table
from tournaments.scoring import Line, by_side, decide_places, is_series

# A league shows the same figures to everyone, so it counts only what outsiders may know.
STANDINGS_HIDDEN = Q(standings_hidden=True, finished_at=None)
RESTRICTED = Q(kind=EventKind.TOURNAMENT) & (Q(public=False) | Q(standings_top__isnull=False))
UNRELEASED = RESTRICTED & Q(release=None)
COUNTED = ~STANDINGS_HIDDEN & ~UNRELEASED


class Placing(NamedTuple):
    event_id: int
    name: str
    day: date
    player_id: int
    place: int
    field: int
    pair_id: int | None


def day_of(event: Event) -> date:
    """For tables that have no date of their own. An undated play comes before all others."""
    if event.kind == EventKind.CLUB_NIGHT:
        return date.min
    return event.date or event.created_at.astimezone(ZoneInfo(event.time_zone)).date()


def games_of(event: Event) -> Iterator[PlayedGame]:
    """Its ranked results, among the club's players only: bots and forfeits are taken out."""
    tables = Table.objects.filter(round__event=event).exclude(round__state=RoundState.DRAFT)
    stored = ResultLine.objects.filter(
        result__table__round__event=event, result__status=ResultStatus.ACCEPTED, result__outcome=""
    )
    lines, players, won_low = defaultdict(list), {}, {}
    stored = stored.annotate(in_series=Q(result__games_to_win__gt=1))
    for table, low, entrant, player, *figures in stored.order_by("pk").values_list(
        *("result__table_id", "result__lowest_wins", "entrant_id", "entrant__player_id"),
        *("score", "place", "winner", "forfeit", "in_series", "side"),
    ):
        score, place, winner, forfeit, series, side = figures
        lines[table].append(
            Line(entrant, score, place, winner, forfeit=forfeit, side=side, in_series=series)
        )
        players[entrant], won_low[table] = player, low
    lineups = Lineups.read(event)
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
        behind = [players_at(lineups, x.entrant, players[x.entrant], number) for x in own]
        seats, where = _seats(own, places, behind), (day or day_of(event), event.pk, number, table)
        found = PlayedGame(*where, play, season, game or event.game_id, seats)
        if len(found.places) > 1 and any(seat.placed for seat in seats):
            yield found


def _seats(
    lines: Sequence[Line], places: Sequence[int | None], players: Sequence[Sequence[int]]
) -> tuple[PlayedSeat, ...]:
    """`players` are those whom each line stands for. A pair's one line is a side by itself.

    Two entrants who were merged, and later drawn together, count once, at the better place.
    """
    best: dict[int, PlayedSeat] = {}
    sides = by_side(zip(lines, places, players, strict=True), [line.side for line in lines])
    for number, side in enumerate(sides, 1):
        for line, place, own in side:
            for pk in () if line.forfeit else own:
                seat = PlayedSeat(pk, place or len(lines) + 1, bool(place), line.score, number)
                if pk not in best or seat.place < best[pk].place:
                    best[pk] = seat
    sizes = Counter(seat.side for seat in best.values())
    order = sorted({seat.side: seat.place for seat in best.values()}.values())
    return tuple(
        [
            PlayedSeat(
                pk,
                order.index(s.place) + 1,
                s.placed,
                s.score,
                s.side if sizes[s.side] > 1 else None,
            )
            for pk, s in sorted(best.items())
        ]
    )


def players_at(lineups: Lineups, entrant: int, player: int | None, number: int) -> list[int]:
    """The club's players who played that round as the entrant, whose own player is `player`."""
    return [player] if player else lineups.players(entrant, number)


def unplayed_lines() -> QuerySet[ResultLine]:
    """The lines of those who forfeited, and of those whom that left with no opponent."""
    sided = ResultLine.objects.annotate(
        own_side=Coalesce("side", -F("pk"), output_field=BigIntegerField())
    )
    others = sided.filter(result=OuterRef("result")).exclude(own_side=OuterRef("own_side"))
    walkover = Exists(others) & ~Exists(others.filter(forfeit=False))
    lines = sided.filter(Q(forfeit=True) | walkover)
    accepted = lines.filter(result__status=ResultStatus.ACCEPTED)
    return accepted.exclude(result__table__round__state=RoundState.DRAFT)


def placings_of(event: Event, played: Collection[int]) -> list[Placing]:
    """The overall places of the ranked among `played`, and of those who turned up to find no
    opponent. Forfeits alone earn no place. A merged player keeps their better one, and a
    pair's goes to everyone who played for it.
    """
    if event.kind == EventKind.CLUB_NIGHT:
        return []
    lineups, played = Lineups.read(event), set(played)
    walkovers = unplayed_lines().filter(entrant__event=event, forfeit=False)
    for line in walkovers.values_list("entrant", "entrant__player", "result__table__round__number"):
        played.update(players_at(lineups, *line))
    if not played:
        return []
    players = dict(event.entrants.values_list("pk", "player_id"))
    finishers: list[tuple[int, int, set[int]]] = []
    for row in current_standings(event).rows.across_groups():
        entrant = row["player_id"]
        if row["rank"] and (own := played & {players[entrant], *lineups.everyone(entrant)}):
            finishers.append((row["rank"], entrant, own))
            played -= own
    order, where = sorted(each[0] for each in finishers), (event.pk, event.name, day_of(event))
    return [
        Placing(
            *where, pk, bisect_left(order, rank) + 1, len(order), entrant if event.pairs else None
        )
        for rank, entrant, own in finishers
        for pk in own
    ]
