"""What the desk should know about a round's seating, in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf
from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.common.text import name_order
from tournaments.events.format import format_of
from tournaments.events.groups.queries import groups_of
from tournaments.events.lookups import seat_plan
from tournaments.events.names import names
from tournaments.events.seating.inputs import constraints_of, history, planned_from, times_met
from tournaments.events.stages.queries import players_to_seat, seeds_of
from tournaments.events.stages.seat_names import seat_name
from tournaments.models import EntrantStatus, Presence, Round, Stage
from tournaments.seating import Review, Seating, TableSizes, ways_out
from tournaments.seating.draws import Verdict, verdict_of
from tournaments.seating.group_draws import review_by_group
from tournaments.seating.partners.tally import partnerships
from tournaments.seating.records import PastRound
from tournaments.seating.review import seats_out_of_turn

GRID_PLAYERS = 64


class SeatingReport(TypedDict):
    """`plan` is the verdict on this round with those planned after it, if there are any."""

    quality: str
    repeats: int
    summary: str
    compromises: list[str]
    plan: str


def seating_of(round_: Round) -> Seating:
    tables, byes = seat_plan(round_)
    idle = round_.attendances.filter(presence=Presence.IDLE).order_by("entrant_id")
    resting = (*byes, *idle.values_list("entrant_id", flat=True))
    return Seating(tuple(map(tuple, tables.values())), resting, tuple(tables))


def seating_report(round_: Round, seating: Seating | None = None) -> SeatingReport:
    """On the round's seating, or on another that it might be given."""
    seating, constraints = seating or seating_of(round_), constraints_of(round_.event)
    format_ = format_of(round_.stage)
    group_of = groups_of(round_.stage)
    past = history(round_)
    review = format_.review(review_by_group(seating, past, constraints, group_of))
    lines = [
        *format_.own_compromises(round_, seating),
        *compromises(review, seating, constraints.names),
        *_seats_again(round_.stage, seating, past, review, constraints.names),
    ]
    verdict, summary = format_.own_verdict(round_, seating) or (
        verdict_of(review),
        format_.seating_rule() or _summary(review, round_.stage),
    )
    return {
        "quality": verdict["quality"],
        "repeats": verdict["repeats"],
        "summary": summary,
        "compromises": lines,
        "plan": _plan_summary(round_, seating),
    }


def compromises(review: Review, seating: Seating, label: Mapping[int, str]) -> list[str]:
    """The gravest first."""
    misplaced = _("%(player)s is not at their fixed table.")
    lines = [misplaced % {"player": label[player]} for player in review.misplaced]
    for message, pairs in (
        (
            _("%(first)s and %(second)s should be apart, but share table %(table)s."),
            review.together,
        ),
        (
            _("%(first)s and %(second)s meet again at table %(table)s."),
            [(each.a, each.b, each.table) for each in review.rematches],
        ),
    ):
        lines += [
            message % {"first": label[a], "second": label[b], "table": seating.numbers[table]}
            for a, b, table in pairs
        ]
    for message, players in (
        (_("%(player)s has another bye."), review.repeat_byes),
        (_("%(player)s is at a short table again."), review.repeat_short),
        (_("%(player)s goes first again."), review.repeat_first),
    ):
        lines += [message % {"player": label[player]} for player in players]
    return lines


def _seats_again(
    stage: Stage,
    seating: Seating,
    past: Sequence[PastRound],
    review: Review,
    label: Mapping[int, str],
) -> list[str]:
    """Where seats matter, those who have one again before they have had all the others."""
    if not (stage.seat_names or format_of(stage).reports_seats):
        return []
    again = _("%(player)s has the same seat again: %(seat)s.")
    return [
        again % {"player": label[player], "seat": seat_name(stage, seat) or seat}
        for player, seat in seats_out_of_turn(seating, past)
        if seat > 1 or player not in review.repeat_first
    ]


def _summary(review: Review, stage: Stage) -> str:
    if review.quality != "no_repeats":
        return describe_verdict(verdict_of(review))
    if stage.order > 1:
        return _("No repeats within this stage.")
    return _("No repeats: nobody meets anyone again in this round.")


