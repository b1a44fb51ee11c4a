"""Score sheets, as plain data for pages, frames, the API and exports."""

from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.pit import switching as pit
from tournaments.errors import Refused
from tournaments.events.names import Name, names
from tournaments.events.stages.series_lengths import planned_games_to_win
from tournaments.events.standings.visibility import last_rank_shown
from tournaments.models import Match, Round, ScoreSheet, Stage, Table
from tournaments.online.refusals import game_rules

SWITCHING = "switching"
Data = dict[str, Any]
_MOVES_SHOWN_MS = 120_000


def race_sheet(stage: Stage) -> ScoreSheet | None:
    """The sheet of a switching event that has started."""
    return stage.sheets.filter(table=None).first() if stage.format == SWITCHING else None


def table_sheet(table: Table) -> ScoreSheet:
    """An ordinary table's sheet, which is blank and unsaved until its first hand."""
    if sheet := ScoreSheet.objects.filter(table=table).first():
        return sheet
    if planned_games_to_win(table) > 1:
        message = _("A score sheet is for one game. In a series, enter each game's totals.")
        raise Refused(message, code="no_sheet")
    stage = table.round.stage
    players = list(table.seats.order_by("position").values_list("entrant_id", flat=True))
    with game_rules():
        blank = pit.start(pit.event_options(stage.options), [players], 0, online=False)
    return ScoreSheet(stage=stage, table=table, state=pit.dump(blank), started_at=timezone.now())


def latest_matches(sheet: ScoreSheet) -> dict[int | None, Match]:
    """By table number."""
    newest = sheet.matches.values("table_number").annotate(last=Max("pk")).values("last")
    return {m.table_number: m for m in sheet.matches.filter(pk__in=newest).defer("snapshot")}


def replays(sheet: ScoreSheet, table: int) -> list[Any]:
    """The deal and the match's key, for each hand that the table has finished online."""
    played = sheet.matches.filter(table_number=table, outcome__isnull=False)
    return list(played.order_by("deal").values_list("deal", "key"))


def table_number(sheet: ScoreSheet, index: int) -> int:
    """A sheet counts its tables from 0, and the room from 1."""
    return sheet.table.number if sheet.table else index + 1


def _who(player: int, known: Mapping[int, Name]) -> Data:
    return {"player_id": player, "label": known[player].label}


def _figure(points: pit.Points) -> float:
    """As a JSON number."""
    return float(points) if points % 1 else int(points)


def sheet_data(sheet: ScoreSheet, *, in_full: bool = False) -> Data:
    """A switching event's totals are its standings, so one that those leave out is None."""
    game, known = pit.load(sheet.state), names(sheet.stage.event_id)
    rows = {row.player: row for row in game.standings()}
    top = last_rank_shown(sheet.stage.event, staff=in_full or sheet.table_id is not None)
    totals = {p: _figure(row.total) for p, row in rows.items() if top is None or row.place <= top}
    adjusted = dict.fromkeys(totals, Decimal())
    for each in game.ledger.adjustments:
        if each.player in adjusted:
            adjusted[each.player] += each.points
    over = game.status == "over"
    keys = {n: match.key for n, match in latest_matches(sheet).items()} if game.online else {}
    return {
        "status": game.status,
        "online": game.online,
        "time_called": game.time_called,
        "time_is_up": game.ends_ms is not None and game.now_ms >= game.ends_ms,
        "target": game.options.winning_total,
        "hands_left": game.hands_left,
        "wins_to_switch": game.options.wins_to_switch if len(game.tables) > 1 else None,
        "bull_and_bear": game.options.bull_and_bear,
        "round": len(game.ledger.seatings),
        "winners": [_who(p, known) for p in totals if over and rows[p].place == 1],
        "stage": sheet.stage.order,
        "runners": _runners([rows[p] for p in totals], game, known),
        "moves": _recent_moves(game, known),
        "moved_at": _epoch_ms(sheet, game.ledger.seatings[-1].at_ms),
        "tables": [
            {
                "number": table_number(sheet, table.number),
                "deal": table.deal,
                "in_play": table.in_play,
                "paused": table.paused,
                "match": keys.get(table.number + 1),
                "dealer": table.dealer,
                "commodities": [{"name": c.name, "value": c.value} for c in table.commodities],
                "players": [
                    {
                        **_who(player, known),
                        "total": totals.get(player),
                        "adjustment": _figure(adjusted.get(player, 0)),
                        "wins": rows[player].wins_at_table,
                    }
                    for player in table.seats
                ],
            }
            for table in game.tables
        ],
    }


