from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.evening import Evening
from tests.support.imports import Upload, failing_after_one_play
from tournaments.common import limits
from tournaments.exchange import worker
from tournaments.files import Sheet, write_xlsx
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.players.editing import merge_players
from tournaments.models import FileImport, FormerName, Player, ResultLine

LOG = "Date,Game,Ana,Bo,Cy|2026-03-17,Go,10,7,|2026-03-24,Go,3,9,5"
UNNAMED = LOG.replace("Game,", "").replace("Go,", "")


def stored(club):
    lines = ResultLine.objects.filter(result__table__play__club=club).order_by("pk")
    return list(lines.values_list("entrant__player__name", "score", "place"))


def names(club):
    return sorted(club.players.values_list("name", flat=True))


def test_a_preview_saves_nothing_and_the_import_does_what_it_showed(evening):
    upload = Upload(evening, LOG + "|2026-03-25,Go,#REF!,1,", "spring_league.csv")
    assert upload.counts == (2, 0, 1, 3)
    assert (names(evening.club), evening.club.plays.count()) == ([], 0)
    assert upload.run().counts == (2, 0, 1, 3)
    assert stored(evening.club) == [
        (name, score, None)
        for name, score in zip(["Ana", "Bo"] * 2 + ["Cy"], [10, 7, 3, 9, 5], strict=True)
    ]
    season = evening.club.seasons.get()
    assert (season.name, season.filed_plays.count()) == ("Spring league", 2)
    report = upload.client.get(upload.url + "skipped.csv").content.decode("utf-8-sig")
    assert report.splitlines()[1] == "Row 4,,,“Ana” holds the spreadsheet error #REF!."


def test_the_same_file_adds_nothing_and_a_longer_copy_only_its_new_rows(evening):
    twice = LOG + "|2026-03-24,Go,3,9,5"
    assert Upload(evening, twice).run().counts == (3, 0, 0, 3)
    again = Upload(evening, twice)
    assert again.counts == (0, 3, 0, 0)
    assert 'name="start"' not in again.text
    again.run(season="*", new_season="Not wanted")
    longer = "Date;Game;Di;cy;BO;Ana|24 Mar 2026;go;;5;9;3" + "|2026-03-24;Go;;5;9;3.0" * 2
    season = evening.club.seasons.get()
    upload = Upload(evening, longer + "|2026-03-17;Go;;;7;10|2026-01-01;Go;4;2;;")
    assert upload.run(season=season.slug).counts == (2, 3, 0, 1)
    assert (season.filed_plays.count(), names(evening.club)) == (5, ["Ana", "Bo", "Cy", "Di"])


def test_a_file_that_names_no_game_asks_once_and_is_known_under_any_name(evening):
    upload = Upload(evening, UNNAMED)
    assert upload.client.post(upload.url, {"start": "1"}).context["refusal"].code == "no_game"
    upload.run(game="Go")
    assert Upload(evening, UNNAMED).choose(game="Weiqi").counts == (0, 2, 0, 0)
    assert Upload(evening, UNNAMED + "|2026-03-31,1,5,").run().counts == (1, 2, 0, 0)
    assert list(evening.club.games.values_list("name", flat=True)) == ["Go"]


def test_a_like_result_in_another_games_sheet_is_another_play(evening):
    sheet = "Date,Winner,Loser|2026-03-17,Ana,Bo|2026-{0}-18,Ana,Bo|2026-{0}-19,Bo,Ana"
    Upload(evening, sheet.format("04")).run(game="Go")
    assert Upload(evening, sheet.format("05")).run(game="Chess").counts == (3, 0, 0, 0)


def test_near_matches_are_offered_never_taken_and_then_remembered(evening):
    for name in ("Ana", "Robert Sample", "Dara"):
        Player.objects.create(club=evening.club, name=name)
    FormerName.objects.create(player=Player.objects.get(name="Dara"), name="Dee")
    log = "Date,Game,ANA,Rob,Dee,Jonas,Jónas|2026-03-17,Go,1,2,3,4,|2026-03-18,Go,1,,,,5"
    upload = Upload(evening, log)
    assert upload.counts == (2, 0, 0, 3)
    assert "Could be Robert Sample." in upload.text
    upload.match("Rob", "The club's Robert Sample").match("Jónas", "Same as Jonas in this file")
    assert upload.run().counts == (2, 0, 0, 1)
    later = Upload(evening, log + "|2026-03-19,Go,,8,,,9")
    assert "Could be" not in later.text
    later.run()
    assert stored(evening.club)[-2:] == [("Robert Sample", 8, None), ("Jonas", 9, None)]
    assert names(evening.club) == ["Ana", "Dara", "Jonas", "Robert Sample"]


