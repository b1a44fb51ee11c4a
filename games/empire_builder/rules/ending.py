"""Triggering the end, calling time, and the places."""

from collections.abc import Collection, Sequence
from typing import Final, Literal

from games.empire_builder.options import Options
from games.empire_builder.refusals import Rule
from games.empire_builder.rules.building import BUILD_LIMIT
from games.empire_builder.rules.money import LOAN_LIMIT, TAX_BANDS
from games.empire_builder.rules.track import joined_majors
from games.empire_builder.state import GameState, WorkingState

GOAL_RISE: Final = 50
IDLE_ROUNDS: Final = 10


def has_cities(game: GameState, seat: int) -> bool:
    return len(joined_majors(game.players[seat].track)) >= game.options.goal_cities


def _meets_goal(game: GameState, seat: int) -> bool:
    return game.players[seat].worth >= game.goal_cash and has_cities(game, seat)


def call_time(work: WorkingState, *, idle: bool = False) -> None:
    if work.game.time_called:
        raise Rule.TIME_ALREADY_CALLED.refusal()
    work.game.time_called = True
    work.report("time_called", idle=idle)


def take_back_time(work: WorkingState) -> None:
    game = work.game
    if not game.time_called:
        raise Rule.TIME_NOT_CALLED.refusal()
    waiting = (seat for seat in game.seats if seat != game.turn.seat)
    # Their turn would have triggered the end, and cannot be played again.
    if game.last_turns is None and any(_meets_goal(game, seat) for seat in waiting):
        raise Rule.GOAL_MET_SINCE.refusal()
    game.time_called = False
    work.report("time_taken_back")


def resign(work: WorkingState, seat: int) -> None:
    work.game.resigned += (seat,)
    work.report("resigned", seat=seat)


def review(work: WorkingState, turns_left_in_round: int) -> None:
    """After each turn: trigger the end, count down the last turns, or finish the game."""
    game = work.game
    if game.last_turns is not None:
        game.last_turns -= 1
    _note_goal(work, turns_left_in_round)
    if game.last_turns == 0:
        _finish_or_raise_goal(work)
    if game.phase == "over" or game.last_turns is not None or turns_left_in_round:
        return
    if not game.time_called and game.round - game.last_busy_round >= IDLE_ROUNDS:
        call_time(work, idle=True)
    if game.time_called:
        finish_on_time(work)


def finish_on_time(work: WorkingState) -> None:
    game = work.game
    contenders = [seat for seat in game.seats if seat not in game.resigned] or game.seats
    with_cities = [seat for seat in contenders if has_cities(game, seat)]
    _finish(work, "time", first=_richest(_worths(game), with_cities or contenders))


def _note_goal(work: WorkingState, turns_left_in_round: int) -> None:
    game, seat = work.game, work.game.turn.seat
    equal_turns = game.options.ending == "equal_turns"
    if not _meets_goal(game, seat):
        return
    if game.last_turns is None and not game.time_called:
        game.last_turns = turns_left_in_round if equal_turns else len(game.players)
    elif game.last_turns is None or not equal_turns:
        return
    game.met_goal += (seat,)
    work.report("goal_met", seat=seat, last_turns=game.last_turns)


def _finish_or_raise_goal(work: WorkingState) -> None:
    game = work.game
    contenders = game.met_goal if game.options.ending == "equal_turns" else game.seats
    if len(_richest(_worths(game), contenders)) == 1:
        _finish(work, "goal", first=contenders)
        return
    game.last_turns, game.met_goal = None, ()
    game.goal_cash += GOAL_RISE
    work.report("goal_raised", goal_cash=game.goal_cash)


def _worths(game: GameState) -> list[int]:
    return [player.worth for player in game.players]


def _richest(worths: Sequence[int], seats: Collection[int]) -> list[int]:
    most = max(worths[seat] for seat in seats)
    return [seat for seat in seats if worths[seat] == most]


def _ranked(worths: Sequence[int], first: Collection[int]) -> tuple[int, ...]:
    """The seats in `first` ahead of the others, and each group by worth."""
    standings = [(seat in first, worth) for seat, worth in enumerate(worths)]
    return tuple(1 + sum(other > own for other in standings) for own in standings)


def _finish(work: WorkingState, reason: Literal["goal", "time"], first: Collection[int]) -> None:
    game = work.game
    game.places = _ranked(_worths(game), first)
    game.phase, game.ended_by = "over", reason
    work.report("ended", by=reason, places=[*game.places])


def figures(game: GameState, seat: int) -> dict[str, int]:
    """What a result keeps of a finished game, beside the cash."""
    cities = len(joined_majors(game.players[seat].track))
    return {"major_cities": cities, "time_called": int(game.ended_by == "time")}


def places_on_cardboard(
    options: Options, worths: Sequence[int], cities: Sequence[int], *, time_called: bool
) -> tuple[int, ...]:
    """The places of a game played on a real board, from how things stood at its end."""
    seats = range(len(worths))
    with_cities = [seat for seat in seats if cities[seat] >= options.goal_cities]
    if time_called:
        return _ranked(worths, _richest(worths, with_cities or seats))
    contenders: Collection[int] = seats
    if options.ending == "equal_turns":
        contenders = [seat for seat in with_cities if worths[seat] >= options.goal_cash]
        if not contenders:
            raise Rule.GOAL_NOT_MET.refusal(cash=options.goal_cash, cities=options.goal_cities)
    if len(_richest(worths, contenders)) > 1:
        raise Rule.TIED_AT_THE_GOAL.refusal(rise=GOAL_RISE)
    return _ranked(worths, contenders)


def holds_goal(options: Options, worth: int, cities: int | None) -> bool:
    """Cities that nobody counted are taken to be enough."""
    return worth >= options.goal_cash and (cities is None or cities >= options.goal_cities)


def may_have_met_goal(options: Options, worth: int, cities: int | None, rivals: int) -> bool:
    """Whoever meets the goal has one more turn, in which to spend, or to lose a bridge."""
    lost = BUILD_LIMIT + rivals * options.rent
    lost += max(tax for _above, tax in TAX_BANDS) if options.events else 0
    lost += LOAN_LIMIT if options.loans else 0
    return holds_goal(options, worth + lost, None if options.events else cities)
