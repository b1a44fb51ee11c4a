import csv
import io
import subprocess
import sys
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tournaments.common.text import clean_name
from tournaments.files import Sheet, read_results, write_csv, write_xlsx
from tournaments.files.formulas import guard, unguard

COLUMNS = ["round", "table", "seat", "player", "player_id", "team", "score", "place", "bye", "date"]
DAY = date(2026, 1, 2)


def test_csv_as_excel_needs_it():
    rows = [["陳大文", Decimal("-2.50")], ["=1+1", -3], ["Lee, Jo", Decimal("1E+3")], [None, DAY]]
    assert write_csv(Sheet("Any", ["player", "@x"], rows)).decode() == (
        "\ufeffplayer,'@x\r\n陳大文,-2.5\r\n'=1+1,-3\r\n\"Lee, Jo\",1000\r\n,2026-01-02\r\n"
    )


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("+1", "'+1"),
        ("-A1", "'-A1"),
        (" =1", "' =1"),
        ("\tx", '"\'\tx"'),
        ("Ana;=1+1;", '"Ana;\'=1+1;"'),
        ("Ana; Bo", '"Ana; Bo"'),
        ("Ana-Bo=1", "Ana-Bo=1"),
        ("-2.5", "-2.5"),
        ("'t", "'t"),
    ],
)
def test_only_what_could_be_a_formula_is_guarded(text, written):
    assert write_csv(Sheet("Any", [text], [])).decode("utf-8-sig") == written + "\r\n"


def test_xlsx_cells_have_their_types():
    values = ["=1+1", "https://example.org", "007", Decimal("-2.5"), 0, DAY, None, "陳"]
    book = openpyxl.load_workbook(
        io.BytesIO(write_xlsx([Sheet("Any", list("abcdefgh"), [values])]))
    )
    cells = book["Any"][2]
    midnight = datetime.fromisoformat("2026-01-02")
    assert [cell.value for cell in cells] == [*values[:5], midnight, None, "陳"]
    assert (cells[0].data_type, cells[1].hyperlink) == ("s", None)


def test_sheet_titles_are_made_acceptable():
    titles = ["Round 1/2: [A]", "x" * 40, "X" * 40, "'", ""]
    book = openpyxl.load_workbook(io.BytesIO(write_xlsx([Sheet(t, ["a"], []) for t in titles])))
    assert book.sheetnames == ["Round 1 2 A", "x" * 31, "X" * 29 + " 2", "Sheet", "Sheet 2"]


NAMES = st.text(st.sampled_from("=+-@'\",;|#<>& a1陳é🐷"), max_size=8).map(clean_name).filter(bool)
NUMBERS = st.decimals(-(10**12) + 1, 10**12 - 1, places=6) | st.decimals(-99, 99, places=3)


@pytest.mark.parametrize("write", [write_csv, lambda sheet: write_xlsx([sheet])])
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(name=NAMES, score=NUMBERS)
@example(name="'=1+1", score=Decimal("1.234"))
@example(name='="x"', score=Decimal("999999999999.999999"))
@example(name="<r>&</r>", score=Decimal(0))
@example(name="_x0041_", score=Decimal(0))
@example(name="Total", score=Decimal(0))
@example(name="Ana;=1+1;", score=Decimal(0))
@example(name="Ana;'=1", score=Decimal(0))
def test_an_export_reads_back_in(write, name, score):
    rows = [
        [1, 2, 1, name, 7, name, score, 1, None, DAY, score],
        [1, 2, 2, name, 8, "", None, None, None, DAY, None],
        [1, None, None, name, 9, "", None, None, 1, None, None],
    ]
    results = read_results(write(Sheet("Results", [*COLUMNS, "goals"], rows)))
    [round_] = results.rounds
    [table] = round_.tables
    assert [(p.name, p.team) for p in results.players] == [(name, name), (name, ""), (name, "")]
    assert (table.number, table.date, round_.byes, results.notes) == (2, DAY, ["9"], [])
    assert [(seat.player, seat.score, seat.place, seat.extras) for seat in table.seats] == [
        ("7", score, 1, {"goals": score}),
        ("8", None, None, {}),
    ]


def test_importing_the_package_loads_no_heavy_library():
    script = "import sys, tournaments.files; print(*sys.modules)"
    root = Path(__file__).parents[3]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    assert {"django", "python_calamine", "xlsxwriter"} & set(loaded) == set()


@pytest.mark.parametrize("separator", ",;\t")
@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(text=st.text(st.sampled_from("=+@＝'\",;\t\n a"), max_size=8))
@example(text="Ana;=1+1;")
@example(text='Ana;" =1+1"')
def test_no_cell_is_a_formula_whatever_the_spreadsheet_splits_at(separator, text):
    written = write_csv(Sheet("Any", ["rank", "player"], [[1, text]])).decode("utf-8-sig")
    rows = csv.reader(io.StringIO(written, newline=""), delimiter=separator)
    assert [cell for row in rows for cell in row if cell.lstrip()[:1] in tuple("=+@＝")] == []
    assert unguard(guard(text)) == text
