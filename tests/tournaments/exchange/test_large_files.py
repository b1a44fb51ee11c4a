"""Files that would take too long, or too much memory. benchmarks/limits.py has the times."""

import hashlib
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.evening import refused
from tests.support.imports import Upload
from tests.support.large_files import archive_of, long_workbook
from tournaments.errors import Refused
from tournaments.exchange import previews, uploads
from tournaments.exchange.archive.document import checksum, read_archive, write_archive
from tournaments.files import read_penalties, read_results, read_roster
from tournaments.files.plays import PlayOptions, read_play_file

HEADER = ["round", "table", "player", "score"]
# A reader that gets this far says that the file is damaged.
DAMAGE = "<row></c>"
LONG = 12_000


def results(first=HEADER, second=None, ending=""):
    rows = [[n // 400 + 1, n % 400 // 4 + 1, f"Sample {n % 400}", n % 9] for n in range(LONG)]
    return long_workbook([first, second or rows[0], *rows[1:]], ending)


@pytest.mark.parametrize("item", [b"[],", b"{},", b'"a",'])
def test_an_archive_that_would_outgrow_its_text_is_not_parsed(item):
    with pytest.raises(Refused, match="far more values than any real export"):
        read_archive(archive_of(item, 30))


@pytest.mark.parametrize(
    ("part", "code"),
    [
        ({"tables": dict.fromkeys(map(str, range(1000)), 0)}, "newer_archive"),
        ({"club": dict.fromkeys(map(str, range(1000)), 0)}, "newer_archive"),
        ({"staff": [{"id": 1, "username": "sample", "role": None}] * 10_001}, "damaged_archive"),
    ],
)
def test_an_archives_envelope_is_counted_before_it_is_checked(part, code):
    content = {"kind": "club", "created_at": "2026-01-02T19:30:00Z", "club": {"name": "Sample"}}
    with refused(code):
        read_archive(write_archive(content | {"staff": [], "tables": {}} | part))


def test_a_long_archives_checksum_is_the_documented_one():
    rows = [[n, "é", {"b": None, "a": 0.5}] for n in range(2500)]
    content = {"tables": {"log": {"rows": rows, "fields": []}, "games": {}}, "kind": "club"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    assert checksum(content) == "sha256:" + hashlib.sha256(text.encode()).hexdigest()


def test_a_bg_stats_file_that_would_outgrow_its_text_is_not_parsed():
    with pytest.raises(Refused, match="far more values than any real export"):
        read_play_file(b'{"players":[' + b"{}," * 3_000_000 + b"{}]}", PlayOptions())


def test_a_refused_archive_says_why_at_every_look(evening):
    upload = Upload(evening, archive_of(b"[],", 10), page="archives")
    assert "far more values" in upload.text
    status = evening.api().get(f"/api/v1/clubs/{evening.club.slug}/imports/{upload.pk}/")
    assert status.json()["preview"]["refusal"]["code"] == "file_too_large"


@pytest.mark.parametrize(
    ("error", "said"), [(MemoryError, "too little memory"), (KeyError, "cannot be read")]
)
def test_an_upload_that_breaks_its_reader_can_be_seen_and_discarded(
    evening, monkeypatch, error, said
):
    def fail(_data):
        raise error

    monkeypatch.setattr(previews, "read_archive", fail)
    upload = Upload(evening, archive_of(b"[],", 0), page="archives")
    assert said in upload.text
    assert upload.client.post(upload.url, {"start": "1"}).status_code == 400
    upload.choose(discard="1")
    assert not evening.club.imports.exists()


def test_a_results_file_that_exhausts_the_memory_is_refused_with_the_reason(evening, monkeypatch):
    def fail(_data, _options):
        raise MemoryError

    monkeypatch.setattr(uploads, "read_results", fail)
    client, sent = evening.api(), {"name": "Sample", "file": SimpleUploadedFile("sample", b"x")}
    client.raise_request_exception = False
    reply = client.post("/api/v1/imports/", sent, format="multipart")
    assert (reply.status_code, reply.json()["code"]) == (503, "out_of_memory")


@pytest.mark.parametrize(
    ("read", "first", "second", "code"),
    [
        (read_results, ["round", "table", "x", "score"], None, "missing_column"),
        (read_results, HEADER, [1, 1, "Ana", "ten"], "not_a_number"),
        (read_results, HEADER, [1, 1, "Sample 1", 3], "player_twice"),
        (read_results, HEADER, None, "not_a_table"),
        (read_penalties, HEADER, None, "missing_column"),
        (read_roster, HEADER, [1, 1, "", 3], "name_missing"),
    ],
)
def test_a_long_workbook_is_read_no_further_than_its_first_fault(read, first, second, code):
    with refused(code):
        read(results(first, second, DAMAGE))


def test_so_is_one_of_plays_and_its_columns_can_still_be_chosen(evening):
    rows = [["date", "game", "notes"], *[["2026-01-02", "Go", "Sample"]] * LONG]
    upload = Upload(evening, long_workbook(rows, DAMAGE))
    preview = evening.api().get(f"/api/v1/clubs/{evening.club.slug}/imports/{upload.pk}/")
    shown = preview.json()["preview"]
    assert (shown["refusal"]["code"], shown["headings"]) == ("missing_column", rows[0])


def test_what_only_later_rows_settle_is_no_fault_of_the_start():
    rows = [["Final", 1, "Ana", "1,234"]]
    rows += [[n // 400 + 1, n % 400 // 4 + 1, f"Sample {n % 400}", 1] for n in range(LONG)]
    for score, read_as in (("1,234", "1.234"), (7, "7")):
        rows[0][3] = score
        read = read_results(long_workbook([HEADER, *rows, ["Final", 1, "Bo", "2,5"]]))
        [final] = max(read.rounds, key=lambda each: each.number).tables
        assert [str(seat.score) for seat in final.seats] == [read_as, "2.5"]


def test_too_many_rows_are_counted_and_not_read():
    with pytest.raises(Refused, match="100,000 rows"):
        read_results(long_workbook([HEADER], DAMAGE + '<row r="100100"><c><v>1</v></c></row>'))


def test_an_endless_cell_is_refused():
    with refused("not_a_table"):
        read_results(long_workbook([HEADER, [1, 1, "a\n" * 200_000, 1]]))