def _runners(rows: list[pit.Standing], game: pit.Event, known: Mapping[int, Name]) -> list[Data]:
    """Best first. A full bar is the target, or with no target the highest total."""
    target, over = game.options.winning_total, game.status == "over"
    full = target or max([1, *(row.total for row in rows)])
    return [
        {
            **_who(row.player, known),
            "place": row.place,
            "total": _figure(row.total),
            "percent": int(min(max(100 * row.total // full, 0), 100)),
            "to_go": _figure(max(target - row.total, 0)) if target and not over else None,
        }
        for row in rows
    ]


def carried(round_: Round) -> dict[int, Data]:
    """By player, the total and the wins at their table that a new paper sheet starts from."""
    own = Q(table__round=round_) | Q(stage=round_.stage, table=None)
    return {
        row.player: {"total": _figure(row.total), "wins": row.wins_at_table}
        for sheet in ScoreSheet.objects.filter(own)
        for row in pit.load(sheet.state).standings()
    }


def _epoch_ms(sheet: ScoreSheet, at_ms: int) -> int:
    return round((sheet.started_at + timedelta(milliseconds=at_ms)).timestamp() * 1000)


def _recent_moves(game: pit.Event, known: Mapping[int, Name]) -> list[Data]:
    """Each player's last move. An arrival must not push aside a switch that is still under way."""
    seatings, moves = game.ledger.seatings, dict[int, Data]()
    for number, seating in enumerate(seatings[1:], 2):
        if seating.reason == "switch":
            moves.clear()
        if seating.at_ms >= seatings[-1].at_ms - _MOVES_SHOWN_MS:
            moves |= {move["player_id"]: move for move in _moves(number, seating, known)}
    return list(moves.values())


def _moves(number: int, seating: pit.Seating, known: Mapping[int, Name]) -> list[Data]:
    def from_one(index: int | None) -> int | None:
        return None if index is None else index + 1

    return [
        {
            **_who(move.player, known),
            "player": known[move.player].name,
            "round": number,
            "after_hand": seating.after_hand,
            "reason": seating.reason,
            "from": from_one(move.origin),
            "to": from_one(move.destination),
            "seat": from_one(move.seat),
        }
        for move in seating.moves
    ]


def round_of(hand: pit.Hand, game: pit.Event) -> int:
    """Each new seating is a round."""
    return game.ledger.seating_of(hand) + 1


def hands_data(sheet: ScoreSheet) -> list[Data]:
    """Every hand, oldest first. A void one has no winner."""
    game, known = pit.load(sheet.state), names(sheet.stage.event_id)
    last_at_table = {hand.table: hand.number for hand in game.ledger.hands if hand.corner}
    hands = []
    for hand in game.ledger.hands:
        corner = hand.corner
        roles = (corner.winner, corner.bull, corner.bear) if corner else (None, None, None)
        winner, bull, bear = (None if player is None else _who(player, known) for player in roles)
        hands.append(
            {
                "number": hand.number,
                "round": sheet.table.round.number if sheet.table else round_of(hand, game),
                "table": table_number(sheet, hand.table),
                "removable": hand.number >= last_at_table.get(hand.table, 0),
                "winner": winner,
                "commodity": corner.commodity if corner else None,
                "corner": corner.kind if corner else "void",
                "bull": bull,
                "bear": bear,
                "won": hand.points[corner.winner] if corner else 0,
                "commodities": [{"name": c.name, "value": c.value} for c in hand.commodities],
                "players": [
                    {**_who(p, known), "player": known[p].name, "points": hand.points.get(p, 0)}
                    for p in hand.players
                ],
            }
        )
    return hands


def moves_data(sheet: ScoreSheet) -> list[Data]:
    """Every switch, arrival and departure, with the round that it opened."""
    game, known = pit.load(sheet.state), names(sheet.stage.event_id)
    later = enumerate(game.ledger.seatings[1:], 2)
    return [move for number, seating in later for move in _moves(number, seating, known)]
