"""What an event's sockets are sent. It holds only what every viewer of the event may see."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import Any

from pydantic_core import from_json

from tournaments.db.snapshot import snapshot
from tournaments.events.announcements import public_announcements
from tournaments.events.format import FORMATS, format_of
from tournaments.events.journal import Mark, Touched, mark_of, touched_between
from tournaments.events.languages import in_each_language
from tournaments.events.pictures.current import is_small, picture_of
from tournaments.events.results.tables import TableData, seat_marks, tables_data
from tournaments.events.rounds.data import clock_data, round_data, rounds_on_show
from tournaments.events.rounds.missing_results import missing_results
from tournaments.events.stages.queries import stages_of, titles
from tournaments.events.standings.current import StageStandings, current_standings
from tournaments.events.standings.podium import lead_metric, podium
from tournaments.events.standings.rows import without_rounds
from tournaments.events.standings.visibility import as_shown, is_hidden
from tournaments.events.timetable.queries import Timetable
from tournaments.live.encoding import encode
from tournaments.models import Event, Round, RoundState, Stage
from tournaments.scoring import metric_label

Body = dict[str, Any]

FRAME_ROWS, FRAME_TABLES = 200, 40
# These come later than the version that they are of: see `chances`.
CHANCE_FRAMES = frozenset({"chances", "staff_chances", "own_chance"})
_NO_PICTURE: Body = {"kind": None}
_NO_SEATING: dict[str, Any] = {
    "round": None,
    "heat": None,
    "names": {},
    "room": "",
    "tables": [],
    "byes": [],
    "sitting_out": [],
}


@dataclass(frozen=True)
class EventFrames:
    """An event's frames at one version. Whatever is as it was in those before is the same object.

    `standings` are as outsiders see them. `touched` is what changed since the frames before, and
    `concerned` has the entrants whose own state or table did. Both are None for everything.
    """

    mark: Mark
    access_version: int
    bodies: dict[str, Body]
    standings: StageStandings
    on_show: list[Round]
    touched: Touched | None = None
    concerned: frozenset[int] | None = None
    _texts: dict[str, str] = field(default_factory=dict)

    @property
    def version(self) -> int:
        return self.mark.version

    def text(self, kind: str) -> str:
        """A body as JSON, encoded once for all sockets."""
        if kind not in self._texts:
            self._texts[kind] = encode(self.bodies[kind])
        return self._texts[kind]


def frame_types() -> set[str]:
    own = (each.frame_types for each in FORMATS.values())
    pictures = {"picture", "small_picture"}
    usual = {"version", "standings", "seating", "first_tables", "room"}
    return usual.union(pictures, CHANCE_FRAMES, *own)


def read_frames(event_id: int, previous: EventFrames | None = None) -> EventFrames | None:
    """Given the `previous` frames, it reads only what has changed. None if the event is gone."""
    with snapshot():
        event = Event.objects.filter(pk=event_id).first()
        if event is None:
            return None
        mark, standings = mark_of(event), current_standings(event)
        touched = touched_between(event_id, previous.mark, mark) if previous else None
        if previous and touched and (frames := _following(previous, touched, event, standings)):
            return frames
        on_show = rounds_on_show(event)
        bodies = {"version": {}, **frame_bodies(event, standings, on_show)}
        bodies |= _shortened(bodies)
    return EventFrames(mark, event.access_version, bodies, as_shown(event, standings), on_show)


def _following(
    previous: EventFrames, touched: Touched, event: Event, standings: StageStandings
) -> EventFrames | None:
    """None if other rounds are on show, as when a heat's last result comes in."""
    on_show = previous.on_show
    overlap = bool(on_show) and format_of(on_show[-1].stage).side_by_side
    if (touched.room or overlap) and (on_show := rounds_on_show(event)) != previous.on_show:
        return None
    bodies, shown = previous.bodies | _own_bodies(standings.stage), previous.standings
    if touched.room:
        bodies["room"] = room_body(event, on_show)
    if touched.tables or touched.entrants:
        shown = as_shown(event, standings)
        bodies["standings"] = bodies["standings"] | _leaders(shown)
    in_play = {each.number for each in on_show if each.state == RoundState.PUBLISHED}
    if any(table.round not in in_play for table in touched.tables):
        bodies["standings"]["missing_results"] = len(missing_results(event))
    concerned = set(touched.entrants)
    for number, tables in _tables_touched(event, touched).items():
        bodies["seating"] = _with_tables(bodies["seating"], number, tables)
        concerned |= {seat["player_id"] for table in tables for seat in table["seats"]}
    bodies |= _shortened(bodies)
    mark = mark_of(event)
    shown = replace(shown, mark=mark)
    return EventFrames(
        mark, event.access_version, bodies, shown, on_show, touched, frozenset(concerned)
    )


def _tables_touched(event: Event, touched: Touched) -> dict[int, list[TableData]]:
    ids = [table.pk for table in touched.tables]
    return tables_data(event, ids, scores=not is_hidden(event)) if ids else {}


