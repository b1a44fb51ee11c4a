"""asyncio's own serving code for Windows, on a proactor that fails as Windows does."""

import asyncio
import select
import socket
from asyncio.proactor_events import BaseProactorEventLoop

import pytest

from config.server.event_loop import persistent


class ResettingProactor:
    """Its first two accepts fail, one later and one at once. Then it has a connection to give."""

    def __init__(self, connection):
        self.outcomes = [OSError(22, "The network name is no longer available"), None, connection]

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, _listener):
        future = self.loop.create_future()
        if self.outcomes:
            outcome = self.outcomes.pop(0)
            if outcome is None:
                raise ConnectionResetError
            if isinstance(outcome, OSError):
                future.set_exception(outcome)
            else:
                future.set_result((outcome, ("192.0.2.7", 50000)))
        return future

    def recv_into(self, *_arguments):
        return self.loop.create_future()

    def select(self, timeout):
        select.select([], [], [], min(timeout or 0, 0.01))
        return []

    def _stop_serving(self, _listener):
        pass

    def close(self):
        pass


@pytest.mark.parametrize("mended", [False, True])
def test_a_reset_during_accept_leaves_the_server_listening(mended):
    ours, phones = socket.socketpair()
    proactor, served = ResettingProactor(ours), []
    if mended:
        proactor.accept = persistent(proactor.accept)

    class Served(asyncio.Protocol):
        def connection_made(self, transport):
            served.append(transport)

    async def serve(listener):
        async with await asyncio.get_running_loop().create_server(Served, sock=listener):
            while not served and listener.fileno() != -1:
                await asyncio.sleep(0.01)
            listening = listener.fileno() != -1
            for transport in served:
                transport.close()
        return listening, len(served)

    with (
        ours,
        phones,
        socket.create_server(("127.0.0.1", 0)) as listener,
        asyncio.Runner(loop_factory=lambda: BaseProactorEventLoop(proactor)) as runner,
    ):
        outcome = runner.run(serve(listener))
    assert outcome == ((True, 1) if mended else (False, 0))