def test_a_match_outlasts_merging_but_not_anonymising_which_drops_the_file(evening):
    desk = evening.club, evening.owner
    robert, kept = (Player.objects.create(club=evening.club, name=n) for n in ("Robert", "Kept"))
    Upload(evening, LOG).match("Bo", "The club's Robert").run()
    merge_players(*desk, kept.pk, robert.pk, ["merge"])
    anonymise_player(*desk, Player.objects.get(name="Ana").pk, ["anonymise"])
    assert not FileImport.objects.exists()
    assert Upload(evening, LOG + "|2026-03-31,Go,,2,1").run().counts == (1, 2, 0, 0)
    assert stored(evening.club)[-2] == ("Kept", 2, None)
    assert "Ana" not in names(evening.club)
    assert Upload(evening, LOG + "|2026-04-07,Go,1,2,").counts == (1, 2, 0, 1)


def test_a_name_that_two_players_have_is_matched_to_neither(evening):
    Player.objects.bulk_create(Player(club=evening.club, name="Ana") for _each in range(2))
    upload = Upload(evening, LOG)
    assert "Could be Ana #1, Ana #2." in upload.text
    assert upload.counts == (2, 0, 0, 3)


def test_two_names_at_one_table_cannot_be_one_player(evening):
    upload = Upload(evening, LOG).match("Cy", "Same as Bo in this file")
    assert upload.counts == (1, 0, 1, 2)
    assert "Bo is in this play twice." in upload.text
    assert upload.match("Bo", "Same as Ana in this file").match("Ana", "Leave out").counts[0] == 0


def test_leaving_someone_out_hands_nobody_their_win(evening):
    log = "Date,Game,Ana,Bo,Guest|2026-03-17,Go,1,3,2|2026-03-18,Go,2,3,1"
    assert Upload(evening, log).match("Guest", "Leave out").run().counts == (1, 0, 1, 2)
    assert stored(evening.club) == [("Ana", None, 1), ("Bo", None, 2)]
    assert Upload(evening, log).counts == (0, 1, 1, 0)


def test_places_that_scores_do_not_give_are_stored(evening):
    Upload(evening, LOG).run(shown_plays="", lowest_wins="on")
    assert stored(evening.club)[:2] == [("Ana", 10, 2), ("Bo", 7, 1)]


def test_a_log_with_its_newest_play_first_is_stored_oldest_first(evening):
    Upload(evening, "Date,Game,Ana,Bo|2026-03-24,Go,9,0|2026-03-17,Go,8,0|2026-03-17,Go,7,0").run()
    assert [score for name, score, _place in stored(evening.club) if name == "Ana"] == [7, 8, 9]


def test_a_date_in_the_future_is_skipped_and_brings_no_player(evening):
    upload = Upload(evening, LOG.replace("2026-03-24", "2999-03-24"))
    assert upload.run().counts == (1, 0, 1, 2)


def test_questions_are_asked_and_can_be_answered_again(evening):
    upload = Upload(evening, "Date,Game,Ana,Bo|01/02/2026,Go,5,4")
    assert "Month first: 2026-01-02" in upload.text
    assert upload.client.post(upload.url, {"start": "1"}).status_code == 400
    assert "Jan. 2, 2026" in upload.choose(date_order="mdy").text
    assert "One question" in upload.choose(date_order="").text


def test_another_layout_is_guessed_afresh_and_columns_can_be_changed(evening):
    upload = Upload(evening, LOG)
    roles = {f"column-{n}": r for n, r in enumerate(["date", "game", "score", "score", "unused"])}
    assert upload.choose(layout="columns", shown_layout="columns", **roles).counts == (2, 0, 0, 2)
    assert (
        "Choose the column that"
        in upload.choose(layout="seats", shown_layout="columns", **roles).text
    )
    assert upload.choose(layout="columns", shown_layout="seats").counts == (2, 0, 0, 3)


def test_a_workbooks_sheets_become_seasons_one_after_another(evening):
    rows = {year: [[f"01/02/{year}", 5, 4]] for year in (2024, 2025)}
    book = write_xlsx([Sheet(str(y), ["Date", "Ana", "Bo"], rows[y]) for y in rows])
    upload = Upload(evening, book, "league.xlsx").choose(sheet="2025").choose(date_order="dmy")
    upload.choose(sheet="2024", shown_sheet="2025", start="1")
    assert upload.job.state == "draft"
    upload.run(game="Go").follow(another_sheet="2025").run()
    plays = evening.club.plays.order_by("pk").values_list("season__name", "table__played_on")
    assert list(plays) == [("League 2024", date(2024, 2, 1)), ("League 2025", date(2025, 2, 1))]


@pytest.mark.parametrize("field", ["sheet", "person-1", "person-\0", "layout"])
def test_choices_that_no_page_offers_are_refused(evening, field):
    upload = Upload(evening, LOG)
    assert upload.client.post(upload.url, {field: "a\0"}).status_code == 400


