"""A button whose effect cannot be undone asks first, and does nothing until it is answered."""

import pytest

from tournaments.models import Entrant, Event, Stage


def _stored():
    return (
        list(Event.objects.values("room_code", "signup_link", "screen_link")),
        list(Entrant.objects.values("link")),
        list(Stage.objects.values("scoring")),
    )


@pytest.mark.parametrize(
    ("action", "question"),
    [
        ("renew-screen-link", "renew_screen_link"),
        ("renew-signup-link", "renew_signup_link"),
        ("reissue-link", "reissue_link"),
        ("remove-player", "remove_player"),
        ("load-scoring", "replace_scoring"),
    ],
)
def test_it_asks_and_then_does_it(evening, action, question):
    [ana] = evening.enter(["Ana"])
    evening.score_by(place_points=[7, 1])
    before, client, url = _stored(), evening.browser(), f"{evening.url}do/{action}/"
    fields = {"player": ana.pk, "preset": "club"}
    assert (client.post(url, fields).status_code, _stored()) == (422, before)
    assert client.post(url, fields | {"confirm": question}).status_code == 302
    assert _stored() != before


def test_a_script_is_not_asked(evening):
    [ana] = evening.enter(["Ana"])
    assert evening.api().post(evening.api_url + "links/screen/").status_code == 200
    assert evening.api().delete(f"{evening.api_url}players/{ana.pk}/").status_code == 200
