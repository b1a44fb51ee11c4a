"""Co-operative and solo plays. They count as attendance and in a profile, and for no rank."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet

from tournaments.common.play_outcomes import Outcome
from tournaments.common.text import name_order
from tournaments.models import Club, Result, ResultLine, ResultStatus


@dataclass(frozen=True)
class UnrankedRecord:
    """One player's co-operative and solo plays of one game."""

    game_id: int
    game: str
    plays: int
    won: int
    lost: int


def _counted_lines() -> QuerySet[ResultLine]:
    lines = ResultLine.objects.filter(result__status=ResultStatus.ACCEPTED)
    return lines.exclude(result__outcome="")


def unranked_play_ids(player_id: int, game_id: int | None = None) -> QuerySet[Any]:
    """Newest first, and undated ones last."""
    lines = _counted_lines().filter(entrant__player=player_id)
    if game_id is not None:
        lines = lines.filter(result__table__game=game_id)
    newest = F("result__table__played_on").desc(nulls_last=True)
    return lines.order_by(newest, "-result__table_id").values_list("result__table__play", flat=True)


def unranked_records(player_id: int) -> list[UnrankedRecord]:
    """The most played first."""
    rows = (
        _counted_lines()
        .filter(entrant__player=player_id, result__table__game__isnull=False)
        .values_list("result__table__game", "result__table__game__name")
        .annotate(
            plays=Count("pk"),
            won=Count("pk", filter=Q(result__outcome=Outcome.WON)),
            lost=Count("pk", filter=Q(result__outcome=Outcome.LOST)),
        )
    )
    records = (UnrankedRecord(*row) for row in rows)
    return sorted(records, key=lambda each: (-each.plays, name_order(each.game)))


def unranked_days(player_id: int) -> set[date]:
    own = _counted_lines().filter(entrant__player=player_id)
    return {day for day in own.values_list("result__table__played_on", flat=True) if day}


def unranked_counts(club: Club) -> Counter[int]:
    """By player id."""
    lines = _counted_lines().filter(entrant__event__club=club)
    return Counter(dict(lines.values_list("entrant__player").annotate(Count("pk"))))


def cooperative_games(club: Club) -> set[int]:
    """Those that several players last played together. Most games can also be played solo, so
    that says nothing.
    """
    counted = Result.objects.filter(table__play__club=club, status=ResultStatus.ACCEPTED)

    def latest(results: QuerySet[Result]) -> dict[int, int]:
        return dict(results.values_list("table__game").annotate(Max("table")))

    together = latest(counted.exclude(outcome="").filter(table__seats__position=2))
    ranked = latest(counted.filter(outcome="")) if together else {}
    return {game for game, table in together.items() if table > ranked.get(game, 0)}
