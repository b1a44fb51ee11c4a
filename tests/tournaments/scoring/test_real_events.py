"""Three real events give their published tables."""

import csv
from collections import Counter, defaultdict
from decimal import Decimal

import pytest

from tests.support.shared import shared_data
from tournaments.scoring import (
    Competitor,
    Line,
    PlayedTable,
    compute_standings,
    compute_team_standings,
    format_metric,
    format_number,
    read_scoring,
)

pytestmark = pytest.mark.shared_data


def read_csv(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def ids_by_name(results, column):
    return {name: index for index, name in enumerate(sorted({row[column] for row in results}))}


def competitors(results, column, penalties_file):
    penalties = Counter()
    for row in read_csv(penalties_file) if penalties_file.exists() else []:
        penalties[row[column]] += Decimal(row["penalty"])
    return [
        Competitor(index, name, penalty=Decimal(penalties[name]))
        for name, index in ids_by_name(results, column).items()
    ]


def played_tables(results):
    ids = ids_by_name(results, "player")
    lines = defaultdict(list)
    for row in results:
        score = Decimal(row["score"]) if row.get("score") else None
        place = int(row["place"]) if row.get("place") else None
        lines[int(row["round"]), row["table"]].append(Line(ids[row["player"]], score, place))
    return [PlayedTable(number, seats) for (number, _table), seats in lines.items()]


def shown(row, columns):
    cells = {name: format_metric(name, value) for name, value in row.metrics.items()}
    cells |= {"rank": str(row.rank), "player": row.name, "team": row.name}
    cells |= {"points": format_number(row.points), "games": str(row.games)}
    return {column: cells[column] for column in columns}


@pytest.mark.parametrize(
    ("event", "listed"),
    [("mahjong-league-2026", 40), ("f1-1988", 16), ("world-cup-1994-group-e", 4)],
)
def test_players_match_the_published_table(event, listed):
    folder = shared_data(f"events/{event}")
    results, expected = read_csv(folder / "results.csv"), read_csv(folder / "expected.csv")
    rows = compute_standings(
        competitors(results, "player", folder / "penalties.csv"),
        played_tables(results),
        [],
        read_scoring((folder / "scoring.toml").read_text(encoding="utf-8")),
    )
    assert [shown(row, expected[0]) for row in rows[:listed]] == expected


def test_teams_match_the_published_table():
    folder = shared_data("events/mahjong-league-2026")
    results, expected = read_csv(folder / "results.csv"), read_csv(folder / "expected-teams.csv")
    players, teams = ids_by_name(results, "player"), ids_by_name(results, "team")
    rows = compute_team_standings(
        competitors(results, "team", folder / "penalties-teams.csv"),
        {players[row["player"]]: teams[row["team"]] for row in results},
        played_tables(results),
        [],
        read_scoring((folder / "scoring.toml").read_text(encoding="utf-8")),
    )
    assert [shown(row, expected[0]) for row in rows] == expected
