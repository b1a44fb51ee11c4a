import csv
from datetime import date

import pytest

from tests.support.shared import shared_data
from tournaments.errors import Refused
from tournaments.files import Ambiguous, ReadOptions, read_penalties, read_results, read_roster

pytestmark = pytest.mark.shared_data


def plain_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    "name",
    [
        "events/f1-1988/results.csv",
        "events/mahjong-league-2026/results.csv",
        "events/world-cup-1994-group-e/results.csv",
        "imports/catan-club-plays.csv",
    ],
)
def test_results_match_the_file_cell_for_cell(name):
    results = read_results(shared_data(name).read_bytes())
    players = {player.key: player for player in results.players}
    found = {
        seat.row: {
            "round": round_.number,
            "table": table.number,
            "date": table.date,
            "player": players[seat.player].name,
            "team": players[seat.player].team,
            "score": seat.score,
            "place": seat.place,
            "winner": 1 if seat.winner else None,
        }
        for round_ in results.rounds
        for table in round_.tables
        for seat in table.seats
    }
    expected = plain_rows(shared_data(name))
    assert [
        {column: "" if seat[column] is None else str(seat[column]) for column in expected[0]}
        for _row, seat in sorted(found.items())
    ] == expected
    assert results.notes == []


def test_each_dated_play_is_a_round():
    results = read_results(shared_data("imports/catan-club-plays.csv").read_bytes())
    assert (len(results.rounds), len(results.players)) == (242, 17)
    assert results.rounds[0].tables[0].date == date(2017, 3, 17)


@pytest.mark.parametrize(("name", "who"), [("penalties", "player"), ("penalties-teams", "team")])
def test_penalties(name, who):
    path = shared_data(f"events/mahjong-league-2026/{name}.csv")
    rows = read_penalties(path.read_bytes())
    assert [{who: getattr(row, who), "penalty": str(row.amount)} for row in rows] == plain_rows(
        path
    )


def test_a_roster_with_three_spellings_of_each_name():
    path = shared_data("imports/roster-no-name-column.csv")
    with pytest.raises(Ambiguous) as caught:
        read_roster(path.read_bytes())
    assert list(dict(caught.value.choices)) == ["wespa.name", "sa.rating.name", "sa.h2h.name"]
    roster = read_roster(path.read_bytes(), ReadOptions(name_column="wespa.name"))
    assert [p.name for p in roster.people] == [row["wespa.name"] for row in plain_rows(path)]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("google-forms-results.csv", "wide_format"),
        ("one-column-per-player.csv", "wide_format"),
        ("bg-stats-export.json", "not_a_table"),
        ("bgg-plays.xml", "not_a_table"),
    ],
)
def test_other_formats_are_refused_for_what_they_are(name, code):
    with pytest.raises(Refused) as caught:
        read_results(shared_data(f"imports/{name}").read_bytes())
    assert caught.value.code == code
