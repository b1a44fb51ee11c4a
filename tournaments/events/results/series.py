"""Checking a series (“best of three”), which may be given game by game or as the games won."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import permutations, zip_longest
from typing import Any

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm
from tournaments.common.text import plain_number
from tournaments.errors import Refused
from tournaments.events.results.queries import lines_of, lowest_wins_at
from tournaments.events.results.questions import confirm_scores, wrong_total
from tournaments.events.stages.rules import scoring_of
from tournaments.events.stages.series_lengths import may_stop_short, planned_games_to_win
from tournaments.models import Result, ResultStatus, Table
from tournaments.scoring import (
    DRAWN_GAMES,
    GameScore,
    Line,
    Scoring,
    decide_places,
    for_each_seat,
    one_line_a_side,
)

# One game, by seat.
Game = tuple[GameScore, ...]
NOTHING = GameScore()


@dataclass(frozen=True)
class Series:
    """The rules at one table. `scoring` is for a game's scores, and `before` is what it has now."""

    games_to_win: int
    scoring: Scoring
    may_stop_short: bool
    time_called: bool = False
    before: Sequence[Line] = ()


def games_to_win_at(table: Table, result: Any, lines: Sequence[Line]) -> int:
    """A result keeps the length that it was played to, whatever the stage is set to afterwards.

    A series that is under way takes a new length, unless someone has already reached that.
    """
    if result and result.status != ResultStatus.PLAYING:
        return int(result.games_to_win)
    planned = planned_games_to_win(table)
    if result and planned <= max([1, *(line.score or 0 for line in lines)]):
        return int(result.games_to_win)
    return planned


def series_at(table: Table, live: Result | None, *, time_called: bool = False) -> Series | None:
    """None for a table that plays a single game."""
    before = lines_of(live) if live and live.games_to_win > 1 else []
    if (games_to_win := games_to_win_at(table, live, before)) == 1:
        return None
    stage = table.round.stage
    scoring = scoring_of(stage)
    scoring = replace(scoring, lowest_wins=scoring.lowest_wins or lowest_wins_at(table))
    return Series(games_to_win, scoring, may_stop_short(stage), time_called, before)


def games_in(lines: Sequence[Line]) -> list[Game]:
    games = list(zip_longest(*(line.games for line in lines), fillvalue=NOTHING))
    while games and {*games[-1]} == {NOTHING}:
        games.pop()
    return games


def with_games(lines: Sequence[Line], games: Sequence[Game]) -> list[Line]:
    return [replace(x, games=tuple(game[i] for game in games)) for i, x in enumerate(lines)]


def games_with(outcome: str, line: Line) -> int:
    return sum(game.outcome == outcome for game in line.games)


def as_entered(lines: Sequence[Line]) -> list[Line]:
    """Without the totals, if they follow from the games. They then follow a change of those."""
    if any(
        line.score not in (None, games_with("won", line))
        or line.extras.get(DRAWN_GAMES, 0) != games_with("drawn", line)
        for line in lines
    ):
        return list(lines)
    return [
        replace(x, score=None, extras={k: n for k, n in x.extras.items() if k != DRAWN_GAMES})
        for x in lines
    ]


def best_scorer(game: Game, *, lowest_wins: bool) -> int | None:
    """The index of the seat that wins by the scores, if one does."""
    scores = [seat.score for seat in game]
    best = (min if lowest_wins else max)((x for x in scores if x is not None), default=None)
    return scores.index(best) if best is not None and scores.count(best) == 1 else None


def won_by(game: Game, winner: int | None) -> Game:
    """Drawn, if nobody won it."""
    return tuple(
        GameScore(seat.score, "drawn" if winner is None else "won" if at == winner else "lost")
        for at, seat in enumerate(game)
    )


def winner_of(game: Game) -> int | None:
    return next((at for at, seat in enumerate(game) if seat.outcome == "won"), None)


