"""Correcting a play that someone else may correct too. Each person's own changes are saved."""

from collections.abc import Sequence
from dataclasses import replace

from django.http import HttpRequest

from frontend.common.edit_form import EditForm
from frontend.common.forms import posted, whole_number
from frontend.leagues.plays.forms import PlayDetails, read_play
from tournaments.common.text import plain_number
from tournaments.leagues.plays.queries import PlayData
from tournaments.leagues.plays.recording import EnteredPlay, EnteredSeat
from tournaments.scoring import by_side


class _Details(PlayDetails, EditForm):
    """Each of these is saved only if it was changed. The result changes as one."""


def seen_fields(play: PlayData) -> dict[str, str]:
    """Hidden fields that say what the form showed."""
    return {
        "initial-game": play.game,
        "initial-played_on": str(play.played_on or ""),
        "initial-note": play.note,
        "initial-result": _result(_seats(play), play.lowest_wins, play.outcome),
    }


def read_correction(request: HttpRequest, play: PlayData) -> tuple[EnteredPlay, int]:
    """With the revision that it builds on, which is stale only if there is something to ask."""
    given, revision = read_play(request), whole_number(request.POST.get("revision", ""))
    stored = {name: getattr(play, name) for name in _Details.base_fields}
    given = replace(given, **posted(_Details, request, initial=stored))
    seen, now = request.POST.get("initial-result"), seen_fields(play)["initial-result"]
    if seen not in (None, now) and _result(given.seats, given.lowest_wins, given.outcome) == seen:
        lowest_wins = play.lowest_wins if play.by_score else None
        given = replace(given, seats=_seats(play), lowest_wins=lowest_wins, outcome=play.outcome)
        seen = now
    return given, play.revision if seen == now and play.status != "removed" else revision


def _seats(play: PlayData) -> list[EnteredSeat]:
    """As the form is filled in."""
    return [
        EnteredSeat(
            x.player_id, x.score, None if play.by_score else x.given_place, x.winner, side=x.side
        )
        for x in play.seats
        if x.player_id
    ]


def _result(seats: Sequence[EnteredSeat], lowest_wins: bool | None, outcome: str) -> str:
    """Given places settle the order, and the form then sends neither of its boxes."""
    placed = any(seat.place for seat in seats)

    def spelt(x: EnteredSeat) -> str:
        score = "" if x.score is None else plain_number(x.score)
        return f"{x.player}:{score}:{x.place if placed else x.winner}"

    sides = by_side(map(spelt, seats), [seat.side for seat in seats])
    lines = sorted("&".join(sorted(side)) for side in sides)
    return " ".join(lines if placed else [*lines, outcome or str(bool(lowest_wins))])
