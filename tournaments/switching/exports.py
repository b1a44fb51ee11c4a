"""Every hand and every move of an event's score sheets."""

from django.db.models import QuerySet

from tournaments.exchange.files import Sheet
from tournaments.models import Event, RoundState, ScoreSheet
from tournaments.switching.selectors import hands_data, moves_data


def _sheets(event: Event) -> QuerySet[ScoreSheet]:
    sheets = ScoreSheet.objects.filter(stage__event=event)
    shown = sheets.exclude(table__round__state=RoundState.DRAFT)
    return shown.select_related("stage", "table__round").order_by("table__round", "table__number")


def hands_sheet(event: Event) -> Sheet:
    """A row for each player in each hand, so that a player's points add up to their total."""
    marks = ("winner", "bull", "bear")
    columns = ["round", "table", "hand", "seat", "player", "player_id", "points"]
    return Sheet(
        "Hands",
        [*columns, "commodity", "corner", *marks],
        [
            [
                *(hand["round"], hand["table"], hand["number"], seat),
                *(player["player"], player["player_id"], player["points"]),
                *(hand["commodity"], hand["corner"]),
                *(int((hand[m] or {}).get("player_id") == player["player_id"]) for m in marks),
            ]
            for sheet in _sheets(event)
            for hand in hands_data(sheet)
            for seat, player in enumerate(hand["players"], 1)
        ],
    )


def moves_sheet(event: Event) -> Sheet:
    columns = ["round", "after_hand", "reason", "player", "player_id", "from", "to", "seat"]
    moves = (move for sheet in _sheets(event).filter(table=None) for move in moves_data(sheet))
    return Sheet("Moves", columns, [[move[column] for column in columns] for move in moves])
