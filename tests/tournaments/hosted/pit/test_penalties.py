"""Penalties and bonuses in a race to the target."""

from decimal import Decimal

import pytest

from tests.tournaments.hosted.pit.test_race import Race
from tournaments.events.results import penalties
from tournaments.hosted.pit.archiving import with_entrants
from tournaments.hosted.pit.organising import order_race
from tournaments.models import ScoreSheet


@pytest.fixture
def race(evening):
    """One table, where Wheat is worth 100 and two of them win."""
    return Race(evening, 4, target=200)


def give(race, name, amount):
    player = race.evening.id(name)
    return penalties.add_penalty(
        *race.desk, amount=Decimal(amount), reason="Late", entrant_id=player
    )


def total_of(race, name):
    """Once it is the same on the sheet, in the standings and in the hands export."""
    [on_sheet] = (each["total"] for each in race.table(1)["players"] if each["label"] == name)
    exported = sum(Decimal(str(r["points"])) for r in race.export("hands") if r["player"] == name)
    assert Decimal(str(on_sheet)) == Decimal(race.evening.column()[name]) == exported
    return on_sheet


def winners(race):
    race.evening.event.refresh_from_db()
    found = [each["label"] for each in race.data["winners"]]
    assert bool(found) == (race.evening.event.finished_at is not None)
    assert all(race.evening.column("rank")[name] == 1 for name in found)
    return found


@pytest.mark.parametrize(("amount", "total"), [("50", 150), ("0.5", 199.5)])
def test_a_penalty_keeps_a_player_from_the_target_until_it_is_removed(race, amount, total):
    name = race.name(1, 0)
    penalty = give(race, name, amount)
    race.win(1, 0)
    race.win(1, 0)
    assert (total_of(race, name), winners(race)) == (total, [])
    assert (
        f"Penalty -{amount}" in race.evening.phone_browser(name).get(race.evening.url + "me/").text
    )
    penalties.remove_penalty(*race.desk, penalty.pk)
    assert (total_of(race, name), winners(race)) == (200, [name])


def test_a_bonus_can_end_the_race_and_removing_it_reopens_it(race):
    name = race.name(1, 0)
    race.win(1, 0)
    bonus = give(race, name, -100)
    assert (total_of(race, name), winners(race)) == (200, [name])
    penalties.remove_penalty(*race.desk, bonus.pk)
    assert (total_of(race, name), winners(race), race.table(1)["in_play"]) == (100, [], True)


def test_a_penalty_takes_back_a_win_but_a_later_bonus_does_not(race):
    first, second = race.name(1, 0), race.name(1, 1)
    race.win(1, 1)
    race.win(1, 0)
    race.win(1, 0)
    give(race, second, -150)
    assert winners(race) == [first]
    give(race, first, 10)
    assert winners(race) == [second]


def test_a_penalty_decides_which_leader_moves(evening):
    race = Race(evening, 10)
    race.win(2, 0, commodity=0)
    race.win(2, 1, commodity=1)
    movers = {race.name(1, 0), race.name(2, 1)}
    give(race, race.name(2, 0), 20)
    race.win(1, 0)
    race.win(1, 0)
    race.stop(2)
    assert {move["label"] for move in race.data["moves"]} == movers


def test_penalties_from_before_the_start_or_an_arrival_count(race):
    evening = race.evening
    order_race(*race.desk, "undo_start", confirmed=["undo_start"])
    evening.enter(["Late"], checked_in=False)
    give(race, "Ana", 30)
    give(race, "Late", 40)
    order_race(*race.desk, "start")
    evening.mark("playing", "Late", confirmed=["between_hands"])
    assert (total_of(race, "Ana"), total_of(race, "Late")) == (-30, -40)


def test_an_archive_renumbers_who_was_penalised(race):
    give(race, "Ana", 30)
    state = with_entrants(ScoreSheet.objects.get().state, lambda player: player + 100)
    assert state["ledger"]["adjustments"] == [
        {"player": race.evening.id("Ana") + 100, "points": "-30", "after_hand": 0}
    ]


def test_calling_time_early_in_a_timed_race_can_be_undone_from_the_desk(evening):
    race = Race(evening, 4, minutes=60)
    order_race(*race.desk, "call_time", confirmed=["call_time"])
    assert "Undo calling time" in evening.browser().get(evening.url + "desk/").text
