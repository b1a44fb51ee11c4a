"""One player's place in the standings, and the reason for it."""

from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import takewhile, zip_longest
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from tournaments.common.translation import list_of
from tournaments.events.format import format_of
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.paths import is_one_game
from tournaments.events.standings.rows import StandingsRow
from tournaments.scoring import has_working, metric_label
from tournaments.scoring.figures import Column, columns_of, lead_column

_NAMED = 5


@dataclass(frozen=True)
class Comparison:
    label: str
    help: str
    own: str
    rival: str | None
    decides: bool


@dataclass(frozen=True)
class Placing:
    """`rival` is the nearest player with a better rank."""

    row: StandingsRow
    out_of: int
    rival: StandingsRow | None
    reasons: list[str]
    comparisons: list[Comparison]
    # Whether a stage that the player has played in, even an earlier one, has a working to show.
    has_workings: bool = False

    @property
    def rounds(self) -> list[tuple[int, str, int | None, bool, bool]]:
        """The row's, with their points as shown. Those are empty if the scoring gives none."""
        earned = [{"points": each[1]} for each in self.row["rounds"]]
        column = lead_column(sorted(earned, key=lambda x: Decimal(x["points"])), ["points"])
        has_points = any(each["points"] != "0" for each in earned)
        return [
            (number, column.show({"points": points}) if has_points else "", place, bye, counted)
            for number, points, place, bye, counted in self.row["rounds"]
        ]


class TeamPlacing(NamedTuple):
    team: str
    rank: int | None
    out_of: int
    metric: str
    figure: str


def team_placing(standings: StageStandings, team: str) -> TeamPlacing | None:
    """Only where teams lead, and if this one's standing is shown."""
    if not (team and standings.teams_lead):
        return None
    teams = standings.team_rows
    at = next((index for index, (name, _team) in enumerate(teams.names()) if name == team), None)
    if at is None or not teams[at]["rounds"]:
        return None
    lead = lead_column(teams[max(at - 1, 0) : at + 2], standings.teams.rank_by)
    return TeamPlacing(team, teams[at]["rank"], teams.out_of, lead.label, lead.show(teams[at]))


def placing(standings: StageStandings, entrant_id: int) -> Placing | None:
    if (found := _explained(standings, entrant_id)) is None:
        return None
    worked = (x for x in standings.parts or (standings,) if any(map(has_working, x.rank_by)))
    rows = (part.rows.find(entrant_id) for part in worked)
    return replace(found, has_workings=any(row and row["rounds"] for row in rows))


def _explained(standings: StageStandings, entrant_id: int) -> Placing | None:
    rows = standings.rows.table_of(entrant_id)
    out_of = rows.out_of
    if (row := rows.find(entrant_id)) is None:
        return None
    if standings.parts:
        return _across_stages(standings, row, out_of)
    if reason := format_of(standings.stage).explain_rank(row):
        return Placing(row, out_of, None, [reason], [])
    level: list[StandingsRow] = []
    rival = deciding = None
    if rank := row["rank"]:
        above = rows.count_up_to(rank - 1)
        # One more than are named, and the player's own row.
        nearby = (rows[at] for at in range(above, min(above + _NAMED + 2, rows.ranked)))
        level = list(takewhile(lambda each: each["rank"] == rank, nearby))
        if above:
            rival, deciding = rows[above - 1], level[0]["behind_on"]
    rank_by, reasons = standings.rank_by, []
    others = [each["label"] for each in level if each["player_id"] != entrant_id]
    columns = columns_of([rival, row] if rival else [row], rank_by)
    decides = _deciding(columns, deciding, row, rival) if rival and deciding else None
    if format_of(standings.stage).eliminates and row["rounds"] and not row["games"]:
        reasons.append(_("Through on a bye."))
    if row["no_rank_reason"] == "unranked":
        reasons.append(_("Playing without a rank. These games still count for the others."))
    elif row["no_rank_reason"]:
        needed = scoring_of(standings.stage).min_games
        reasons.append(_("No rank until %(games)s games are played.") % {"games": needed})
    if rival and decides:
        reasons.append(_behind(row, rival, decides, columns[: columns.index(decides)]))
    elif rival and "group" in row:
        message = _("Level with %(rival)s on every measure. A toss or a ruling settled the tie.")
        reasons.append(message % {"rival": rival["label"]})
    if others:
        names = list_of(others[:_NAMED]) + ("…" if len(others) > _NAMED else "")
        reasons.append(_("Level on every measure with %(players)s.") % {"players": names})
    # A countback with no seconds still has a line for them, if it has thirds.
    last = {each.metric: each.place for each in columns if not each.idle or each == decides}
    shown = [each for each in columns if each.place <= last.get(each.metric, -1)]
    comparisons = [
        Comparison(
            column.label,
            # A countback is explained once, under the last of its places.
            "" if following and following.metric == column.metric else column.help,
            column.show(row),
            column.show(rival) if rival else None,
            column == decides,
        )
        for column, following in zip_longest(shown, shown[1:])
        if not (column.metric == "mean_place" and is_one_game(standings.stage))
    ]
    return Placing(row, out_of, rival, reasons, comparisons)


