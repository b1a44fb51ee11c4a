import json
from datetime import UTC, date, datetime, time

import icalendar
import pytest
from django.test import Client

from frontend.leagues.players.rating_chart import rating_chart
from frontend.leagues.seasons.forms import read_openings
from tests.support.evening import refused
from tests.support.league import DAY
from tournaments.events.setup.settings import create_event
from tournaments.leagues.change import league_of
from tournaments.leagues.seasons import parts
from tournaments.leagues.settings import renew_link, update_league
from tournaments.models import Player, Season, Slot

SCRIPT = "<script>alert(1)</script>"


def test_an_organiser_runs_a_season_from_its_forms(sample):
    browser = sample.browser()
    sample.add("Brass", Ana=2, Bo=1)

    def post(path, **fields):
        reply = browser.post(path, fields)
        assert reply.status_code == 302, reply.text
        return reply["Location"]

    rules = {"name": "Winter", "counts_plays": "on", "method": "total", "best_of": 10}
    home = post(f"{sample.home}do/create-season/", **rules)
    season, ana = Season.objects.get(), sample.ids["Ana"]
    post(f"{home}do/use-preset/", preset="win-draw")
    post(f"{home}do/weigh-game/", game=sample.club.games.get().pk, weight="1,5")
    assert sample.totals(season) == {"Ana": "4.5", "Bo": "0"}
    post(f"{home}do/save-play-points/", place_points="2: 4 2", ties="split")
    post(f"{home}do/save-event-points/", event_points="3, 2, 1")
    post(f"{home}do/weigh-other-games/", other_games_weight="0")
    post(f"{home}do/save-divisions/", divisions="Top\r\n\r\nRest", movers=1)
    post(f"{home}do/enter-openings/", totals="Name\tPoints\nChidi\t7\t2")
    top = season.divisions.get(name="Top").pk
    post(f"{home}do/save-members/", player=ana, **{f"division-{ana}": top, f"team-{ana}": "Reds"})
    assert sample.totals(season) == {"Ana": "6", "Chidi": "7", "Bo": "3"}
    post(f"{home}do/close/")
    post(f"{home}do/save-settings/", name="Last winter")
    following = post(f"{home}do/start-next/", name="Summer")
    assert "Last winter" in browser.get(following).text
    assert sample.totals(Season.objects.get(name="Summer"), "division")["Chidi"] == "Top"


def test_staff_are_told_of_waiting_plays_and_the_public_is_not_shown_them(sample):
    update_league(*sample.as_owner, {"needs_approval": True, "public": True})
    play = {"game": "Hive", "player": ["name:Ana", "name:Bo"], "winner": "name:Bo"}
    reply = sample.member_browser().post(f"{sample.home}do/log-play/", play)
    assert reply.json() == {"status": "pending"}
    assert "Plays (1 to approve)" in sample.browser().get(sample.home).text
    assert "Ana" not in Client().get(f"{sample.home}plays/").text
    sample.browser().post(f"{sample.home}do/approve-play/", {"play": sample.club.plays.get().pk})
    assert "Ana" in Client().get(f"{sample.home}plays/").text


def test_a_script_runs_a_league_through_the_api(sample):
    api, club = sample.api(), f"/api/v1{sample.home}"
    scoring = {"place_points": [2.5, 1]}
    made = api.post(f"{club}seasons/", {"name": "Cup", "play_scoring": scoring}).json()
    season = f"/api/v1/seasons/{made['slug']}/"
    seats = [{"player": "Ana", "score": 1.5}, {"player": sample.ids["Bo"], "score": 3}]
    play = api.post(f"{club}plays/", {"game": "Hive", "seats": seats}).json()
    assert [(seat["player"], seat["place"]) for seat in play["seats"]] == [("Bo", 1), ("Ana", 2)]
    table = api.get(f"{season}standings/").json()
    assert [(row["player"], row["points"]) for row in table["results"]] == [
        ("Bo", "2.5"),
        ("Ana", "1"),
    ]
    seats[0]["score"] = 4
    correction = {"game": "Hive", "played_on": "2024-01-01", "seats": seats, "revision": 1}
    replies = [api.put(f"{club}plays/{play['id']}/", correction) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 409]
    assert api.get(f"{club}ratings/").json()["results"][0]["player"] == "Ana"
    assert api.get(f"{season}standings/").json()["version"] > table["version"]
    assert api.patch(season, {"play_scoring": {"ties": "maybe"}}).json()["code"] == "bad_scoring"
    assert api.patch(f"{season}players/{sample.ids['Bo']}/", {"team": "Reds"}).status_code == 204
    assert api.get(f"{season}teams/").json()["results"][0]["value"] == "1"
    merge = api.post(f"{club}players/{sample.ids['Ana']}/merge/", {"duplicate": sample.ids["Bo"]})
    assert (merge.status_code, merge.json()["code"]) == (400, "same_table")


