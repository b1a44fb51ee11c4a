import pytest

from tournaments.db.bulk import insert_rows
from tournaments.models import Club, Player

pytestmark = pytest.mark.django_db


def test_rows_may_be_many_and_make_queries_of_their_own_and_other_fields_get_defaults():
    club = Club.objects.create(name="Sample", slug="sample").pk
    rows = ((club if n % 1000 else Club.objects.get().pk, f"P\t{n}\\N") for n in range(2500))
    insert_rows(Player, ("club_id", "name"), rows)
    stored = Player.objects.order_by("pk").values_list("name", "anonymised")
    assert list(stored) == [(f"P\t{n}\\N", False) for n in range(2500)]
