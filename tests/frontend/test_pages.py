import csv
import html
import io
import re
from decimal import ROUND_HALF_UP, Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from frontend.events.dispatch import EVENT_ACTIONS
from frontend.events.setup.scoring_form import ScoringForm
from tests.support.evening import Evening
from tests.support.routes import event_paths
from tournaments.events import announcements
from tournaments.events.results import penalties
from tournaments.models import Event, Result
from tournaments.scoring import PRESET_NAMES, preset

ENHANCED = {"X-Requested-With": "roundhouse-form"}


def pages(evening, name="Ana"):
    """One browser that is both the owner's and a player's, and every address that it can read."""
    client = evening.browser()
    client.get(f"/link/player/{evening.entrant(name).link}/")
    paths = event_paths(evening.event.slug, evening.id(name))
    return client, [path for path in paths if client.get(path).status_code == 200]


def queries_by_page(players, rounds):
    evening = Evening()
    for entrant in evening.enter(players, team="Reds")[: players // 2]:
        penalties.add_penalty(*evening.desk, entrant_id=entrant.pk, amount=Decimal(1), reason="x")
    for _ in range(rounds):
        evening.play(evening.draw())
        evening.record(1, [1, 2, 3, 4])
    client, paths = pages(evening)
    evening.set(capacity=100)
    counts = []
    for path in paths:
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.append((re.sub(r"/events/[^/]+|\d+", "", path), len(queries)))
    return counts


@pytest.mark.slow
def test_every_page_uses_as_many_queries_for_a_large_event_as_for_a_small_one(db):
    small, large = queries_by_page(8, 2), queries_by_page(48, 5)
    assert len(small) > 35
    assert large == small


def test_markup_in_anything_that_users_type_stays_text_on_every_page(evening):
    markup = '<b id="x">&</script>'
    evening.set(name=markup, game=markup, public=True)
    evening.score_by(rank_by=["points", f"column:{markup}"])
    evening.enter(7)
    [entrant] = evening.enter([markup], team=markup, contact=markup)
    penalties.add_penalty(*evening.desk, entrant_id=entrant.pk, amount=Decimal(1), reason=markup)
    announcements.announce(*evening.desk, markup)
    evening.play(evening.draw())
    evening.play(evening.draw())
    client, paths = pages(evening, markup)
    replies = [client.get(path) for path in ["/", f"/clubs/{evening.club.slug}/", *paths]]
    web_pages = [reply for reply in replies if reply.text.startswith("<!DOCTYPE html>")]
    assert len(web_pages) > 20
    for reply in web_pages:
        assert html.escape(markup) in reply.text
        assert "<b " not in reply.text, reply.request["PATH_INFO"]


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_the_csv_agrees_with_the_screen(evening, name):
    evening.score_by(name)
    evening.enter(11)
    evening.play(evening.draw(), confirmed=["unusual_score"])
    evening.play(evening.draw(), confirmed=["unusual_score"])
    client = evening.browser()
    table = re.search(r'id="standings-players">(.*?)</tbody>', client.get(evening.url).text, re.S)
    on_screen = [
        dict(re.findall(r'data-field="([^"]+)"[^>]*>([^<]*)<', row))
        for row in table[1].split("</tr>")[:-1]
    ]
    download = client.get(evening.url + "export/standings.csv").content.decode("utf-8-sig")
    exported = [
        row | {"label": row["player"], "rank": row["rank"] or "–"}
        for row in csv.DictReader(io.StringIO(download))
    ]
    assert len(on_screen) == 11
    for shown, row in zip(on_screen, exported, strict=True):
        counts = row.get("countback", "").split("-")
        row |= {f"countback-{place}": count for place, count in enumerate(counts, 1)}
        assert (shown.pop("rank"), shown.pop("label")) == (row["rank"], row["label"])
        for key, text in shown.items():
            assert Decimal(text) == Decimal(row[key]).quantize(Decimal(text), ROUND_HALF_UP)
            assert abs(Decimal(text) - Decimal(row[key])) <= Decimal("0.005")


def test_equal_totals_summed_in_different_orders_share_a_rank(evening):
    evening.set(smallest_table=2, largest_table=2)
    evening.score_by(score_weight=1)
    evening.enter(2)
    for number, scores in enumerate([("0.1", "0.3"), ("0.2", "0.2"), ("0.3", "0.1")], 1):
        evening.seat_in_order()
        evening.record(1, scores, number)
    assert [(row["rank"], row["points"]) for row in evening.rows()] == [(1, "0.6"), (1, "0.6")]


@pytest.mark.slow
@pytest.mark.parametrize("junk", ["", "x", "-1", "9" * 30, "\0"])
def test_no_action_fails_on_junk(in_play, junk):
    client, _paths = pages(in_play)
    fields = "player revision to minutes announcement penalty text names status preset smallest"
    for name in EVENT_ACTIONS:
        for where in ({"round": junk, "table": junk}, {"round": 1, "table": 1}):
            data = dict.fromkeys(fields.split(), junk) | where
            reply = client.post(f"{in_play.url}do/{name}/", data, headers=ENHANCED)
            assert reply.status_code in (204, 400, 403, 404, 409, 422), name


def test_the_desk_reads_decimal_commas_and_names_the_seat_of_a_bad_score(in_play):
    ids = [in_play.id(name) for name in ("Ana", "Bo", "Chidi", "Dara")]
    form = {"round": 1, "table": 1, "revision": 0, "player": ids}
    form |= {
        f"score-{pk}": score for pk, score in zip(ids, ["1,5", " 2 ", "ten", "−3"], strict=True)
    }
    client, url = in_play.browser(), in_play.url + "do/save-result/"
    reply = client.post(url, form, headers=ENHANCED)
    assert (reply.status_code, Result.objects.count()) == (400, 0)
    assert "Seat 3: “ten” is not a number." in reply.text
    client.post(url, form | {f"score-{ids[2]}": "10"})
    scores = [str(line.score) for line in Result.objects.get().lines.order_by("pk")]
    assert scores == ["1.5", "2", "10", "-3"]


def test_saving_again_after_a_lost_answer_is_no_conflict_but_other_figures_are(in_play):
    ids = [in_play.id(name) for name in ("Ana", "Bo", "Chidi", "Dara")]
    form = {"round": 1, "table": 1, "revision": 0, "player": ids}
    form |= {f"score-{pk}": score for score, pk in enumerate(ids)}
    client, url = in_play.browser(), in_play.url + "do/save-result/"
    sent = [form, form, form | {f"score-{ids[0]}": 9}]
    assert [client.post(url, each, headers=ENHANCED).status_code for each in sent] == [
        204,
        204,
        409,
    ]
    assert Result.objects.count() == 1


def test_a_question_can_be_answered_without_javascript(in_play):
    client, url = in_play.browser(), in_play.url + "do/close-round/"
    page = client.post(url, {"round": 1}).text
    answer = dict(re.findall(r'name="(round|confirm)" value="(\w+)"', page))
    assert client.post(url, answer).status_code == 302
    assert in_play.event.rounds.get().state == "closed"


@pytest.mark.parametrize("typed", ["5 2.5 1", "5, 2.5, 1", "5,2.5,1", "5 2,5 1", "5/2,5/1"])
def test_points_by_place_are_read_however_they_are_separated(typed):
    fields = {"ties": "split", "bye_rule": "win", "total": "sum", "rank_0": "points"}
    form = ScoringForm({"place_points": typed, **fields}, current=preset("club"))
    assert form.is_valid()
    assert form.cleaned_data["scoring"].place_points == (5, Decimal("2.5"), 1)


def test_an_import_preview_shows_the_standings_and_saves_nothing(evening):
    def upload(**more):
        file = SimpleUploadedFile("night.csv", "round;player;score\n1;王芳;9,5\n1;Bo;3\n".encode())
        form = {"file": file, "name": "Old night", "preset": "total-score", **more}
        return evening.browser().post(f"/clubs/{evening.club.slug}/import/", form)

    assert re.search(r"王芳.*>9\.5<", upload().text, re.S)
    assert Event.objects.count() == 1
    assert upload(**{"import": "1"}).url == "/events/old-night/desk/"


def test_times_are_shown_in_the_events_time_zone(evening):
    evening.set(time_zone="Asia/Taipei")
    assert re.search(
        r'datetime="[^"]+\+08:00"', evening.browser().get(evening.url + "desk/log/").text
    )


def test_correcting_a_table_offers_its_stored_figures_in_a_form_that_reads_back(in_play):
    in_play.record(1, ["1.234", 2, 3, 4])
    assert 'value="1.2340"' in in_play.browser().get(in_play.url + "desk/").text
