"""The games of a series, as a result's form shows and sends them."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from django.http import QueryDict

from tournaments.common import limits
from tournaments.common.text import name_key
from tournaments.events.results.series import NOTHING, Game, best_scorer, winner_of
from tournaments.events.results.sides import one_seat_a_side, sides_of
from tournaments.events.results.tables import OPEN, SeatData, TableData
from tournaments.models import ResultStatus
from tournaments.scoring import DRAWN_GAMES, GameScore, Outcome

# A phone with no network has to manage with the rows that it was sent.
_MOST_EMPTY_ROWS = 9
_DRAWN = "drawn"
_NOT_OVER = (OPEN, ResultStatus.PLAYING)
# Typed as a score, or after one, so that the desk needs no mouse.
_LETTERS: dict[str, Outcome] = {"w": "won", "d": "drawn"}


class GameRow(NamedTuple):
    """`won_by` is a player's id or "drawn", and is empty if the scores say it."""

    number: int
    scores: list[tuple[SeatData, str | None]]
    won_by: int | str


class SeriesForm:
    def __init__(self, table: TableData) -> None:
        self._table, self._seats = table, one_seat_a_side(table)
        self._played = len(self._seats[0]["games"])
        self._drawn = sum(game["outcome"] == "drawn" for game in self._seats[0]["games"])

    def rows(self) -> Iterator[GameRow]:
        """The games so far, and those that may follow, with one for a draw until it is over."""
        longest = most_games(self._table) + self._drawn + (self._table["status"] in _NOT_OVER)
        count = min(longest, self._played + _MOST_EMPTY_ROWS, limits.SERIES_GAMES)
        for index in range(max(count, self._played)):
            if index >= self._played:
                yield GameRow(index + 1, [(seat, None) for seat in self._seats], "")
                continue
            games = [seat["games"][index] for seat in self._seats]
            game = tuple(GameScore(_decimal(each["score"]), each["outcome"]) for each in games)
            scores = [(seat, each["score"]) for seat, each in zip(self._seats, games, strict=True)]
            yield GameRow(index + 1, scores, self._won_by(game))

    def _won_by(self, game: Game) -> int | str:
        winner, by_score = (
            winner_of(game),
            best_scorer(game, lowest_wins=self._table["lowest_wins"]),
        )
        if winner == by_score and all(seat.score is not None for seat in game):
            return ""
        return _DRAWN if winner is None else self._seats[winner]["player_id"]

    @property
    def drawn_games(self) -> str:
        return next(filter(None, (seat["extras"].get(DRAWN_GAMES) for seat in self._seats)), "0")

    @property
    def keeps_totals(self) -> bool:
        """Totals that follow from the games are left out, so that they follow a correction."""
        if not self._played:
            return self._table["status"] != ResultStatus.PLAYING
        return self.drawn_games != str(self._drawn) or any(
            seat["score"] not in (None, str([g["outcome"] for g in seat["games"]].count("won")))
            for seat in self._seats
        )

    @property
    def is_won(self) -> bool:
        """By the games that were entered, so that only a correction can need another."""
        won = ([game["outcome"] for game in seat["games"]].count("won") for seat in self._seats)
        return max(won) >= self._table["games_to_win"]

    @property
    def stopped_short(self) -> bool:
        scores = {seat["score"] for seat in self._seats} - {None}
        is_over = bool(scores) and self._table["status"] != ResultStatus.PLAYING
        return is_over and str(self._table["games_to_win"]) not in scores


def most_games(table: TableData) -> int:
    """How long its series can be, if no game is drawn."""
    return len(sides_of(table)) * (table["games_to_win"] - 1) + 1


def _decimal(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text)


def typed_games(data: QueryDict, player: str) -> list[str]:
    typed = (data.get(f"game-{n}-{player}") for n in range(1, limits.SERIES_GAMES + 1))
    return [text for text in typed if text is not None]


def read_games(data: QueryDict, player: str, number: Callable[[str], Any]) -> list[GameScore]:
    """One seat's. `number` reads a typed score."""
    games = []
    for count, text in enumerate(typed_games(data, player), 1):
        outcome = {player: _LETTERS["w"], _DRAWN: _LETTERS["d"]}.get(data.get(f"won-{count}", ""))
        if letter := _LETTERS.get(name_key(text)[-1:]):
            text, outcome = text.strip()[:-1], letter
        games.append(GameScore(number(text), outcome))
    while games and games[-1] == NOTHING:
        games.pop()
    return games
