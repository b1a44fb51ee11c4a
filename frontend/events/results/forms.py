"""A table's result, as the desk and players' phones send it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.common.fields import count_field
from frontend.common.forms import NumberField, whole_number
from frontend.events.results.series_form import SeriesForm, read_games, typed_games
from tournaments.common import limits
from tournaments.common.text import parse_number
from tournaments.errors import Refused
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.sides import one_seat_a_side, sides_of
from tournaments.events.results.tables import TableData
from tournaments.events.stages.rules import scoring_of
from tournaments.events.stages.series_lengths import may_stop_short
from tournaments.files.cells import says_forfeit
from tournaments.models import Stage
from tournaments.online.hosted_game import GAMES, HostedGame, hosted_game
from tournaments.scoring import DRAWN_GAMES, Line


@dataclass(frozen=True)
class ResultForm:
    """What a template needs to draw the form, such that saving it unchanged loses nothing."""

    table: TableData
    extras: list[str]
    keeps_places: bool
    game: HostedGame
    factions: list[str]
    may_stop_short: bool = False

    @cached_property
    def series(self) -> SeriesForm | None:
        return SeriesForm(self.table) if self.table["games_to_win"] > 1 else None

    @cached_property
    def rows(self) -> list[Any]:
        """A side has one set of fields, which are named after its first player."""
        return one_seat_a_side(self.table)

    @property
    def partners(self) -> list[tuple[int, int]]:
        """Each other player of a side, with the one whose fields they share."""
        sides = ([seat["player_id"] for seat in side] for side in sides_of(self.table))
        return [(partner, first) for first, *others in sides for partner in others]

    @property
    def asks_places(self) -> bool:
        """In a series, where they separate those who won as many games."""
        return self.keeps_places or len(self.rows) > 2

    @property
    def has_forfeits(self) -> bool:
        return any(seat["forfeit"] for seat in self.table["seats"])

    @property
    def flags(self) -> set[str]:
        """The extra numbers that are not zero for some seat."""
        numbers = (pair for seat in self.table["seats"] for pair in seat["extras"].items())
        return {name for name, number in numbers if Decimal(number)}

    @property
    def templates(self) -> list[str]:
        if self.series:
            return ["parts/series_fields.html"]
        return self.game.templates("parts/result_fields.html")


def result_form(table: TableData, stage: Stage) -> ResultForm:
    seats = table["seats"]
    stored = (name for seat in seats for name in seat["extras"])
    extras = list(dict.fromkeys([*scoring_of(stage).extra_columns, *stored]))
    given = any(seat["given_place"] or seat["winner"] for seat in seats)
    game = hosted_game(stage.engine)
    factions = list(dict.fromkeys([*stage.factions, *filter(None, (s["faction"] for s in seats))]))
    if table["games_to_win"] > 1:
        extras = [name for name in extras if name != DRAWN_GAMES]
        return ResultForm(table, extras, given, game, factions, may_stop_short(stage))
    if given and game.own_numbers:
        given = not _placed_by_the_rules(table, stage)
    extras = [name for name in extras if name not in game.own_numbers]
    return ResultForm(table, extras, given, game, factions)


def _placed_by_the_rules(table: TableData, stage: Stage) -> bool:
    """Such places are left out of the form, so that they follow a correction of the cash."""
    unplaced = [
        Line(
            seat["player_id"],
            None if seat["score"] is None else Decimal(seat["score"]),
            extras={name: Decimal(number) for name, number in seat["extras"].items()},
        )
        for seat in table["seats"]
    ]
    try:
        worked_out = [line.place for line in hosted_game(stage.engine).with_places(unplaced, stage)]
    except Refused:
        return False
    return worked_out == [seat["place"] for seat in table["seats"]]


def read_seats(data: QueryDict) -> list[SeatEntry]:
    extras = data.getlist("extra")[: limits.EXTRA_NUMBERS + 1]
    seats = []
    for seat, own in enumerate(data.getlist("player")[: limits.TABLE_SEATS], 1):
        player = data.get(f"partner-{own}", own)
        place = _number(data, f"place-{player}", seat)
        if place is not None and place % 1:
            raise Refused(_("Seat %(seat)s: a place is a whole number.") % {"seat": seat})
        numbers = {
            name: _number(data, f"extra-{player}-{index}", seat)
            for index, name in enumerate(extras)
        }
        if DRAWN_GAMES in data:
            numbers[DRAWN_GAMES] = _number(data, DRAWN_GAMES, seat)
        for game in GAMES.values():
            numbers |= game.read_numbers(data, player, partial(_number, data, seat=seat))
        # Typed in place of a score, so that the desk needs no mouse.
        typed = [data.get(f"score-{player}", ""), *typed_games(data, player)]
        typed_forfeit = any(map(says_forfeit, typed))
        seats.append(
            SeatEntry(
                player=whole_number(own),
                score=None if typed_forfeit else _number(data, f"score-{player}", seat),
                place=None if place is None else int(place),
                extras={name: number for name, number in numbers.items() if number is not None},
                forfeit=typed_forfeit or f"forfeit-{own}" in data,
                faction=data.get(f"faction-{own}", ""),
                games=read_games(data, player, partial(_score, seat=seat)),
            )
        )
    return seats


def _number(data: QueryDict, field: str, seat: int) -> Decimal | None:
    return _parsed(data.get(field, ""), seat)


def _score(text: str, seat: int) -> Decimal | None:
    return None if says_forfeit(text) else _parsed(text, seat)


def _parsed(text: str, seat: int) -> Decimal | None:
    try:
        return parse_number(text.strip()) if text.strip() else None
    except Refused as refusal:
        fields = {"seat": seat, "problem": refusal.message}
        raise Refused(_("Seat %(seat)s: %(problem)s") % fields, code=refusal.code) from None


class PenaltyForm(forms.Form):
    who = forms.ChoiceField(label=gettext_lazy("Player or team"))
    amount = NumberField(
        label=gettext_lazy("Points to take off"), help_text=gettext_lazy("Negative for a bonus.")
    )
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=limits.TEXT_LENGTH,
        help_text=gettext_lazy("Everyone who can see the standings can see this."),
    )
    round = count_field(gettext_lazy("Round"), required=False)

    def __init__(self, *args: Any, choices: Sequence[tuple[str, str]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["who"].choices = [("", ""), *choices]  # type: ignore[attr-defined]
