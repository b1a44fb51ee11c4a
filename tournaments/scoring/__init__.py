"""Accepted results in, standings out. Pure and exact; `docs/reference/scoring.md` is the manual."""

from tournaments.scoring.catalogue import (
    DEFAULT_PRESET,
    PRESET_NAMES,
    preset,
    preset_summary,
    preset_title,
)
from tournaments.scoring.display import format_metric, format_number
from tournaments.scoring.files import parse_scoring, read_scoring, write_scoring
from tournaments.scoring.metrics import has_working
from tournaments.scoring.names import METRIC_NAMES, metric_help, metric_label
from tournaments.scoring.places import as_counted, decide_places, walkovers
from tournaments.scoring.ranking import Contender, Ranking
from tournaments.scoring.records import (
    Bye,
    Competitor,
    GameScore,
    Line,
    MetricValue,
    Outcome,
    PlacedField,
    PlayedTable,
    RoundPoints,
    Row,
    Term,
    Working,
)
from tournaments.scoring.rules import Scoring
from tournaments.scoring.scoreboard import Scoreboard
from tournaments.scoring.series import DRAWN_GAMES, is_series
from tournaments.scoring.sides import (
    as_partners,
    by_side,
    for_each_seat,
    has_sides,
    lines_by_side,
    one_line_a_side,
)
from tournaments.scoring.standings import compute_standings, compute_team_standings

__all__ = [
    "DEFAULT_PRESET",
    "DRAWN_GAMES",
    "METRIC_NAMES",
    "PRESET_NAMES",
    "Bye",
    "Competitor",
    "Contender",
    "GameScore",
    "Line",
    "MetricValue",
    "Outcome",
    "PlacedField",
    "PlayedTable",
    "Ranking",
    "RoundPoints",
    "Row",
    "Scoreboard",
    "Scoring",
    "Term",
    "Working",
    "as_counted",
    "as_partners",
    "by_side",
    "compute_standings",
    "compute_team_standings",
    "decide_places",
    "for_each_seat",
    "format_metric",
    "format_number",
    "has_sides",
    "has_working",
    "is_series",
    "lines_by_side",
    "metric_help",
    "metric_label",
    "one_line_a_side",
    "parse_scoring",
    "preset",
    "preset_summary",
    "preset_title",
    "read_scoring",
    "walkovers",
    "write_scoring",
]
