from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tournaments.management import base
from tournaments.models import Club, Rating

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
