"""Hosted games follow what happens to their rounds and results."""

from collections.abc import Callable, Collection

from games import registry
from tournaments.common.checks import Confirmed
from tournaments.events import hooks
from tournaments.events.format import format_of
from tournaments.events.lookups import seat_plan
from tournaments.models import Round, RoundState, Stage
from tournaments.online.hosted_game import hosted_game
from tournaments.online.tables import abandon, open_lobbies, unfinished
from tournaments.scoring import Line


@hooks.round_published.listen
def _open_lobbies(round_: Round) -> None:
    if round_.stage.online:
        # A bracket cannot be seated otherwise, so a table too short for the game goes to the desk.
        open_lobbies(round_, _playable(round_) if format_of(round_.stage).has_bracket else None)


def _playable(round_: Round) -> set[int]:
    """The numbers of the tables whose size the game allows."""
    if round_.stage.engine not in registry.NAMES:
        return set()
    seatable = registry.engine(round_.stage.engine).seat_counts
    return {number for number, players in seat_plan(round_)[0].items() if len(players) in seatable}


@hooks.tables_to_replay.listen
def _open_lobbies_again(round_: Round, numbers: Collection[int]) -> None:
    if round_.stage.online and round_.state == RoundState.PUBLISHED:
        open_lobbies(round_, _playable(round_).intersection(numbers))


@hooks.round_stopping.listen
def _end_games(round_: Round, confirmed: Confirmed) -> None:
    abandon(unfinished(table__round=round_), confirmed)


@hooks.reseating.listen
def _start_again(
    round_: Round, numbers: Collection[int], confirmed: Confirmed
) -> Callable[[], None]:
    ended = abandon(unfinished(table__round=round_, table__number__in=numbers), confirmed)

    def open_new_lobbies() -> None:
        if ended:
            open_lobbies(round_, _playable(round_).intersection(ended))

    return open_new_lobbies


@hooks.placing_result.listen
def _place_by_the_rules(lines: list[Line], stage: Stage, confirmed: Confirmed) -> list[Line]:
    game = hosted_game(stage.engine)
    game.check_result(lines, stage, confirmed)
    return game.with_places(lines, stage)
