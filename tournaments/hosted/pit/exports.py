"""Every hand and every move of an event's score sheets."""

from typing import Any

from django.db.models import QuerySet

from games.pit import switching as pit
from tournaments.events.names import names
from tournaments.files import Sheet, without_idle_labels
from tournaments.hosted.pit.queries import hands_data, moves_data
from tournaments.models import Event, RoundState, ScoreSheet


def _sheets(event: Event) -> QuerySet[ScoreSheet]:
    sheets = ScoreSheet.objects.filter(stage__event=event)
    shown = sheets.exclude(table__round__state=RoundState.DRAFT)
    return shown.select_related("stage", "table__round").order_by("table__round", "table__number")


def hands_sheet(event: Event) -> Sheet:
    """A row for each player in each hand, then for each penalty or bonus in a race, so that a
    player's points add up to their total."""
    marks = ("winner", "bull", "bear")
    columns = ["round", "table", "hand", "seat", "player", "player_id", "points"]
    columns += ["commodity", "corner", *marks, "label"]
    rows = [
        [
            *(hand["round"], hand["table"], hand["number"], seat),
            *(player["player"], player["player_id"], player["points"]),
            *(hand["commodity"], hand["corner"]),
            *(int((hand[m] or {}).get("player_id") == player["player_id"]) for m in marks),
            player["label"],
        ]
        for sheet in _sheets(event)
        for hand in hands_data(sheet)
        for seat, player in enumerate(hand["players"], 1)
    ]
    rows += (row for sheet in _sheets(event).filter(table=None) for row in _adjustment_rows(sheet))
    return without_idle_labels(Sheet("Hands", columns, rows))


def _adjustment_rows(sheet: ScoreSheet) -> list[list[Any]]:
    known = names(sheet.stage.event_id)
    return [
        [
            *(None, None, None, None, known[each.player].name, each.player, each.points),
            *(None, "bonus" if each.points > 0 else "penalty", 0, 0, 0, known[each.player].label),
        ]
        for each in pit.load(sheet.state).ledger.adjustments
    ]


def moves_sheet(event: Event) -> Sheet:
    columns = [
        "round",
        "after_hand",
        "reason",
        "player",
        "player_id",
        "from",
        "to",
        "seat",
        "label",
    ]
    moves = (move for sheet in _sheets(event).filter(table=None) for move in moves_data(sheet))
    rows = [[move[column] for column in columns] for move in moves]
    return without_idle_labels(Sheet("Moves", columns, rows))