def test_names_stay_text(evening):
    upload = Upload(evening, "Date,Game,<b>Ana</b>,=Bo|2026-03-17,<i>,5,4|2026-03-18,=1+1,5,")
    assert "<b>" not in upload.text
    assert "<i>" not in upload.text
    assert b"'=1+1" in upload.client.get(upload.url + "skipped.csv").content


def test_an_import_that_is_killed_carries_on_and_adds_nothing_twice(evening, time, monkeypatch):
    upload = Upload(evening, LOG).choose(start="1")
    with failing_after_one_play(monkeypatch, SystemExit), pytest.raises(SystemExit):
        worker.run_import(upload.pk)
    assert "1 of 2 plays" in upload.text
    worker.run_import(upload.pk)
    assert (worker.sweep_imports(), upload.job.done) == ([], 1)
    assert worker.is_adding_plays(evening.club.league.pk)
    time.now += timedelta(seconds=16)
    assert (worker.sweep_imports(), worker.sweep_imports()) == ([upload.pk], [])
    worker.run_import(upload.pk)
    assert not worker.is_adding_plays(evening.club.league.pk)
    assert upload.counts == (2, 0, 0, 3)
    assert (len(names(evening.club)), evening.club.seasons.get().filed_plays.count()) == (3, 2)


def test_an_import_that_cannot_go_on_leaves_nothing_and_can_be_made_again(evening, monkeypatch):
    upload = Upload(evening, LOG).choose(start="1")
    with failing_after_one_play(monkeypatch, ValueError):
        worker.run_import(upload.pk)
    club = evening.club
    assert (club.plays.count(), names(club), club.seasons.count()) == (0, [], 0)
    assert "nothing was written" in upload.text
    assert upload.run().counts == (2, 0, 0, 3)


def test_one_file_started_twice_is_added_once(evening):
    first, second = (Upload(evening, LOG).choose(start="1") for _each in range(2))
    for upload in (first, second):
        worker.run_import(upload.pk)
    assert (first.counts, second.counts) == ((2, 0, 0, 3), (0, 2, 0, 0))
    assert evening.club.seasons.count() == 1


def test_an_import_stops_if_its_organiser_has_lost_the_role(evening):
    organiser = evening.staff("organiser")
    upload = Upload(evening, LOG, actor=organiser).choose(start="1")
    organiser.user.memberships.update(role="scorer")
    worker.run_import(upload.pk)
    assert names(evening.club) == []
    assert b"nothing was written" in evening.browser().get(upload.url).content


def test_uploads_are_dropped_after_a_week(evening, time):
    Upload(evening, LOG).run()
    time.now += timedelta(days=8)
    worker.sweep_imports()
    assert (FileImport.objects.count(), evening.club.plays.count()) == (0, 2)


def test_a_file_over_the_limit_is_not_kept(evening):
    file = SimpleUploadedFile("big.csv", b"x" * (limits.FILE_BYTES + 1))
    reply = evening.browser().post(f"/clubs/{evening.club.slug}/import-plays/", {"file": file})
    assert (reply.context["refusal"].code, FileImport.objects.count()) == ("file_too_large", 0)


def test_only_the_clubs_organisers_reach_its_imports(evening):
    upload, home, other = Upload(evening, LOG), f"/clubs/{evening.club.slug}/", Evening()
    pages = [upload.url, upload.url + "skipped.csv", home + "import-plays/", home + "archives/"]
    scorer = evening.staff("scorer")
    assert {evening.browser(scorer).get(page).status_code for page in pages} == {403}
    assert {other.browser().get(page).status_code for page in pages} == {404}
    assert other.browser().get(f"/clubs/{other.club.slug}/imports/{upload.pk}/").status_code == 404
    assert evening.api(scorer).post(f"/api/v1{upload.url}start/").status_code == 403


def test_the_api_uploads_chooses_starts_and_reports(evening):
    api, uploads = evening.api(), f"/api/v1/clubs/{evening.club.slug}/imports/"
    file = SimpleUploadedFile("log.csv", b"Date,Ana,Anna,Bo\n01/02/2026,5,,4\n03/02/2026,,7,8")
    draft = api.post(uploads, {"file": file}, format="multipart").json()
    assert draft["preview"]["refusal"]["answers"].keys() == {"dmy", "mdy"}
    url = f"{uploads}{draft['id']}/"
    people = api.patch(url, {"date_order": "dmy"}, format="json").json()["preview"]["people"]
    ((offer, name),) = people[2]["offers"].items()
    assert (people[2]["name"], name) == ("Anna", "Ana")
    choices = {"game": "Go", "new_season": "Spring", "players": {people[2]["key"]: offer}}
    assert api.patch(url, choices, format="json").json()["preview"]["new_players"] == 2
    assert api.post(url + "start/").status_code == 202
    assert (api.post(url + "start/").status_code, api.delete(url).status_code) == (409, 409)
    worker.run_import(draft["id"])
    done = api.get(url).json()
    assert (done["state"], done["done"], done["season"]) == ("done", 2, "spring")
