import csv
import io
from decimal import Decimal

import pytest
from django.core.management import call_command
from django.test import Client

from tests.support.evening import Evening
from tests.support.shared import shared_data
from tests.support.stages import Cup
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import seats
from tournaments.events.standings.visibility import visible_standings
from tournaments.events.standings.workings import workings_of
from tournaments.exchange.exports import export
from tournaments.models import Event

pytestmark = pytest.mark.django_db


@pytest.fixture
def played():
    """Ana beats Bo, then Chidi, who had the first round's bye, and then has her own."""
    evening = Evening(smallest_table=2, largest_table=2, public=True)
    rank_by = ["points", "buchholz_cut", "opponents_win_rate"]
    evening.score_by(place_points=[3], bye_points="win", rate_floor="1/2", rank_by=rank_by)
    evening.enter(3)
    ana, bo, chidi = map(evening.id, ("Ana", "Bo", "Chidi"))
    for table, bye in (([ana, bo], chidi), ([ana, chidi], bo), ([chidi, bo], ana)):
        number = lifecycle.draw_round(*evening.desk, by_hand=True).number
        seats.set_seating(*evening.desk, number, [table], [bye])
        lifecycle.publish_round(*evening.desk, number)
        evening.record(1, [2, 0], number)
    return evening


def worked(evening):
    evening.event.refresh_from_db()
    return workings_of(visible_standings(evening.event, staff=False), evening.id("Ana"))


def test_each_opponent_is_named_with_what_they_count_for(played):
    cut, rate = worked(played)
    assert cut.lines == [
        (1, "Bo", "3", "3", ""),
        (2, "Chidi", "6", "6", ""),
        (3, "Bye", "0", "", "The lowest, left out"),
    ]
    assert rate.lines[0] == (1, "Bo", "0.333333", "0.5", "Raised to the floor")
    assert (rate.total, rate.divisor, rate.value) == ("1.166667", "2", "0.583333")
    played.record(1, [0, 2], 3)
    assert [line.figure for line in worked(played)[0].lines] == ["6", "3", "0"]
    page = f"{played.url}players/{played.id('Ana')}/"
    assert "Raised to the floor" in Client().get(page).text
    assert f"{page}#workings" in played.phone_browser("Ana").get(played.url + "me/").text


@pytest.mark.parametrize("ready_made", ["swiss-final", "swiss-bracket"])
def test_a_finalists_phone_still_leads_to_the_working(ready_made):
    cup = Cup(ready_made, 4, smallest_table=2, largest_table=2, planned_rounds=1)
    cup.score_by("carcassonne")
    cup.change_stage(1, advance_top=2)
    cup.round()
    cup.cut()
    finalist = cup.rows()[0]["player"]
    assert "#workings" in cup.phone_browser(finalist).get(cup.url + "me/").text


def test_figures_from_beyond_the_ranks_shown_are_kept_back(played):
    played.set(standings_top=2)
    assert [each.lines[0][1:4] for each in worked(played)] == [("Bo", "", "")] * 2
    assert worked(played)[0].lines[1].figure == "6"
    played.set(standings_hidden=True)
    assert worked(played) == []


@pytest.mark.shared_data
def test_a_real_magic_event_comes_out_as_published():
    folder = shared_data("formats/magic-swiss")
    call_command("import_results", folder / "results.csv", "--event", "mtg", "--scoring", "magic")
    exported = export(Event.objects.get(slug="mtg"), "standings", "csv").decode("utf-8-sig")
    published = csv.DictReader((folder / "expected.csv").read_text().splitlines())
    for ours, theirs in zip(csv.DictReader(io.StringIO(exported)), published, strict=True):
        assert ours["player"] == theirs.pop("player")
        for column, figure in theirs.items():
            assert Decimal(ours[column]) == round(Decimal(figure), 6), (ours["player"], column)
