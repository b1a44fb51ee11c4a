"""Advice on a format is right for the numbers given, and can be followed."""

from collections import Counter
from decimal import Decimal
from itertools import product

import pytest

from tests.support.evening import Evening, refused
from tournaments.events.cuts import advancing
from tournaments.events.cuts.qualifiers import cut_from
from tournaments.events.format import format_of, ready_made_formats
from tournaments.events.lookups import stage_history
from tournaments.events.setup.advice import advise
from tournaments.events.setup.settings import finish_event
from tournaments.events.stages.queries import stages_of
from tournaments.models import Event


def advice(players, seats, hours, goal, game_minutes=50):
    """With the ten minutes between rounds, an hour is a round."""
    return advise(
        players=players,
        smallest_table=seats[0],
        largest_table=seats[-1],
        hours=Decimal(hours),
        game_minutes=game_minutes,
        goal=goal,
    )


@pytest.mark.parametrize(
    ("players", "seats", "hours", "goal", "ready_made", "rounds"),
    [
        (4, (3, 4), 3, "winner", "rotation", 3),
        (16, (3, 4), 3, "ranking", "rotation", 3),
        (16, (3, 4), 12, "ranking", "rotation", 5),
        (16, (3, 4), 4, "winner", "rotation-final", 4),
        (100, (3, 4), 4, "ranking", "swiss", 4),
        (100, (3, 4), 5, "winner", "swiss-final", 5),
        (6, (2,), 5, "ranking", "round-robin", 5),
        (32, (2,), 5, "ranking", "swiss", 5),
        (2, (2,), 3, "winner", "bracket", 1),
        (16, (2,), 4, "winner", "bracket", 4),
        (64, (2,), 9, "winner", "swiss-bracket", 9),
    ],
)
def test_the_suggestion(players, seats, hours, goal, ready_made, rounds):
    best = advice(players, seats, hours, goal).suggestions[0]
    assert (best.ready_made, best.rounds) == (ready_made, rounds)


def test_the_alternatives_are_the_runner_up_and_the_quickest():
    offered = advice(32, (2,), 12, "winner").suggestions
    assert [(each.ready_made, each.rounds) for each in offered] == [
        ("swiss-bracket", 10),
        ("groups-bracket", 7),
        ("bracket", 5),
    ]
    assert offered[1].settings.items() >= {"groups": 8, "advance_per_group": 2}.items()


def test_the_length_counts_every_game_of_a_series_and_the_breaks():
    offered = advice(4, (2,), 6, "winner").suggestions
    [bracket] = (each for each in offered if each.ready_made == "bracket")
    assert (bracket.length, bracket.settings["round_minutes"]) == ("2 rounds, 5 h 10 min", 150)


def test_a_short_swiss_admits_that_several_may_win_every_game():
    [swiss] = advice(64, (2,), 4, "ranking").suggestions
    assert "With fewer than 6 rounds" in swiss.why


def test_when_nothing_fits_each_way_out_that_is_named_works():
    assert advice(64, (2,), 4, "winner").note == (
        "Nothing fits in 4 h. The shortest is “Bracket”: 6 rounds, 5 h 50 min. Allow that long, or "
        "play a game that takes at most 31 min. There is time for a ranking, without a final."
    )
    assert advice(64, (2,), "5.84", "winner").suggestions
    assert advice(64, (2,), 4, "winner", game_minutes=31).suggestions
    assert not advice(64, (2,), 4, "winner", game_minutes=32).suggestions


def test_players_who_do_not_fill_the_tables_are_mentioned():
    assert advice(3, (4,), 3, "ranking").note.startswith("3 players cannot fill a table of 4.")
    assert advice(10, (4,), 3, "ranking").note == (
        "At these tables 2 players sit out each round. Tables of 3 to 4 would seat everyone."
    )


