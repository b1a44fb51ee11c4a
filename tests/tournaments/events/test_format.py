"""The seam for formats, tried with the one that the guide to adding a format writes."""

import re
from functools import partial
from pathlib import Path
from typing import Literal

import pytest
from pydantic import Field

from tests.support.archives import bring, resealed
from tests.support.evening import refused, run_searches
from tests.support.html_forms import OpenForm
from tests.support.stages import Cup, players
from tournaments.events import audit
from tournaments.events.format import FORMATS, Format, Settings, format_of
from tournaments.events.setup.copies import copy_event
from tournaments.exchange.archive.exporting import make_archive
from tournaments.models import Club, Event
from tournaments.seating import Seating

GUIDE = Path(__file__).parents[3] / "docs/development/adding-a-format.md"


@pytest.fixture
def hill(db, monkeypatch):
    module = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)[1], module)
    monkeypatch.setitem(FORMATS, "king_of_the_hill", module["KingOfTheHill"])
    return Cup("king-of-the-hill", 8, planned_rounds=3)


def stage_form(cup):
    form_id = f"stage-form-{cup.event.stages.get().pk}-1"
    return OpenForm(cup.browser(), cup.url + "desk/format/", form_id)


def another_club():
    return Club.objects.create(name="Another sample club", slug="another")


def with_columns(columns, document):
    stages = document["tables"]["stages"]
    at = stages["fields"].index("format_settings")
    stages["fields"][at : at + 1], stages["rows"][0][at : at + 1] = columns, columns.values()


def settings_in(event):
    return format_of(event.stages.get()).settings


def test_a_new_format_seats_its_rounds(hill):
    hill.round()
    hill.draw(publish=False, background=True)
    run_searches()
    assert sorted(hill.plan(2)[0][1]) == players(1, 2, 3, 4)


def test_its_setting_is_on_the_desk_in_the_api_and_in_the_log(hill):
    api, path = hill.api(), "/api/v1/events/night/"
    assert api.get(path).json()["stages"][0]["blind_rounds"] == 1
    assert stage_form(hill).send({"stage1-blind_rounds": "2"}).status_code == 204
    assert settings_in(hill.event).blind_rounds == 2
    assert "blind rounds" in audit.sentence(audit.audit_entries(hill.event)[0])
    reply = api.patch(f"{path}stages/1/", {"format": "king_of_the_hill", "blind_rounds": 3})
    assert reply.json()["stages"][0]["blind_rounds"] == 3


def test_a_value_that_its_model_refuses_is_not_stored(hill):
    with refused("bad_setting"):
        hill.change_stage(1, blind_rounds=0)
    assert settings_in(hill.event).blind_rounds == 1


def test_its_setting_travels_with_a_copy_and_an_archive(hill):
    hill.change_stage(1, blind_rounds=2)
    bring(make_archive(*hill.desk), another_club())
    copy_event(*hill.desk, "Next time", None)
    assert [settings_in(event).blind_rounds for event in Event.objects.all()] == [2, 2, 2]


def test_a_setting_can_be_a_choice_and_a_format_can_seat_by_its_own_function(db, monkeypatch):
    class Ordered(Settings):
        order: Literal["up", "down"] = Field(default="up", description="Order")

    def in_order(entrants, reverse):
        return Seating([sorted(entrants, reverse=reverse)], [], [1])

    class InOrder(Format):
        settings_model = Ordered

        def seat(self, round_, draw):
            return partial(in_order, draw.players, self.settings.order == "down")

    monkeypatch.setitem(FORMATS, "in_order", InOrder)
    cup = Cup("rotation", 4)
    stage_form(cup).send({"stage1-format": "in_order", "stage1-order": "down"})
    cup.draw(publish=False, background=True)
    run_searches()
    assert cup.plan()[0] == {1: players(4, 3, 2, 1)}


@pytest.mark.parametrize(
    "columns", [{"closeness_first": True}, {"closeness_first": False, "return_leg": True}]
)
def test_an_archive_that_has_settings_as_columns_keeps_them(db, columns):
    cup = Cup("swiss", 4)
    bring(resealed(make_archive(*cup.desk), partial(with_columns, columns)), another_club())
    stage = Event.objects.latest("pk").stages.get()
    assert (stage.format, stage.format_settings) == ("swiss", columns)


@pytest.mark.parametrize(
    ("field", "value"), [("format", "chess"), ("format_settings", {"return_leg": "yes"})]
)
def test_an_archive_with_a_format_or_setting_that_is_not_known_is_refused(db, field, value):
    def spoil(document):
        stages = document["tables"]["stages"]
        stages["rows"][0][stages["fields"].index(field)] = value

    cup = Cup("swiss", 4)
    with refused("damaged_archive"):
        bring(resealed(make_archive(*cup.desk), spoil), another_club())


@pytest.mark.parametrize(
    ("planned", "played", "legs"), [(6, 0, 2), (6, 2, 2), (5, 2, 1), (None, 1, 1)]
)
def test_an_older_archive_keeps_a_return_leg_that_its_planned_rounds_asked_for(
    db, planned, played, legs
):
    cup = Cup("round-robin", 4)
    cup.change_stage(1, planned_rounds=planned)
    for _round in range(played):
        cup.round()
    older = resealed(make_archive(*cup.desk), partial(with_columns, {"closeness_first": False}))
    assert format_of(bring(older, another_club()).event.stages.get()).legs == legs
