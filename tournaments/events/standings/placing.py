"""One player's place in the standings, and the reason for it."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from tournaments.common.translation import list_of
from tournaments.events.format import format_of
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.rows import StandingsRow
from tournaments.scoring import has_working, metric_help, metric_label

_PLACES_SHOWN, _NAMED = 8, 5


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


class TeamPlacing(NamedTuple):
    team: str
    rank: int | None
    out_of: int
    points: str


def team_placing(standings: StageStandings, team: str) -> TeamPlacing | None:
    """Only where teams lead, and if this one's standing is shown."""
    if not (team and standings.teams_lead):
        return None
    teams = standings.team_rows
    at = next((index for index, (name, _team) in enumerate(teams.names()) if name == team), None)
    if at is None or not teams[at]["rounds"]:
        return None
    return TeamPlacing(team, teams[at]["rank"], teams.out_of, teams[at]["points"])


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
    row, rival = _brief(row, rival), rival and _brief(rival, row)
    if format_of(standings.stage).eliminates and row["rounds"] and not row["games"]:
        reasons.append(_("Through on a bye."))
    if row["no_rank_reason"] == "unranked":
        reasons.append(_("Playing without a rank. These games still count for the others."))
    elif row["no_rank_reason"]:
        needed = scoring_of(standings.stage).min_games
        reasons.append(_("No rank until %(games)s games are played.") % {"games": needed})
    if rival and deciding:
        reasons.append(_behind(row, rival, deciding, rank_by[: rank_by.index(deciding)]))
    elif rival and "group" in row:
        message = _("Level with %(rival)s on every measure. A toss or a ruling settled the tie.")
        reasons.append(message % {"rival": rival["label"]})
    if others:
        names = list_of(others[:_NAMED]) + ("…" if len(others) > _NAMED else "")
        reasons.append(_("Level on every measure with %(players)s.") % {"players": names})
    comparisons = [
        Comparison(
            metric_label(name),
            metric_help(name),
            row[name],
            rival[name] if rival else None,
            name == deciding,
        )
        for name in rank_by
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
    row = _brief(row, None) | {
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


def _brief(row: StandingsRow, other: StandingsRow | None) -> StandingsRow:
    """At very large tables, a countback is cut after the place that settles it."""
    if not row.get("countback"):
        return row
    own, theirs = row["countback"].split("-"), (other or row)["countback"].split("-")
    differences = (i for i, pair in enumerate(zip(own, theirs, strict=False)) if len({*pair}) > 1)
    shown = max(next(differences, 0) + 1, _PLACES_SHOWN)
    return row | {"countback": "-".join(own[:shown]) + "…"} if len(own) > shown else row


def _behind(row: StandingsRow, rival: StandingsRow, metric: str, equal_on: tuple[str, ...]) -> str:
    fields = {
        "rival": rival["label"],
        "metric": metric_label(metric).lower(),
        "own": row[metric],
        "theirs": rival[metric],
        "equal": get_text_list([metric_label(name).lower() for name in equal_on], _("and")),
    }
    if equal_on:
        message = _(
            "Level with %(rival)s on %(equal)s, but behind on %(metric)s: %(own)s to %(theirs)s."
        )
    else:
        message = _("Behind %(rival)s on %(metric)s: %(own)s to %(theirs)s.")
    return message % fields
