"""Who qualifies for the next stage, and whether a correction has changed that."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf

from django.utils.translation import gettext as _

from tournaments.common.translation import list_of
from tournaments.events.cuts.from_groups import cut_from_groups
from tournaments.events.format import format_of
from tournaments.events.hidden_names import without_hidden_names
from tournaments.events.lookups import published_rounds, seat_plan
from tournaments.events.names import Name, names
from tournaments.events.stages.queries import (
    field_of,
    has_cut,
    next_stage,
    per_table,
    rulings_of,
    sends_on_by_part,
    stages_of,
    titles,
)
from tournaments.events.standings.current import stage_standings
from tournaments.events.standings.knockouts import is_final, only_forfeited, tie_for_first
from tournaments.models import Entrant, EntrantStatus, Event, ResultLine, ResultStatus, Stage
from tournaments.scoring.cuts import Cut, Tie, make_cut

_NAMED_IN_A_TIE = 12


def cut_from(stage: Stage) -> Cut:
    """What the stage's rule gives on its standings as they are now."""
    in_groups = stage_standings(stage).rows
    rows = in_groups.across_groups()
    no_shows = {row["player_id"] for row in rows if only_forfeited(row)}
    took_part = (row for row in rows if row["rounds"] and row["player_id"] not in no_shows)
    rank = {row["player_id"]: row["rank"] for row in took_part if row["rank"]}
    entries = stage.entries.values_list("entrant_id", "seed", "toss")
    seed_and_toss = {pk: (seed or inf, toss) for pk, seed, toss in entries}

    def tiers(players: Iterable[int], *, by_seed: bool = False) -> list[list[int]]:
        ordered = sorted(rank.keys() & set(players), key=lambda p: (rank[p], seed_and_toss[p]))
        level = groupby(ordered, lambda p: (rank[p], seed_and_toss[p][0] if by_seed else 0))
        return [list(tier) for _key, tier in level]

    if in_groups.groups:
        in_group = {row["player_id"]: row["rank"] for row in in_groups}
        return cut_from_groups(stage, tiers(rank), in_group, _absent(stage), rulings_of(stage))
    last = published_rounds(stage).last()
    tables, byes = seat_plan(last) if last and per_table(stage) else ({}, [])
    # A table with no result has no order yet, so its players are level.
    unranked = field_of(stage).filter(ranked=False).values_list("pk", flat=True)
    unplayed = set[int]().union(*tables.values()).difference(rank, no_shows, unranked)
    rank |= dict.fromkeys(unplayed, len(seed_and_toss) + 1)
    cut = make_cut(
        tiers(rank, by_seed=format_of(stage).eliminates),
        top=stage.advance_top if has_cut(stage) else len(rank),
        per_table=per_table(stage),
        tables={number: tiers(players) for number, players in tables.items()},
        byes=[player for player in byes if player in rank],
        absent=_absent(stage),
        settled=rulings_of(stage),
    )
    if is_final(stage):
        cut.ties = [tie] if (tie := tie_for_first(stage, rows)) else []
    return cut


def _absent(stage: Stage) -> set[int]:
    """Once the next stage has begun, a drop there is no reason to make the cut again."""
    dropped = Entrant.objects.filter(event_id=stage.event_id, status=EntrantStatus.DROPPED)
    absent = set(dropped.values_list("pk", flat=True))
    if following := next_stage(stage):
        for pk, withdrawn in following.entries.values_list("entrant_id", "withdrawn"):
            (absent.add if withdrawn else absent.discard)(pk)
    return absent


@dataclass(frozen=True)
class FieldChange:
    """How the rules would now change the field of `stage`. Only an organiser does so."""

    stage: Stage
    source: Stage
    cut: Cut
    comes_in: list[int]
    goes_out: list[int]
    lines: list[str]


def field_changes(event: Event) -> list[FieldChange]:
    stages, changes = stages_of(event), []
    for source, stage in pairwise(stages):
        if not (stage.started and has_cut(source)):
            continue
        if (cut := cut_from(source)).through == stage.reviewed_field:
            continue
        comes_in, goes_out, reseeds = _moves(source, stage, cut)
        title, known = titles(stages)[stage.order], names(event.pk)
        lines = [
            message % {"player": known[player].label, "stage": title}
            for message, players in (
                (_("%(stage)s: %(player)s would now qualify."), comes_in),
                (_("%(stage)s: %(player)s would no longer qualify."), goes_out),
            )
            for player in players
        ] + [f"{title}: {describe_tie(tie, known)}" for tie in cut.ties]
        if reseeds and not lines:
            message = _("%(stage)s: the same players qualify, but would be seeded differently.")
            lines = [message % {"stage": title}]
        if lines:
            changes.append(FieldChange(stage, source, cut, comes_in, goes_out, lines))
    return changes


def _moves(source: Stage, stage: Stage, cut: Cut) -> tuple[list[int], list[int], bool]:
    """Who would come in and go out, and whether seeds that still matter would change."""
    entries = stage.entries.filter(withdrawn=False).order_by("seed")
    field = dict(entries.values_list("entrant_id", "alternate"))
    through, tied = set(cut.through), {player for tie in cut.ties for player in tie.players}
    # An alternate whom the organiser chose out of turn keeps the place of the last one due.
    chosen = {p for p, alternate in field.items() if alternate and p not in stage.reviewed_field}
    comes_in = [player for player in cut.through if player not in field]
    del comes_in[max(0, len(comes_in) - len(chosen - through)) :]
    goes_out = [player for player in field if player not in through | tied | chosen]
    if cut.ties and sends_on_by_part(source) and source.advance_top:
        goes_out = []  # The best of the rest are not known until the tables' ties are settled.
    seeded = [player for player, alternate in field.items() if player in through and not alternate]
    reseeds = seeded != [player for player in cut.through if field.get(player) is False]
    return comes_in, goes_out, reseeds and not have_played(stage)


def describe_tie(tie: Tie, known: Mapping[int, Name]) -> str:
    message = (
        _("%(players)s are level. They go on, but who is ahead decides where each is drawn.")
        if tie.for_order
        else _("%(players)s are level, with room for %(places)s.")
    )
    if len(tie.players) > _NAMED_IN_A_TIE:
        players = _("%(count)s players") % {"count": len(tie.players)}
    else:
        players = list_of(known[player].label for player in tie.players)
    return message % {"players": players, "places": tie.places}


def tie_rulings(stage: Stage) -> list[str]:
    """The record of ties that were settled on the way out of the stage, or in a final."""
    rulings = without_hidden_names(stage.event, stage.tie_breaks.order_by("pk"), "reason")
    known, lines = names(stage.event_id) if rulings else {}, []
    for ruling in rulings:
        order = " › ".join(list_of(known[p].label for p in tier) for tier in ruling.tiers)
        message = (
            _("Tie settled by toss: %(order)s.")
            if ruling.by_toss
            else _("Tie settled by the organiser: %(order)s. %(reason)s")
        )
        lines.append(message % {"order": order, "reason": ruling.reason})
    return lines


def have_played(stage: Stage) -> set[int]:
    lines = ResultLine.objects.filter(
        result__table__round__stage=stage, result__status=ResultStatus.ACCEPTED
    )
    return set(lines.values_list("entrant_id", flat=True))
