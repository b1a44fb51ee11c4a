"""The archives that are kept here, and from them into a database of its own."""

import json
from pathlib import Path

import pytest

from tests.support.archives import bring, picture
from tournaments.accounts.actor import COMMAND_LINE
from tournaments.accounts.clubs import only_club
from tournaments.exchange.archive.exporting import make_archive

# Made by the first version of the format, and never to be made again. A later version adds its own.
KEPT = sorted(Path(__file__).parent.glob("version-*.json.gz"))
SHOW = """
import json
from tests.support.archives import picture
from tournaments.models import Club
print(json.dumps(picture(Club.objects.latest("pk"))))
"""


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.name)
def test_every_version_opens_and_moves_on_unchanged(kept, db, installation, tmp_path):
    here = bring(kept.read_bytes(), only_club()).club
    seen = picture(here)
    night, online, race, _cup, _plays = (event["standings"][0][0] for event in seen["events"])
    assert [(row["label"], row["points"]) for row in night[:2]] == [("Ana", "11"), ("Emil", "10.5")]
    assert (online[0]["label"], len(race)) == ("Bo", 6)
    assert [len(event["replays"]) for event in seen["events"]] == [0, 1, 1, 0, 0]
    leaders = [(row["player"], row["points"]) for row in seen["seasons"][0][:2]]
    assert leaders == [("Ana", "61.5"), ("Chidi", "44.5")]

    (moved := tmp_path / "club.json").write_bytes(make_archive(here, COMMAND_LINE))
    (log := tmp_path / "log.csv").write_text("date,Cy,Di\n2026-03-17,5,4")
    # So that the ids and a slug are taken there.
    installation.output_of("import_plays", log, "--game", "Go", "--season", "Spring")
    installation.output_of("import_archive", moved)
    assert json.loads(installation.output_of("shell", "--no-imports", "--command", SHOW)) == seen
