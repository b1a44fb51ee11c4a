"""What a socket is sent of the chances, as versions and answers come in any order."""

import asyncio
import json
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from tournaments.chances.records import THROUGH
from tournaments.events.chances import keeping
from tournaments.events.chances.answers import Answer, Entry
from tournaments.events.journal import Mark, TableRef, Touched
from tournaments.events.standings.rows import ListedRows
from tournaments.live import chances

OPEN, DONE = (Touched(frozenset({TableRef(pk, 1, pk)})) for pk in (1, 2))
ENTRIES = {pk: Entry(pk, name, name, "", True, THROUGH) for pk, name in ((1, "Ana"), (2, "Bo"))}


class Room:
    """The test says when each calculation ends."""

    def __init__(self, monkeypatch, kind):
        self.asked, self.version = [], 0
        monkeypatch.setattr(keeping, "begin", self._begin)
        monkeypatch.setattr(chances, "_SHORTEST_REST_SECONDS", 0)
        monkeypatch.setattr(chances, "time", SimpleNamespace(monotonic=lambda: 0))
        self.feed = chances.ChanceFeed(1, lambda: None, lambda: 0)
        self.viewer = chances.ChanceViewer(frozenset({kind}), "en")

    def _begin(self, _event, _question):
        self.asked.append(Future())
        return self.asked[-1]

    async def change(self, touched, top=None, staff=False):
        self.version += 1
        rows = ListedRows([{"rank": 1, "player_id": 1}][:top])
        standings = SimpleNamespace(top=top, rows=rows)
        self.feed.follow(
            SimpleNamespace(version=self.version, touched=touched, standings=standings)
        )
        return await self.sent(staff)

    async def answer(self, version=None, entries=ENTRIES, staff=False):
        mark = Mark(version or self.version, 0)
        self.asked[-1].set_result(Answer(mark, entries, "cut", open_tables=frozenset({1})))
        await self._settle()
        return await self.sent(staff)

    async def sent(self, staff):
        """The names shown, or "working"; and None if nothing is sent."""
        texts = self.viewer.unsent(self.feed, self.version, staff, 2)
        await self._settle()
        for frame in map(json.loads, texts):
            shown = frame["shown"] or {"lists": [{"rows": []}]}
            rows = shown["lists"][0]["rows"] if "lists" in shown else [shown]
            return "working" if frame["working"] else [row["label"] for row in rows]
        return None

    async def _settle(self):
        for _turn in range(8):
            await asyncio.sleep(0)


@pytest.fixture
def run(monkeypatch):
    return lambda story, kind="chances": asyncio.run(story(Room(monkeypatch, kind)))


@pytest.mark.parametrize("change", [DONE, Touched(entrants=frozenset({1})), None])
def test_a_claim_goes_with_the_very_version_that_may_undo_it(run, change):
    async def story(room):
        await room.change(None)
        assert await room.answer() == ["Ana", "Bo"]
        assert await room.change(change) == "working"
        assert await room.answer() == ["Ana", "Bo"]

    run(story)


def test_an_answer_that_a_correction_overtook_is_never_shown(run):
    async def story(room):
        await room.change(None)
        await room.change(DONE)
        assert await room.answer(version=1) == "working"
        assert await room.answer() == ["Ana", "Bo"]

    run(story)


def test_a_rush_of_new_results_keeps_the_claims_and_costs_one_more_calculation(run):
    async def story(room):
        await room.change(None)
        await room.answer()
        assert [await room.change(OPEN) for _result in range(20)] == [None] * 20
        await room.answer(version=2)
        await room.answer()
        await room.change(Touched(room=True))
        assert len(room.asked) == 3

    run(story)


def test_results_cost_nothing_where_there_is_nothing_to_show(run):
    async def story(room):
        assert await room.change(None) == []
        await room.answer(entries={})
        await room.change(DONE)
        assert len(room.asked) == 1

    run(story)


@pytest.mark.parametrize(
    ("kind", "staff", "leader_only", "hidden"),
    [
        ("chances", True, ["Ana"], []),
        ("staff_chances", False, ["Ana"], []),
        ("staff_chances", True, ["Ana", "Bo"], "working"),
        ("own_chance", False, None, None),
    ],
)
def test_only_staff_who_ask_see_what_the_standings_hide(run, kind, staff, leader_only, hidden):
    async def story(room):
        assert await room.change(None, top=1, staff=staff) == []
        assert await room.answer(staff=staff) == leader_only
        assert await room.change(None, top=0, staff=staff) == hidden
        assert len(room.asked) == 1 + (hidden == "working")

    run(story, kind)
