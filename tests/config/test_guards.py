import asyncio
import logging

import pytest

from config.logs import RedactingFormatter
from config.server.body_limit import BodyLimit


@pytest.mark.parametrize(
    "path",
    [
        "/link/player/s3cr-et_/",
        "/link/sign-in/s3cr/",
        "/r/s3cr/",
        "/r/?code=s3+cr",
        "/ws/matches/s3cr/",
        "/link/seat/s3cr/matches/s3cr/",
        "/link/s3cr/",
        "/sign-in/?next=%2Flink%2Finvitation%2Fs3cr%2F",
        "next=%252Fmatches%252Fs3cr%252F",
        "/api/v1/events/?token=s3cr",
        "redis://:s3cr@127.0.0.1/0",
        "Authorization: Token " + "s3cr" * 10,
        "DETAIL:  Key (link)=(s3cr) already exists.",
    ],
)
def test_a_private_link_never_reaches_the_log(path):
    record = logging.makeLogRecord({"msg": "GET %s 302", "args": (path,)})
    line = RedactingFormatter().format(record)
    assert ("s3" in line, "cr" in line, "[redacted]" in line) == (False, False, True)


@pytest.mark.parametrize(("headers", "chunks_read"), [([(b"content-length", b"11")], 0), ([], 3)])
def test_an_oversized_body_is_refused_without_being_read_to_its_end(headers, chunks_read):
    read, sent = [], []

    async def receive():
        read.append(b"1234")
        return {"type": "http.request", "body": read[-1], "more_body": True}

    async def send(message):
        sent.append(message)

    async def read_everything(scope, receive, send):
        while (await receive())["type"] == "http.request":
            pass

    asyncio.run(BodyLimit(read_everything, 10)({"headers": headers}, receive, send))
    assert (sent[0]["status"], len(read)) == (413, chunks_read)
