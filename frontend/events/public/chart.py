"""The geometry of the chart of rank by round."""

from dataclasses import dataclass
from itertools import groupby

from frontend.common.version_cache import per_version
from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.progress import progress
from tournaments.models import Event, Stage

PLAYERS_SHOWN = 24
_ROW, _TOP, _LEFT, _PLOT, _LABELS = 22, 36, 34, 250, 150
_LABEL_LENGTH = 18


@dataclass(frozen=True)
class Trace:
    player_id: int
    label: str
    rank: int
    path: str
    y: int


@dataclass(frozen=True)
class Chart:
    width: int
    height: int
    right: int
    columns: list[tuple[int, int]]
    ticks: list[tuple[int, int]]
    traces: list[Trace]


def has_chart(standings: StageStandings) -> bool:
    """Not where ranks are kept from the reader, nor across stages or groups."""
    return standings.top is None and not (standings.parts or standings.rows.groups)


def rank_chart(event: Event, standings: StageStandings) -> Chart | None:
    """None until there are two rounds to compare."""
    if not has_chart(standings):
        return None
    stage = standings.stage
    return per_version(event, ("chart", stage.pk), lambda: _draw(stage))


def _draw(stage: Stage) -> Chart | None:
    history = progress(stage)
    if len(history.rounds) < 2 or not history.ranks:
        return None
    shown = list(history.ranks.items())[:PLAYERS_SHOWN]
    xs = [_LEFT + _PLOT * i // (len(history.rounds) - 1) for i in range(len(history.rounds))]

    def y(rank: int) -> int:
        """Ranks below those shown run along the chart's floor."""
        return _TOP + _ROW * (min(rank, len(shown) + 1) - 1)

    traces = []
    for line, (player, ranks) in enumerate(shown, 1):
        # Players who share the last rank end on lines of their own, beside their names.
        points = zip(xs, [*ranks[:-1], line], strict=True)
        runs = groupby(points, key=lambda point: point[1] is not None)
        path = " ".join(
            "M" + "L".join(f"{x} {y(rank or 0)}" for x, rank in run) for known, run in runs if known
        )
        label = history.labels[player]
        short = label if len(label) <= _LABEL_LENGTH else label[: _LABEL_LENGTH - 1] + "…"
        traces.append(Trace(player, short, ranks[-1] or line, path, y(line)))
    every = -(-len(xs) // 12)
    return Chart(
        width=_LEFT + _PLOT + _LABELS,
        height=y(len(shown) + 1) + 8,
        right=xs[-1],
        columns=list(zip(history.rounds, xs, strict=True))[::-every],
        ticks=[(rank, y(rank)) for rank in (1, *range(5, len(shown) + 1, 5))],
        traces=traces,
    )