def describe_verdict(verdict: Verdict) -> str:
    count = verdict["repeats"]
    if verdict["quality"] == "no_repeats":
        return _("No repeats: nobody meets anyone twice.")
    if verdict["quality"] == "proven_minimum":
        message = ngettext(
            "%(count)s repeat meeting, the proven minimum.",
            "%(count)s repeat meetings, the proven minimum.",
            count,
        )
    elif not verdict["unavoidable"]:
        message = ngettext(
            "%(count)s repeat meeting, the fewest found.",
            "%(count)s repeat meetings, the fewest found.",
            count,
        )
    else:
        message = ngettext(
            "%(count)s repeat meeting. Best found; at least %(least)s are unavoidable.",
            "%(count)s repeat meetings. Best found; at least %(least)s are unavoidable.",
            count,
        )
    return message % {"count": count, "least": verdict["unavoidable"]}


def _plan_summary(round_: Round, seating: Seating) -> str:
    planned, plan = planned_from(round_)
    if plan is None or len(planned) < 2 or plan.position != round_.position:
        return ""
    if _games(round_.stage, planned[0]) != _games(round_.stage, seating):
        return _("This differs from the plan, so the later rounds will be planned again.")
    format_ = format_of(round_.stage)
    usual = "" if format_.seating_rule() else describe_verdict(plan.verdict)
    together = _("Rounds %(first)s to %(last)s are planned together. %(verdict)s") % {
        "first": round_.number,
        "last": round_.number + len(planned) - 1,
        "verdict": format_.describe_plan(round_, planned) or usual,
    }
    return together.strip()


def _games(stage: Stage, seating: Seating) -> set[frozenset[object]]:
    """As much of a seating as the rest of a plan depends on."""
    if format_of(stage).changes_partners:
        return {frozenset(partnerships(table)) for table in seating.tables}
    return {frozenset(table) for table in seating.tables}


def swap_effect(round_: Round, first: int, second: int) -> tuple[int, list[str], list[str]]:
    """The change in repeat meetings, the compromises that it ends, and those that it makes."""
    now, other = seating_of(round_), {first: second, second: first}
    swapped = Seating(
        tuple(tuple(other.get(player, player) for player in at) for at in now.tables),
        tuple(other.get(player, player) for player in now.byes),
        now.numbers,
    )
    before, after = seating_report(round_, now), seating_report(round_, swapped)
    old, new = before["compromises"], after["compromises"]
    kept = set(old) & set(new)
    ended, made = ([line for line in lines if line not in kept] for lines in (old, new))
    return after["repeats"] - before["repeats"], ended, made


@dataclass(frozen=True)
class Meetings:
    """Each player's (times met, whether in this round) with each of `players`."""

    players: list[str]
    rows: list[tuple[str, list[tuple[int, bool]]]]
    whole: bool


def meetings(round_: Round) -> Meetings:
    """Who has met whom in the stage. Past `GRID_PLAYERS`, only those who met someone twice."""
    now, known = times_met([PastRound(seating_of(round_).tables, ())]), names(round_.event_id)
    met = times_met(history(round_)) + now
    players = {player for pair in met for player in pair}
    if not (whole := len(players) <= GRID_PLAYERS):
        players = {player for pair, times in met.items() if times > 1 for player in pair}
    shown = sorted(players, key=lambda player: name_order(known[player].label))[:GRID_PLAYERS]
    pairs = [[(min(a, b), max(a, b)) for b in shown] for a in shown]
    rows = [[(met[pair], pair in now) for pair in row] for row in pairs]
    labels = [known[player].label for player in shown]
    return Meetings(labels, list(zip(labels, rows, strict=True)), whole)


@dataclass(frozen=True)
class SeatChoice:
    table: int
    player_id: int
    label: str
    # Each one's name, which may be empty, by its number.
    free_seats: dict[int, str]


def next_to_choose(round_: Round) -> list[SeatChoice]:
    """At each table that has seats to choose from, the best seed whose seat is not locked."""
    if not round_.stage.choose_seats:
        return []
    seeds, known, choices = seeds_of(round_.stage), names(round_.event_id), []
    free = round_.seats.filter(locked=False).order_by("table__number", "position")
    rows = free.values_list("table__number", "position", "entrant_id")
    for table, at_table in groupby(rows, key=lambda row: row[0]):
        seats = {player: position for _table, position, player in at_table}
        if len(seats) > 1:
            best = min(seats, key=lambda player: (seeds.get(player, inf), player))
            named = {seat: seat_name(round_.stage, seat) for seat in seats.values()}
            choices.append(SeatChoice(table, best, known[best].label, named))
    return choices


