"""How far each player got, stage by stage, in a few words."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.events.format import format_of
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.knockouts import only_forfeited
from tournaments.events.standings.rows import StandingsRow
from tournaments.events.standings.ties import SettledTies, outcome_in
from tournaments.models import Stage
from tournaments.scoring.figures import Column, figure, ordinal


class Step(NamedTuple):
    """`stage` is empty if the event has only the one."""

    stage: str
    outcome: str


def is_one_game(stage: Stage) -> bool:
    """Then a player's average place is only their place, or with a tie something between two."""
    is_one_round = stage.planned_rounds == 1 and not format_of(stage).has_bracket
    return is_one_round and scoring_of(stage).rank_by[0] == "mean_place"


def has_paths(standings: StageStandings) -> bool:
    """Whether ranks go by how far players got, which figures alone do not tell."""
    stage = standings.stage
    return bool(standings.parts) or format_of(stage).has_bracket or is_one_game(stage)


class Paths:
    """It makes no queries."""

    def __init__(self, standings: StageStandings, settled: SettledTies) -> None:
        self._settled = settled
        self._parts = [
            (part, standings.titles.get(part.stage.order, ""), is_one_game(part.stage))
            for part in reversed(standings.parts or (standings,))
        ]

    def of(self, player: int) -> Sequence[Step]:
        """The latest first. A stage in which their standing is not shown is left out."""
        steps = []
        for part, title, one_game in self._parts:
            if row := part.rows.find(player):
                if format_of(part.stage).has_bracket:
                    outcome = _in_bracket(part.stage, row)
                elif not row["rounds"]:
                    is_to_come = part is self._parts[0][0] and not part.stage.event.finished_at
                    outcome = _("still to play") if is_to_come else _("did not play")
                else:
                    outcome = _at_table(row) if one_game else _in_table(part, row)
                steps.append(Step(title, self._with_tie(outcome, part, player)))
        return steps

    def _with_tie(self, outcome: str, part: StageStandings, player: int) -> str:
        if (tie := outcome_in(part, self._settled, player)) is None:
            return outcome
        if not tie.by_toss:
            message = _("%(outcome)s, settled by the organiser")
        elif not tie.ahead:
            message = _("%(outcome)s, won the toss")
        else:
            message = _("%(outcome)s, by toss") if tie.behind else _("%(outcome)s, lost the toss")
        return message % {"outcome": outcome}


def _in_bracket(stage: Stage, row: StandingsRow) -> str:
    step = format_of(stage).step_title(row.get("bracket_table", ""))
    if row.get("bracket_state") == "won":
        return pgettext("a stage", "won")
    if not step:
        return ""
    message = _("out (%(step)s)") if row["bracket_state"] == "out" else _("still in (%(step)s)")
    return message % {"step": step}


def _at_table(row: StandingsRow) -> str:
    if only_forfeited(row):
        return _("forfeited")
    if row["games"] > 1:
        # A decider was played.
        return ordinal(row["rank"]) if row["rank"] else ""
    if not (place := next((each[2] for each in row["rounds"] if each[2]), None)):
        return _("a bye")
    if row["games"] and row["mean_place"] != str(place):
        return _("tied for %(place)s") % {"place": ordinal(place)}
    return pgettext("a stage", "won") if place == 1 else ordinal(place)


def _in_table(part: StageStandings, row: StandingsRow) -> str:
    if not row["rank"]:
        return _("no rank")
    rank = ordinal(row["rank"])
    if "group" in row:
        rank = _("%(rank)s in group %(group)s") % {"rank": rank, "group": row["group"]}
    lead = Column(part.rank_by[0], place=int(part.rank_by[0] == "countback"))
    # The first stage's figures have columns of their own.
    if part.stage.order == 1 or (value := lead.exact(row)) is None:
        return rank
    fields = {"rank": rank, "metric": lead.label.lower(), "figure": figure(value)}
    return _("%(rank)s (%(metric)s: %(figure)s)") % fields
