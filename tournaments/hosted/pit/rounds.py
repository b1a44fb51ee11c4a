"""Shows a switching event's sheet as rounds and results, which the rest of Roundhouse knows.

Each seating is a round. A table's result is what its players have scored there in that round.
"""

from collections import Counter
from decimal import Decimal

from games.pit import switching as pit
from tournaments.events.results.recording import store_result
from tournaments.hosted.pit.names import CORNERS
from tournaments.hosted.pit.queries import round_of
from tournaments.models import (
    LIVE_STATUSES,
    Attendance,
    Presence,
    ResultSource,
    ResultStatus,
    Round,
    RoundState,
    ScoreSheet,
    Seat,
    Table,
)
from tournaments.scoring import Line, parse_scoring

RACE_SCORING = parse_scoring({"score_weight": 1, "rank_by": ["points", f"column:{CORNERS}"]})


def show_as_rounds(sheet: ScoreSheet, before: pit.Event | None, game: pit.Event) -> None:
    stage, seatings = sheet.stage, game.ledger.seatings
    for index in range(len(before.ledger.seatings) if before else 0, len(seatings)):
        _add_round(sheet, index + 1, game)
    old, new = _lines(before) if before else {}, _lines(game)
    for number, index in sorted(old.keys() | new.keys()):
        if (lines := new.get((number, index))) == old.get((number, index)):
            continue
        table = Table.objects.get(round__stage=stage, round__number=number, number=index + 1)
        if lines:
            store_result(table, lines, ResultStatus.ACCEPTED, source=ResultSource.SHEET)
        else:
            table.results.filter(status__in=LIVE_STATUSES).update(status=ResultStatus.CLEARED)
    in_play = 0 if game.status == "over" else len(seatings)
    stage.rounds.exclude(number=in_play).update(state=RoundState.CLOSED)
    stage.rounds.filter(number=in_play).update(state=RoundState.PUBLISHED)
    stage.champion_id = game.first_to_target
    stage.save(update_fields=["champion"])


def _add_round(sheet: ScoreSheet, number: int, game: pit.Event) -> None:
    layout, timed = game.ledger.seatings[number - 1].layout, game.ends_ms is not None
    round_ = Round.objects.create(
        event_id=sheet.stage.event_id,
        stage=sheet.stage,
        number=number,
        position=number,
        state=RoundState.PUBLISHED,
        clock_left_ms=game.ends_ms,
        clock_running_since=sheet.started_at if timed else None,
    )
    tables = Table.objects.bulk_create(Table(round=round_, number=index + 1) for index in layout)
    seats = Seat.objects.bulk_create(
        Seat(table=table, round=round_, entrant_id=player, position=position)
        for table, players in zip(tables, layout.values(), strict=True)
        for position, player in enumerate(players, 1)
    )
    Attendance.objects.bulk_create(
        Attendance(round=round_, entrant_id=seat.entrant_id, presence=Presence.IN) for seat in seats
    )


def _lines(game: pit.Event) -> dict[tuple[int, int], list[Line]]:
    """By round number and table index, for tables that have had a corner."""
    played: dict[tuple[int, int], list[pit.Hand]] = {}
    for hand in game.ledger.hands:
        if hand.corner:
            played.setdefault((round_of(hand, game), hand.table), []).append(hand)
    lines = {}
    for where, hands in played.items():
        corners = Counter(hand.corner.winner for hand in hands if hand.corner)
        lines[where] = [
            Line(
                player,
                Decimal(sum(hand.points.get(player, 0) for hand in hands)),
                extras={CORNERS: Decimal(corners[player])},
            )
            for player in hands[0].players
        ]
    return lines