def _with_tables(seating: Body, round_number: int, tables: Sequence[TableData]) -> Body:
    """A copy with these tables in it, if their round is on show."""
    if seating["round"] == round_number:
        listed = seating["tables"].copy()
        for table in tables:
            listed[bisect_left(listed, table["number"], key=itemgetter("number"))] = _table(table)
        return seating | {"tables": listed}
    if beside := seating.get("beside"):
        return seating | {"beside": [_with_tables(each, round_number, tables) for each in beside]}
    return seating


def _shortened(bodies: dict[str, Body]) -> dict[str, Body]:
    """For the public page, which a crowd has open."""
    picture: Any = bodies["picture"]
    return {
        "first_tables": _first_tables(bodies["seating"]),
        "small_picture": picture if picture["kind"] and is_small(picture) else _NO_PICTURE,
    }


def _first_tables(seating: Body) -> Body:
    """As much as one page shows, however large the event."""
    first = {"round": seating["round"], "tables": seating["tables"][:FRAME_TABLES]}
    if "beside" in seating:
        first["beside"] = [*map(_first_tables, seating["beside"])]
    return first


def frame_bodies(
    event: Event, standings: StageStandings, on_show: Sequence[Round] | None = None
) -> dict[str, Body]:
    timetable, on_show = Timetable(event), rounds_on_show(event) if on_show is None else on_show
    *beside, latest = [_seating(event, each, timetable) for each in on_show] or [_NO_SEATING]
    return {
        "standings": standings_body(event, standings),
        "seating": latest | {"beside": beside, "as_one": format_of(standings.stage).has_bracket},
        "room": room_body(event, on_show),
        **_own_bodies(standings.stage),
    }


def _own_bodies(stage: Stage) -> dict[str, Body]:
    """Those of the stage's format, in JSON's own types, which are all that `changes` knows."""
    own = {kind: from_json(encode(body)) for kind, body in format_of(stage).frames().items()}
    return own | {"picture": dict(picture_of(stage) or _NO_PICTURE)}


def standings_body(event: Event, standings: StageStandings) -> Body:
    shown, stages = as_shown(event, standings), stages_of(event)
    return {
        "rank_by": shown.rank_by,
        "team_rank_by": shown.teams.rank_by,
        "teams_lead": shown.teams_lead,
        "stage": shown.stage.order,
        "stage_names": in_each_language(lambda: titles(stages)),
        "lead_name": in_each_language(lambda: metric_label(lead_metric(shown))),
        "top": shown.top,
        "missing_results": len(missing_results(event)),
        **_leaders(shown),
    }


def _leaders(shown: StageStandings) -> Body:
    """Where the groups do not all fit, each has an equal share of the frame."""
    groups, rows = shown.rows.groups, shown.rows[:FRAME_ROWS]
    if groups and len(shown.rows) > FRAME_ROWS:
        rows = [row for group in groups.values() for row in group[: FRAME_ROWS // len(groups)]]
    return {
        "count": len(shown.rows),
        "groups": list(groups),
        "podium": podium(shown),
        "results": [without_rounds(row) for row in rows],
        "teams": [without_rounds(row) for row in shown.team_rows[:FRAME_ROWS]],
    }


def room_body(event: Event, on_show: Sequence[Round] | None = None) -> dict[str, Any]:
    """`clock` is the latest round's. `clocks` has each round in play, since heats can overlap."""
    on_show = rounds_on_show(event) if on_show is None else on_show
    clocks = {
        str(each.number): clock_data(event, each)
        for each in on_show
        # A race to a target has no clock, and nor has what is played over weeks.
        if each.state == RoundState.PUBLISHED
        and not format_of(each.stage).in_own_time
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
        "names": in_each_language(lambda: timetable.name(round_.stage, round_.position)),
        "room": data["room"],
        "tables": [_table(table) for table in data["tables"]],
        "byes": [_resting(player) for player in data["byes"]],
        "sitting_out": [_resting(player) for player in data["sitting_out"]],
    }


def _table(table: TableData) -> Body:
    facts = _only(table, "number", "name", "game", "status", "revision", "extra_seconds")
    if table["games_to_win"] > 1:
        facts["games_to_win"] = table["games_to_win"]
    return facts | {"seats": [_seat(seat) for seat in table["seats"]]}


def _seat(seat: Any) -> dict[str, Any]:
    """With only those flags that are set, to keep frames small."""
    flags = filter(seat.get, ("forfeit", "walkover", "side", "seat_name", "faction", "members"))
    games = {"games": seat_marks(seat)} if seat["games"] else {}
    return _only(seat, "player_id", "label", "score", "place", *flags) | games


def _resting(player: Any) -> dict[str, Any]:
    return _only(player, "player_id", "label", *filter(player.get, ["members"]))


def _only(data: Any, *keys: str) -> dict[str, Any]:
    return {key: data[key] for key in keys}


def frame(kind: str, version: int, body: str) -> str:
    rest = "}" if body == "{}" else f",{body[1:]}"
    return f'{{"type":"{kind}","version":{version}{rest}'
