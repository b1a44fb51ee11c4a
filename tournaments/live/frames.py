"""What an event's sockets are sent. It holds only what every viewer of the event may see."""

from collections.abc import Callable, Sequence
from typing import Any, TypedDict

from django.conf import settings
from django.utils import translation

from tournaments.db.snapshot import snapshot
from tournaments.events.announcements import public_announcements
from tournaments.events.format import FORMATS, format_of
from tournaments.events.rounds.data import clock_data, round_data, rounds_on_show
from tournaments.events.rounds.missing_results import missing_results
from tournaments.events.stages.queries import titles
from tournaments.events.standings.current import StageStandings, current_standings, without_rounds
from tournaments.events.standings.overall import lead_names
from tournaments.events.standings.visibility import as_shown, is_hidden
from tournaments.events.timetable.queries import Timetable
from tournaments.live.encoding import encode
from tournaments.models import Event, Round, RoundState

FRAME_ROWS = 200
_NO_SEATING: dict[str, Any] = {
    "round": None,
    "heat": None,
    "names": {},
    "room": "",
    "tables": [],
    "byes": [],
    "sitting_out": [],
}


class Update(TypedDict):
    """`bodies` holds each type of frame as JSON, encoded once for all sockets."""

    type: str
    version: int
    access_version: int
    bodies: dict[str, str]


def frame_types() -> set[str]:
    own = (each.frame_types for each in FORMATS.values())
    return {"version", "standings", "seating", "room"}.union(*own)


def read_update(event_id: int) -> tuple[StageStandings, Update] | None:
    with snapshot():
        event = Event.objects.filter(pk=event_id).first()
        if event is None:
            return None
        standings = current_standings(event)
        bodies = frame_bodies(event, standings)
    return standings, {
        "type": "event.update",
        "version": event.version,
        "access_version": event.access_version,
        "bodies": {kind: encode(body) for kind, body in bodies.items()},
    }


def frame_bodies(event: Event, standings: StageStandings) -> dict[str, dict[str, Any]]:
    shown, timetable, on_show = as_shown(event, standings), Timetable(event), rounds_on_show(event)
    *beside, latest = [_seating(event, each, timetable) for each in on_show] or [_NO_SEATING]
    return {
        "standings": {
            "rank_by": shown.rank_by,
            "team_rank_by": shown.teams.rank_by,
            "stage": shown.stage.order,
            "stage_names": _in_each_language(lambda: titles(list(timetable.stages.values()))),
            "lead_names": _in_each_language(lambda: lead_names([p.stage for p in shown.parts])),
            "top": shown.top,
            "count": len(shown.rows),
            "missing_results": len(missing_results(event)),
            "results": [without_rounds(row) for row in shown.rows[:FRAME_ROWS]],
            "teams": [without_rounds(row) for row in shown.team_rows[:FRAME_ROWS]],
        },
        "seating": latest | {"beside": beside},
        "room": room_body(event, on_show),
        **format_of(standings.stage).frames(),
    }


def _in_each_language(words: Callable[[], Any]) -> dict[str, Any]:
    """One frame goes to every viewer, whatever they read."""
    return {code: translation.override(code)(words)() for code, _name in settings.LANGUAGES}


def room_body(event: Event, on_show: Sequence[Round] | None = None) -> dict[str, Any]:
    """`clock` is the latest round's. `clocks` has each round in play, since heats can overlap."""
    on_show = rounds_on_show(event) if on_show is None else on_show
    clocks = {
        str(each.number): clock_data(event, each)
        for each in on_show
        # A race to a target has no clock.
        if each.state == RoundState.PUBLISHED
        and not (format_of(each.stage).runs_itself and each.clock_left_ms is None)
    }
    latest = on_show[-1].number if on_show else None
    return {
        "name": event.name,
        "finished": event.finished_at is not None,
        "round": latest,
        "clock": clocks.get(str(latest)),
        "clocks": clocks,
        "announcements": [{"id": a.pk, "text": a.text} for a in public_announcements(event)],
    }


def _seating(event: Event, round_: Round, timetable: Timetable) -> dict[str, Any]:
    data = round_data(event, round_, scores=not is_hidden(event))
    return {
        "round": data["number"],
        "heat": data["heat"],
        "names": _in_each_language(lambda: timetable.name(round_.stage, round_.position)),
        "room": data["room"],
        "tables": [
            {
                **_only(table, "number", "name", "game", "status", "revision", "extra_seconds"),
                "seats": [_seat(seat) for seat in table["seats"]],
            }
            for table in data["tables"]
        ],
        "byes": [_only(player, "player_id", "label") for player in data["byes"]],
        "sitting_out": [_only(player, "player_id", "label") for player in data["sitting_out"]],
    }


def _seat(seat: Any) -> dict[str, Any]:
    """With only those flags that are set, to keep frames small."""
    flags = filter(seat.get, ("forfeit", "walkover"))
    return _only(seat, "player_id", "label", "score", "place", *flags)


def _only(data: Any, *keys: str) -> dict[str, Any]:
    return {key: data[key] for key in keys}


def frame(kind: str, version: int, body: str) -> str:
    rest = "}" if body == "{}" else f",{body[1:]}"
    return f'{{"type":"{kind}","version":{version}{rest}'
