"""An owner who names another club's things, inside their own club's routes, gets nowhere."""

import re

from tests.access.changes import Trials, is_refused
from tests.access.writes import Writes
from tests.support.mutation import with_value
from tests.support.routes import all_routes

# Not ids: they count within an event, or are secrets that are theirs who hold them.
NUMBERS = {"number", "round_number", "table_number", "stage", "order", "position", "hand"}
SECRETS = {"key", "link", "code", "fingerprint"}
ID_FIELD = re.compile("players?|team|duplicate|alternate|winner|division|season|club|byes|defender")


def test_an_id_in_a_path_is_looked_for_only_in_its_own_club(world):
    trials, owner, faults, tried = Trials(), world.visitors["owner"], [], 0
    bodies = {(write.method, write.route): write.body for write in Writes(world)}
    for route in all_routes():
        foreign = world.rival.ids_for(route.scope) if route.parameters[1:] else {}
        for name in set(route.parameters[1:]) - NUMBERS - SECRETS:
            path = world.path(route, **{name: foreign[name]})
            for method in route.methods or ["GET", "POST"]:
                reply, tried = (
                    trials.run(owner, method, path, bodies.get((method, route))),
                    tried + 1,
                )
                if reply.status_code not in (404, 405) or reply.changed:
                    faults.append(f"{method} {route.template}: {reply.status_code}")
    assert tried > 40
    assert not faults, "\n".join(faults)
    token = world.rival.ids_for("account")["token_id"]
    revoke, yes = f"/account/tokens/{token}/revoke/", {"confirm": "revoke_token"}
    assert trials.run(owner, "POST", revoke, yes).changed == []


def test_a_write_succeeds_with_the_clubs_own_ids_and_not_with_one_of_anothers(world):
    trials, faults = Trials(), []
    for write in Writes(world):
        request = (world.visitors[write.visitor], write.method, write.path)
        if is_refused(reply := trials.run(*request, write.body, compare=is_refused)):
            faults.append(
                f"{write} fails as it is: {(reply.context or {}).get('refusal') or reply.text}"
            )
        for place, each in write.ids.items():
            reply = trials.run(*request, with_value(write.body, place, each.foreign))
            if reply.changed or reply.status_code >= 500:
                faults.append(f"{write} takes a foreign {place}: {reply.status_code}")
    assert not faults, "\n".join(faults)


def test_every_body_of_the_api_that_can_hold_an_id_is_tried(world, schema):
    def holds_an_id(shape):
        name = shape.get("$ref", "").rpartition("/")[2]
        fields = schema["components"]["schemas"][name]["properties"] if name else {}
        return any(ID_FIELD.fullmatch(field) for field in fields)

    with_ids = {
        f"{method.upper()} {path}"
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
        if (body := operation.get("requestBody", {}).get("content", {}).get("application/json"))
        and holds_an_id(body["schema"])
    }
    assert len(with_ids) > 15
    assert with_ids - {str(write) for write in Writes(world)} == set()
