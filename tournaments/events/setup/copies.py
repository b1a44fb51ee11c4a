"""An event as the template for the next."""

import datetime
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, TypeVar

from django.db import models, transaction

from tournaments.accounts.actor import Actor
from tournaments.db.bulk import update_rows
from tournaments.events.change import change
from tournaments.events.entrants.entering import Person, enter
from tournaments.events.entrants.members import Participant, members_by_pair, name_pairs
from tournaments.events.format import format_of
from tournaments.events.ladder.reading import ladder_of
from tournaments.events.seating.inputs import apart_groups
from tournaments.events.setup.settings import EVENT_SETTINGS, create_event
from tournaments.events.stages.editing import STAGE_SETTINGS
from tournaments.events.stages.queries import find_stage, stages_of
from tournaments.events.timetable.scheduling import SLOT_FIELDS
from tournaments.models import Entrant, EntrantStatus, Event, PairMember, StageEntry

Model = TypeVar("Model", bound=models.Model)
_RULES = ("scoring", "engine", "options", "online", "pace", "stand_in_rule", "no_show_minutes")


@transaction.atomic
def copy_event(
    source: Event, actor: Actor, name: str, date: datetime.date | None, *, players: bool = False
) -> Event:
    """Its settings, stages, timetable and tables, with no play. Dates move with the event's."""
    settings = {key: getattr(source, key) for key in EVENT_SETTINGS}
    game = source.game.name if source.game else ""
    settings |= {"name": name, "date": date, "game": game, "signup_open": False}
    event = create_event(source.club, actor, settings)
    shift = date - source.date if date and source.date else None
    with change(event, actor) as current:
        event.voice_url = source.voice_url
        event.stages.all().delete()
        for old in stages_of(source):
            fields = ("order", "automatic", "format_settings", *STAGE_SETTINGS, *_RULES)
            stage = _like(old, fields, event=event, started=old.order == 1)
            for slot in old.slots.all():
                day = _moved(slot.date, shift)
                _like(slot, ("position", *SLOT_FIELDS), stage=stage, date=day, cancelled=False)
        for table in source.named_tables.all():
            _like(table, ("number", "name", "game"), event=event)
        if players:
            _keep_rungs(source, event, copy_players(source, event))
        current.log("event_copied", name=source.name)
    return event


def _keep_rungs(source: Event, event: Event, copied: Mapping[int, Entrant]) -> None:
    """A ladder starts as the old one stands. Whoever had no rung there joins at the bottom."""
    if format_of(old := find_stage(source, 1)).has_rungs:
        entries = dict(find_stage(event, 1).entries.values_list("entrant_id", "pk"))
        order = [entries[copied[pk].pk] for pk in ladder_of(old).order if pk in copied]
        update_rows(StageEntry, "seed", {pk: seed for seed, pk in enumerate(order, 1)})


def _moved(day: datetime.date | None, shift: datetime.timedelta | None) -> datetime.date | None:
    try:
        return day + shift if day and shift is not None else None
    except OverflowError:
        return None


def _like(old: Model, fields: tuple[str, ...], **own: Any) -> Model:
    return type(old)._default_manager.create(**{key: getattr(old, key) for key in fields} | own)


def copy_players(
    source: Event, event: Event, only: Collection[int] | None = None
) -> dict[int, Entrant]:
    """As expected but not checked in, with their teams, fixed tables and keep-apart groups.

    Returns them by their ids in `source`.
    """
    people = source.entrants.filter(bot="").exclude(status=EntrantStatus.WAITING)
    people = people if only is None else people.filter(pk__in=only)
    old = _once_each(people.select_related("team").order_by("number"))
    members = members_by_pair(source)
    details = [_as_person(each, members.get(each.pk) or [each]) for each in old]
    entered = enter(event, details, EntrantStatus.REGISTERED, as_players=False)
    new = {}
    for before, entrant in zip(old, entered, strict=True):
        entrant.fixed_table, entrant.player_id = before.fixed_table, before.player_id
        new[before.pk] = entrant
    Entrant.objects.bulk_update(new.values(), ["fixed_table", "player"], batch_size=500)
    copied = members_by_pair(event)
    for pk in new.keys() & members.keys():
        for member, copy in zip(members[pk], copied[new[pk].pk], strict=True):
            copy.player_id = member.player_id
    PairMember.objects.bulk_update(chain(*copied.values()), ["player"], batch_size=500)
    name_pairs(event)
    for group in apart_groups(source).values():
        event.apart_groups.create().entrants.set(new[pk] for pk in group if pk in new)
    return new


def _once_each(entrants: Iterable[Entrant]) -> list[Entrant]:
    """A merge can leave one of the club's players two entries. One that dropped gives way."""
    listed = list(entrants)
    best_last = sorted(listed, key=lambda each: (not each.has_dropped, -each.number))
    kept = {each.player_id: each for each in best_last}
    return [each for each in listed if each.player_id is None or kept[each.player_id] == each]


def _as_person(entrant: Entrant, people: Sequence[Participant]) -> Person:
    first, *others = (Person(each.name, each.nickname, contact=each.contact) for each in people)
    return replace(
        first,
        team=str(entrant.team or ""),
        ranked=entrant.ranked,
        partner=next(iter(others), None),
        pair_name=entrant.pair_name,
    )
