"""Private links, and the cookies that they become."""

from django.test import Client

from tournaments.events.entrants import links
from tournaments.events.setup.settings import renew_screen_link


def test_the_projector_link_becomes_a_cookie_and_can_be_revoked(in_play, client):
    reply = client.get(f"/link/screen/{in_play.event.screen_link}/")
    assert reply.url == in_play.url + "screen/"
    assert in_play.event.room_code[:4] in client.get(reply.url).text
    assert client.get(in_play.url + "desk/").url.startswith("/sign-in/")
    renew_screen_link(*in_play.desk)
    assert client.get(reply.url).status_code == 404


def test_reissuing_a_link_shuts_out_the_phone_that_had_it(in_play):
    old_link, phone = in_play.entrant("Ana").link, in_play.phone_browser("Ana")
    assert phone.get(in_play.url + "me/").status_code == 200
    links.reissue_link(*in_play.desk, in_play.id("Ana"))
    assert phone.get(in_play.url + "me/").status_code == 404
    assert phone.get(f"/link/player/{old_link}/").status_code == 404


def test_another_site_cannot_post_with_a_phones_cookie(in_play):
    phone = Client(enforce_csrf_checks=True)
    phone.get(f"/link/player/{in_play.entrant('Ana').link}/", follow=True)
    assert phone.post(in_play.url + "do/not-me/", {"confirm": "give_up_claim"}).status_code == 403
    assert in_play.entrant("Ana").claimed_at is not None