@pytest.mark.parametrize(
    "fields",
    [
        {"score": ["ten", "1"]},
        {"score": ["1e400", "1"]},
        {"score": ["", ""]},
        {"place": ["1", ""]},
        {"place": ["0", "1"]},
        {"player": ["id:x", "name:Bo"]},
        {"player": [f"id:{10**30}", "name:Bo"]},
        {"player": ["name:\0", "name:Bo"]},
        {"player": [f"name:{n}" for n in range(70)]},
        {"game": ""},
        {"game": "x" * 101},
        {"played_on": "31 February"},
        {"note": "x" * 501},
    ],
)
def test_a_bad_play_is_refused_with_a_reason_and_stores_nothing(sample, fields):
    good = {"game": "Hive", "player": ["name:New", "name:Bo"], "score": ["2", "1"]}
    reply = sample.member_browser().post(f"{sample.home}do/log-play/", good | fields)
    assert reply.status_code in (400, 404)
    assert (sample.club.plays.count(), sample.club.players.count()) == (0, 8)


def test_peoples_text_stays_text_on_every_page(sample):
    ana = sample.ids["Ana"]
    Player.objects.filter(pk__in=[ana, sample.ids["Bo"]]).update(name=SCRIPT)
    play, season = sample.add(SCRIPT, DAY, "", SCRIPT, Ana=2, Bo=1), sample.season(name=SCRIPT)
    parts.set_divisions(season, sample.owner, [SCRIPT])
    parts.set_members(season, sample.owner, {ana: {"team": SCRIPT}})
    sample.set(name=SCRIPT, game=SCRIPT, public=False)
    club = f"log/ plays/ plays/{play.pk}/ ratings/ players/ players/{ana}/ league/ seeding/"
    paths = [sample.home + page for page in ("", *club.split(), f"players/{ana}/manage/")]
    paths += [f"/seasons/{season.slug}/{p}" for p in ("", f"players/{ana}/", "points/", "players/")]
    browser = sample.browser()
    for path in paths:
        text = browser.get(path, {"q": "<script>", "game": "²", "page": "x"}).text
        assert (path, "alert(1)" in text, SCRIPT in text) == (path, True, False)


def test_opening_totals_are_read_as_pasted_or_typed():
    text = "Player\tPoints\tGames\nSample, Ana\t1,5\t3\n\nBo, 7\nChidi,-2,1\n"
    assert [(o.name, str(o.points), o.games) for o in read_openings(text)] == [
        ("Sample, Ana", "1.5", 3),
        ("Bo", "7", 0),
        ("Chidi", "-2", 1),
    ]
    with refused("invalid") as caught:
        read_openings("Ana\t#REF!\nBo")
    assert [line[:7] for line in caught.value.details] == ["Line 1:", "Line 2:"]


def test_the_chart_spans_its_plot_however_many_games_there_are():
    for count in (1, 5000):
        chart = rating_chart([(DAY, 1500 + n % 300) for n in range(count)])
        points = [tuple(map(int, point.split())) for point in chart.line[1:].split("L")]
        assert (points[0][0], points[-1], len(points) <= 501) == (0, (1000, chart.end_y), True)
        assert all(chart.ticks[-1][1] <= y <= chart.ticks[0][1] for _x, y in points)


def entries(path):
    reply = Client().get(path)
    assert reply["Content-Type"] == "text/calendar; charset=utf-8"
    return icalendar.Calendar.from_ical(reply.content).walk("VEVENT")


def test_the_calendar_lists_days_and_timetabled_rounds_with_text_intact(sample):
    name = r"Cup; one, two \ END:VEVENT 鐵路霸權" + "x" * 60
    sample.set(name=name, time_zone="Asia/Taipei", round_minutes=90)
    sample.add(Ana=1, Bo=2)
    Slot.objects.create(stage=sample.event.stages.get(), position=1, time=time(19), room="A, B")
    create_event(*sample.as_owner, {"name": "Far off", "public": True, "date": date.max})
    day, round_ = entries(f"{sample.home}calendar.ics")
    assert (day["summary"], day.start, day.end) == (name, DAY, date(2024, 3, 2))
    assert (round_.start, round_["location"]) == (datetime(2024, 3, 1, 11, tzinfo=UTC), "A, B")
    assert (round_.duration.seconds, day["uid"] == round_["uid"]) == (5400, False)


def test_private_events_are_only_in_the_calendar_behind_the_link(sample):
    create_event(*sample.as_owner, {"name": "Secret", "date": DAY})
    path = f"/link/calendar/{league_of(sample.club).calendar_link}/"
    assert [each["summary"] for each in entries(f"{sample.home}calendar.ics")] == ["Night"]
    assert [each["summary"] for each in entries(path)] == ["Night", "Secret"]
    renew_link(*sample.as_owner, "calendar", ["renew_link"])
    assert Client().get(path).status_code == 404


def test_a_season_names_no_private_event_or_its_game_to_outsiders(sample):
    season = sample.season(public=True)
    update_league(*sample.as_owner, {"public": True})
    parts.count_event(season, sample.owner, sample.event.slug)
    sample.set(name="Secret cup", game="Secret game", public=False)
    paths = [f"/seasons/{season.slug}/", f"/api/v1/seasons/{season.slug}/events/", sample.home]
    paths += [f"{sample.home}{page}/" for page in ("log", "plays", "ratings")]
    member = sample.member_browser()
    assert "Secret" not in json.dumps([member.get(path).text for path in paths])
    assert "Secret cup" in sample.browser().get(paths[0]).text