def stragglers(round_: Round) -> list[str]:
    """Players who have arrived or left since the round was drawn, or who sit alone."""
    known, notes = names(round_.event_id), []
    expected = set(players_to_seat(round_.stage, round_.position))
    presence = dict(round_.attendances.values_list("entrant_id", "presence"))
    stage = round_.stage
    # Staying out of a knock-out after its cut costs a place that was earned.
    qualified = seeds_of(stage) if format_of(stage).eliminates and stage.order > 1 else {}
    if (owed := format_of(stage).owed_a_seat(round_)) is not None:
        expected, qualified = set(owed), {}
    for pk, status in round_.event.entrants.order_by("number").values_list("pk", "status"):
        fields = {"player": known[pk].label, "status": EntrantStatus(status).label.lower()}
        left_out = presence.get(pk, Presence.OUT) == Presence.OUT
        if left_out and pk in expected:
            notes.append(_("%(player)s is checked in but has no seat.") % fields)
        elif left_out and pk in qualified and status != EntrantStatus.DROPPED:
            notes.append(
                _("%(player)s qualified, but is marked “%(status)s” and has no seat.") % fields
            )
        elif status != EntrantStatus.PLAYING and presence.get(pk) in (Presence.IN, Presence.BYE):
            notes.append(_("%(player)s is in the round but marked “%(status)s”.") % fields)
    alone = (number for number, players in seat_plan(round_)[0].items() if len(players) == 1)
    notes += [_("Table %(table)s has only one player.") % {"table": number} for number in alone]
    return notes


def describe_split(sizes: Sequence[int]) -> str:
    """Such as “5 tables of 4 + 1 table of 3”."""
    return " + ".join(
        ngettext("%(count)s table of %(size)s", "%(count)s tables of %(size)s", count)
        % {"count": count, "size": size}
        for size, count in sorted(Counter(sizes).items(), reverse=True)
    )


def describe_sizes(sizes: TableSizes) -> str:
    if sizes.smallest == sizes.largest:
        return str(sizes.largest)
    return _("%(smallest)s to %(largest)s") % {"smallest": sizes.smallest, "largest": sizes.largest}


def describe_ways_out(
    count: int,
    sizes: TableSizes,
    *,
    at_desk: bool = True,
    may_widen: bool = True,
    pairs: bool = False,
) -> tuple[str, list[str]]:
    """Why `count` players cannot all be seated, and what can be done about it."""
    fields = {"count": count, "sizes": describe_sizes(sizes), "tables": sizes.max_tables}
    if sizes.max_tables and count > sizes.max_tables * sizes.largest:
        for_players = _("%(count)s players do not fit at %(tables)s tables of %(sizes)s.")
        for_pairs = _("%(count)s pairs do not fit at %(tables)s tables of %(sizes)s.")
    else:
        for_players = _("%(count)s players do not divide into tables of %(sizes)s.")
        for_pairs = _("%(count)s pairs do not divide into tables of %(sizes)s.")
    problem = (for_pairs if pairs else for_players) % fields
    ways, lines = ways_out(count, sizes), []
    if ways.byes:
        message = ngettext("Give %(count)s bye.", "Give %(count)s byes.", ways.byes)
        lines.append(message % {"count": ways.byes})
    if ways.wider and may_widen:
        lines.append(_("Allow tables of %(sizes)s.") % {"sizes": describe_sizes(ways.wider)})
    if ways.standby and not at_desk:
        message = ngettext("Add %(count)s player.", "Add %(count)s players.", ways.standby)
        lines.append(message % {"count": ways.standby})
    elif ways.standby and pairs:
        message = ngettext(
            "Check in %(count)s standby pair, which can be left unranked.",
            "Check in %(count)s standby pairs, which can be left unranked.",
            ways.standby,
        )
        lines.append(message % {"count": ways.standby})
    elif ways.standby:
        message = ngettext(
            "Check in %(count)s standby player, who can be left unranked.",
            "Check in %(count)s standby players, who can be left unranked.",
            ways.standby,
        )
        lines.append(message % {"count": ways.standby})
    return problem, lines
