"""No request, however bad, is answered with a server error."""

import random
import traceback
from itertools import cycle, islice
from urllib.parse import urlencode

import pytest
import schemathesis
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from schemathesis import GenerationMode
from schemathesis.core import NOT_SET

from tests.access.changes import Trials, walked_routes
from tests.access.forms import forms_on_show
from tests.access.writes import Writes
from tests.support.mutation import BAD_TEXT, BAD_VALUES, DEPTH, WORST, places_in, seeded, with_value
from tests.support.routes import Route

QUERIES = ["stage", "page", "round", "game", "q", "from", "code", "limit", "offset", "status"]
QUERIES += ["start", "until", "player", "next", "confirm", "event", "season", "format", "lang"]


class Prober:
    """Keeps the first request that fails at each line, so that one run lists every fault."""

    def __init__(self, world):
        self.world, self.trials, self.faults, self.statuses = world, Trials(), {}, []

    def send(self, visitor, method, path, data=None):
        who = self.world.visitors[visitor]
        reply = self.trials.run(who, method, path, data, compare=lambda reply: False)
        self.statuses.append(reply.status_code)
        if reply.status_code >= 500:
            _kind, error, trace = reply.exc_info or (None, None, None)
            lines = [f for f in traceback.extract_tb(trace) if "site-packages" not in f.filename]
            where = f"{lines[-1].filename}:{lines[-1].lineno}" if lines else path
            self.faults.setdefault(f"{where} {error!a:.90}", f"{method} {path:.90} {data!a:.400}")

    def check(self):
        assert not self.faults, "\n".join(f"{k}\n    {v}" for k, v in self.faults.items())

    def share(self, low, high):
        return sum(low <= status < high for status in self.statuses) / len(self.statuses)


@pytest.fixture
def prober(world):
    return Prober(world)


def spoil(prober, requests, values, count):
    """Each field in turn gets a bad value: a seeded sample of them, or all if DEPTH allows."""
    cases = [
        (request, place, value)
        for request in requests
        for place in places_in(request[-1])
        for value in values(request)
    ]
    for (*request, body), place, value in random.Random(1).sample(
        cases, min(count * DEPTH, len(cases))
    ):
        prober.send(*request, with_value(body, place, value))
    prober.check()
    assert prober.share(200, 400) > 0.05, "Almost nothing got as far as the services"


def test_a_valid_write_with_one_bad_value(world, prober):
    requests = [(each.visitor, each.method, each.path, each.body) for each in Writes(world)]
    spoil(prober, requests, lambda r: BAD_VALUES if r[2].startswith("/api/") else BAD_TEXT, 150)


def test_a_pages_form_with_one_bad_value(world, prober):
    forms = forms_on_show(world)
    assert len(forms) > 70
    spoil(prober, forms, lambda _form: BAD_TEXT, 80)


def test_a_body_of_the_wrong_shape(world, prober):
    bodies = cycle([[], "x", {"confirm": 1}, {"name": "\0"}, [{}]])
    for route in walked_routes():
        for method in (m for m in route.methods if route.is_api and m.startswith("P")):
            for body in islice(bodies, min(DEPTH, 5)):
                prober.send("owner", method, world.path(route), body)
    prober.check()


def test_bad_values_in_an_address(world, prober):
    cases = []
    for route in walked_routes():
        for method in route.methods or ["GET"]:
            numbered = [n for n in route.parameters if isinstance(world.ids_in(route)[n], int)]
            cases += [(method, world.path(route, **{n: v})) for n in numbered for v in (0, 2**63)]
        for value in WORST if "GET" in (route.methods or ["GET"]) else ():
            fields = [dict.fromkeys(QUERIES, value), *({name: value} for name in QUERIES)]
            queries = (urlencode(each, errors="surrogatepass") for each in fields)
            cases += [("GET", f"{world.path(route)}?{query}") for query in queries]
    for method, path in random.Random(1).sample(cases, min(50 * DEPTH, len(cases))):
        prober.send("owner", method, path)
    prober.check()


def test_schemathesis_finds_no_server_error(world, prober, schema):
    """As an organiser and as a stranger, at real paths so that it gets past the 404s."""
    operations = [each.ok() for each in schemathesis.openapi.from_dict(schema).get_all_operations()]
    assert len(operations) > 150
    modes = cycle(GenerationMode)
    for operation in operations:
        path, method = world.path(Route(operation.path)), operation.method.upper()

        def send(query, body, method=method, path=path):
            if isinstance(body, dict) and "file" in body:
                body = {key: _as_part(value) for key, value in body.items()}
            target = f"{path}?{urlencode(query or {}, doseq=True, errors='surrogatepass')}"
            for visitor in ("organiser", "stranger"):
                prober.send(visitor, method, target, body)

        # The quick run has time for only one mode each. With no input, there is nothing to draw.
        for mode in islice(modes, min(DEPTH, 2) if operation.body or operation.query else 0):
            _generate(operation, mode, send)
    prober.check()
    assert prober.share(404, 405) < 0.2


def _generate(operation, mode, send):
    # Its own would be made up. The real ones are put in afterwards.
    fixed = {each.name: "1" for each in operation.path_parameters}

    @seeded(3)
    @given(operation.as_strategy(mode, path_parameters=fixed, headers={}, cookies={}))
    def run(case):
        send(case.query, None if case.body is NOT_SET else case.body)

    run()


def _as_part(value):
    data = getattr(value, "data", value)
    return SimpleUploadedFile("sample.csv", data) if isinstance(data, bytes) else str(value)
