"""A ladder as it is now: read in a fixed number of queries, and once for each version."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from django.utils.translation import gettext as _

from tournaments.common.garbage_collection import garbage_collection_paused
from tournaments.common.text import plain_number
from tournaments.db.snapshot import snapshot
from tournaments.errors import Refused
from tournaments.events.entrants.members import without_partner
from tournaments.events.format import format_of
from tournaments.events.journal import Mark, read_mark
from tournaments.events.ladder.state import Challenge, Climb, Ladder, Opponent, Outcome
from tournaments.events.ladder.steps import player_of, unrecorded
from tournaments.events.names import Name, names
from tournaments.events.results.queries import lines_by_result
from tournaments.events.stages.queries import find_stage, is_over
from tournaments.events.stages.rules import scoring_of
from tournaments.events.write_watch import open_watches
from tournaments.models import (
    LIVE_STATUSES,
    EntrantStatus,
    Event,
    Result,
    ResultStatus,
    Seat,
    Stage,
    StepKind,
    Table,
)
from tournaments.scoring import Line, as_counted, decide_places
from tournaments.scoring.rungs import Happening, Joins, Leaves, Placed, Wins, replay

_MOST_KEPT = 32
_STEP_FIELDS = ("kind", "entrant_id", "number", "rung", "table_id", "swaps")
_kept: OrderedDict[tuple[int, Mark], Ladder] = OrderedDict()
_keeping = threading.Lock()


def ladder_stage(event: Event, order: int | None = None) -> Stage:
    """By default, the stage in play."""
    if not format_of(stage := find_stage(event, order)).has_rungs:
        raise Refused(_("This stage is not a ladder."), code="no_ladder")
    return stage


def ladder_of(stage: Stage) -> Ladder:
    """As with the standings, what is kept is used only at the mark that it was read at."""
    if any(watch.wrote for watch in open_watches(stage.event_id)):
        return read_ladder(stage)
    with snapshot():
        mark = read_mark(stage.event_id)
        if (ladder := _kept.get((stage.pk, mark))) is None:
            # The caller's own copy of the stage may be older than the mark.
            ladder = read_ladder(Stage.objects.select_related("event").get(pk=stage.pk))
            if read_mark(stage.event_id) == mark:
                _keep(stage.pk, mark, ladder)
        return ladder


def _keep(stage_id: int, mark: Mark, ladder: Ladder) -> None:
    with _keeping:
        for older in [key for key in _kept if key[0] == stage_id][:-1]:
            del _kept[older]
        _kept[stage_id, mark] = ladder
        if len(_kept) > _MOST_KEPT:
            _kept.popitem(last=False)


@garbage_collection_paused()
def read_ladder(stage: Stage) -> Ladder:
    """It uses nothing that is kept."""
    known = names(stage.event_id)
    challenges = read_challenges(stage, known)
    steps = [
        *stage.ladder_steps.order_by("pk").values_list(*_STEP_FIELDS),
        *(tuple(getattr(step, name) for name in _STEP_FIELDS) for step in unrecorded(stage)),
    ]
    history: list[Happening] = []
    # With the position in the history that each has, if it was won.
    finished: list[tuple[Challenge, int | None]] = []
    for kind, entrant, number, rung, table, swaps in steps:
        player = player_of(entrant, number)
        if kind == StepKind.PLACED:
            history.append(Placed(player, rung or 1))
        elif kind != StepKind.PLAYED:
            history.append(Joins(player) if kind == StepKind.JOINED else Leaves(player))
        elif (challenge := challenges.get(table or 0)) and challenge.outcome:
            finished.append((challenge, len(history) if challenge.outcome == "won" else None))
            history += [Wins(*challenge.players, swaps)] * (challenge.outcome == "won")
    order, moves = replay(history)
    won = {position: each for each, position in finished}
    climbs = [
        Climb(won[at].challenger, move, won[at].defender)
        if at in won
        else Climb(Opponent(history[at].player, known[history[at].player].label), move)
        for at, move in moves.items()
        if history[at].player in known
    ]
    unplayed = (each for each in challenges.values() if not each.outcome)
    return Ladder(
        order=[player for player in order if player in known],
        away=_away(stage.event),
        names=known,
        open=sorted(unplayed, key=lambda each: (each.due_on or date.max, each.table_id)),
        played=[each._replace(move=moves[at]) if at in moves else each for each, at in finished],
        climbs=climbs,
        reach=format_of(stage).settings.challenge_range,
        is_running=stage.started and not (stage.event.finished_at or is_over(stage)),
    )


def _away(event: Event) -> frozenset[int]:
    """Half a pair cannot play either."""
    resting = event.entrants.filter(status=EntrantStatus.SITTING_OUT)
    return frozenset(
        pk for each in (resting, without_partner(event)) for pk in each.values_list("pk", flat=True)
    )


def read_challenges(stage: Stage, known: Mapping[int, Name]) -> dict[int, Challenge]:
    """By table id, without those that are void. The challenger has the first seat."""
    seated = defaultdict(list)
    seats = Seat.objects.filter(round__stage=stage).order_by("position")
    for table, entrant in seats.values_list("table_id", "entrant_id"):
        seated[table].append(entrant)
    results = Result.objects.filter(table__round__stage=stage, status__in=LIVE_STATUSES)
    live = {row[0]: row[1:] for row in results.values_list("table", "pk", "status", "lowest_wins")}
    lines = lines_by_result(results.filter(status=ResultStatus.ACCEPTED))
    tables = Table.objects.filter(round__stage=stage, void="")
    scoring, found = scoring_of(stage), {}
    for pk, round_, number, due_on, agreed_at, played_on, step in tables.values_list(
        "pk", "round__number", "number", "due_on", "agreed_at", "played_on", "ladder_step"
    ):
        # One that was withdrawn has no seats.
        if len(players := seated[pk]) != 2:
            continue
        result, status, low = live.get(pk, (0, "open", False))
        own = sorted(lines.get(result, ()), key=lambda line: line.entrant != players[0])
        outcome = _outcome(decide_places(own, scoring, lowest_wins=low)) if own else None
        one, other = (_opponent(line, known) for line in as_counted(own) or map(Line, players))
        found[pk] = Challenge(
            pk,
            round_,
            number,
            one,
            other,
            status,
            due_on,
            agreed_at,
            played_on,
            bool(step),
            outcome,
        )
    return found


def _opponent(line: Line, known: Mapping[int, Name]) -> Opponent:
    score = None if line.score is None else plain_number(line.score)
    return Opponent(line.entrant, known[line.entrant].label, score, line.forfeit)


def _outcome(places: Sequence[int | None]) -> Outcome:
    challenger, defender = (place or len(places) + 1 for place in places)
    if challenger == defender:
        return "drawn" if any(places) else "unplayed"
    return "won" if challenger < defender else "lost"
