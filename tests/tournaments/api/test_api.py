import io
import json

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from tests.support.routes import all_routes
from tournaments.events.rounds import lifecycle
from tournaments.models import Event

SEATS = [{"player": name, "score": n} for n, name in enumerate(["Ana", "Bo", "Chidi", "Dara"])]


def put_result(evening, client=None, **body):
    url = evening.api_url + "rounds/1/tables/1/result/"
    return (client or evening.api()).put(url, {"seats": SEATS, **body})


def test_a_result_is_in_the_standings_by_the_version_that_acknowledged_it(in_play):
    version = put_result(in_play).json()["version"]
    page = in_play.api().get(in_play.api_url + "standings/?limit=3").json()
    assert (page["version"], page["count"], len(page["results"])) == (version, 8, 3)
    assert page["results"][0] == {
        "rank": 1,
        "player": "Dara",
        "player_id": in_play.id("Dara"),
        "label": "Dara",
        "team": "",
        "points": "11",
        "games": 1,
        "countback": "1-0-0-0",
        "score_difference": "2",
        "penalty": "0",
        "behind_on": None,
        "no_rank_reason": None,
    }
    last = in_play.api().get(page["next"].replace("limit=3", "limit=5000")).json()
    assert (len(last["results"]), last["next"]) == (5, None)


def test_a_stale_revision_gives_409_and_none_at_all_corrects(in_play):
    assert put_result(in_play, revision=0).json()["revision"] == 1
    stale = put_result(in_play, revision=0)
    assert (stale.status_code, stale.json()["code"]) == (409, "stale_revision")
    assert put_result(in_play).json()["revision"] == 2


def test_an_earlier_version_is_restored_as_a_new_one(in_play):
    first = put_result(in_play).json()["seats"]
    assert put_result(in_play, seats=[s | {"score": 1} for s in SEATS]).json()["seats"] != first
    api, url = in_play.api(), in_play.api_url + "rounds/1/tables/1/result/"

    def restore(version, revision):
        return api.post(url + "restore/", {"version": version, "revision": revision}).json()

    assert (restore(1, 1)["code"], restore(9, 2)["code"]) == ("stale_revision", "no_version")
    restored = restore(1, 2)
    assert (restored["revision"], restored["seats"]) == (3, first)
    assert [each["revision"] for each in api.get(url + "versions/").json()] == [3, 2, 1]


def test_floating_point_noise_from_a_script_is_dropped(in_play):
    reply = put_result(in_play, seats=[seat | {"score": 0.1 + 0.2} for seat in SEATS])
    assert reply.json()["seats"][0]["score"] == "0.3"


def test_a_decimal_in_json_is_exact(in_play):
    body = json.dumps({"seats": SEATS}).replace('"score": 0', '"score": 123456789012.000001')
    url = in_play.api_url + "rounds/1/tables/1/result/"
    reply = in_play.api().put(url, body, content_type="application/json")
    assert reply.json()["seats"][0]["score"] == "123456789012.000001"


@pytest.mark.parametrize(
    "seat",
    [
        '"score": "ten"',
        '"score": NaN',
        '"score": 1e999999999',
        '"score": 1e99999999999999999999999',
        '"score": 1234567890123',
        '"score": true',
        '"score": [1]',
        '"scroe": 1',
        '"score": 1, "place": 0',
        '"score": 1, "place": 1',
        '"score": 1, "extras": {"": 1}',
        '"score": 1, "extras": {"Score": 1}',
        '"score": ' + "[" * 100_000,
    ],
    ids=lambda seat: seat[:40],
)
def test_a_bad_seat_gets_400_and_changes_nothing(in_play, seat):
    before, body = in_play.version(), json.dumps({"seats": SEATS}).replace('"score": 0', seat)
    url = in_play.api_url + "rounds/1/tables/1/result/"
    reply = in_play.api().put(url, body, content_type="application/json")
    assert (reply.status_code, set(reply.json())) == (400, {"code", "detail", "details"})
    assert in_play.version() == before


def test_roles_get_401_and_403(in_play, client):
    in_play.set(public=True)
    scorer = in_play.api(in_play.staff("scorer"))
    assert put_result(in_play, client).status_code == 401
    assert put_result(in_play, scorer).status_code == 200
    assert scorer.post(in_play.api_url + "rounds/1/close/").status_code == 403
    assert client.get(in_play.api_url, headers={"Authorization": "Token no"}).status_code == 401


