from tests.support.stages import players


def test_a_script_can_run_heats_and_a_final(evening):
    client = evening.api()
    base = "/api/v1/events/"

    def call(method, path, status=200, **body):
        reply = getattr(client, method)(base + path, body or None, format="json")
        assert reply.status_code == status, reply.text
        return reply.json()

    def play(number, **scores):
        for table in call("post", f"rounds/{number}/publish/")["tables"]:
            seats = [
                {"player": s["player"], "score": scores.get(s["player"], 1)} for s in table["seats"]
            ]
            call("put", f"rounds/{number}/tables/{table['number']}/result/", seats=seats)

    assert "heats-final" in [each["name"] for each in client.get("/api/v1/formats/").json()]
    call("post", "", 201, name="Cup", slug="cup", preset="total-score", ready_made="swiss")
    base += "cup/"
    assert len(call("put", "stages/", ready_made="heats-knockout")["stages"]) == 3
    call("delete", "stages/2/")
    call("patch", "stages/1/", planned_rounds=1, advance_top=3, name="Open heat")
    people = [{"name": name} for name in players(*range(1, 9))]
    ids = [
        p["id"] for p in call("post", "players/", 201, players=people, checked_in=True)["players"]
    ]
    call("patch", "stages/1/timetable/1/", date="2027-03-06", time="14:00", room="Hall")
    call("put", "tables/2/", name="Window")
    call("put", f"players/{ids[0]}/fixed-table/", table=2)
    group = call("post", "apart/", 201, players=ids[:2])["id"]
    assert call("get", "apart/") == [{"id": group, "players": ids[:2]}]
    call("post", "heats/1/", players=ids)
    assert call("post", "rounds/", 202, heat=1, wait=False)["search"] == {
        "progress": 0,
        "problem": "",
    }
    drawn = call("post", "rounds/1/redraw/")
    assert (drawn["name"], drawn["time"], drawn["tables"][1]["name"]) == (
        "Heat 1",
        "14:00",
        "Window",
    )
    call("post", "rounds/1/locks/", players=ids[:1])
    call("put", "rounds/1/tables/1/game/", game="Azul")
    call("delete", f"apart/{group}/")
    play(1, P1=9, P2=8, P3=5, P4=5, P5=3)

    call("put", "scoring/?stage=1", rules={"score_weight": 1})
    [tie] = call("get", "stages/1/cut/")["ties"]
    assert (sorted(tie["players"]), tie["places"]) == (ids[2:4], 1)
    call("post", "stages/1/cut/", 400)
    call("post", "stages/1/ties/", players=[ids[2]], toss=True)
    call("delete", "stages/1/ties/")
    call("post", "stages/1/ties/", players=[ids[3]], reason="Roll-off")
    assert call("post", "stages/1/cut/")["through"] == [ids[0], ids[1], ids[3]]
    call("delete", "stages/1/cut/")
    call("post", "stages/1/cut/")
    assert call("post", "alternates/", player=ids[1])["alternate"] == ids[2]
    call("post", "stages/2/players/", 409, follow_results=True)
    assert [p["seed"] for p in call("get", "stages/2/players/")["players"]] == [1, 2, 3, None]
    call("post", "rounds/", 201)
    call("post", "rounds/2/choose-seat/", player=ids[0], seat=2)
    play(2, P3=9, P4=5)

    overall = call("get", "standings/")["results"]
    assert [(row["player"], row["stage"]) for row in overall[:4]] == [
        ("P3", 2),
        ("P4", 2),
        ("P1", 2),
        ("P2", 1),
    ]
    assert call("get", "standings/?stage=1")["results"][0]["player"] == "P1"
    call("get", "standings/?stage=3", 404)
    assert len(call("post", "stages/", 201, format="swiss")["stages"]) == 3
    assert call("post", "copy/", 201, name="Next cup")["slug"] == "next-cup"
    assert all("%" not in entry["text"] for entry in call("get", "log/")["results"])


def test_a_choice_that_is_not_text_is_refused(evening):
    body = b'{"format": "\\ud800"}'
    reply = evening.api().patch(
        evening.api_url + "stages/1/", body, content_type="application/json"
    )
    assert (reply.status_code, reply.json()["details"]) == (
        400,
        ['format: "?" is not a valid choice.'],
    )
