import pytest

from tests.support.brackets import Draw
from tournaments.events.format import recognise_format
from tournaments.events.journal import outdate
from tournaments.models import Event, Table

pytestmark = pytest.mark.django_db


def forget_the_format(cup):
    cup.event.stages.update(
        format="by_hand", format_settings={}, bracket_size=None, smallest_table=2, largest_table=8
    )
    Table.objects.update(key="")
    return cup.event.stages.get()


@pytest.mark.parametrize(
    ("players", "settings"),
    [
        (6, {"third_place": True}),
        (5, {"ready_made": "double-elimination"}),
        (10, {"smallest_table": 3, "largest_table": 4}),
    ],
)
def test_played_tables_and_places_give_the_same_bracket_back(players, settings):
    cup = Draw(players, **settings)
    cup.seeds_hold()
    before = cup.ranks()
    assert recognise_format(forget_the_format(cup))
    outdate(Event.objects.all())
    assert cup.ranks() == before


def test_tables_that_no_bracket_would_draw_are_left_alone():
    cup = Draw(4)
    cup.seeds_hold()
    stage = forget_the_format(cup)
    for name, place in (("P2", 4), ("P4", 2)):
        stage.entries.filter(entrant__name=name).update(place=place)
    assert not recognise_format(stage)
    assert cup.event.stages.get().format == "by_hand"
