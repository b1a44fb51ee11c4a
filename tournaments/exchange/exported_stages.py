"""What a results export says of its stages, so that it reads back in to the same placing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from tournaments.events.format import format_of
from tournaments.events.groups.queries import group_name, groups_of
from tournaments.events.lookups import published_rounds
from tournaments.events.stages.queries import rulings_of, seeds_of, stages_of, titles
from tournaments.events.standings.current import stage_standings
from tournaments.exchange.stage_formats import write_format
from tournaments.files.stage_columns import A_BOT, A_GHOST, DROPPED, NO_GAME, RETIRED, UNRANKED
from tournaments.models import GHOST, EntrantStatus, Event, Stage

Record = dict[str, Any]


def stage_names(stages: Sequence[Stage]) -> dict[int, str]:
    """By order, and all different. The only stage of an event has none."""
    named = titles(stages)
    shared = Counter(title.casefold() for title in named.values())
    return {
        order: (f"{title} ({order})" if shared[title.casefold()] > 1 else title) * (len(named) > 1)
        for order, title in named.items()
    }


def placed_by_seating(event: Event) -> set[int]:
    """By order, the stages in which only an open table tells that its players are still in."""
    formats = {stage.order: format_of(stage) for stage in stages_of(event)}
    return {order for order, each in formats.items() if each.eliminates and not each.has_bracket}


def with_stages(event: Event, records: Sequence[Record], only: int | None) -> list[Record]:
    """`records` are seats and byes, each with its `stage_order`. Plain rounds need little more."""
    stages = stages_of(event)
    first = stages[0]
    status = {
        pk: [UNRANKED] for pk in event.entrants.filter(ranked=False).values_list("pk", flat=True)
    }
    for pk, bot in event.entrants.exclude(bot="").values_list("pk", "bot"):
        status.setdefault(pk, []).append(A_GHOST if bot == GHOST else A_BOT)
    is_ranked_its_own_way = _is_seeded(first) or format_of(first).teams_lead
    plain = not (first.groups or first.games_to_win > 1 or is_ranked_its_own_way)
    if not records or (len(stages) == 1 and plain):
        return [each | _status(status.get(each["player_id"], ())) for each in records]
    for pk in event.entrants.filter(status=EntrantStatus.DROPPED).values_list("pk", flat=True):
        status.setdefault(pk, []).append(DROPPED)
    names, described = stage_names(stages), list[Record]()
    shown = [each for each in stages if each.started and only in (None, each.order)]
    for stage in shown:
        own = [each for each in records if each["stage_order"] == stage.order]
        if stage.groups or _is_seeded(stage):
            after = max((each["round"] for each in described), default=0) + 1
            own += _without_a_game(stage, own, {"round": after, "stage": names[stage.order]})
        own = _with_entries(stage, own, status)
        to_come = stages[stage.order :] if stage is shown[-1] else []
        for each in own[:1]:
            each["stage_format"] = write_format(stage, shown[0], next(iter(to_come), None))
        described += own
    return described


def _is_seeded(stage: Stage) -> bool:
    """Whether holding a place in it, or a seed, bears on the placing."""
    return stage.order > 1 or format_of(stage).eliminates or format_of(stage).has_rungs


def _status(words: Sequence[str]) -> Record:
    return {"player_status": " ".join(words) or None}


def _without_a_game(stage: Stage, records: Sequence[Record], when: Record) -> list[Record]:
    """Those who are in its standings all the same, such as finalists who have yet to play."""
    listed = {each["player_id"] for each in records}
    if first := published_rounds(stage).first():
        when = when | {"round": records[0]["round"] if records else first.number}
    return [
        when | {key: row[key] for key in ("player", "player_id", "label", "team")} | {NO_GAME: 1}
        for row in stage_standings(stage).rows
        if row["player_id"] not in listed
    ]


def _with_entries(
    stage: Stage, records: Sequence[Record], status: Mapping[int, Sequence[str]]
) -> list[Record]:
    group_of, seeds, retired = groups_of(stage), seeds_of(stage), set[int]()
    if bracket := format_of(stage).bracket():
        seeds, retired = dict(bracket.seeds), {*bracket.retired}
    elif not _is_seeded(stage):
        seeds = {}  # They place nobody, and may come from ratings that are not public.
    seeds, ruled = format_of(stage).seeds_and_rulings() or (seeds, rulings_of(stage))
    rulings: dict[int, list[str]] = {}
    for number, ruling in enumerate(ruled, 1):
        for tier, players in enumerate(ruling, 1):
            for player in players:
                rulings.setdefault(player, []).append(f"{group_name(number).lower()}{tier}")

    def columns(pk: int, record: Record) -> Record:
        words = [
            *status.get(pk, ()),
            *[RETIRED] * (pk in retired),
            *[NO_GAME] * (NO_GAME in record),
        ]
        return _status(words) | {
            "group": group_name(group_of[pk]) if pk in group_of else None,
            "stage_seed": seeds.get(pk),
            "stage_rulings": " ".join(rulings.get(pk, ())) or None,
        }

    return [each | columns(each["player_id"], each) for each in records]
