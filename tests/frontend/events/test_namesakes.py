"""Two players with one name can be told apart wherever either is named."""

import json
import re
from decimal import Decimal

import pytest
from django.utils.html import strip_tags

from tests.support.evening import refused
from tournaments.accounts.actor import Actor
from tournaments.events.entrants import entering, links
from tournaments.events.results import penalties, recording
from tournaments.events.seating import constraints, seats

UNLABELLED = re.compile(r".{0,30}\bAna\b(?! #\d).{0,30}")


@pytest.fixture
def anas(evening):
    """Both have reported, answered, moved and been given penalties."""
    people = [entering.Person(name) for name in ("Ana", "Ana", "Bo", "Cy")]
    entered = entering.add_entrants(*evening.desk, people, checked_in=True, confirmed=["same_name"])
    first, second = entered[:2]
    constraints.keep_apart(*evening.desk, [first.pk, second.pk])
    evening.seat_in_order()
    seats.swap_players(*evening.desk, 1, first.pk, second.pk, confirmed=["published"])
    phones = [Actor(links=[each.link]) for each in (first, second)]
    entries = evening.seats(1, [9, 7, 5, 3])
    recording.report_result(evening.event, phones[0], 1, 1, entries, client_id="a", revision=0)
    recording.answer_report(evening.event, phones[1], 1, 1, revision=1, agree=True)
    penalties.add_penalty(*evening.desk, amount=Decimal(1), reason="Late", entrant_id=second.pk)
    links.reissue_link(*evening.desk, first.pk)
    return evening


@pytest.mark.parametrize(
    "path",
    ["", "rounds/1/", "desk/", "desk/log/", "desk/penalties/", "desk/rounds/1/tables/1/"],
)
def test_pages(anas, path):
    text = strip_tags(
        re.sub(r"(?s)<script.*?</script>", "", anas.browser().get(anas.url + path).text)
    )
    assert "Ana #2" in text
    assert UNLABELLED.findall(text) == []


@pytest.mark.parametrize("kind", ["standings", "results", "seating", "penalties"])
def test_exports_have_a_label_and_an_id_to_join_on(anas, kind):
    rows = json.loads(anas.api().get(f"{anas.api_url}exports/{kind}.json").content)
    second = anas.event.entrants.get(number=2).pk
    assert [(r["player"], r["label"]) for r in rows if r["player_id"] == second] == [
        ("Ana", "Ana #2")
    ]


def test_without_namesakes_an_export_has_ids_but_no_labels(in_play):
    [row, *_rest] = json.loads(
        in_play.api().get(in_play.api_url + "exports/standings.json").content
    )
    assert (row["player_id"], "label" in row) == (in_play.id(row["player"]), False)


def test_the_api_labels_penalties_and_versions(anas):
    [penalty] = anas.api().get(anas.api_url + "penalties/").json()
    [version] = anas.api().get(anas.api_url + "rounds/1/tables/1/result/versions/").json()
    assert (penalty["player"], penalty["label"]) == ("Ana", "Ana #2")
    assert (version["reported_by"], version["answered_by"]) == ("Ana #1", "Ana #2")
    assert {seat["label"] for seat in version["seats"]} == {"Ana #1", "Ana #2", "Bo", "Cy"}


def test_a_result_can_name_them_by_label_and_a_question_does(anas):
    sent = [{"player": name, "score": n} for n, name in enumerate(["Bo", "Cy", "Ana #2", "Ana #1"])]
    anas.api().put(anas.api_url + "rounds/1/tables/1/result/", {"seats": sent})
    assert anas.rows()[0]["label"] == "Ana #1"
    anas.score_by("catan")
    with refused("unusual_score") as question:
        anas.record(1, [100, 9, 8, 7])
    assert list(question.value.details) == ["Ana #2: 100"]
