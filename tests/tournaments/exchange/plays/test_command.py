import os
import subprocess
import sys
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from tests.support.imports import failing_after_one_play, plays_of
from tournaments.management import base
from tournaments.models import Club, Play, Player, Rating

LOG = "Date,Ana,Anna,Bo\n13/02/2026,5,,4\n14/02/2026,,7,8\n15/02/2026,#REF!,,1\n"


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    monkeypatch.setattr(base, "prepare_database", lambda: None)

    def import_plays(*arguments, text=LOG):
        (path := tmp_path / "log.csv").write_text(text)
        out, err = StringIO(), StringIO()
        call_command("import_plays", path, *arguments, stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return import_plays


def test_a_preview_prints_the_plays_and_leaves_no_trace(run):
    out, err = run("--preview")
    assert out.splitlines()[1:3] == ["1,2026-02-13,,Ana,5,1", "1,2026-02-13,,Bo,4,2"]
    assert "Skipped row 4" in err
    assert "Anna is a new player, but could be Ana." in err
    assert not Club.objects.exists()


def test_plays_are_added_once_with_their_ratings(run):
    assert "Added plays: 2." in run("--game", "Go", "--season", "Spring")[1]
    assert Rating.objects.filter(game_id=None).count() == 3
    later = run("--season", "Spring", text=LOG + "16/02/2026,3,,9")[1]
    assert "Added plays: 1. Imported before: 2." in later
    assert Club.objects.get().seasons.get().filed_plays.count() == 3


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (LOG, [], "--game NAME"),
        ("Date,Ana,Bo\n01/02/2026,5,4", [], "--date-order 'dmy'"),
        ("Date,Ana,Bo\n2026-03-17,5,\n2026-03-18,,4", [], "nothing in it can be imported"),
        (LOG, ["--columns", "date,colour"], "columns.1"),
    ],
)
def test_refusals_say_what_to_do(run, text, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments, text=text)


def test_changed_plays_are_listed_and_applied_only_when_asked(run):
    run("--game", "Go", "--season", "Spring")
    edited = LOG.replace("5,,4", "5,,6") + "16/02/2026,3,,9"
    listed = run(text=edited)[1]
    assert "The club has: 2026-02-13; Go; 1. Ana 5, 2. Bo 4" in listed
    assert "The file has: 2026-02-13; Go; 1. Bo 6, 2. Ana 5" in listed
    club = Club.objects.get()
    assert plays_of(club) == ["13 Go Ana:5 Bo:4", "14 Go Bo:8 Anna:7", "16 Go Bo:9 Ana:3"]
    assert "Corrected plays: 1." in run("--changed", "correct", text=edited)[1]
    assert plays_of(club)[0] == "13 Go Bo:6 Ana:5"
    run("--no-season", text=edited + "\n17/02/2026,1,,9")
    assert (club.plays.count(), club.seasons.get().filed_plays.count()) == (4, 3)


def test_a_command_lists_imports_and_undoes_one(run):
    told = run("--game", "Go")[1].split("To take it back: ")[1].splitlines()[0].split()
    call_command("undo_import", stdout=(out := StringIO()))
    assert out.getvalue().splitlines()[1].endswith(",plays,log.csv,2,0,3,imported")
    with pytest.raises(CommandError, match="--yes"):
        call_command(*told, stderr=(err := StringIO()))
    assert ("2 plays are deleted." in err.getvalue(), Club.objects.get().plays.count()) == (True, 2)
    call_command(*told, "--yes", stderr=StringIO())
    assert not Club.objects.get().players.exists()


def test_a_preview_makes_no_database(tmp_path):
    (path := tmp_path / "log.csv").write_text(LOG)
    own = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    done = subprocess.run(
        [sys.executable, settings.SOURCE / "manage.py", "import_plays", path, "--preview"],
        env=own
        | {"ROUNDHOUSE_DATA": str(tmp_path / "data"), "DJANGO_SETTINGS_MODULE": "config.settings"},
        capture_output=True,
        check=True,
    )
    assert (b"Ana,5,1" in done.stdout, list(tmp_path.iterdir())) == (True, [path])


def test_the_account_names_every_column_and_shows_the_first_plays_and_their_table(run):
    text = "Datum,Ana,Bo,Cy,Spieldauer\n17.03.2026,10,8,6,95\n24.03.2026,7,10,9,120"
    text += "\n31.03.2026,9,6,8,80"
    lines = [" ".join(line.split()) for line in run("--preview", text=text)[1].splitlines()]
    assert lines[:2] == [
        "Layout: A column for each player (--layout columns)",
        "Columns (--columns date,score,score,score,unused):",
    ]
    assert lines[6:9] == [
        "E Spieldauer 95 | 120 | 80 Leave out. Its figures are on another scale.",
        "Left out: Spieldauer (E).",
        "The first plays, as they were read:",
    ]
    assert lines[9] == "2026-03-17 1. Ana 10, 2. Bo 8, 3. Cy 6"
    assert [line.split()[1::2] for line in lines[14:17]] == [["Ana", "3"], ["Bo", "3"], ["Cy", "3"]]


def test_a_question_gives_options_that_answer_it(run):
    text = "Hand,Ana,Bo\n1,10,4\n2,12,11\n3,20,13\n4,21,19"
    with pytest.raises(CommandError, match="--columns 'unused,running_total,running_total'"):
        run("--preview", text=text)
    out, _err = run("--preview", "--columns", "unused,running_total,running_total", text=text)
    assert out.splitlines()[3:5] == ["2,,,Ana,2,2", "2,,,Bo,7,1"]


def test_an_import_that_is_interrupted_takes_back_what_it_had_added(run, monkeypatch):
    with failing_after_one_play(monkeypatch, KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        run("--game", "Go")
    assert (Play.objects.count(), Player.objects.count()) == (0, 0)
