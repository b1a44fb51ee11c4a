"""Which way a game is won. The rule is the game's, and its logged plays follow it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, confirm
from tournaments.events.change import change
from tournaments.events.results.game_rules import follow_game_rule
from tournaments.events.results.queries import describe_result, lines_by_result
from tournaments.events.results.recording import store_result
from tournaments.leagues.change import league_change
from tournaments.leagues.plays.places import goes_against, to_store
from tournaments.leagues.plays.storage import nothing_to_publish
from tournaments.leagues.settings import find_game
from tournaments.models import LIVE_STATUSES, Club, Event, Game, Result, ResultLine, ResultStatus
from tournaments.scoring import Line


def set_game_rule(
    club: Club, actor: Actor, game_id: int, lowest_wins: bool, confirmed: Confirmed = ()
) -> Game:
    """Plays and unfinished events that were ranked by score the other way are ranked again."""
    with league_change(club, actor):
        game = find_game(club, game_id)
        game.lowest_wins = lowest_wins
        game.save()
        by_event: dict[Event, list[tuple[Result, list[Line]]]] = defaultdict(list)
        for result, lines in _ranked_the_other_way(game):
            by_event[result.table.round.event].append((result, lines))
        if count := sum(map(len, by_event.values())):
            message = ngettext(
                "%(count)s play of %(game)s was ranked the other way. Rank it again?",
                "%(count)s plays of %(game)s were ranked the other way. Rank them again?",
                count,
            )
            confirm(confirmed, "reranks_plays", message % {"count": count, "game": game.name})
        follow_game_rule(game, actor, confirmed)
        for event, results in by_event.items():
            _rank_again(event, actor, results)
        return game


def _ranked_the_other_way(game: Game) -> Iterator[tuple[Result, list[Line]]]:
    """Each such play's result, and its lines under the game's rule."""
    results = Result.objects.filter(
        table__game=game, table__play__isnull=False, status__in=LIVE_STATUSES, outcome=""
    )
    lines = lines_by_result(results)
    for result in results.select_related("table__round__event").order_by("pk"):
        own, rule = lines[result.pk], game.lowest_wins
        if goes_against(own, rule):
            yield result, to_store([replace(line, place=None) for line in own], lowest_wins=rule)


def _rank_again(event: Event, actor: Actor, results: list[tuple[Result, list[Line]]]) -> None:
    with change(event, actor) as current:
        for old, lines in results:
            origin = {"source": old.source, "entered_by": actor.user}
            new = store_result(old.table, lines, ResultStatus(old.status), **origin)
            current.log("play_corrected", round=old.table.round.number, result=describe_result(new))
    nothing_to_publish(event)


def learn_or_query(
    game: Game, lowest_wins: bool, confirmed: Confirmed, *, besides: int | None = None
) -> None:
    """For a play that is ranked against its game's rule.

    A game's first scores set its rule. After that, such a play is an exception, or else a slip.
    `besides` is the id of the table that is being corrected.
    """
    scores = ResultLine.objects.filter(
        result__table__game=game,
        result__status__in=LIVE_STATUSES,
        result__outcome="",
        score__isnull=False,
    )
    if lowest_wins and not scores.exclude(result__table=besides or 0).exists():
        game.lowest_wins = True
        game.save()
        return
    if lowest_wins:
        message = _("In %(game)s the highest score wins. Did the lowest win this one play?")
    else:
        message = _("In %(game)s the lowest score wins. Did the highest win this one play?")
    advice = _("An organiser can change the game's rule, under Share and set up.")
    confirm(confirmed, "against_rule", message % {"game": game.name}, [advice])
