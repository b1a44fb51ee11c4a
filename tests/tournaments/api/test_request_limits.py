"""Requests are measured before they are read. benchmarks/limits.py has the times."""

import importlib
import pkgutil

import pytest
from rest_framework import serializers
from rest_framework.test import APIClient

from tournaments import api
from tournaments.api.fields import BoundedDict, BoundedList, Input
from tournaments.common import limits

TOO_MANY = "There are too many items: the limit is"


class Counted(serializers.IntegerField):
    looked_at = 0

    def run_validation(self, data):
        self.looked_at += 1
        return super().run_validation(data)


def descendants(kind):
    for each in kind.__subclasses__():
        yield each
        yield from descendants(each)


def unbounded(field, path):
    if isinstance(field, serializers.Serializer):
        for name, inner in field.fields.items():
            yield from unbounded(inner, f"{path}.{name}")
    elif hasattr(field, "child"):
        if not isinstance(field, BoundedList | BoundedDict):
            yield path
        yield from unbounded(field.child, path)


def test_every_list_and_dict_of_every_request_is_bounded():
    for module in pkgutil.walk_packages(api.__path__, "tournaments.api."):
        importlib.import_module(module.name)
    shapes = set(descendants(Input))
    assert len(shapes) > 50
    assert [path for shape in shapes for path in unbounded(shape(), shape.__name__)] == []


@pytest.mark.parametrize("kind", [BoundedList, BoundedDict])
@pytest.mark.parametrize(("length", "looked_at"), [(101, 0), (100, limits.ERRORS_LISTED)])
def test_no_more_items_are_looked_at_than_a_refusal_needs(kind, length, looked_at):
    field = kind(child=Counted(), max_length=100)
    items = ["x"] * length if kind is BoundedList else dict.fromkeys(map(str, range(length)), "x")
    with pytest.raises(serializers.ValidationError):
        field.run_validation(items)
    assert field.child.looked_at == looked_at


@pytest.mark.parametrize(
    ("sent", "details"),
    [
        ({"seats": ["x"] * 300_000}, [f"seats: {TOO_MANY} 16."]),
        ({"options": {"commodities": [[0] * 20_000]}}, [f"options: {TOO_MANY} 10,000."]),
    ],
)
def test_a_quick_game_is_refused_for_its_size_alone(db, sent, details):
    reply = APIClient().post("/api/v1/matches/", {"game": "pit", "seats": ["easy"] * 3} | sent)
    assert (reply.status_code, reply.json()["details"]) == (400, details)


def test_a_body_with_too_many_values_is_not_parsed(evening):
    cut_short = b'{"players":[' + b"{}," * limits.REQUEST_VALUES
    reply = evening.api().post(
        evening.api_url + "players/", cut_short, content_type="application/json"
    )
    assert reply.status_code == 400
    assert reply.json()["detail"] == "The request has too many values: the limit is 500,000."


def test_only_the_first_errors_are_listed(evening):
    reply = evening.api().post(evening.api_url + "players/", {"players": [{}] * limits.ENTRANTS})
    assert reply.json()["details"] == [
        f"players.{index}.name: This field is required." for index in range(20)
    ]


def test_an_error_quotes_only_the_start_of_what_was_sent(db):
    reply = APIClient().post("/api/v1/matches/", {"game": "x" * 100_000, "seats": []})
    assert [len(line) for line in reply.json()["details"]] == [limits.TEXT_LENGTH]
