"""A laptop's disk fills up in the middle of an evening."""

from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.disks import Quota, fillable_disk
from tests.support.pages import PASSWORD
from tests.support.room import Room
from tests.support.server import eventually, kill, next_frame
from tests.support.sockets import SocketPlayer
from tests.support.traffic import SLUG, Traffic

FULL = "disk is full"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with fillable_disk(tmp_path_factory.mktemp("disk")) as disk:
        installation = disk.installation
        token, server = installation.token(), installation.serve()
        # A club's league is made by the first look at it, which is a write.
        server.call(token, "GET", "clubs/my-club/ratings/")
        yield SimpleNamespace(disk=disk, token=token, server=server)
        assert "Traceback" not in installation.logs()


@contextmanager
def full(disk, server, token):
    def refuses_the_least_write():
        headers = {"Authorization": f"Token {token}"}
        reply = server.http.post("/api/v1/events/", json={"name": "Filler"}, headers=headers)
        return reply.status_code == 503 and reply

    disk.fill(server)
    try:
        yield eventually(refuses_the_least_write, longest_pause=0.05)
    finally:
        disk.make_room(server)


def test_writes_are_refused_clearly_reads_go_on_and_nothing_is_lost(site):
    disk, server, token = site.disk, site.server, site.token
    installation = disk.installation
    results = installation.data.parent / "results.csv"
    results.write_text("round,player,score\n1,Ana,1\n1,Bo,2")
    with Traffic([server], token, disk) as traffic, full(disk, server, token) as refusal:
        assert (refusal.json()["code"], refusal.headers["Retry-After"]) == ("disk_full", "5")
        traffic.is_told("disk_full", [*traffic.scorers, *traffic.traders])

        pages = ["/", f"/events/{SLUG}/", f"/events/{SLUG}/screen/"]
        reads = [f"events/{SLUG}/standings/", "clubs/my-club/ratings/", f"matches/{traffic.pit}/"]
        for path in (*pages, *(f"/api/v1/{read}" for read in reads)):
            reply = server.http.get(path, headers={"Authorization": f"Token {token}"})
            assert reply.status_code == 200, path
        with server.socket(SLUG) as socket:
            assert next_frame(socket)["count"] == 16
        latecomer = SocketPlayer(installation, server, traffic.pit, traffic.traders[0].cookie)
        assert len(latecomer.frame["view"]["hand"]["cards"]) == 9
        latecomer.socket.close()

        done = installation.run("import_results", results, "--event", "late")
        assert (done.returncode, FULL in done.stderr.decode()) == (1, True)
        assert b"Traceback" not in done.stderr
        export = ("export", "standings", "--event", SLUG, "--format", "csv")
        assert len(installation.output_of(*export).splitlines()) == 1 + 16

    refusals = sum(client.outages["disk_full"] for client in (*traffic.scorers, *traffic.traders))
    assert 1 <= server.output().count(FULL) < refusals / 4


def test_open_pages_say_what_is_wrong_and_outlast_it_and_a_kill(site, device):
    room = Room(device, site.server, site.token)
    room.works()
    with full(site.disk, site.server, site.token):
        room.enter_at_the_desk()
        expect(room.desk.get_by_role("alert")).to_contain_text(FULL)
        room.report_from_the_phone()
        expect(room.phone.locator("#unsent")).to_contain_text(FULL)
        room.tap_a_card()
        expect(room.traders[0].get_by_text(FULL)).to_be_visible()
        for path in (
            "events/room/desk/",
            "events/room/desk/players/",
            "clubs/my-club/",
            "account/",
            "clubs/my-club/ratings/",
            "clubs/my-club/plays/",
        ):
            assert room.desk.request.get(f"{site.server.url}/{path}").status == 200, path
        stranger = device(f"{site.server.url}/sign-in/")
        stranger.get_by_label("Username").fill("sample")
        stranger.get_by_label("Password").fill(PASSWORD)
        stranger.keyboard.press("Enter")
        expect(stranger.get_by_text(FULL)).to_be_visible()
    room.phone_report_arrives_once()
    room.send_again_at_the_desk()
    room.desk_entry_arrives()
    room.works()

    kill(site.server.process)
    for page in room.pages:
        expect(page.get_by_text("Reconnecting")).to_be_visible()
    port = int(site.server.url.rsplit(":", 1)[1])
    site.server = room.server = site.disk.installation.serve(port=port)
    room.works()


def test_a_quota_is_reported_as_a_full_disk_too(tmp_path):
    disk = Quota(tmp_path)
    with disk.installation as installation:
        token, server = installation.token(), installation.serve()
        table = server.start_event(token, "night", 8)["tables"][0]
        with full(disk, server, token) as refusal:
            assert refusal.json()["code"] == "disk_full"
        assert server.record(token, "night", table, [9, 3, 2, 1])
