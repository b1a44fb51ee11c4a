"""What a sample of a long workbook settles, and what it must leave to the whole."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tournaments.errors import Refused
from tournaments.files.plays.reading import PlayFile, refuse_plays_early
from tournaments.files.plays.roles import PlayOptions

HEADER = ("Game", "Ana", "Bo")
PLAY = ("Go", 5, 4)


def cell(reference, value):
    if isinstance(value, str):
        return f'<c r="{reference}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{reference}" s="0"><v>{value}</v></c>'


@pytest.fixture
def judge(workbook):
    """Returns the early refusal of a workbook with these rows, and how many copies were opened."""

    def judged(rows):
        xml = "".join(
            f'<row r="{n}">'
            + "".join(cell(f"{c}{n}", v) for c, v in zip("ABCDE", row, strict=False) if v)
            + "</row>"
            for n, row in enumerate(rows, 1)
        )
        source, output = ZipFile(io.BytesIO(workbook(Plays=[HEADER]))), io.BytesIO()
        sheet = f"<worksheet><sheetData>{xml}</sheetData></worksheet>"
        with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as book:
            for name in source.namelist():
                book.writestr(name, sheet if "worksheets/" in name else source.read(name))
        opened = []

        def open_file(part):
            opened.append(PlayFile(part, PlayOptions()))
            return opened[-1]

        try:
            refuse_plays_early(output.getvalue(), open_file)
        except Refused as refusal:
            return refusal.message, len(opened)
        return None

    return judged


def test_far_too_many_plays_are_refused_from_the_sample_alone(judge):
    assert judge([HEADER, *[PLAY] * 62_000]) == (
        "A file may have 50,000 plays. Import it in parts.",
        1,
    )


def test_headings_over_and_over_are_refused_from_the_sample_alone(judge):
    assert judge([HEADER] * 30_000) == ("The file has headings, but no results.", 1)


def test_one_play_that_the_sample_misses_is_not_refused(judge):
    assert judge([*[HEADER] * 30_000, PLAY, HEADER]) is None


def test_rows_that_are_not_plays_do_not_count_towards_the_limit(judge):
    assert judge([HEADER, *[PLAY, ("", "", "", "", 1)] * 49_999]) is None


def test_a_row_for_each_seat_may_have_more_rows_than_plays(judge):
    seats = [(n, name, 3) for n in range(1, 32_000) for name in ("Ana", "Bo")]
    assert judge([("Round", "Player", "Score"), *seats]) is None