def test_numbers_out_of_range_are_refused():
    with refused("out_of_range"):
        advice(10_001, (2,), 3, "winner")
    with refused("bad_table_sizes"):
        advice(10, (5, 4), 3, "winner")


@pytest.mark.parametrize("seats", [(2,), (2, 3), (3, 4), (4,), (4, 6), (7,), (9, 12), (2, 64)])
def test_there_is_always_something_that_fits_or_a_note_and_more_time_never_hurts(seats):
    for players, goal in product([*range(seats[0], 40), 65, 257, 10_000], ("winner", "ranking")):
        games = 0
        for hours in (0, 2, 4, 20):
            given = advice(players, seats, hours, goal)
            assert given.suggestions or given.note.startswith("Nothing fits")
            assert all(each.minutes <= hours * 60 for each in given.suggestions)
            most = max((each.games_for_all for each in given.suggestions), default=0)
            assert most >= games, (players, goal, hours)
            games = most
        assert games, (players, goal)


def test_a_bracket_is_offered_first_for_two_player_games():
    assert (next(iter(ready_made_formats(2))), next(iter(ready_made_formats(4)))) == (
        "bracket",
        "rotation",
    )


def play_out(evening, games_to_win):
    """Whoever has the first seat wins. Returns the rounds, and each player's games and byes."""
    turns = Counter()
    for stage in stages_of(evening.event):
        if stage.order > 1:
            for tie in cut_from(stages_of(evening.event)[stage.order - 2]).ties:
                advancing.settle_tie(*evening.desk, stage.order - 1, tie.players, toss=True)
            advancing.start_next_stage(*evening.desk, stage.order - 1)
        while True:
            number = evening.draw("byes")
            tables, byes = evening.plan(number)
            turns.update(byes)
            for table, names in tables.items():
                scores = [games_to_win, 0] if games_to_win > 1 else range(99, 0, -1)
                evening.record(table, scores, number)
                turns.update(names * games_to_win)
            stage.refresh_from_db()
            if format_of(stage).is_complete(stage_history(stage)):
                break
    finish_event(*evening.desk, ["shared_title"])
    return number, turns


@pytest.mark.parametrize(
    ("players", "seats", "hours", "goal"),
    [
        (5, (2,), 8, "winner"),
        (9, (2,), 6, "winner"),
        (5, (2,), 5, "ranking"),
        (13, (3, 4), 3, "winner"),
        (19, (2, 3), 4, "winner"),
        (10, (4,), 2, "ranking"),
        (19, (9, 12), 2, "ranking"),
    ],
)
def test_every_suggestion_can_be_created_and_played_in_its_rounds(db, players, seats, hours, goal):
    evening = Evening()
    query = {"players": players, "smallest_table": seats[0], "largest_table": seats[-1]}
    query |= {"hours": hours, "game_minutes": 50, "goal": goal}
    suggestions = evening.api().get("/api/v1/formats/advice/", query).json()["suggestions"]
    assert suggestions
    for each in suggestions:
        reply = evening.api().post("/api/v1/events/", {"name": "Cup", **each["settings"]}, "json")
        evening.event = Event.objects.get(slug=reply.json()["slug"])
        evening.desk = evening.event, evening.owner
        evening.enter(players)
        rounds, turns = play_out(evening, each["settings"].get("games_to_win", 1))
        spare = 2 if each["ready_made"] == "double-elimination" else 0
        assert each["rounds"] - spare <= rounds <= each["rounds"], each
        assert (len(turns), min(turns.values()) >= each["games_for_all"]) == (players, True), each
        if goal == "winner":
            assert [row["rank"] for row in evening.rows()].count(1) == 1


def test_a_plain_bracket_is_always_on_offer_for_one_winner_at_two_seats():
    for players, hours in product([*range(2, 40), 64, 100], (3, 4, 6, 8, 12, 20)):
        offered = [each.ready_made for each in advice(players, (2,), hours, "winner").suggestions]
        assert not offered or offered.count("bracket") == 1, (players, hours)
