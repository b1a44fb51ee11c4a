"""The public planner: a rotation from just names, table sizes and rounds."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts import rates
from tournaments.accounts.actor import Actor
from tournaments.common import limits
from tournaments.common.checks import Confirmed, check_range, confirm, required_name
from tournaments.errors import Refused, TooMany
from tournaments.events.seating.report import describe_ways_out
from tournaments.events.seating.searches import reporter
from tournaments.models import Rotation
from tournaments.seating import TableSizes, draws, split_players
from tournaments.seating.partners.planner import plan_chart
from tournaments.seating.partners.tally import SEATS
from tournaments.workers.broker import request_task
from tournaments.workers.child_process import calculate

KEPT_FOR = timedelta(days=30)
_MOST_KEPT = 2000
# Anyone may ask, and an organiser's draft must not wait long behind them.
_MOST_WAITING = 3


@transaction.atomic
def request_rotation(
    actor: Actor,
    names: Sequence[str],
    sizes: TableSizes,
    rounds: int,
    confirmed: Confirmed = (),
    *,
    partners: bool = False,
) -> Rotation:
    """With `partners`, any who are left over sit out by turn, and nobody is asked."""
    fewest, most_rounds = (
        (SEATS, limits.PLANNER_PARTNER_ROUNDS) if partners else (2, limits.PLANNER_ROUNDS)
    )
    check_range(_("The number of players"), len(names), fewest, limits.PLANNER_PLAYERS)
    check_range(_("The number of rounds"), rounds, 1, most_rounds)
    if not partners and split_players(len(names), sizes) is None:
        problem, ways_out = describe_ways_out(len(names), sizes, at_desk=False)
        if len(names) < sizes.smallest:
            raise Refused(problem, code="too_few_players", details=ways_out)
        confirm(confirmed, "byes", problem, ways_out)
    if Rotation.objects.filter(touched_at__isnull=False).count() >= _MOST_WAITING:
        message = _("The planner is busy. Try again in a few seconds.")
        raise TooMany(message, code="busy", wait=timedelta(seconds=5))
    rates.spend(limits.ROTATIONS, actor.address)
    rotation = Rotation.objects.create(
        names=[required_name(name) for name in names],
        sizes=asdict(sizes),
        rounds=rounds,
        partners=partners,
        touched_at=timezone.now(),
    )
    Rotation.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    Rotation.objects.filter(pk__lte=rotation.pk - _MOST_KEPT).delete()
    transaction.on_commit(lambda: request_task("tournaments.plan_rotation", rotation.pk))
    return rotation


def rotation_by_key(key: str) -> Rotation | None:
    return Rotation.objects.filter(key=key.replace("\0", "")).first()


def plan_rotation(rotation_id: int) -> None:
    pending = Rotation.objects.filter(pk=rotation_id, touched_at__isnull=False)
    if rotation := pending.first():
        players, sizes = list(range(len(rotation.names))), TableSizes(**rotation.sizes)
        draw = draws.Draw(players, sizes, rotation.seed, rounds_left=rotation.rounds)
        planner = plan_chart if rotation.partners else draws.plan_rotation
        drawn = calculate(partial(planner, draw), reporter(pending))
        pending.update(plan=draws.dump_plan(drawn.plan), progress=1, touched_at=None)
