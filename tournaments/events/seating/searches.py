"""Finding a draft's seats. The worker searches with no lock held, and writes only at the end."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from inspect import signature
from itertools import count
from time import monotonic, sleep

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.common.checks import Confirmed, confirm
from tournaments.db.snapshot import snapshot
from tournaments.errors import NotFound, Refused
from tournaments.events.change import Change, change
from tournaments.events.format import format_of
from tournaments.events.seating.in_groups import (
    GroupDraws,
    check_group_sizes,
    group_draws,
    in_group,
    naming_the_group,
)
from tournaments.events.seating.inputs import draw_for
from tournaments.events.seating.report import describe_ways_out
from tournaments.events.seating.seat_order import with_seats_shared
from tournaments.events.seating.seats import write_seating
from tournaments.events.stages.rules import scoring_of
from tournaments.events.stages.sides import count_sides, needs_full_tables
from tournaments.models import Rotation, Round, SeatingSearch, StagePlan
from tournaments.seating import Seating, TableSizes, split_players
from tournaments.seating.draws import Draw, Drawn, Search, dump_plan
from tournaments.workers.broker import request_task
from tournaments.workers.child_process import Progress, calculate

SILENCE = timedelta(seconds=10)
_REPORT_SECONDS = 0.3


def seat_draft(
    round_: Round, sizes: TableSizes, *, afresh: bool, background: bool, confirmed: Confirmed
) -> None:
    """Refuse now whatever can be foreseen. Without `background`, search here, under the lock."""
    draw = draw_for(round_, sizes, afresh=afresh)
    _check_tables_are_free(round_, draw, confirmed)
    draws = _checked(round_, draw)
    if format_of(round_.stage).asks_about_byes:
        _confirm_byes(
            draws,
            confirmed,
            may_widen=not needs_full_tables(round_.stage),
            pairs=round_.event.pairs,
        )
    if round_.tables.filter(results__isnull=False).exists() or round_.stage.sheets.exists():
        # Ask about results that a new seating would clear, while there is someone to ask.
        with transaction.atomic():
            write_seating(round_, {}, [], confirmed)
            transaction.set_rollback(True)
    SeatingSearch.objects.filter(round=round_).delete()
    if not background:
        drawn = draws.joined([call() for call in _searches(round_, draws)])
        _store(round_, draw, with_seats_shared(round_, draw, drawn))
        return
    search = SeatingSearch.objects.create(
        round=round_,
        sizes=asdict(sizes),
        afresh=afresh,
        language=translation.get_language() or "",
        touched_at=timezone.now(),
    )
    transaction.on_commit(lambda: request_task("tournaments.search_seating", search.pk))


def _confirm_byes(draws: GroupDraws, confirmed: Confirmed, *, may_widen: bool, pairs: bool) -> None:
    for number, draw in (draws.playing | draws.resting).items():
        playing = len(draw.without_locked_byes().players)
        if playing and split_players(playing, draw.sizes) is None:
            problem, ways = describe_ways_out(playing, draw.sizes, may_widen=may_widen, pairs=pairs)
            confirm(confirmed, "byes", in_group(number, problem), ways)


def _checked(round_: Round, draw: Draw) -> GroupDraws:
    stage = round_.stage
    if len(draw.players) < draw.sizes.smallest:
        fields = {"smallest": draw.sizes.smallest, "count": len(draw.players)}
        raise Refused(str(format_of(stage).too_few_players) % fields, code="too_few_players")
    draws = group_draws(stage, draw)
    check_group_sizes(stage, draws)
    for number, own in draws.playing.items():
        with naming_the_group(number):
            _check(round_, own)
    return draws


def _check(round_: Round, draw: Draw) -> None:
    format_ = format_of(round_.stage)
    scoring = scoring_of(round_.stage)
    try:
        sizes = format_.check_draw(round_, draw)
    except Refused as refusal:
        if refusal.code in ("all_met", "bad_table_sizes", "bad_teams"):
            raise
        way_out = _("Change the rules under Seating, or seat this round by hand.")
        details = [*refusal.details, way_out]
        raise Refused(refusal.message, code=refusal.code, details=details) from None
    for size in sorted(sizes):
        scoring.check_table_size(count_sides(round_.stage, size))


def _check_tables_are_free(round_: Round, draw: Draw, confirmed: Confirmed) -> None:
    busy, most = format_of(round_.stage).tables_in_use(round_.position), round_.stage.max_tables
    if most and len(busy) >= most:
        message = _("Another heat is using every table. Wait for one, or allow more under Format.")
        raise Refused(message, code="tables_in_use")
    rules = draw.constraints
    if clashes := [
        _("%(player)s, table %(table)s") % {"player": rules.names[player], "table": table}
        for player in draw.players
        if (table := rules.fixed_tables.get(player)) in busy
    ]:
        message = _("Another heat is still playing at a fixed table. Seat this one there anyway?")
        confirm(confirmed, "table_in_use", message, clashes[:12])


def run_search(search_id: int) -> None:
    """Harmless if it is done already, or was called off. Starts again if the field has changed."""
    pending = SeatingSearch.objects.filter(pk=search_id, problem="")
    pending = pending.select_related("round__stage", "round__event")
    while True:
        # One snapshot, so that a round drawn from the standings has every result and penalty.
        with snapshot():
            search = pending.first()
            if search is None:
                return
            draw, calls = _draw_of(search)
        try:
            with translation.override(search.language or None):
                draws = _checked(search.round, draw)
            drawn = draws.joined(_make_each(calls, reporter(pending)))
            drawn, problem = with_seats_shared(search.round, draw, drawn), ""
        except Refused as refusal:
            drawn, problem = Drawn([]), str(refusal)
        try:
            with change(search.round.event, Actor(), role=None) as current:
                latest = pending.first()
                if latest and _inputs(*_draw_of(latest)) == _inputs(draw, calls):
                    _finish(current, latest, draw, drawn, problem)
        except NotFound:
            return


def _draw_of(search: SeatingSearch) -> tuple[Draw, list[Search]]:
    """With no calls if the groups cannot be drawn, which the check that follows explains."""
    draw = draw_for(search.round, TableSizes(**search.sizes), afresh=search.afresh)
    try:
        draws = group_draws(search.round.stage, draw)
    except Refused:
        return draw, []
    return draw, _searches(search.round, draws)


def _searches(round_: Round, draws: GroupDraws) -> list[Search]:
    format_ = format_of(round_.stage)
    return [format_.plan(round_, draw) for draw in draws.playing.values()]


def _inputs(draw: Draw, calls: Sequence[Search]) -> tuple[object, ...]:
    return draw, [(call.func, call.args, call.keywords) for call in calls]


def _make_each(calls: Sequence[Search], progress: Progress) -> list[Seating | Drawn]:
    def report(done: int, fraction: float) -> None:
        progress((done + fraction) / len(calls))

    return [_make(call, partial(report, done)) for done, call in enumerate(calls)]


def _make(call: Search, progress: Progress) -> Seating | Drawn:
    """The child process has no Django, so a function in a format's own module is called here."""
    if not call.func.__module__.startswith("tournaments.seating"):
        return call()
    work: Callable[..., Seating | Drawn] = call
    return calculate(work, progress if "progress" in signature(call).parameters else None)


