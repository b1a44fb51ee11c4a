"""Thousands of viewers, cheap enough to share a machine with the server. The benchmarks use it."""

import asyncio
import re
import time
from typing import cast

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

# What the public page asks for.
AS_A_PAGE = "?frames=room,standings,seating&changes=1"
_VERSION = re.compile(rb'\{"type":"(?:standings|changes)","version":(\d+)')


class Viewer(asyncio.Protocol):
    def __init__(self, url: str) -> None:
        self.socket = ClientProtocol(parse_uri(url), max_size=None)
        self.version, self.arrived, self.latest = -1, 0.0, b""
        self.connected = True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.socket.send_request(self.socket.connect())
        self.transport.writelines(self.socket.data_to_send())

    def data_received(self, data: bytes) -> None:
        self.socket.receive_data(data)
        for event in self.socket.events_received():
            is_text = isinstance(event, Frame) and event.opcode == Opcode.TEXT
            if is_text and (found := _VERSION.match(text := cast(Frame, event).data)):
                self.version, self.arrived = int(found[1]), time.perf_counter()
                self.latest = bytes(text)
        if pongs := b"".join(self.socket.data_to_send()):
            self.transport.write(pongs)

    def connection_lost(self, exc: Exception | None) -> None:
        self.connected = False


async def _open(url: str) -> Viewer:
    address, loop = parse_uri(url), asyncio.get_running_loop()
    return (await loop.create_connection(lambda: Viewer(url), address.host, address.port))[1]


async def gather_crowd(url: str, size: int, at_once: int = 1000) -> list[Viewer]:
    """Returns when each has had a frame."""
    crowd: list[Viewer] = []
    while len(crowd) < size:
        crowd += await asyncio.gather(*(_open(url) for _ in range(min(at_once, size - len(crowd)))))
        await last_arrival(crowd, 0)
    return crowd


async def last_arrival(crowd: list[Viewer], version: int) -> float:
    """When the last of them had this version or a newer one."""
    async with asyncio.timeout(120):
        for viewer in crowd:
            while viewer.version < version:
                if not viewer.connected:
                    raise ConnectionError("The server dropped a viewer")
                await asyncio.sleep(0.02)
    return max(viewer.arrived for viewer in crowd)


async def disperse(crowd: list[Viewer]) -> None:
    for viewer in crowd:
        viewer.transport.abort()
    await asyncio.sleep(0)
