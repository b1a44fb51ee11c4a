from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.archives import FullClub, bring, picture
from tests.support.evening import Evening, refused
from tests.support.imports import Upload, by_hand, plays_of
from tests.support.league import Sample
from tournaments import models as m
from tournaments.accounts.clubs import create_club
from tournaments.events import announcements
from tournaments.exchange import worker
from tournaments.exchange.archive.contents import TABLES
from tournaments.exchange.archive.exporting import make_archive
from tournaments.exchange.history import undoing
from tournaments.exchange.history.summary import summary_of
from tournaments.exchange.plays import adding
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.players.editing import merge_players, rename_player
from tournaments.leagues.plays.recording import correct_play, log_play, remove_play
from tournaments.leagues.seasons.closing import close_season
from tournaments.leagues.settings import update_league
from tournaments.workers import bulk_request

SHEET = "Date,Game,Ana,Bo,Zoe|2026-03-03,Go,10,7,|2026-03-10,Go,3,9,5|2026-03-17,Hive,,8,6"
RESULTS = b"round,table,player,score\n1,1,Ana,2\n1,1,Zoe,1\n2,1,Ana,4\n2,1,Zoe,7"


@pytest.fixture
def club(db):
    return Sample()


def newest(club):
    return club.club.import_records.latest("pk")


def undo(club, record=None):
    """Returns what it said beforehand."""
    record = m.ImportRecord.objects.get(pk=(record or newest(club)).pk)
    said = " ".join(summary_of(record).lines)
    undoing.undo_import(record, club.owner, ["undo_import"], wait=True)
    return said


def rows():
    """How many the installation has of all that an archive holds, but for its logs."""
    return {name: kept.model.objects.count() for name, kept in TABLES.items() if "log" not in name}


def names(rows):
    return set(rows.values_list("name", flat=True))


def test_an_undone_import_leaves_all_as_it_was_and_can_be_made_again(club):
    log_play(*club.as_owner, by_hand(3, Ana=10, Bo=7))
    log_play(*club.as_owner, by_hand(12, Ana=1, Bo=2))
    season = club.season()
    before = rows(), club.ratings(), club.totals(season)
    upload = Upload(club, SHEET).run(season="*", new_season="Made")
    assert club.totals(season) != before[2]
    said = undo(club)
    for line in ("2 plays are deleted", "(1): Made.", "(1): Zoe.", "(1): Hive.", "table of Spring"):
        assert line in said
    assert (rows(), club.ratings(), club.totals(season)) == before
    assert season.log.latest("pk").action == "import_undone"
    assert upload.counts == upload.run().counts == (2, 1, 0, 1)


def test_what_something_else_uses_stays_until_that_goes_too(evening):
    first = Upload(evening, SHEET).run().job.record
    Upload(evening, longer := SHEET + "|2026-03-24,Hive,,1,2", "longer.csv").run()
    evening.enter(["Ana"])
    said = undo(evening, first)
    assert "longer.csv, had 3 of these plays too" in said
    assert "in use (3): Ana, Bo, Zoe." in said
    assert (plays_of(evening.club), names(evening.club.games)) == (["24 Hive Zoe:2 Bo:1"], {"Hive"})
    assert Upload(evening, longer).sorted == (3, 1, 0)
    undo(evening)
    assert names(evening.club.players) == {"Ana"}
    assert (evening.club.games.count(), evening.club.seasons.count()) == (0, 0)


def test_a_list_of_players_goes_but_for_one_who_is_merged_with_an_earlier_player(club):
    Upload(club, "Name|Ana|Yan|Zoe").run()
    merge_players(*club.as_owner, club.club.players.get(name="Yan").pk, club.ids["Bo"], ["merge"])
    undo(club)
    assert names(club.club.players) & {"Ana", "Yan", "Zoe"} == {"Ana", "Yan"}


def test_an_earlier_decision_about_a_name_holds_again(club):
    sheet = "Date,Game,Ana,Zoe|2026-03-{},Go,10,7"
    Upload(club, sheet.format(11)).match("Zoe", "The club's Bo").run()
    Upload(club, sheet.format(12)).match("Zoe", "The club's Dara").run()
    undo(club)
    Upload(club, sheet.format(13).replace("10", "20")).run()
    assert plays_of(club.club)[-1] == "13 Go Ana:20 Bo:7"


def test_corrections_are_taken_back_one_import_after_another_unless_changed_since(club):
    Upload(club, SHEET).run()
    before = plays_of(club.club)
    edited = SHEET.replace("Zoe", "Zoe,Yan").replace("10,7,", "10,,,7").replace("8,6", "8,7")
    second = Upload(club, edited).correct().job.record
    Upload(club, edited.replace("03-03", "03-04")).correct()
    correct_play(*club.as_owner, club.club.plays.latest("pk").pk, by_hand(17, Bo=1, Zoe=2))
    undo(club)
    said = undo(club, second)
    assert "1 play that it corrected has changed since" in said
    assert "Players deleted (1): Yan." in said
    assert plays_of(club.club) == [*before[:2], "17 Go Zoe:2 Bo:1"]
    assert Upload(club, edited).sorted == (0, 1, 2)
    assert "1 of its plays has been corrected since" in undo(
        club, m.ImportRecord.objects.earliest("pk")
    )


