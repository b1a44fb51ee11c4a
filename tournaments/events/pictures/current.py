"""A stage's picture as it is now. Pages, phones, frames and the API share one for each version.

As with the standings, nothing is used unless its mark is the one that the reader finds stored.
"""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import cached_property

from tournaments.common import limits
from tournaments.db.snapshot import snapshot
from tournaments.events.format import format_of
from tournaments.events.journal import Mark, read_mark, touched_between
from tournaments.events.pictures.bracket import Tree, tree
from tournaments.events.pictures.cross_table import CrossTable, cross_table
from tournaments.events.pictures.outlook import Outlook, outlooks
from tournaments.events.pictures.played import Played, Sight
from tournaments.events.standings.current import stage_standings
from tournaments.events.standings.visibility import last_rank_shown
from tournaments.events.write_watch import open_watches
from tournaments.models import Stage

Picture = Tree | CrossTable

# Beyond the latest, a few versions are kept for readers whose snapshots are a moment old.
_MOST_STAGES, _VERSIONS_KEPT = 50, 4
# In tables.
_SMALL_BRACKET, _SMALL_CROSS_TABLE = 128, 256


@dataclass(frozen=True)
class _Seen:
    picture: Picture | None

    @cached_property
    def outlooks(self) -> dict[int, Outlook]:
        return outlooks(self.picture) if self.picture and self.picture["kind"] == "bracket" else {}


@dataclass(frozen=True)
class _Version:
    """`stage` and its event were read at `mark`, which a caller's own may not have been."""

    mark: Mark
    stage: Stage
    played: Played
    seen: dict[Sight, _Seen] = field(default_factory=dict)


@dataclass
class _KeptStage:
    lock: threading.Lock = field(default_factory=threading.Lock)
    versions: list[_Version] = field(default_factory=list)

    def at(self, stage_id: int, mark: Mark) -> _Version:
        if known := next((each for each in self.versions if each.mark == mark), None):
            return known
        earlier = (each for each in reversed(self.versions) if each.mark.version < mark.version)
        last = next(earlier, None)
        if last and (touched := touched_between(last.stage.event_id, last.mark, mark)):
            if touched.tables or touched.entrants:
                now = _Version(mark, last.stage, last.played.following(last.stage, touched))
            else:
                now = _Version(mark, last.stage, last.played, last.seen)
        else:
            stage = Stage.objects.select_related("event").get(pk=stage_id)
            now = _Version(mark, stage, Played.read(stage))
        self.versions = [*self.versions, now][-_VERSIONS_KEPT:]
        return now


_kept: OrderedDict[int, _KeptStage] = OrderedDict()
_keeping = threading.Lock()


def picture_of(stage: Stage, *, staff: bool = False, drafts: bool = False) -> Picture | None:
    """None if its format has none, or has nothing yet to show this reader. Do not alter it."""
    return _seen(stage, staff, drafts).picture


def outlooks_of(stage: Stage) -> dict[int, Outlook]:
    """By player, from what anyone may see."""
    return _seen(stage).outlooks if format_of(stage).picture() == "bracket" else {}


def _seen(stage: Stage, staff: bool = False, drafts: bool = False) -> _Seen:
    if format_of(stage).picture() is None:
        return _Seen(None)
    with snapshot():
        if is_too_large(stage):
            return _Seen(None)
        kept = _kept_for(stage)
        with kept.lock:
            now = kept.at(stage.pk, read_mark(stage.event_id))
            sight = Sight(last_rank_shown(now.stage.event, staff=staff), drafts)
            if sight not in now.seen:
                now.seen[sight] = _Seen(draw(now.stage, now.played, sight))
            return now.seen[sight]


def draw(stage: Stage, played: Played, sight: Sight) -> Picture | None:
    """It uses nothing that is kept, and keeps nothing."""
    return (tree if format_of(stage).picture() == "bracket" else cross_table)(stage, played, sight)


def is_too_large(stage: Stage) -> bool:
    """A cross-table grows with the square of its group."""
    if format_of(stage).picture() != "cross_table" or not stage.started:
        return False
    return len(stage_standings(stage).rows) > limits.CROSS_TABLE_PLAYERS * (stage.groups or 1)


def is_small(picture: Picture) -> bool:
    """Whether it is light enough to go with the public page: up to about 60 KB."""
    if picture["kind"] == "bracket":
        return len(picture["tables"]) <= _SMALL_BRACKET
    return sum(len(each["tables"]) for each in picture["rounds"]) <= _SMALL_CROSS_TABLE


def _kept_for(stage: Stage) -> _KeptStage:
    if any(watch.wrote for watch in open_watches(stage.event_id)):
        # What a change has written may yet be rolled back.
        return _KeptStage()
    with _keeping:
        kept = _kept.setdefault(stage.pk, _KeptStage())
        _kept.move_to_end(stage.pk)
        if len(_kept) > _MOST_STAGES:
            _kept.popitem(last=False)
    return kept
