"""How many games win a table: one, or in a series (“best of three”) more."""

from itertools import pairwise

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.checks import check_range
from tournaments.errors import Refused
from tournaments.events.format import format_of
from tournaments.models import Event, Stage, Table


def check_series_lengths(stage: Stage) -> None:
    lengths = [stage.games_to_win, *stage.closing_games_to_win]
    check_range(_("The number of closing rounds"), len(lengths) - 1, 0, limits.CLOSING_ROUNDS)
    for games in lengths:
        check_range(_("The number of games to win"), games, 1, limits.GAMES_TO_WIN)
    if any(later < earlier for earlier, later in pairwise(lengths)):
        message = _(
            "A series cannot be shorter than in the round before. "
            "Lengthen the last rounds' series, or shorten the earlier ones."
        )
        raise Refused(message, code="series_shrinks")
    its_format, rises = format_of(stage), lengths[-1] > lengths[0]
    if lengths[-1] > 1 and its_format.runs_itself:
        message = _("This format cannot be played as series. Set the games to win to 1.")
        raise Refused(message, code="no_series")
    if rises and its_format.eliminates and not its_format.has_bracket:
        message = _("Each step of a knock-out is a stage. Set the longer series on the later ones.")
        raise Refused(message, code="last_round_unknown")
    if rises and not its_format.knows_its_last_round():
        message = _("For longer series in the last rounds, give the number of rounds planned.")
        raise Refused(message, code="last_round_unknown")


def planned_games_to_win(table: Table) -> int:
    """By its stage's settings today."""
    stage = table.round.stage
    if closing := stage.closing_games_to_win:
        after = format_of(stage).rounds_after(table)
        if after is not None and after < len(closing):
            return int(closing[-1 - after])
    return stage.games_to_win


def may_stop_short(stage: Stage) -> bool:
    """Where players go out, a series has to be played to its end."""
    its_format = format_of(stage)
    return its_format.allows_draws and not its_format.eliminates


def plays_series(event: Event) -> bool:
    lengths = event.stages.values_list("games_to_win", "closing_games_to_win")
    return any(max([usual, *closing]) > 1 for usual, closing in lengths)