def test_removing_and_renaming_are_told_of_as_work_that_is_lost(club):
    Upload(club, SHEET).run()
    assert summary_of(newest(club)).lost == []
    remove_play(*club.as_owner, club.club.plays.earliest("pk").pk)
    rename_player(*club.as_owner, club.club.players.get(name="Zoe").pk, "Zoë")
    removed, renamed = summary_of(newest(club)).lost
    assert ("1 of its plays has been removed" in removed, "(1): Zoë." in renamed) == (True, True)


def test_a_play_goes_back_to_waiting_or_to_being_removed(club):
    update_league(*club.as_owner, {"needs_approval": True})
    log_play(club.club, club.member, by_hand(3, Ana=10, Bo=8))
    remove_play(*club.as_owner, log_play(*club.as_owner, by_hand(10, Ana=3, Bo=9, Zoe=5)).pk)
    Upload(club, SHEET).answer("correct", "correct").run()
    assert len(plays_of(club.club)) == 3
    undo(club)
    latest = [
        play.table.results.latest("revision").status for play in club.club.plays.order_by("pk")
    ]
    assert latest == ["pending", "cleared"]


def test_a_closed_season_keeps_its_table_and_its_players(evening):
    Upload(evening, SHEET).run()
    close_season(season := evening.club.seasons.get(), evening.owner)
    assert "is closed, so its table stays" in undo(evening)
    assert (evening.club.plays.count(), season.final_rows.count()) == (0, 3)


def test_a_games_rule_that_the_import_taught_is_forgotten(club):
    game = club.club.games.create(name="Go")
    Upload(club, SHEET).run(shown_plays="", lowest_wins="on")
    assert club.club.games.get(pk=game.pk).lowest_wins
    undo(club)
    assert not club.club.games.get(pk=game.pk).lowest_wins


def test_the_record_outlasts_the_file_and_keeps_no_anonymised_name(club):
    Upload(club, SHEET, "zoes_games.csv").run()
    anonymise_player(*club.as_owner, club.club.players.get(name="Zoe").pk, ["anonymise"])
    assert not club.club.imports.exists()
    assert "zoe" not in str(list(m.ImportRecord.objects.values())).lower()
    undo(club)
    assert (club.club.plays.count(), club.club.players.filter(anonymised=True).count()) == (0, 1)


def test_an_import_that_stops_half_way_undoes_itself_but_none_can_while_it_runs(club, monkeypatch):
    before, add_plays = rows(), adding.add_plays

    def fail_after_one(*arguments, **options):
        if club.club.plays.exists():
            with refused("import_running"):
                undo(club)
            raise RuntimeError
        return add_plays(*arguments, **options)

    monkeypatch.setattr(adding, "PLAYS_AT_ONCE", 1)
    monkeypatch.setattr(adding, "add_plays", fail_after_one)
    worker.run_import((upload := Upload(club, SHEET).choose(start="1")).pk)
    assert (rows(), upload.sorted, newest(club).state) == (before, (3, 0, 0), "undone")


def test_a_large_one_goes_in_steps_that_another_worker_can_take_up(club, monkeypatch, time):
    before, delete_plays = rows(), undoing.delete_plays
    Upload(club, SHEET).run()
    monkeypatch.setattr(undoing, "PLAYS_AT_ONCE", 1)
    url = f"/api/v1{club.home}import-history/{newest(club).pk}/undo/"
    for _each in range(2):
        assert club.api().post(url, {"confirm": ["undo_import"]}, format="json").status_code == 202

    def die_after_one(ids):
        if club.club.plays.count() < 3:
            raise SystemExit
        delete_plays(ids)

    with monkeypatch.context() as dying:
        dying.setattr(undoing, "delete_plays", die_after_one)
        with pytest.raises(SystemExit):
            undoing.carry_on(newest(club).pk)
    assert (club.club.plays.count(), undoing.sweep_undoings()) == (2, [])
    waiting = Upload(club, SHEET)
    assert (
        waiting.client.post(waiting.url, {"start": "1"}).context["refusal"].code == "undo_running"
    )
    time.now += timedelta(seconds=16)
    undoing.carry_on(*undoing.sweep_undoings())
    assert (rows(), newest(club).state) == (before, "undone")


