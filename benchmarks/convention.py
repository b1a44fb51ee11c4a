"""The event that the load benchmarks use: 1,000 players, at the start of their sixth round."""

from typing import Any

from benchmarks.standings import results_file
from tests.support.server import Installation, Server

SLUG, PLAYERS, ROUND = "convention", 1000, 6


def open_convention(
    roundhouse: Installation, players: int = PLAYERS
) -> tuple[Server, str, list[Any]]:
    """The server, an organiser's token, and the tables, none of which has a result yet."""
    token, played = roundhouse.token(), roundhouse.data.parent / "played.csv"
    played.write_bytes(results_file(players, ROUND - 1))
    roundhouse.output_of("import_results", played, "--event", SLUG, "--public")
    server = roundhouse.serve()
    return server, token, start_round(server, token, ROUND)


def start_round(server: Server, token: str, number: int) -> list[Any]:
    server.call(token, "POST", f"events/{SLUG}/rounds/", seed=1)
    return list(server.call(token, "POST", f"events/{SLUG}/rounds/{number}/publish/")["tables"])


def result_path(table: Any, round_number: int = ROUND) -> str:
    return f"events/{SLUG}/rounds/{round_number}/tables/{table['number']}/result/"


def result_seats(table: Any) -> list[dict[str, int]]:
    ids = [seat["player_id"] for seat in table["seats"]]
    return [{"player": pk, "score": pk * 37 % 30 * 5 + index} for index, pk in enumerate(ids)]