def checked_series(
    lines: Sequence[Line], series: Series, labels: Mapping[int, str], confirmed: Confirmed
) -> tuple[list[Line], bool]:
    """The lines with each game's outcome and the games won, and whether the series is over.

    There is one line for each side. Games alone leave it under way until someone has won enough.
    Totals or places end it.
    """
    games = [_judged(game, n, lines, series) for n, game in enumerate(games_in(lines), 1)]
    lines = with_games(lines, games)
    _refuse_games_after_the_end(lines, series, labels)
    _ask_about_scores(lines, series, labels, confirmed)
    playing = [line for line in lines if not line.forfeit]
    if len(playing) < 2:
        return [replace(line, score=None) for line in lines], True
    has_totals = any(line.score is not None for line in playing)
    has_places = any(line.place or line.winner for line in playing)
    if not (games or has_totals):
        if has_places:
            return lines, True
        if len(playing) == len(lines) and not series.time_called:
            raise Refused(_("Enter a game, or the games that each won."), code="empty_result")
    lines = _with_totals(lines, series, has_totals=has_totals)
    if has_places:
        _check_places(lines, series)
    if any(line.score == series.games_to_win for line in lines):
        return lines, True
    if not (has_totals or has_places or series.time_called):
        return lines, False
    _check_stopping_short(lines, series, confirmed, has_places=has_places)
    return lines, True


def _judged(game: Game, number: int, lines: Sequence[Line], series: Series) -> Game:
    """A winner who is named stands, since games break ties by their own rules."""
    outcomes = [seat.outcome for seat in game]
    if "won" in outcomes:
        if outcomes.count("won") > 1 or "drawn" in outcomes:
            raise _bad_game(_("Game %(game)s can have one winner, or be drawn."), number)
        return won_by(game, winner_of(game))
    if "drawn" in outcomes:
        return won_by(game, None)
    scored = [seat.score is not None for seat in game]
    if not any(scored) or not all(has or x.forfeit for has, x in zip(scored, lines, strict=True)):
        raise _bad_game(_("For game %(game)s, give every score, or say who won."), number)
    return won_by(game, best_scorer(game, lowest_wins=series.scoring.lowest_wins))


def _bad_game(message: str, number: int) -> Refused:
    return Refused(message % {"game": number}, code="bad_game")


def _refuse_games_after_the_end(
    lines: Sequence[Line], series: Series, labels: Mapping[int, str]
) -> None:
    won = [0] * len(lines)
    for number, game in enumerate(games_in(lines)[:-1], 1):
        if (winner := winner_of(game)) is None:
            continue
        won[winner] += 1
        if won[winner] == series.games_to_win:
            message = _("%(player)s won the series in game %(game)s. Remove the games after it.")
            fields = {"player": labels[lines[winner].entrant], "game": number}
            raise Refused(message % fields, code="impossible_series")


def _ask_about_scores(
    lines: Sequence[Line], series: Series, labels: Mapping[int, str], confirmed: Confirmed
) -> None:
    """Earlier games come again with each new one, and are not asked about twice."""
    known = {(x.entrant, n, game.score) for x in series.before for n, game in enumerate(x.games, 1)}
    unusual = [
        _("Game %(game)s, %(player)s: %(score)s")
        % {"game": number, "player": labels[line.entrant], "score": plain_number(score)}
        for line in lines
        for number, (score, _outcome) in enumerate(line.games, 1)
        if score is not None
        and series.scoring.is_unusual(score)
        and (line.entrant, number, score) not in known
    ]
    totals = []
    for number, game in enumerate(games_in(lines), 1):
        scored = [replace(x, score=own.score) for x, own in zip(lines, game, strict=True)]
        if any((line.entrant, number, line.score) not in known for line in scored):
            totals += [
                _("Game %(game)s: %(problem)s") % {"game": number, "problem": problem}
                for problem in wrong_total(scored, series.scoring)
            ]
    confirm_scores(unusual, totals, confirmed)


