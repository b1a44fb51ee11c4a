"""A finished match, step by step, with nothing hidden."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from games import registry
from games.engine import Applied, Engine, Json, Refusal
from tournaments.errors import Conflict
from tournaments.models import Match, MatchStatus

STEPS_AT_ONCE = 100


def engine_for_replay(match: Match) -> Engine[Any]:
    engine = registry.engine(match.engine)
    if engine.rules_version != match.rules_version:
        raise Conflict(_("This game was played under older rules."), code="older_rules")
    return engine


def damaged_log() -> Conflict:
    return Conflict(_("This game's log is damaged, so it cannot be replayed."), code="damaged_log")


def seen_by(engine: Engine[Any], happenings: Any, seat: int | None) -> list[Json]:
    return [seen for each in happenings or () if (seen := engine.visible(each, seat))]


def replayed(match: Match, until: int) -> Iterator[tuple[int, int | None, Applied[Any]]]:
    """The deal as number 0, and then each action's number, seat and effect."""
    engine = engine_for_replay(match)
    applied = Applied(engine.setup(match.options, len(match.seats), match.seed), ())
    yield 0, None, applied
    log = match.actions.filter(seq__lte=until).order_by("seq")
    for seq, seat, action in log.values_list("seq", "seat", "action"):
        try:
            applied = engine.apply(applied.state, seat, action)
        except Refusal:
            # An archive's logs are too long to play through while it is imported.
            raise damaged_log() from None
        yield seq, seat, applied


def replay(match: Match, start: int) -> list[dict[str, Any]]:
    """Step 0 is the deal, and step N follows action N.

    `secrets` holds, for each seat, the parts of its view that a spectator's lacks.
    """
    if match.status != MatchStatus.FINISHED:
        raise Conflict(_("A game can be replayed once it has finished."), code="not_finished")
    engine = engine_for_replay(match)

    def step(seq: int, seat: int | None, applied: Applied[Any]) -> dict[str, Any]:
        public = engine.view(applied.state, None)
        views = (engine.view(applied.state, each) for each in range(len(match.seats)))
        return {
            "seq": seq,
            "view": public,
            "secrets": [{k: v for k, v in view.items() if public.get(k) != v} for view in views],
            "happenings": seen_by(engine, applied.happenings, seat),
        }

    played = replayed(match, start + STEPS_AT_ONCE - 1)
    return [step(seq, seat, applied) for seq, seat, applied in played if seq >= start]
