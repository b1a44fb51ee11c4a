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
    "buchholz": (
        gettext_noop("Buchholz"),
        gettext_noop("The opponents' points, added up. A bye is an opponent on 0."),
    ),
    "buchholz_cut": (
        gettext_noop("Buchholz cut"),
        gettext_noop(
            "The opponents' points, added up without the lowest. A bye is an opponent on 0."
        ),
    ),
    "buchholz_median": (
        gettext_noop("Median Buchholz"),
        gettext_noop(
            "The opponents' points, added up without the lowest and the highest. "
            "A bye is an opponent on 0."
        ),
    ),
    "sonneborn_berger": (
        gettext_noop("Sonneborn–Berger"),
        gettext_noop("The points of the opponents beaten, and half of those tied with, added up."),
    ),
    "opponents_win_rate": (
        gettext_noop("Opponents' win rate"),
        gettext_noop(
            "The average share of the possible points that the opponents earned. "
            "Byes are not opponents."
        ),
    ),
    "game_win_rate": (
        gettext_noop("Game win rate"),
        gettext_noop(
            "The share of games won. A drawn game counts a third, and a bye is two games won."
        ),
    ),
    "opponents_game_win_rate": (
        gettext_noop("Opponents' game win rate"),
        gettext_noop("The opponents' average game win rate. Byes are not opponents."),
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
# Over the figures in a metric's working, which are otherwise the opponents' points.
_FIGURES = {
    "strength_of_schedule": gettext_noop("Their points per round"),
    "extended_strength_of_schedule": gettext_noop("Their strength of schedule"),
    "opponents_win_rate": gettext_noop("Their win rate"),
    "opponents_game_win_rate": gettext_noop("Their game win rate"),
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


def working_headings(name: str) -> tuple[str, str]:
    """For each term's figure, and for what that counts as."""
    if name == "game_win_rate":
        return _("Games"), _("Games won")
    return _(_FIGURES[name]) if name in _FIGURES else _("Their points"), _("Counts as")
