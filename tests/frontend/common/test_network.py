import pytest

from frontend.common import network


@pytest.fixture
def lan(settings, monkeypatch):
    settings.ALLOWED_HOSTS = ["testserver"]
    for name, value in vars(network.Lan(port=8000)).items():
        monkeypatch.setattr(network.lan, name, value)
    network.lan.update(["192.168.1.5"])
    return network.lan


def test_only_another_device_counts_as_a_phone_getting_through(lan, evening, client):
    for own in ("127.0.0.1", "192.168.1.5"):
        client.get("/check/", REMOTE_ADDR=own)
    assert "No phone has got through yet" in evening.browser().get(evening.url + "desk/").text
    client.get("/check/", REMOTE_ADDR="192.168.1.77")
    assert "Another device got through" in evening.browser().get(evening.url + "desk/").text


def test_a_new_address_is_allowed_announced_and_put_in_the_links(lan, evening, client):
    assert client.get("/check/", HTTP_HOST="172.20.10.2:8000").status_code == 400
    lan.note_visit("192.168.1.77")
    lan.update([])
    lan.update(["172.20.10.2"])
    assert lan.state == "moved"
    page = evening.browser().get(evening.url + "desk/share/").text
    assert "changed from 192.168.1.5 to 172.20.10.2" in page
    assert f"http://172.20.10.2:8000/r/{evening.event.room_code}/" in page
    assert client.get("/check/", HTTP_HOST="172.20.10.2:8000").status_code == 200


def test_the_address_on_the_wall_stays_while_it_works(lan):
    lan.update(["192.168.0.9", "192.168.1.5"])
    assert (lan.urls[0], lan.moved_from) == ("http://192.168.1.5:8000", None)
    lan.update([])
    lan.update(["192.168.1.5"])
    assert lan.state == "untested"