def test_a_script_can_run_the_whole_evening(evening):
    client, base = evening.api(), "/api/v1/events/cup/"

    def call(method, path, status=200, /, **body):
        reply = getattr(client, method)(base + path, body)
        assert reply.status_code == status, reply.json()
        return reply.json()

    settings = {"name": "Cup", "slug": "cup", "preset": "win-draw", "game": "Hive"}
    assert client.post("/api/v1/events/", settings).status_code == 201
    assert client.post("/api/v1/events/", settings).status_code == 409
    assert call("patch", "", smallest_table=2, largest_table=2)["stages"][0]["largest_table"] == 2
    call("put", "scoring/", rules={"place_points": [3, 0], "bye_points": 1})
    added = call("post", "players/", 201, players=[{"name": name} for name in "ABCDEF"])
    a, b, c, d, e, f = (player["id"] for player in added["players"])
    call("patch", f"players/{a}/", team="Reds")
    call("delete", f"players/{f}/")
    call("post", "players/status/", players=[a, b, c, d, e], status="playing")
    assert call("get", f"players/{a}/link/")["link"] != call("post", f"players/{a}/link/")["link"]
    assert call("get", "links/")["screen"] != call("post", "links/screen/")["screen"]
    assert call("get", "links/")["signup"] != call("post", "links/signup/")["signup"]
    call("post", "links/players/", confirm=["reissue_all"])
    assert call("post", "rounds/", 422)["code"] == "byes"
    assert len(call("post", "rounds/", 201, confirm=["byes"])["byes"]) == 1
    call("post", "rounds/1/redraw/", smallest_table=2, largest_table=3)
    call("put", "rounds/1/seating/", tables=[[a, b], [c, e]])
    call("post", "rounds/1/swap/", players=[d, e])
    call("post", "rounds/1/move/", players=[e], to="bye")
    for step in ("publish", "unpublish", "publish"):
        call("post", f"rounds/1/{step}/")
    for action in ("start", "add", "pause", "reset"):
        call("post", "rounds/1/clock/", action=action, minutes=1)
    extended = call("put", "rounds/1/tables/2/extra-time/", minutes=5)
    assert [table["extra_seconds"] for table in extended["tables"]] == [0, 300]
    for table, (first, second) in [(1, (b, a)), (1, (a, b)), (2, (c, d))]:
        seats = [{"player": first, "place": 1}, {"player": second, "place": 2}]
        call("put", f"rounds/1/tables/{table}/result/", seats=seats)
    assert call("delete", "rounds/1/tables/2/result/")["status"] == "open"
    versions = call("get", "rounds/1/tables/1/result/versions/")
    assert [version["status"] for version in versions] == ["accepted", "superseded"]
    call("post", "penalties/", 201, player=a, amount=0.5, reason="Late", round=1)
    call(
        "delete",
        f"penalties/{call('post', 'penalties/', 201, player=b, amount=1, reason='x')['id']}/",
    )
    call("delete", f"announcements/{call('post', 'announcements/', 201, text='Tea')['id']}/")
    call("post", "rounds/1/close/", confirm=["results_missing"])
    call("post", "rounds/1/reopen/")
    call("post", "rounds/", 201, by_hand=True, confirm=["results_missing"])
    call("delete", "rounds/2/")
    call("post", "finish/", confirm=["results_missing"])
    call("post", "reopen/")

    top = [(row["player"], row["points"]) for row in call("get", "standings/")["results"][:2]]
    assert top == [("A", "2.5"), ("E", "1")]
    log = call("get", "log/")["results"]
    assert (log[0]["text"], log[-1]["text"]) == ("Reopened the event", "Created the event")
    assert len({entry["action"] for entry in log}) == 36
    assert client.delete(base + "?confirm=delete_event").status_code == 204


def test_the_schema_is_valid_and_has_every_route(db, tmp_path, client):
    file = tmp_path / "schema.json"
    call_command("spectacular", validate=True, fail_on_warn=True, file=file, format="openapi-json")
    routes = {
        route.template
        for route in all_routes()
        if route.is_api and "/exports/" not in route.template
    }
    documented = json.loads(file.read_text())["paths"]
    assert routes - documented.keys() == {"/api/v1/schema/", "/api/v1/docs/"}
    assert client.get("/api/v1/schema/").status_code == 200


