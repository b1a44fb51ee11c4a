"""Ranking stored results again when a table's game, or which way that game is won, changes.

A result keeps the rule that it was entered under. Only an organiser's change to the game brings
it up to date, as a new version that shows in the table's history and the log.
"""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, confirm
from tournaments.events import hooks
from tournaments.events.change import Change, change
from tournaments.events.results.queries import (
    GAME_WON_LOW,
    lines_by_result,
    lines_of,
    lowest_wins_at,
)
from tournaments.events.results.recording import log_result, store_result
from tournaments.events.results.series import under_other_rule
from tournaments.events.stages.rules import scoring_of
from tournaments.models import (
    LIVE_STATUSES,
    Event,
    EventKind,
    Game,
    Result,
    ResultSource,
    ResultStatus,
    Stage,
    Table,
)
from tournaments.scoring import Line


def follow_table_games(current: Change, tables: QuerySet[Table]) -> None:
    """Call this once a new game has been saved for `tables`."""
    outdated = _outdated(tables).select_related("table__round__event", "table__round__stage")
    outdated = outdated.order_by("pk")
    for old in outdated:
        lines, low = lines_of(old), lowest_wins_at(old.table)
        if not scoring_of(old.table.round.stage).lowest_wins:
            lines = under_other_rule(lines, lowest_wins=low)
        _store_again(current, old, lines, lowest_wins=low)
    for stage in Stage.objects.filter(pk__in={old.table.round.stage_id for old in outdated}):
        hooks.results_revised(current, stage, None)


def follow_scoring_rule(current: Change, stage: Stage) -> None:
    """Call this once its scoring's `lowest_wins` has changed. A series stores who won each game."""
    results = Result.objects.filter(
        table__round__stage=stage, status__in=LIVE_STATUSES, games_to_win__gt=1, lowest_wins=False
    )
    results = results.exclude(source=ResultSource.ONLINE)
    lines, low = lines_by_result(results), scoring_of(stage).lowest_wins
    for old in results.select_related("table__round__event").order_by("pk"):
        if (fresh := under_other_rule(lines[old.pk], lowest_wins=low)) != lines[old.pk]:
            _store_again(current, old, fresh, lowest_wins=False)


def _store_again(current: Change, old: Result, lines: list[Line], *, lowest_wins: bool) -> None:
    result = store_result(
        old.table,
        lines,
        ResultStatus(old.status),
        lowest_wins=lowest_wins,
        games_to_win=old.games_to_win,
        source=old.source,
        entered_by_id=old.entered_by_id,
        reported_by_id=old.reported_by_id,
        answered_by_id=old.answered_by_id,
    )
    log_result(current, "result_reranked", result)


def follow_game_rule(game: Game, actor: Actor, confirmed: Confirmed) -> None:
    """Call this in the transaction that saved `game.lowest_wins`. Finished events are left."""
    tables = Table.objects.filter(
        Q(game=game) | Q(game=None, round__event__game=game),
        round__event__kind=EventKind.TOURNAMENT,
        round__event__finished_at=None,
    )
    affected = _outdated(tables).values("table__round__event")
    if events := list(Event.objects.filter(pk__in=affected).order_by("pk")):
        message = _("These events are not finished, so their scores will be ranked again. Go on?")
        confirm(confirmed, "reranks_results", message, [event.name for event in events])
    for event in events:
        with change(event, actor) as current:
            follow_table_games(current, tables.filter(round__event=event))


def _outdated(tables: QuerySet[Table]) -> QuerySet[Result]:
    """Live results with scores, entered under another rule than their game has now."""
    low = tables.alias(low=GAME_WON_LOW).filter(low=True)
    results = Result.objects.filter(table__in=tables, status__in=LIVE_STATUSES)
    # Roundhouse knows the rules of the games that it hosts or keeps a score sheet for.
    results = results.exclude(source__in=(ResultSource.ONLINE, ResultSource.SHEET))
    differs = Q(table__in=low, lowest_wins=False) | (~Q(table__in=low) & Q(lowest_wins=True))
    return results.filter(differs, lines__score__isnull=False).distinct()
