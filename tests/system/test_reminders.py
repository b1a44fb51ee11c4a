"""Reminders in a real server, whose broker forgets everything when it is killed."""

from urllib.parse import urlsplit

from tests.support.reminders import HANG, LOOPBACK, MailServer
from tests.support.server import eventually, kill, next_frame
from tests.support.services import spare_port


def test_a_hung_mail_server_delays_nothing_and_its_mail_outlives_a_kill(installation):
    inbox, port = MailServer(), spare_port()
    inbox.controller.start()
    installation.callback(inbox.controller.stop)
    installation.env["EMAIL_URL"] = f"smtp://{LOOPBACK}:{inbox.port}"
    installation.env["ROUNDHOUSE_URL"] = f"http://{LOOPBACK}:{port}"
    token, server = installation.token(), installation.serve(port=port)
    table = server.start_event(token, "night", 4, public=True)["tables"][0]
    player = server.call(token, "GET", "clubs/my-club/players/")["results"][0]["id"]
    link = server.call(token, "POST", f"clubs/my-club/players/{player}/link/")["url"]
    server.http.get(urlsplit(link).path)
    inbox.at["RCPT"] = HANG
    server.http.put(
        f"/api/v1/clubs/my-club/players/{player}/reminders/", json={"email": "sample@example.org"}
    )
    assert inbox.hanging.wait(30)

    with server.socket("night") as page:
        next_frame(page, version=server.record(token, "night", table, [4, 3, 2, 1]))
    assert server.http.get("/healthz").json()["status"] == "ok"
    assert "Cannot send" not in server.output()

    kill(server.process)
    inbox.at.clear()
    installation.serve(port=port)
    assert [each["To"] for each in eventually(lambda: inbox)] == ["sample@example.org"]
    assert "Traceback" not in installation.logs()