def upload(evening, content, **fields):
    form = {"file": SimpleUploadedFile("r.csv", content), "name": "Copy", "slug": "copy", **fields}
    return evening.api().post("/api/v1/imports/", form, format="multipart")


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_exported_results_and_penalties_read_back_to_the_same_standings(evening, extension):
    evening.set(smallest_table=4)
    evening.enter(["=1+1", "王芳", "-5", "007"], team="@紅隊")
    evening.enter(4)
    client = evening.api()
    again = {"players": [{"name": "Ana"}], "checked_in": True, "confirm": ["same_name"]}
    namesake = client.post(evening.api_url + "players/", again).json()["players"][0]["id"]
    client.post(evening.api_url + "penalties/", {"player": namesake, "amount": 2.5, "reason": "=x"})
    for _ in range(3):
        evening.play(evening.draw("byes"))

    def exported(kind, base=evening.api_url, extension=extension):
        return client.get(f"{base}exports/{kind}.{extension}").content

    penalties = SimpleUploadedFile("p", exported("penalties"))
    assert upload(evening, exported("results"), penalties=penalties).status_code == 201
    for kind in ("standings", "teams"):
        original, copy = (
            json.loads(exported(kind, base, "json"))
            for base in (evening.api_url, "/api/v1/events/copy/")
        )
        # Ids, and the entry number in a namesake's label, are an event's own.
        labels = {row.pop("label", None) for row in original}
        ids = {row.pop("player_id" if kind == "standings" else "team_id") for row in original}
        assert len(ids) == len(original)
        assert sorted(map(str, original)) == sorted(
            str({k: r[k] for k in original[0]}) for r in copy
        )
        assert ({"Ana #5", "Ana #9"} <= labels) == (kind == "standings")


def test_a_formula_like_name_stays_text_in_spreadsheets(evening):
    evening.enter(["=1+1", "王芳", "Ana"])
    evening.play(evening.draw())
    client, url = evening.api(), evening.api_url + "exports/standings"
    sheet = openpyxl.load_workbook(io.BytesIO(client.get(url + ".xlsx").content)).active
    assert {cell.value: cell.data_type for cell in sheet["B"]}["=1+1"] == "s"
    content = client.get(url + ".csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    assert ",'=1+1," in content.decode()


def test_a_draft_is_never_exported(in_play):
    lifecycle.unpublish_round(*in_play.desk, 1)
    assert in_play.api().get(in_play.api_url + "exports/seating.json").json() == []


@pytest.mark.parametrize(
    ("rows", "penalty", "expected"),
    [
        ("1,Ana,1,\n1,Bo,x,", "Ana", "Row 3"),
        ("1,Ana,1,1\n1,Bo,2,", "Ana", "Row 2"),
        ("1,Ana,1,\n1,Bo,2,", "Anna", "p.csv: Row 2: “Anna” is not in the results."),
    ],
)
def test_a_bad_import_names_the_row_and_leaves_nothing(evening, rows, penalty, expected):
    penalties = SimpleUploadedFile("p.csv", f"player,penalty\n{penalty},1".encode())
    reply = upload(evening, f"round,player,score,place\n{rows}".encode(), penalties=penalties)
    assert reply.status_code == 400
    assert expected in " ".join([reply.json()["detail"], *reply.json()["details"]])
    assert (Event.objects.count(), evening.club.players.count()) == (1, 0)


def test_a_roster_in_big5_is_imported(evening):
    roster = SimpleUploadedFile("r.csv", "姓名,隊伍\n陳大文,紅隊\n林小明,藍隊\n".encode("big5"))
    url = evening.api_url + "players/import/"
    players = evening.api().post(url, {"file": roster}, format="multipart").json()["players"]
    assert [(each["name"], each["team"]) for each in players] == [
        ("陳大文", "紅隊"),
        ("林小明", "藍隊"),
    ]


def test_the_empire_builder_board_is_public(client):
    board = client.get("/api/v1/games/empire-builder/board/").json()
    ids = {milepost["id"] for milepost in board["mileposts"]}
    assert sum(milepost["city"] == "Chicago" for milepost in board["mileposts"]) == 7
    assert {end for edge in board["edges"] for end in (edge["a"], edge["b"])} == ids


def test_opening_totals_are_entered_by_name_and_a_new_name_is_asked_about(sample):
    url = f"/api/v1/seasons/{sample.season().slug}/"
    api, body = sample.api(), {"totals": [{"name": "Zoltan", "points": "7.5", "games": 2}]}
    asked = api.post(url + "openings/", body)
    assert (asked.status_code, asked.json()["code"]) == (422, "new_players")
    assert api.get(url + "standings/").json()["results"] == []
    assert api.post(url + "openings/", body | {"confirm": ["new_players"]}).status_code == 204
    [row] = api.get(url + "standings/").json()["results"]
    assert (row["player"], row["points"], row["games"]) == ("Zoltan", "7.5", 2)
