"""A round robin at the desk and through the API, when the evening leaves the plan."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.support.backups import put_first_database
from tests.support.evening import refused
from tests.support.stages import Cup, players
from tests.tournaments.events.formats.test_formats import meetings, step
from tournaments.backups.schema import Schema, current, working_on
from tournaments.errors import NeedsConfirming
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import constraints, seats
from tournaments.events.stages.editing import add_stage
from tournaments.events.stages.queries import find_stage
from tournaments.models import Attendance, Presence, Stage
from tournaments.seating import TableSizes, round_robin_rounds


def play_out(cup):
    with refused("all_met"):
        for _round in range(30):
            cup.round()
    assert step(cup) == "finish"
    return cup.event.rounds.count()


def desk(cup):
    return " ".join(cup.browser().get(cup.url + "desk/").text.split())


def test_a_drop_causes_no_rematch_and_sitting_out_earns_nothing(db):
    cup = Cup("round-robin", 7)
    cup.score_by(place_points=[3, 0], bye_points="win")
    cup.round()
    cup.round()
    cup.mark("dropped", "P7")
    assert play_out(cup) <= 7
    met = meetings(cup)
    assert set(met.values()) == {1}
    assert met.keys() >= set(combinations(players(*range(1, 7)), 2))
    assert cup.column() == {name: str(3 * sum(a == name for a, _b in met)) for name in cup.order()}
    reply = cup.api().post(cup.api_url + "rounds/", {"by_hand": True}, format="json")
    assert (reply.status_code, reply.json()["code"]) == (409, "all_met")


@pytest.mark.parametrize("seed", range(2))
def test_everyone_meets_whoever_drops_sits_out_or_joins(db, seed):
    rng, legs, count = Random(seed), 1 + seed % 2, 4
    cup = Cup("round-robin", count, return_leg=legs == 2)
    for status in rng.sample(["dropped", "sitting_out", None, None], 4):
        cup.round()
        if status:
            cup.mark(status, "P1" if status == "dropped" else "P2")
        else:
            cup.enter([f"P{(count := count + 1)}"])
    cup.mark("playing", "P2")
    play_out(cup)
    met = meetings(cup)
    assert max(met.values()) == legs
    assert {met[pair] for pair in combinations(players(2, 3, 4, 5, 6), 2)} == {legs}


def test_whoever_has_no_opponent_is_shown_as_sitting_out(db):
    cup = Cup("round-robin", 3)
    cup.draw()
    [idle] = set(players(1, 2, 3)).difference(cup.seated())
    data = cup.api().get(cup.api_url + "rounds/1/").json()
    assert (data["byes"], [each["label"] for each in data["sitting_out"]]) == ([], [idle])
    assert f"Sitting out:</strong> {idle}" in desk(cup)


def test_the_desk_says_who_has_stepped_out_with_games_to_play(db):
    cup = Cup("round-robin", 3)
    cup.mark("sitting_out", "P3")
    assert play_out(cup) == 1
    assert "P3 is sitting out, with 2 games to play." in desk(cup)


def test_a_return_leg_can_be_added_at_the_end(db):
    cup = Cup("round-robin", 4)
    assert play_out(cup) == 3
    cup.change_stage(1, return_leg=True)
    assert (play_out(cup), set(meetings(cup).values())) == (6, {2})
    assert cup.api().get(cup.api_url + "rounds/6/").json()["report"]["repeats"] == 0


def test_a_rematch_by_hand_is_refused_in_play_and_holds_back_a_draft(db):
    cup = Cup("round-robin", 4)
    cup.round()
    again = [[*map(cup.id, table)] for table in cup.plan()[0].values()]
    cup.draw()
    with refused("rematch"):
        seats.set_seating(*cup.desk, 2, again)
    with refused("bad_table_sizes"):
        seats.move_players(*cup.desk, 2, [cup.id(cup.plan(2)[0][2][0])], 1)
    lifecycle.unpublish_round(*cup.desk, 2)
    seats.set_seating(*cup.desk, 2, again)
    assert "A round robin has no rematches." in desk(cup)
    with refused("rematch"):
        lifecycle.publish_round(*cup.desk, 2)
    with refused("bad_table_sizes"):
        lifecycle.redraw_round(*cup.desk, 2, sizes=TableSizes(2, 4))


def test_a_game_put_off_by_hand_is_played_later_and_earns_no_bye(db):
    cup = Cup("round-robin", 4)
    cup.draw()
    seats.move_players(*cup.desk, 1, [*map(cup.id, cup.plan()[0][2])], "bye")
    cup.score(1)
    assert (cup.plan()[1], play_out(cup)) == ([], 4)
    assert list(meetings(cup).values()) == [1] * 6


def test_whoever_is_locked_to_sit_out_does_so_again(db):
    cup = Cup("round-robin", 5)
    cup.draw(publish=False)
    seated = cup.seated()
    [idle] = set(players(1, 2, 3, 4, 5)).difference(seated)
    constraints.lock_seats(*cup.desk, 1, [cup.id(idle)], True)
    for seed in range(3):
        lifecycle.redraw_round(*cup.desk, 1, seed=seed)
        assert cup.seated() == seated


def test_one_that_was_stored_with_a_bye_gives_everyone_theirs(db):
    cup = Cup("round-robin", 5)
    cup.round()
    Attendance.objects.filter(presence=Presence.IDLE).update(presence=Presence.BYE)
    assert play_out(cup) == 5
    byes = Counter(name for number in range(1, 6) for name in cup.plan(number)[1])
    assert byes == dict.fromkeys(players(1, 2, 3, 4, 5), 1)


def test_a_cut_asks_while_games_are_left(db):
    cup = Cup("round-robin", 4)
    add_stage(*cup.desk, {})
    cup.round()
    with refused("rounds_left", NeedsConfirming):
        cup.cut()
    play_out(cup)
    cup.cut()
    assert cup.field() == players(1, 2)


def test_a_stage_that_becomes_a_round_robin_runs_to_its_end(db):
    cup = Cup("rotation", 6, planned_rounds=3)
    cup.change_stage(1, format="round_robin")
    add_stage(*cup.desk, {"format": "round_robin"})
    assert (play_out(cup), find_stage(cup.event, 2).planned_rounds) == (5, None)


def test_one_that_was_stored_with_rounds_for_two_legs_gets_a_return_leg(db, tmp_path):
    """A database of the first release, in which two stages are made into round robins."""
    put_first_database(tmp_path)
    with working_on(next(tmp_path.glob("*.sqlite3"))):
        with current().cursor() as cursor:
            cursor.execute(
                "SELECT stage_id, COUNT(DISTINCT entrant_id) FROM tournaments_seat"
                " JOIN tournaments_round r ON r.id = round_id GROUP BY stage_id LIMIT 2"
            )
            (twice, many), (once, few) = cursor.fetchall()
            cursor.executemany(
                "UPDATE tournaments_stage SET format = 'round_robin', planned_rounds = %s"
                " WHERE id = %s",
                [(2 * round_robin_rounds(many), twice), (round_robin_rounds(few), once)],
            )
            cursor.execute("UPDATE tournaments_stage SET closeness_first = id = %s", [once])
        Schema().migrate()
        assert Stage.objects.get(format_settings__closeness_first=True).pk == once
        with_two = Stage.objects.filter(format_settings__return_leg=True)
        assert list(with_two.values_list("pk", flat=True)) == [twice]
