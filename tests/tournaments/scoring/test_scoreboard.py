"""A scoreboard that has followed any changes is the same as one that counts them all at once."""

import os
from decimal import Decimal
from random import Random

import pytest

from tournaments.scoring import (
    METRIC_NAMES,
    PRESET_NAMES,
    Bye,
    Competitor,
    Line,
    PlayedTable,
    Scoreboard,
    parse_scoring,
    preset,
)

DEPTH = int(os.environ.get("FUZZ_DEPTH", "1"))
SEED = os.environ.get("FUZZ_SEED", "0")
METRICS = [*METRIC_NAMES, "column:goals"]
# Enough players, and few enough rounds, for most of them to be far from any one table.
PLAYERS, ROUNDS, STEPS = 40, 3, 40


def any_scoring(dice, metric):
    others = dice.sample([name for name in METRICS if name != metric], dice.randrange(3))
    rank_by = dice.sample([metric, *others], len(others) + 1)
    choices = {
        "place_points": [[3, 1], [4, 2, 1, 0], [1]],
        "ties": ["split", "high", "low"],
        "score_weight": [0, 0, "0.5"],
        "share_points": [0, 0, 10],
        "score_cap": [2, 100],
        "lowest_wins": [False, False, True],
        "bye_points": ["average", "average", "win", "own", 2],
        "bye_as_average": [False, True],
        "best_of": [1, 2, 9],
        "total": ["sum", "mean"],
        "min_games": [0, 0, 2],
    }
    return parse_scoring(
        {key: dice.choice(each) for key, each in choices.items()} | {"rank_by": rank_by}
    )


def any_seating(dice):
    """Each table's round and players by its id, and the byes."""
    tables, byes = [], []
    for number in range(1, ROUNDS + 1):
        waiting = dice.sample(range(PLAYERS), PLAYERS)
        byes += [Bye(number, waiting.pop()) for _ in range(dice.randrange(3))]
        while len(waiting) > 4:
            tables.append((number, [waiting.pop() for _ in range(dice.choice([2, 2, 2, 3, 4]))]))
    return dict(enumerate(dice.sample(tables, len(tables)))), byes


def any_result(dice, number, players, won_low):
    lines = [
        Line(
            player,
            Decimal(dice.randrange(4))
            + (Decimal(dice.choice(["0.5", "0.001"])) if dice.random() < 0.01 else 0),
            extras={"goals": Decimal(dice.randrange(2))},
            forfeit=dice.random() < 0.05,
        )
        for player in players
    ]
    return PlayedTable(number, lines, lowest_wins=dice.random() < won_low)


def any_competitor(dice, pk):
    penalty = Decimal(dice.choice([0, 0, 0, 1, "-0.5"]))
    return Competitor(pk, dice.choice("abc"), dice.random() < 0.9, dice.randrange(3), penalty)


def follow(dice, scoring, team_of):
    seating, byes = any_seating(dice)
    ids = sorted({*team_of.values()}) if team_of else range(PLAYERS)
    won_low, played = dice.choice([0, 0, 0.5, 0.97]), dice.choice([0, 0.8, 0.8])
    tables = {
        pk: any_result(dice, *at, won_low) for pk, at in seating.items() if dice.random() < played
    }
    competitors = {pk: any_competitor(dice, pk) for pk in ids}
    board = Scoreboard(scoring, byes, team_of)
    before = board.update(tables, competitors)
    for _ in range(STEPS):
        rows_before = before.rows()
        results = {
            pk: any_result(dice, *seating[pk], won_low) if dice.random() < 0.8 else None
            for pk in dice.sample(sorted(seating), dice.choice([0, 1, 1, 1, 3]))
        }
        people = {
            pk: any_competitor(dice, pk) if dice.random() < 0.7 else None
            for pk in dice.sample(ids, dice.choice([0, 0, 1]))
        }
        tables, competitors = tables | results, competitors | people
        ranking = board.update(results, people)
        rows = Scoreboard(scoring, byes, team_of).update(tables, competitors).rows()
        assert ranking.rows() == rows
        assert [ranking.rank(ranking.by_id[row.id]) for row in rows] == [row.rank for row in rows]
        assert before.rows() == rows_before, "A reader may still hold the older ranking"
        before = ranking


@pytest.mark.parametrize("of_teams", [False, True])
@pytest.mark.parametrize("name", [*PRESET_NAMES, *METRICS])
def test_following_changes_equals_a_full_count(name, of_teams):
    for attempt in range(DEPTH):
        dice = Random(f"{SEED} {name} {of_teams} {attempt}")
        scoring = preset(name) if name in PRESET_NAMES else any_scoring(dice, name)
        team_of = {pk: 100 + pk // 2 for pk in range(PLAYERS - 4)} if of_teams else None
        follow(dice, scoring, team_of)


@pytest.mark.parametrize(
    ("rank_by", "reach"),
    [
        (["points", "countback"], 0),
        (["points", "strength_of_schedule"], 1),
        (["extended_strength_of_schedule"], 2),
    ],
)
def test_a_result_reaches_only_those_whom_it_can_affect(rank_by, reach):
    def game(pk, score):
        return PlayedTable(1 + pk % 2, [Line(pk, Decimal(score)), Line(pk + 1, Decimal(1))])

    # Each player has met only the two beside them.
    board = Scoreboard(parse_scoring({"place_points": [3, 0], "rank_by": rank_by}), [])
    everyone = {pk: Competitor(pk, "") for pk in range(21)}
    before = board.update({pk: game(pk, 2) for pk in range(20)}, everyone)
    after = board.update({10: game(10, 0)}, {})
    counted = {pk for pk in everyone if after.by_id[pk] is not before.by_id[pk]}
    assert counted == set(range(10 - reach, 12 + reach))