def test_a_stale_page_undoes_nothing_and_a_second_press_changes_nothing(club):
    Upload(club, SHEET).run()
    url, browser = f"{club.home}import-history/{newest(club).pk}/", club.browser()
    assert url in browser.get(f"{club.home}import-history/").text

    def form():
        return {"confirm": "undo_import", "seen": browser.get(url).context["summary"].seen}

    stale = form()
    correct_play(*club.as_owner, club.club.plays.latest("pk").pk, by_hand(17, Bo=1, Zoe=2))
    assert "nothing was undone" in browser.post(url, stale, follow=True).text
    assert club.club.plays.count() == 3
    fresh, other = form(), club.browser(club.staff("organiser"))
    for presser in (browser, other):
        assert presser.post(url, fresh, follow=True).context["record"].state == "undone"
    assert (club.club.plays.count(), newest(club).undone_by) == (0, club.owner.user)


def test_an_event_goes_and_takes_an_owner_once_it_has_been_worked_on(club, monkeypatch):
    before, organiser = rows(), club.api(club.staff("organiser"))
    form = {"file": SimpleUploadedFile("cup.csv", RESULTS), "name": "Cup"}
    assert organiser.post("/api/v1/imports/", form, format="multipart").status_code == 201
    [listed] = organiser.get(url := f"/api/v1{club.home}import-history/").json()["results"]
    assert (listed["kind"], listed["filename"], listed["players"]) == ("results", "cup.csv", 1)
    asked = organiser.post(url := f"{url}{listed['id']}/undo/", {}, format="json")
    assert (asked.status_code, "(1): Cup." in asked.text) == (422, True)
    announcements.announce(club.club.events.get(name="Cup"), club.owner, "Tea")
    assert organiser.post(url, {"confirm": ["undo_import"]}, format="json").status_code == 403
    monkeypatch.setattr(undoing, "_SEATS_AT_ONCE", 1)
    monkeypatch.setattr(bulk_request, "FEW_ROWS", 1)
    assert "Cup has had 1 change since" in undo(club)
    assert (rows(), club.ratings()) == (before, {})


def test_a_roster_goes_but_for_those_who_have_been_seated(club):
    club.enter(["Dara", "Emil", "Gus"])
    file = SimpleUploadedFile("who.csv", b"name,team\nAna,Reds\nYan,Reds\nZoe,")
    club.api().post(
        f"/api/v1/events/{club.event.slug}/players/import/", {"file": file}, "multipart"
    )
    club.mark("playing", "Zoe")
    club.seat_in_order()
    assert "stay in it (1): Zoe." in undo(club)
    assert names(club.event.entrants) == {"Dara", "Emil", "Gus", "Zoe"}
    assert names(club.club.players) & {"Ana", "Yan", "Zoe"} == {"Ana", "Zoe"}
    assert not club.event.teams.exists()


def test_each_kind_of_archive_goes_whole(db):
    full, host = FullClub(), Evening()
    archive = make_archive(full.club, full.owner)
    before = rows()
    undo(host, bring(make_archive(full.night, full.owner), host.club, host.owner).record)
    assert rows() == before

    made = bring(archive, host.club, host.owner)
    undo(host, made.record)
    assert (rows(), m.Club.objects.filter(pk=made.club.pk).exists()) == (before, False)
    assert (newest(host).kind, newest(host).state) == ("club_archive", "undone")

    empty = create_club(host.owner.user, "Empty")
    undo(host, bring(archive, empty, host.owner).record)
    empty = m.Club.objects.get(pk=empty.pk)
    assert (rows(), empty.name, empty.league.public) == (before, "Empty", False)

    made = bring(archive, empty, host.owner)
    assert (made.club, picture(made.club)["ratings"]) == (empty, picture(full.club)["ratings"])
    log_play(empty, host.owner, by_hand(Ana=2, Bo=1))
    undo(host, made.record)
    assert (plays_of(empty), names(empty.players)) == (["17 Go Ana:2 Bo:1"], {"Ana", "Bo"})


def test_every_use_of_a_player_or_game_has_been_thought_of():
    """A new one belongs in `Effects`, or undoing an import could delete what it refers to."""
    uses = {
        model.__name__: {each.related_model.__name__ for each in model._meta.related_objects}
        for model in (m.Player, m.Game)
    }
    assert uses == {
        "Player": {
            "Entrant",
            "PairMember",
            "Play",
            "SeasonMember",
            "FinalRow",
            "ImportedName",
            "FormerName",
            # Only someone with a link of their own has one, and they are kept.
            "Recipient",
            "SeasonEntry",
            *("Chair", "NightEntry", "OpenTable", "StandingTable", "Wish"),
        },
        "Game": {
            "Event",
            "Table",
            "Slot",
            "NamedTable",
            "Play",
            "SeasonGame",
            "ImportedCorrection",
            "FormerGameName",
            *("OpenTable", "StandingTable", "Wish"),
        },
    }
