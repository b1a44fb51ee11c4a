"""Empire Builder at a real server: games put into its database, and playing them in a browser."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from games.empire_builder import ENGINE
from games.empire_builder.board import BOARD, public_board
from games.empire_builder.state import State
from games.engine import Json

SETTLED = """() => document.querySelector("#railway.over") || (
    document.querySelector("#railway.awaited #turn-bar[aria-busy=false]")
    && !document.querySelector("#plan[aria-busy=true]"))"""
_POSTS = public_board()["mileposts"]


def _database(data: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(data / "roundhouse.sqlite3", timeout=30))


def put_position(data: Path, key: str, state: State) -> None:
    """In a match that has not started."""
    with _database(data) as database, database:
        row = (state.deck.seed, json.dumps(ENGINE.dump(state)), key)
        database.execute("UPDATE tournaments_match SET seed = ?, snapshot = ? WHERE key = ?", row)


def put_game(data: Path, key: str, state: State, moves: Iterable[tuple[int, Json]]) -> State:
    """As if these moves had been played from that deal. Returns where they lead."""
    rows: list[tuple[Any, ...]] = []
    for seq, (seat, action) in enumerate(moves, 1):
        applied = ENGINE.apply(state, seat, action)
        state = applied.state
        rows.append((seq, seat, json.dumps(action), json.dumps(applied.happenings), key))
    put_position(data, key, state)
    with _database(data) as database, database:
        database.executemany(
            "INSERT INTO tournaments_action (seq, seat, action, happenings, client_id, clock_ms, "
            "match_id) SELECT ?, ?, ?, ?, '', 0, id FROM tournaments_match WHERE key = ?",
            rows,
        )
        count = "UPDATE tournaments_match SET action_count = ? WHERE key = ?"
        database.execute(count, (len(rows), key))
    return state


def next_step(page: Page) -> str:
    """What the brass button offers, once it is this player's turn and the way is known."""
    page.wait_for_function(SETTLED, timeout=60_000)
    return page.locator("#next-step").text_content() or ""


def on_screen(page: Page, place: int | str) -> tuple[float, float]:
    post = _POSTS[BOARD.cities[place].centre if isinstance(place, str) else place]
    where = """([x, y]) => {
        const at = new DOMPoint(x * 20, y * 20).matrixTransform(map.getScreenCTM());
        return [at.x, at.y];
    }"""
    x, y = page.evaluate(where, [post["x"], post["y"]])
    return x, y
