import pytest

from tests.support.reminders import LOOPBACK, SITE, ChatServer, Fence, MailServer, RemindingClub


@pytest.fixture(autouse=True)
def fence(monkeypatch):
    return Fence(monkeypatch)


@pytest.fixture(autouse=True)
def _no_fault_is_swallowed(caplog):
    yield
    assert [each.getMessage() for each in caplog.get_records("call") if each.exc_info] == []


@pytest.fixture
def inbox(fence, settings):
    server = MailServer()
    fence.ports.add(server.port)
    server.controller.start()
    settings.PUBLIC_URL, settings.DEFAULT_FROM_EMAIL = SITE, "Sample <roundhouse@example.org>"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = LOOPBACK, server.port, 20
    yield server
    server.controller.stop()


@pytest.fixture
def chat(fence, settings):
    server = ChatServer()
    fence.ports.add(server.server_port)
    settings.WEBHOOK_NETWORKS = [f"{LOOPBACK}/32"]
    yield server
    server.stop()


@pytest.fixture
def club(db, monkeypatch, inbox):
    return RemindingClub(monkeypatch, inbox)