def _finish(current: Change, search: SeatingSearch, draw: Draw, drawn: Drawn, problem: str) -> None:
    if problem:
        search.problem, search.touched_at = problem, None
        search.save()
        current.log("seating_failed", round=search.round)
    else:
        _store(search.round, draw, drawn)
        current.log("seating_found", round=search.round)


def reporter(search: QuerySet[SeatingSearch] | QuerySet[Rotation]) -> Progress:
    """Stores progress now and then, which also tells the sweep that the search is alive."""
    last = monotonic()

    def report(fraction: float) -> None:
        nonlocal last
        if monotonic() - last >= _REPORT_SECONDS:
            last = monotonic()
            search.update(progress=fraction, touched_at=timezone.now())

    return report


def gone_quiet(model: type[SeatingSearch] | type[Rotation]) -> list[int]:
    """Searches that a crash or a lost message dropped. Each is named once in `SILENCE`."""
    now = timezone.now()
    quiet = list(model.objects.filter(touched_at__lt=now - SILENCE).values_list("pk", flat=True))
    if quiet:
        model.objects.filter(pk__in=quiet, touched_at__isnull=False).update(touched_at=now)
    return quiet


def _store(round_: Round, draw: Draw, drawn: Drawn) -> None:
    seating = drawn.plan[0]
    placed = set(seating.byes).union(*seating.tables)
    byes = [*seating.byes, *(p for p in draw.constraints.locked_byes if p not in placed)]
    tables = dict(zip(_table_numbers(round_, draw, seating), seating.tables, strict=True))
    write_seating(round_, tables, byes, ["clears_result", "clears_sheet"])
    StagePlan.objects.filter(stage=round_.stage).delete()
    if drawn.verdict:
        StagePlan.objects.create(
            stage=round_.stage,
            position=round_.position,
            rounds=dump_plan(drawn.plan),
            verdict=drawn.verdict,
        )


def _table_numbers(round_: Round, draw: Draw, seating: Seating) -> list[int]:
    """A heat takes tables that no other is using, except where a player is held to one."""
    if not (busy := format_of(round_.stage).tables_in_use(round_.position)):
        return list(seating.numbers)
    rules = draw.constraints
    held = {
        number
        for number, players in zip(seating.numbers, seating.tables, strict=True)
        if any(player in rules.fixed_tables or player in rules.locked_seats for player in players)
    }
    free = (number for number in count(1) if number not in busy | held)
    return [number if number in held else next(free) for number in seating.numbers]


def is_searching(round_: Round) -> bool:
    return SeatingSearch.objects.filter(round=round_, problem="").exists()


def wait_for_seats(round_: Round, seconds: float) -> bool:
    """Whether the search has ended."""
    deadline = monotonic() + seconds
    while is_searching(round_):
        if monotonic() > deadline:
            return False
        sleep(0.05)
    return True
