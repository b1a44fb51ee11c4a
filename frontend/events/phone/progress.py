"""Where each player stands in a bracket. The standings know already, so this reads nothing more."""

from typing import NamedTuple

from tournaments.events.format import format_of
from tournaments.events.standings.current import stage_standings
from tournaments.models import Stage


class Progress(NamedTuple):
    """`table` is a key in the bracket. `last_round` is that of their latest result."""

    state: str
    table: str
    last_round: int


def progress_of(stage: Stage) -> dict[int, Progress]:
    if not format_of(stage).has_bracket:
        return {}
    return {
        row["player_id"]: Progress(
            row["bracket_state"],
            row["bracket_table"],
            max((number for number, *_rest in row["rounds"]), default=0),
        )
        for row in stage_standings(stage).rows
        if "bracket_state" in row
    }
