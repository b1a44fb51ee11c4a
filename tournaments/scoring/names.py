"""The metrics' names, and the words that explain them."""

from tournaments.common.translation import gettext as _
from tournaments.common.translation import gettext_noop

COLUMN_PREFIX = "column:"
SCORE_METRICS = frozenset({"score", "score_difference", "score_share", "share_of_winner"})

_WORDS = {
    "points": (
        gettext_noop("Points"),
        gettext_noop("Points from games and byes, less any penalties."),
    ),
    "wins": (
        gettext_noop("Wins"),
        gettext_noop("First places. Players who share a win get an equal part of it."),
    ),
    "countback": (
        gettext_noop("Countback"),
        gettext_noop("Most first places, then most second places, and so on."),
    ),
    "mean_place": (
        gettext_noop("Average place"),
        gettext_noop("The average finishing place. Lower is better."),
    ),
    "score": (
        gettext_noop("Total score"),
        gettext_noop("The scores from all games, added up."),
    ),
    "score_difference": (
        gettext_noop("Score difference"),
        gettext_noop("Each game's score less the opponents' average score, added up."),
    ),
    "score_share": (
        gettext_noop("Score share"),
        gettext_noop("The share of the table's total score in each game, added up."),
    ),
    "share_of_winner": (
        gettext_noop("Share of winner's score"),
        gettext_noop("Each game's score divided by the winner's, added up."),
    ),
    "opponents_beaten": (
        gettext_noop("Opponents beaten"),
        gettext_noop("The share of opponents who finished lower. A tie counts half."),
    ),
    "strength_of_schedule": (
        gettext_noop("Strength of schedule"),
        gettext_noop("The opponents' average points per round."),
    ),
    "extended_strength_of_schedule": (
        gettext_noop("Extended strength of schedule"),
        gettext_noop("The opponents' average strength of schedule."),
    ),
    "head_to_head": (
        gettext_noop("Head to head"),
        gettext_noop("Times placed above a player who is otherwise level. A tie counts half."),
    ),
    "toss": (
        gettext_noop("Toss"),
        gettext_noop("A random draw, made once and recorded. The higher number wins."),
    ),
}

METRIC_NAMES = tuple(_WORDS)
# The extra numbers that hosted games add to their results. Any other was named by a club.
TRANSLATED_COLUMNS: set[str] = set()


def column_of(metric: str) -> str | None:
    """NAME for the metric column:NAME, and None for any other."""
    return metric.removeprefix(COLUMN_PREFIX) if metric.startswith(COLUMN_PREFIX) else None


def metric_label(name: str) -> str:
    column = column_of(name)
    return _(column) if column and column in TRANSLATED_COLUMNS else column or _(_WORDS[name][0])


def metric_help(name: str) -> str:
    if column_of(name):
        return _("“%(column)s” from all games, added up.") % {"column": metric_label(name)}
    return _(_WORDS[name][1])