def _with_totals(lines: Sequence[Line], series: Series, *, has_totals: bool) -> list[Line]:
    """Totals may go beyond the games that were entered, which are then the first few."""
    counted = [Decimal(games_with("won", line)) for line in lines]
    won = [
        (line.score or Decimal(0)) if has_totals and not line.forfeit else count
        for line, count in zip(lines, counted, strict=True)
    ]
    given = [line.extras[DRAWN_GAMES] for line in lines if DRAWN_GAMES in line.extras]
    if any(number < 0 or number % 1 for number in [*won, *given]):
        raise Refused(_("Games are counted in whole numbers, from 0."), code="impossible_series")
    drawn = Decimal(games_with("drawn", lines[0]))
    drawn = max([drawn, *given]) if has_totals else drawn
    check_range(_("The number of drawn games"), int(drawn), 0, limits.SERIES_GAMES)
    fields = {"games": series.games_to_win, "score": _scoreline(won), "now": _scoreline(counted)}
    if max(won) > series.games_to_win or won.count(Decimal(series.games_to_win)) > 1:
        message = _(
            "A series ends as soon as someone has won %(games)s games, so it cannot be %(score)s. "
            "Give the games that each won."
        )
        raise Refused(message % fields, code="impossible_series")
    is_decided = series.games_to_win in counted
    if won != counted and (is_decided or any(a < b for a, b in zip(won, counted, strict=True))):
        message = _("The games make it %(now)s, not %(score)s. Correct or empty one or the other.")
        raise Refused(message % fields, code="impossible_series")
    return [
        replace(line, score=score, extras={**line.extras, DRAWN_GAMES: drawn}, in_series=True)
        for line, score in zip(lines, won, strict=True)
    ]


def _scoreline(won: Sequence[Decimal]) -> str:
    return "–".join(map(plain_number, won))


def _check_places(lines: Sequence[Line], series: Series) -> None:
    places = decide_places(lines, series.scoring)
    placed = [(x.score or 0, place) for x, place in zip(lines, places, strict=True) if place]
    if any(a[0] > b[0] and a[1] >= b[1] for a, b in permutations(placed, 2)):
        message = _("In a series, places only separate those who won as many games. Empty them.")
        raise Refused(message, code="impossible_series")


def _check_stopping_short(
    lines: Sequence[Line], series: Series, confirmed: Confirmed, *, has_places: bool
) -> None:
    fields = {"games": series.games_to_win}
    is_ruled = has_places and decide_places(lines, series.scoring).count(1) == 1
    if not (series.may_stop_short or is_ruled):
        message = _(
            "Nobody has won %(games)s games, and this table must have a winner. "
            "Play on, and enter each game as it ends."
        )
        raise Refused(message % fields, code="series_unfinished")
    if not series.time_called:
        message = _("Nobody has won %(games)s games. Does the series end here?")
        confirm(confirmed, "stopped_short", message % fields)


def under_other_rule(lines: Sequence[Line], *, lowest_wins: bool) -> list[Line]:
    """When `lowest_wins` has changed to this.

    A winner who was named against the scores stays, and so do totals that go beyond the games.
    """
    return for_each_seat(lines, _sides_under_other_rule(one_line_a_side(lines), lowest_wins))


def _sides_under_other_rule(lines: Sequence[Line], lowest_wins: bool) -> list[Line]:
    games = games_in(lines)
    fresh = [
        won_by(game, best_scorer(game, lowest_wins=lowest_wins))
        if winner_of(game) == best_scorer(game, lowest_wins=not lowest_wins) is not None
        else game
        for game in games
    ]
    if fresh == games or any(line.score is not None for line in as_entered(lines)):
        return list(lines)
    return [
        replace(new, place=None, score=Decimal(games_with("won", new)))
        if new.score is not None
        else new
        for new in with_games(lines, fresh)
    ]
