import io
import random
from datetime import date, datetime
from decimal import Decimal
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tournaments.common import limits
from tournaments.errors import Refused
from tournaments.files import Ambiguous, ReadOptions, Sheet, read_results, write_xlsx

HEADER = ["round", "player", "score"]
RESULTS = [HEADER, [1, "Ana", 3]]
SHEET = "xl/worksheets/sheet1.xml"


def names(data, sheet=None):
    return [player.name for player in read_results(data, ReadOptions(sheet=sheet)).players]


def repacked(data, part, change):
    source, output = ZipFile(io.BytesIO(data)), io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name in source.namelist():
            archive.writestr(name, change(source.read(name)) if name == part else source.read(name))
    return output.getvalue()


def test_typed_cells_need_no_interpreting(workbook):
    evening = datetime.fromisoformat("2026-01-02T19:30")
    rows = [[], [None, "Spring Open"], [None, *HEADER, "winner", "date", "player_id"]]
    rows += [[None, 1.0, "Ana", 1.234, True, evening, 7], [None, 1, 42, 0.1 + 0.2, False, None, 8]]
    results = read_results(workbook(Results=rows))
    [table] = results.rounds[0].tables
    assert [player.name for player in results.players] == ["Ana", "42"]
    assert table.date == date(2026, 1, 2)
    assert [(seat.row, seat.player, seat.score, seat.winner) for seat in table.seats] == [
        (4, "7", Decimal("1.234"), True),
        (5, "8", Decimal("0.3"), False),
    ]


def test_merged_round_cells(workbook):
    rows = [*RESULTS, [None, "Bo", 2]]
    data = workbook(lambda book: book["Results"].merge_cells("A2:A3"), Results=rows)
    assert [seat.player for seat in read_results(data).rounds[0].tables[0].seats] == ["ana", "bo"]


@pytest.mark.parametrize("score", ["#DIV/0!", "=1+2"])
def test_an_error_or_an_uncalculated_formula_is_not_taken_for_a_blank(workbook, score):
    with pytest.raises(Refused) as caught:
        read_results(workbook(Results=[*RESULTS, [1, "Bo", score]]))
    assert caught.value.message == f"Row 3: “{score}” under “score” is not a number."


def test_a_calculated_formula_gives_its_value(workbook):
    data = repacked(
        workbook(Results=RESULTS), SHEET, lambda x: x.replace(b"<v>3", b"<f>1+2</f><v>3")
    )
    assert read_results(data).rounds[0].tables[0].seats[0].score == 3


def test_the_only_sheet_that_fits_is_read(workbook):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    data = workbook(hide, Notes=[["Hello"]], Results=RESULTS, Old=RESULTS, Empty=[], More=[["Bye"]])
    assert names(data) == ["Ana"]
    assert read_results(data).notes == ["Only the sheet “Results” was read."]


@pytest.mark.parametrize("sheet", [None, "June"])
def test_two_sheets_that_fit_are_asked_about(workbook, sheet):
    data = workbook(April=RESULTS, May=[HEADER, [1, "Bo", 1]])
    with pytest.raises(Ambiguous) as caught:
        names(data, sheet)
    assert (caught.value.option, list(dict(caught.value.choices))) == ("sheet", ["April", "May"])
    assert names(data, "may") == ["Bo"]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("XFD1048576", "100,000 rows"), ("XFD3", "200 columns"), ("GR90000", "5,000,000 cells")],
)
def test_a_far_cell_is_refused_before_the_sheet_is_loaded(workbook, cell, cause):
    with pytest.raises(Refused, match=cause):
        names(workbook(lambda book: book["Results"].__setitem__(cell, 1), Results=RESULTS))


def test_a_far_cell_with_only_formatting_is_harmless(workbook):
    def paint(book):
        book["Results"]["XFD1048576"].number_format = "0.00"

    assert names(workbook(paint, Results=RESULTS)) == ["Ana"]


def test_the_limit_on_unpacked_size(workbook):
    data = repacked(workbook(Results=RESULTS), SHEET, lambda x: x + b" " * limits.UNPACKED_BYTES)
    with pytest.raises(Refused, match="too large once unpacked: the limit is 100 MB"):
        names(data)


def test_a_long_text_counts_once_for_each_cell_that_has_it():
    data = write_xlsx([Sheet("Results", HEADER, [[1, "x" * 30_000, 1]] * 4000)])
    with pytest.raises(Refused, match="too large once unpacked"):
        names(data)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-100],
        lambda data: repacked(data, SHEET, lambda xml: xml[:-20]),
        lambda data: repacked(data, SHEET, lambda xml: b"<!DOCTYPE worksheet []>" + xml),
        lambda data: repacked(data, "xl/workbook.xml", lambda xml: b""),
        lambda data: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    ],
)
def test_a_workbook_that_cannot_be_opened(workbook, damage):
    with pytest.raises(Refused, match="XLSX or CSV"):
        names(damage(workbook(Results=RESULTS)))


def test_a_mangled_workbook_is_read_or_refused_and_never_crashes():
    chance = random.Random(1)
    data = write_xlsx([Sheet("Results", [*HEADER, "date"], [[1, "Ana", 3, date(2026, 1, 2)]])])

    def mangle(xml):
        at = chance.choice([i for i, byte in enumerate(xml) if chr(byte).isdigit()])
        return xml[:at] + chance.choice([b"", b"0", b"-1", b"e99", b"x", b"9" * 11]) + xml[at + 1 :]

    outcomes = set()
    for part in [SHEET, SHEET, "xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml"] * 60:
        try:
            names(repacked(data, part, mangle))
            outcomes.add("read")
        except Refused:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
