import pytest

from tests.support.evening import refused
from tests.support.league import Sample
from tournaments import models as m
from tournaments.events.setup.deleting import delete_event
from tournaments.workers import bulk_request


@pytest.mark.parametrize("few_rows", [1, 1000])
def test_an_event_goes_whole_at_any_size_and_its_players_stay(db, monkeypatch, few_rows):
    monkeypatch.setattr(bulk_request, "FEW_ROWS", few_rows)
    sample = Sample()
    sample.enter(["Dara", "Emil", "Gus"])
    sample.seat_in_order()
    players = m.Player.objects.count()
    with refused("delete_event"):
        delete_event(*sample.desk)
    assert m.Seat.objects.count() == 3
    delete_event(*sample.desk, ["delete_event"])
    left = [model._base_manager.count() for model in (m.Event, m.Seat, m.Holding, m.Club, m.Player)]
    assert left == [0, 0, 0, 1, players]
