"""The cases come from the models, so a new field is tested as soon as it exists."""

from datetime import UTC, datetime

import pytest
from django.db import connection, models
from django.test.utils import CaptureQueriesContext

from tests.support.pit import OnlineTable
from tournaments.models import Action, Match
from tournaments.online.rows import field_values, lock_match, save_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    match = OnlineTable.quick().match
    yield lock_match(match.pk)
    # Before the constraints are checked: its references lead nowhere.
    Match.objects.all().delete()


def unusual(field):
    match field:
        case models.BooleanField():
            return not field.get_default()
        case models.IntegerField() | models.ForeignKey():
            return 12345
        case models.CharField():
            return "unusual"
        case models.DateTimeField():
            return datetime(2001, 2, 3, 4, 5, 6, 7, tzinfo=UTC)
        case models.JSONField():
            return {"unusual": [1, "二", None]}
    raise NotImplementedError(f"Add a value for {field!r}")


def unusual_values(model, *apart_from):
    fields = model._meta.concrete_fields
    return {f.attname: unusual(f) for f in fields if f.name not in ("id", *apart_from)}


def test_every_field_of_a_match_is_saved_and_read_back(match):
    before, wanted = field_values(match), unusual_values(Match)
    vars(match).update(wanted)
    save_match(match, before, [], wanted["snapshot"])
    assert Match.objects.values(*wanted).get() == wanted
    again = vars(lock_match(match.pk))
    assert {name: repr(again[name]) for name in wanted} == {
        name: repr(value) for name, value in Match.objects.values(*wanted).get().items()
    }


def test_every_field_of_an_action_is_saved(match):
    wanted = unusual_values(Action, "match")
    save_match(match, field_values(match), [Action(match=match, **wanted)], None)
    assert match.actions.values(*wanted).get() == wanted


def test_only_what_changed_is_written_even_if_it_changed_in_place(match):
    before = field_values(match)
    match.seats[0]["acted"] = 7
    with CaptureQueriesContext(connection) as queries:
        save_match(match, before, [], None)
    assert [query["sql"].count('" = ') for query in queries] == [1]
    assert Match.objects.get().seats[0]["acted"] == 7
