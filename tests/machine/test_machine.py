"""Whole events and seasons, played off the script through the API and held to a small model.

Each step is one thing that an organiser might do, chosen by its own seed. `FUZZ_DEPTH` multiplies
the number of events, `FUZZ_SEED` gives others, and a failure lists every request that led to it.
"""

import os
import secrets
from contextlib import ExitStack
from random import Random
from unittest.mock import patch

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.machine.brackets import WithBracket
from tests.machine.chat import Chat
from tests.machine.fixtures import AsFixtures
from tests.machine.groups import InGroups
from tests.machine.ladder import Ladder
from tests.machine.league import League
from tests.machine.members import Members
from tests.machine.pages import Tour, Visitors
from tests.machine.pairs import InPairs
from tests.machine.partners import WithChangingPartners
from tests.machine.people import Names
from tests.machine.race import Race
from tests.machine.series import WithSeries
from tests.machine.sides import WithSides
from tests.machine.teams import InTeams
from tests.machine.tournament import Tournament
from tests.support.evening import Evening
from tests.support.recount import Follower
from tournaments.events.format import ready_made_formats
from tournaments.seating.teams import repair

DEPTH = int(os.environ.get("FUZZ_DEPTH", "1"))
SEED = os.environ.get("FUZZ_SEED", "0")
IN_GROUPS = [f"{each} in groups" for each in ("round-robin", "swiss-knockout", "up-and-down")]
IN_SERIES = [f"series of {each}" for each in ("swiss-knockout", "double-elimination")]
IN_SIDES = [f"sides in {each}" for each in ("swiss-knockout", "bracket")]
IN_PAIRS = ["pairs in swiss-bracket"]
FORMATS = [*ready_made_formats(), *IN_GROUPS, *IN_SERIES, *IN_SIDES, *IN_PAIRS, "switching"]
WITH_A_CHAT = ("fixtures", "ladder")
STEPS, PAGES_A_STEP, MOST_STEPS_TO_FINISH = 24, 2, 80
seeds = st.integers(0, 2**32)


class ClubMachine(RuleBasedStateMachine):
    def __init__(self, format_, tour):
        super().__init__()
        self.format, self.tour, self.steps = format_, tour, 0
        self.sound, self.undo = False, ExitStack()
        self.undo.enter_context(transaction.atomic())
        self.undo.callback(transaction.set_rollback, True)

    def dice(self, number):
        """Hypothesis often repeats a number, which should not repeat the step."""
        self.steps += 1
        return Random(f"{SEED} {self.format} {self.steps} {number}")

    @initialize(number=seeds)
    def open_the_doors(self, number):
        dice, names = self.dice(number), Names()
        # Tosses and seeds, so that a failure can be played again.
        self.undo.enter_context(patch.object(secrets, "randbelow", self.dice(number).randrange))
        evening = Evening(public=dice.random() < 0.5, pairs=self.format in IN_PAIRS)
        self.league = League(evening, names)
        self.chat = Chat(evening) if self.format in WITH_A_CHAT else None
        if self.format == "switching":
            self.event = Race(evening, names, dice)
        elif self.format == "ladder":
            self.event = Ladder(evening, names, dice)
        else:
            kind = InGroups if "groups" in self.format else Tournament
            if self.format.endswith(("bracket", "elimination")):
                kind = type("Bracketed", (WithBracket, kind), {})
            if self.format == "fixtures":
                kind = AsFixtures
            if self.format == "team-championship":
                kind = InTeams
                self.undo.enter_context(patch.object(repair, "_MOST_MOVES", 2000))
            if self.format in IN_SERIES:
                kind = type("Series", (WithSeries, kind), {})
            if self.format in IN_SIDES:
                kind = type("Sides", (WithSides, kind), {})
            if self.format in ("rotating-partners", "progressive", "head-table"):
                kind = type("Partners", (WithChangingPartners, kind), {})
            if self.format in IN_PAIRS:
                kind = type("Pairs", (InPairs, kind), {})
            ready_made = self.format.removesuffix(" in groups").split()[-1]
            self.event = kind(evening, names, dice, ready_made)
        self.follower = Follower(evening.event)
        self.visitors = Visitors(evening, self.league)
        self.members = Members(evening, self.league)

    @rule(number=seeds)
    def do_something(self, number):
        self.sound, dice = False, self.dice(number)
        part = self.league if dice.random() < 0.25 else self.event
        action = dice.choice(part.actions)
        note(action.__qualname__)
        action(dice)
        self.check(dice)
        self.sound = True

    def check(self, dice):
        self.event.check()
        self.follower.check()
        self.league.check(self.event)
        if dice.random() < 0.05:
            self.members.check(dice)
        if self.chat:
            self.chat.check()
        for _ in range(PAGES_A_STEP):
            self.visitors.open(dice, *self.tour.next_stop())

    def play_to_the_end(self):
        """However it has gone, the event can be finished, and the season after it."""
        dice = self.dice(0)
        self.members.check(dice)
        self.event.call_everyone_back()
        for _ in range(MOST_STEPS_TO_FINISH):
            if not self.event.carry_on(dice):
                break
            self.event.check()
            self.follower.check()
        assert self.event.finished, "The event has come to a dead end"
        self.check(dice)
        while self.tour.stops_owed > 0:
            self.visitors.open(dice, *self.tour.next_stop())
        self.league.start_the_next_season()

    def teardown(self):
        with self.undo:
            if self.sound:
                self.play_to_the_end()


@pytest.mark.django_db
@pytest.mark.parametrize(
    "format_",
    [pytest.param(x, marks=pytest.mark.thorough) if x in IN_GROUPS else x for x in FORMATS],
)
def test_standings_follow_the_model_however_an_event_goes(format_):
    tour = Tour(FORMATS.index(format_), len(FORMATS))
    run_state_machine_as_test(
        seed(f"{format_} {SEED}")(lambda: ClubMachine(format_, tour)),
        settings=settings(
            max_examples=DEPTH,
            stateful_step_count=STEPS,
            phases=[Phase.generate],
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
