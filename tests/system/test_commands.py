"""The commands of docs/reference/commands.md, as separate processes."""

import csv
import io
import json
from collections import Counter
from decimal import Decimal

import pytest

from tests.support.shared import shared_data


@pytest.fixture(scope="module")
def roundhouse(module_installation):
    module_installation.token()
    return module_installation


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def as_published(table, columns):
    return [
        [row[key] if key in ("player", "team") else Decimal(row[key]) for key in columns]
        for row in table
    ]


@pytest.mark.shared_data
@pytest.mark.parametrize("name", ["mahjong-league-2026", "f1-1988", "world-cup-1994-group-e"])
def test_a_real_event_gives_its_published_table(roundhouse, name):
    folder = shared_data(f"events/{name}")
    options = ["--event", name, "--scoring", folder / "scoring.toml"]
    for penalties in folder.glob("penalties*.csv"):
        options += ["--penalties", penalties]
    assert roundhouse.output_of("import_results", folder / "results.csv", *options) == ""
    for file in folder.glob("expected*.csv"):
        kind = "teams" if "teams" in file.name else "standings"
        expected = rows(file.read_text(encoding="utf-8-sig"))
        exported = rows(roundhouse.output_of("export", kind, "--event", name, "--format", "csv"))
        # Formula One's published table stops at those who scored.
        listed = exported[:16] if name == "f1-1988" else exported
        assert as_published(listed, expected[0]) == as_published(expected, expected[0])


def test_exports_go_to_a_file_or_to_standard_output_as_bytes(roundhouse, tmp_path):
    source = tmp_path / "night.csv"
    source.write_bytes("Round\tPlayer\tScore\r\n1\t王芳\t9\r\n1\tBo\t3\r\n".encode("utf-16"))
    roundhouse.output_of("import_results", source, "--event", "night", "--public")
    export = ("export", "standings", "--event", "night", "--format")
    assert json.loads(roundhouse.output_of(*export, "json"))[0]["player"] == "王芳"
    assert roundhouse.run(*export, "xlsx").stdout.startswith(b"PK\x03\x04")
    roundhouse.output_of(*export[:-1], "--output", tmp_path / "out.xlsx")
    assert (tmp_path / "out.xlsx").read_bytes().startswith(b"PK")
    assert roundhouse.output_of(*export, "csv", "--output", tmp_path / "out.csv") == ""
    assert rows((tmp_path / "out.csv").read_text("utf-8-sig"))[1]["points"] == "3"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("import_results missing.csv --event x", "Cannot read missing.csv"),
        ("import_results good.csv --event x --scoring clubb", "neither a file nor a preset"),
        ("import_results good.csv --event a/b", "letters, digits and hyphens"),
        ("import_results good.csv --event x --club nowhere", "no club called"),
        ("import_results unclear.csv --event x", "--decimal ','"),
        ("export standings --event nothing --format csv", "There is no event “nothing”."),
        ("create_token nobody", "Add --owner"),
        ("seat --players 7 --table-size 4-5 --rounds 2", "Allow tables of 3 to 5."),
        ("worker", "needs DATABASE_URL and REDIS_URL"),
    ],
)
def test_a_refusal_is_a_message_and_a_failing_exit(roundhouse, command, message):
    (roundhouse.data.parent / "good.csv").write_text("round,player,score\n1,Ana,1\n1,Bo,2")
    (roundhouse.data.parent / "unclear.csv").write_text(
        "round\tplayer\tscore\n1\tA\t1,234\n1\tB\t2"
    )
    done = roundhouse.run(*command.split())
    assert (done.returncode, done.stdout) == (1, b"")
    assert message in done.stderr.decode()
    assert b"Traceback" not in done.stderr


def test_djangos_own_commands_make_the_data_folder_or_say_why_they_cannot(installation):
    installation.data.touch()
    refused = installation.run("showmigrations", "--skip-checks")
    assert refused.stderr.startswith(b"Cannot use the data folder")
    installation.data.unlink()
    assert "[ ] 0001_initial" in installation.output_of("showmigrations", "--skip-checks")
    assert installation.data.stat().st_mode & 0o777 == 0o700


def test_seat_prints_a_plan_and_leaves_no_files(installation):
    command = ("seat", "--players", 23, "--table-size", "4-5", "--rounds", 3, "--seed", 7)
    plan = rows(installation.output_of(*command))
    assert set(Counter((row["round"], row["player"]) for row in plan).values()) == {1}
    assert set(Counter((row["round"], row["table"]) for row in plan).values()) == {4, 5}
    assert len(plan) == 69
    assert not installation.data.exists()