def _across_stages(standings: StageStandings, row: StandingsRow, out_of: int) -> Placing:
    """The overall rank, explained by the last stage that the player was in."""
    reached = _("%(stage)s is as far as this player got. Anyone who went further ranks higher.")
    last = standings.parts[row["stage"] - 1]
    in_stage = _explained(last, row["player_id"])
    reasons = (
        [reached % {"stage": row["stage_name"]}] if row["stage"] < len(standings.parts) else []
    )
    if in_stage and "group" in in_stage.row and "group" not in row and in_stage.row["rank"]:
        reasons.append(_("Rank %(rank)s in group %(group)s.") % in_stage.row)
    own = [x for part in standings.parts if (x := part.rows.find(row["player_id"]))]
    row = row | {
        key: [each for part in own for each in part.get(key, ())] for key in ("rounds", "forfeits")
    }
    if in_stage and format_of(last.stage).has_bracket:
        return Placing(row, out_of, None, reasons + in_stage.reasons, [])
    if in_stage is None or not in_stage.row["games"]:
        had_bye = in_stage and in_stage.row["rounds"] and format_of(last.stage).eliminates
        why = _("Through on a bye.") if had_bye else _("Placed by seed until they have played.")
        return Placing(row, out_of, None, [*reasons, why], [])
    if format_of(last.stage).eliminates and reasons:
        reasons.append(_("Those who went out in the same place are ordered by seed."))
        return Placing(row, out_of, None, reasons, [])
    return replace(in_stage, row=row, out_of=out_of, reasons=reasons + in_stage.reasons)


def _deciding(columns: list[Column], metric: str, row: StandingsRow, rival: StandingsRow) -> Column:
    own = [column for column in columns if column.metric == metric]
    return next((column for column in own if column.exact(row) != column.exact(rival)), own[0])


def _behind(row: StandingsRow, rival: StandingsRow, column: Column, equal_on: list[Column]) -> str:
    fields = {
        "rival": rival["label"],
        "metric": column.label.lower(),
        "own": column.show(row),
        "theirs": column.show(rival),
        "equal": get_text_list([*_in_a_sentence(equal_on, column)], _("and")),
    }
    if equal_on:
        message = _(
            "Level with %(rival)s on %(equal)s, but behind on %(metric)s: %(own)s to %(theirs)s."
        )
    else:
        message = _("Behind %(rival)s on %(metric)s: %(own)s to %(theirs)s.")
    return message % fields


def _in_a_sentence(equal_on: list[Column], deciding: Column) -> dict[str, None]:
    """A countback that is level throughout is named once."""
    labels = (
        each.label if each.metric == deciding.metric else metric_label(each.metric)
        for each in equal_on
    )
    return dict.fromkeys(label.lower() for label in labels)
