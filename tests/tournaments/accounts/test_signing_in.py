import pytest
from django.test import Client

from tournaments.live.handshake import socket_actor
from tournaments.models import Season


@pytest.fixture
def phone(in_play):
    """The owner's, who also plays as Ana."""
    phone = in_play.browser()
    phone.get(f"/link/player/{in_play.event.entrants.get(name='Ana').link}/")
    return phone


def is_only_ana(phone, evening):
    page, desk = phone.get(evening.url + "me/"), phone.get(evening.url + "desk/")
    return page.status_code == 200 and "Ana" in page.text and desk.status_code in (302, 403)


def test_staff_who_sign_out_keep_their_player_page_under_a_new_cookie(in_play, phone):
    copied = Client()
    copied.cookies["roundhouse_session"] = phone.cookies["roundhouse_session"].value
    phone.post("/sign-out/")
    assert is_only_ana(phone, in_play)
    assert copied.get(in_play.url + "me/").status_code == 404


def test_so_do_those_who_change_account(in_play, phone):
    other = in_play.staff("scorer").user
    other.set_password("sample")
    other.save()
    other.memberships.all().delete()
    assert phone.post("/sign-in/", {"username": other.username, "password": "sample"}).url == "/"
    assert is_only_ana(phone, in_play)


def test_so_do_those_whose_password_is_changed_elsewhere(in_play, phone):
    in_play.owner.user.set_password("another")
    in_play.owner.user.save()
    cookie = f"roundhouse_session={phone.cookies['roundhouse_session'].value}"
    on_socket = socket_actor({"cookie": cookie, "origin": "http://testserver"})
    assert (on_socket.user, len(on_socket.links)) == (None, 1)
    assert is_only_ana(phone, in_play)


def test_a_staff_bookmark_leads_through_sign_in_whether_or_not_its_slug_exists(evening):
    Season.objects.create(
        club=evening.club, slug="spring", name="Spring", play_scoring={}, event_points=[]
    )
    credentials = {"username": evening.owner.user.username, "password": "sample"}
    for page, slug in [
        ("/events/{}/desk/", evening.event.slug),
        ("/events/{}/desk/players/", evening.event.slug),
        ("/clubs/{}/league/", evening.club.slug),
        ("/clubs/{}/people/", evening.club.slug),
        ("/seasons/{}/settings/", "spring"),
    ]:
        for path, status in ((page.format(slug), 200), (page.format("absent"), 404)):
            browser = Client()
            sign_in = browser.get(path).get("Location")
            assert sign_in == f"/sign-in/?next={path}"
            assert browser.post(sign_in, credentials, follow=True).status_code == status
    for path in (evening.url, f"/api/v1{evening.url}standings/", "/seasons/spring/"):
        assert Client().get(path).status_code == 404
