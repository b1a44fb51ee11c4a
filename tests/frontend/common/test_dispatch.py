"""Events, clubs and seasons share one dispatcher, so each test runs on all three."""

from dataclasses import dataclass

import pytest
from django.http import JsonResponse
from django.test import Client

from frontend.common.dispatch import Actions
from frontend.events.dispatch import EVENT_ACTIONS
from frontend.leagues.dispatch import CLUB_ACTIONS, SEASON_ACTIONS
from tournaments.leagues.settings import update_league
from tournaments.models import Role

ENHANCED = {"X-Requested-With": "roundhouse-form"}


@dataclass
class Place:
    actions: Actions
    home: str
    owner: Client

    def add(self, function, role=Role.ORGANISER):
        function.__name__ = "try_it"
        self.actions.register(role)(function)
        return f"{self.home}do/try-it/"


@pytest.fixture(params=["event", "club", "season"])
def place(request, sample):
    """All three are public, so a stranger gets as far as the dispatcher."""
    update_league(*sample.as_owner, {"public": True})
    actions, home = {
        "event": (EVENT_ACTIONS, sample.url),
        "club": (CLUB_ACTIONS, sample.home),
        "season": (SEASON_ACTIONS, f"/seasons/{sample.season(public=True).slug}/"),
    }[request.param]
    yield Place(actions, home, sample.browser())
    actions.pop("try-it", None)


def test_nuls_are_taken_out_of_single_and_repeated_fields(place):
    read = []
    url = place.add(lambda post: read.extend([post.text("a"), post.texts("b"), post.integers("c")]))
    place.owner.post(url, {"a": ["hidden", "A\0na"], "b": ["\0x", "y"], "c": ["1\0", "2"]})
    assert read == ["Ana", ["x", "y"], [1, 2]]


@pytest.mark.parametrize("role", [None, Role.SCORER])
def test_the_name_is_checked_then_the_method_then_the_sender(place, role):
    ran = []
    url, stranger = place.add(lambda post: ran.append(post), role), Client()
    assert stranger.get(f"{place.home}do/no-such-thing/").status_code == 404
    assert (stranger.get(url).status_code, stranger.get(url)["Allow"]) == (405, "POST")
    assert (stranger.post(url).status_code, ran) == (403, [])
    assert (place.owner.post(url).status_code, len(ran)) == (302, 1)


@pytest.mark.parametrize("headers", [{}, ENHANCED])
def test_an_action_may_answer_a_script_itself(place, headers):
    url = place.add(lambda post: setattr(post, "reply", JsonResponse({"status": "kept"})))
    assert place.owner.post(url, headers=headers).json() == {"status": "kept"}


def test_a_plain_form_goes_back_to_its_page_but_never_elsewhere(place):
    url = place.add(lambda post: "It is done.")

    def goes_to(referer):
        return place.owner.post(url, headers={"Referer": f"http://testserver{referer}"})["Location"]

    assert goes_to(f"{place.home}log/") == f"{place.home}log/"
    assert goes_to(url) == goes_to("/account/") == place.home
    assert "It is done." in place.owner.get(place.home).text
    reply = place.owner.post(url, headers=ENHANCED)
    assert (reply.status_code, reply.has_header("Location")) == (204, False)


def test_an_action_may_lead_to_another_page(place):
    url = place.add(lambda post: post.go_to("account"))
    assert place.owner.post(url)["Location"] == "/account/"
    assert place.owner.post(url, headers=ENHANCED)["Location"] == "/account/"


def test_a_second_action_of_one_name_does_not_replace_the_first():
    def publish(post):
        pass

    actions = Actions()
    actions.register(Role.ORGANISER)(publish)
    with pytest.raises(ValueError, match="already has the action publish"):
        actions.register(None)(publish)
    assert actions == {"publish": (publish, Role.ORGANISER)}
