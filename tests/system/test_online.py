"""Online tables on a real server: races on both databases, bad messages and a restart."""

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.forking import ForkedInstallation
from tests.support.server import eventually, kill
from tests.support.sockets import (
    SocketPlayer,
    at_once,
    cookie_of,
    open_market,
    sit_at_quick_game,
    trade_to_corners,
)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory):
    on_postgres = request.param == "postgresql"
    settings = {"DATABASE_URL": request.getfixturevalue("postgres_url")} if on_postgres else {}
    with ForkedInstallation(tmp_path_factory.mktemp("online") / "data", **settings) as installation:
        token, server = installation.token(), installation.serve()
        yield server, token
        assert "Traceback" not in server.output()


def offer(player):
    """Offers one card, and returns the offer's id."""
    view = player.see(player.act("offer", cards=first_card(player))["seq"])
    return view["offers"][-1]["id"]


def first_card(player):
    return player.frame["view"]["hand"]["cards"][:1]


def take(player, offer_id):
    return lambda: player.act("take", offer=offer_id, cards=first_card(player))


def outcomes(replies):
    return sorted(reply.get("code", "ack") for reply in replies)


def test_of_two_takers_of_one_offer_one_wins(site, installation):
    _key, (ana, bo, chidi) = sit_at_quick_game(installation, site[0], 3)
    for _ in range(5):
        wanted = offer(ana)
        replies = at_once(take(bo, wanted), take(chidi, wanted))
        assert outcomes(replies) == ["ack", "offer_gone"]
        views = [p.see(max(reply.get("seq", 0) for reply in replies)) for p in (ana, bo, chidi)]
    assert (views[0]["trades"], views[0]["counts"]) == (5, [9, 9, 9])


def test_two_unrelated_trades_both_succeed(site, installation):
    _key, (ana, bo, chidi, dara) = sit_at_quick_game(installation, site[0], 4)
    replies = at_once(take(bo, offer(ana)), take(dara, offer(chidi)))
    assert outcomes(replies) == ["ack", "ack"]
    assert ana.see(max(reply["seq"] for reply in replies))["trades"] == 2


def test_two_bells_make_one_corner(site, installation):
    _key, players = sit_at_quick_game(installation, site[0], 3)
    trade_to_corners(players)
    replies = at_once(*(lambda player=player: player.act("corner") for player in players))
    assert outcomes(replies) == ["ack", "market_closed", "market_closed"]
    assert sum(players[0].see(max(reply.get("seq", 0) for reply in replies))["corners"]) == 1


def start_race(server, token, slug, online, **options):
    def call(method, path, **body):
        return server.call(token, method, f"events/{slug}/{path}", **body)

    server.call(token, "POST", "events/", name=slug, slug=slug)
    call("PUT", "pit/", switching=True, online=online, options={"table_max": 3, **options})
    call("POST", "players/", players=[{"name": name} for name in "ABCDEF"], checked_in=True)
    call("POST", "switching/", order="start")
    return call, call("GET", "switching/")["tables"]


ENDINGS = {"switch": {"wins_to_switch": 1}, "winner": {"target": 100}}


def check_ending(call, ending):
    def settled():
        race = call("GET", "switching/")
        return race if race["round"] > 1 or race["status"] == "over" else None

    race = eventually(settled)
    points = [row["points"] for row in call("GET", "standings/")["results"][:2]]
    expected = {"switch": (2, 2, 0, ["100", "100"]), "winner": (1, 0, 1, ["100", "0"])}
    assert (race["round"], len(race["moves"]), len(race["winners"]), points) == expected[ending]


@pytest.mark.parametrize("ending", ENDINGS)
def test_two_tables_of_real_cards_ending_at_once_give_one(site, ending):
    server, token = site
    call, tables = start_race(server, token, f"cards-{ending}", False, **ENDINGS[ending])

    def record(table):
        return lambda: server.http.post(
            f"/api/v1/events/cards-{ending}/rounds/1/tables/{table['number']}/sheet/hands/",
            json={"deal": 1, "winner": table["players"][0]["player_id"], "commodity": "Wheat"},
            headers={"Authorization": f"Token {token}"},
        )

    at_once(*map(record, tables))
    check_ending(call, ending)


@pytest.mark.parametrize("ending", ENDINGS)
def test_two_online_tables_ending_at_once_give_one(site, installation, ending):
    server, token = site
    call, tables = start_race(server, token, f"online-{ending}", True, **ENDINGS[ending])

    def sit(table, player):
        link = call("GET", f"players/{player['player_id']}/link/")["link"]
        cookie = cookie_of(httpx.get(server.url + link, trust_env=False))
        return SocketPlayer(installation, server, table["match"], cookie)

    seated = [open_market([sit(table, each) for each in table["players"]]) for table in tables]
    for players in seated:
        trade_to_corners(players)
    at_once(*(lambda players=players: players[0].act("corner") for players in seated))
    check_ending(call, ending)


def test_a_bad_message_is_refused_to_its_sender_alone(site, installation):
    server = site[0]
    key, (ana, bo, _chidi) = sit_at_quick_game(installation, server, 3)
    spectator, before = SocketPlayer(installation, server, key), ana.frame["actions"]
    assert spectator.frame["view"]["hand"] is None
    assert spectator.act("corner")["code"] == "spectator"
    bad = ["{", "[]", b"\0", "[" * 5000, {"type": "act", "id": "\0", "action": {}}, "x" * 9000]
    assert [ana.send(message)["code"] for message in bad] == ["malformed"] * 5 + ["too_long"]
    assert ana.act("offer", cards=["\ud800"])["code"] in ("bad_action", "cards_not_held")
    assert ana.act("corner")["code"] == "no_corner"
    assert "too_fast" in {ana.act("corner")["code"] for _ in range(60)}
    assert bo.act("offer", cards=first_card(bo))["seq"] == before + 1
    assert "refusal" not in {frame["type"] for frame in bo.heard}

    url = f"ws{server.url.removeprefix('http')}/ws/matches/{key}/"
    elsewhere = {"Cookie": ana.cookie, "Origin": "http://127.0.0.1:1"}
    with pytest.raises(InvalidStatus, match="403"):
        connect(url, additional_headers=elsewhere, proxy=None)


def test_an_acknowledged_action_survives_a_kill_and_the_hand_resumes(installation):
    server = installation.serve()
    key, (ana, _bo, _chidi) = sit_at_quick_game(installation, server, 3)
    cards = ana.frame["view"]["hand"]["cards"]
    acknowledged = ana.act("offer", "once", cards=cards[:1])
    kill(server.process)
    ana = SocketPlayer(installation, installation.serve(), key, ana.cookie)
    hand = ana.frame["view"]["hand"]
    assert (ana.frame["status"], hand["cards"], hand["offer"]) == ("playing", cards, cards[:1])
    assert ana.act("offer", "once", cards=cards[:1]) == acknowledged
