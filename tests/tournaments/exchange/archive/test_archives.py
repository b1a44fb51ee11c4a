import gzip
import json

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection, transaction

from tests.support.archives import FullClub, bring, event_picture, picture, resealed
from tests.support.evening import Evening, refused
from tests.support.imports import Upload
from tests.support.pit import OnlineTable
from tournaments.accounts.actor import COMMAND_LINE
from tournaments.accounts.clubs import create_club
from tournaments.common import limits
from tournaments.errors import Refused
from tournaments.exchange import worker
from tournaments.exchange.archive.contents import TABLES
from tournaments.exchange.archive.document import read_archive
from tournaments.exchange.archive.exporting import make_archive
from tournaments.hosted.pit.queries import sheet_data
from tournaments.management import base
from tournaments.models import Club, Entrant, Match, Player, Result, ScoreSheet, TieBreak, User
from tournaments.online import tables, turns
from tournaments.online.history import recent_log, turn_by_turn
from tournaments.online.hosting import GameSettings
from tournaments.online.locking import locked
from tournaments.online.settings import set_up_game


@pytest.fixture(scope="module")
def built(django_db_setup, django_db_blocker):
    """Built once, since it takes seconds. Each test's changes are rolled back to here."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield FullClub()
        transaction.set_rollback(True)


@pytest.fixture
def full(built, db):
    return built


@pytest.fixture
def archive(full):
    return make_archive(full.club, full.owner)


@pytest.fixture
def elsewhere(db):
    """Another person's club, with an event of its own."""
    return Evening()


def row_counts():
    models = apps.get_app_config("tournaments").get_models(include_auto_created=True)
    return {model.__name__: model.objects.count() for model in models}


def renumbered(data):
    """Each table with its ids, and the references to them, counted from 0."""
    content = json.loads(data)["tables"]
    ranks = {
        TABLES[name].model: {row[0]: rank for rank, row in enumerate(table["rows"])}
        for name, table in content.items()
    }
    unlike = ("id", "slug", "entered_by", "user", "client_id", "tiers", "reviewed_field", "state")
    return {
        name: [
            {
                key: ranks.get(TABLES[name].fields[key].related_model, {}).get(value, value)
                if type(value) is int
                else value
                for key, value in zip(table["fields"], row, strict=True)
                if key not in unlike
            }
            for row in table["rows"]
        ]
        for name, table in content.items()
        if name != "matches"
    }


def test_a_club_arrives_with_every_row_and_looks_the_same(full, archive, elsewhere):
    assert json.loads(archive)["tables"].keys() == TABLES.keys()
    copy = bring(archive, elsewhere.club, elsewhere.owner).club
    connection.check_constraints()
    assert copy not in (full.club, elsewhere.club)
    assert renumbered(make_archive(copy, elsewhere.owner)) == renumbered(archive)
    before = picture(full.club)
    assert picture(copy) == before
    assert all([before["ratings"], *before["seasons"], before["events"][1]["replays"]])
    assert copy.league.public
    assert list(copy.memberships.values_list("user", "role")) == [
        (elsewhere.owner.user.pk, "owner")
    ]


def test_entrants_inside_json_are_the_same_people(full, archive, elsewhere):
    def people(club):
        own = dict(Entrant.objects.filter(event__club=club).values_list("pk", "name"))
        stage = club.events.earliest("pk").stages.get(order=2)
        sheet = sheet_data(ScoreSheet.objects.get(stage__event__club=club))
        return (
            [
                [own[pk] for pk in tier]
                for tier in TieBreak.objects.get(stage__event=stage.event).tiers
            ],
            [own[pk] for pk in stage.reviewed_field],
            [
                [own[seat["entrant"]] for seat in match.seats]
                for match in Match.objects.filter(event__club=club).order_by("pk")
            ],
            [[(own[p["player_id"]], p["total"]) for p in t["players"]] for t in sheet["tables"]],
        )

    assert people(bring(archive, elsewhere.club, elsewhere.owner).club) == people(full.club)


def test_an_id_of_someone_since_removed_becomes_nobodys(full, elsewhere):
    stranger = elsewhere.enter(["Stranger"])[0].pk
    TieBreak.objects.filter(stage__event=full.night).update(tiers=[[stranger]])
    copy = bring(make_archive(full.night, full.owner), elsewhere.club).event
    ((unused,),) = TieBreak.objects.get(stage__event=copy).tiers
    elsewhere.enter(["Newcomer"])
    assert not Entrant.objects.filter(pk=unused).exists()


def test_no_secret_is_in_an_archive(full, archive):
    events, league = full.club.events.all(), full.club.league
    unfinished = Match.objects.exclude(status="finished")
    secrets = [
        *(
            link
            for event in events
            for link in (event.screen_link, event.signup_link, event.room_code)
        ),
        *Entrant.objects.values_list("link", flat=True),
        *Match.objects.values_list("key", flat=True),
        *unfinished.values_list("seed", flat=True),
        ScoreSheet.objects.get().state["seed"],
        *(league.member_link, league.calendar_link, full.owner.user.password),
    ]
    assert [secret for secret in secrets if str(secret).encode() in archive] == []
    read = read_archive(archive)
    hidden = {row["id"] for row in read.records("matches") if row["snapshot"] is None}
    assert hidden == set(unfinished.values_list("pk", flat=True))
    assert len(hidden) == 3
    assert hidden.isdisjoint(row["match"] for row in read.records("actions"))


def test_an_unfinished_game_waits_and_is_dealt_again(full, elsewhere):
    copy = bring(make_archive(full.online, full.owner), elsewhere.club).event
    done, waiting = copy.matches.order_by("table_number")
    turns.advance(waiting.pk)
    table = OnlineTable(waiting, [None] * 3)
    assert table.match.status == "waiting"
    assert table.match.seed != full.online.matches.get(table_number=2).seed
    table.arrive().open_market().trade_to_corners().act(0, "corner")
    turns.advance(table.pk)
    results = Result.objects.filter(table__round__event=copy)
    assert results.filter(status="accepted").count() == 2
    results.update(status="cleared")
    tables.hand_in_result(done)
    assert results.count() == 2


def test_with_its_seed_an_unfinished_game_arrives_paused_as_it_stood(full, elsewhere):
    copy = bring(make_archive(full.online, COMMAND_LINE, with_secrets=True), elsewhere.club).event
    before, after = (event.matches.get(table_number=2) for event in (full.online, copy))
    assert (after.status, after.snapshot) == ("paused", before.snapshot)
    assert after.actions.count() == before.actions.count() > 0


def test_an_event_joins_a_club_through_the_pages_with_its_players_matched(full, elsewhere):
    for name, alias in (("ana", "Player 7"), ("Chidi Sample", "")):
        Player.objects.create(club=elsewhere.club, name=name, alias=alias)
    data = full.browser().get(f"/events/{full.night.slug}/archive/").content
    upload = Upload(elsewhere, data, "night.json", "archives")
    assert "Could be Chidi Sample." in upload.text
    copy = upload.match("Chidi", "The club's Chidi Sample").run().job.made_event
    assert (copy.club, elsewhere.club.players.count()) == (elsewhere.club, 8)
    assert copy.slug not in (full.night.slug, elsewhere.event.slug)
    assert copy.entrants.get(name="Chidi").player.name == "Chidi Sample"
    assert copy.entrants.get(name="Ana").shown_name == "Player 7"
    copy.entrants.update(nickname="")
    assert event_picture(copy) == event_picture(full.night)
    assert "already has “Night”" in Upload(elsewhere, data, "night.json").text


def test_a_club_fills_an_empty_one_and_only_once(archive, elsewhere):
    elsewhere.club = create_club(elsewhere.owner.user, "Just set up")
    job = Upload(elsewhere, gzip.compress(archive), "club.json.gz", "archives").run().job
    assert (job.made_club, job.made_club.name) == (elsewhere.club, "Sample club")
    with refused("already_imported"):
        bring(archive, elsewhere.event.club, elsewhere.owner)


def test_a_username_in_an_archive_grants_nothing(full, archive, elsewhere):
    users = User.objects.count()
    copy = bring(archive, elsewhere.club, elsewhere.owner).club
    assert not Result.objects.filter(table__round__event__club=copy).exclude(entered_by=None)
    assert (User.objects.count(), full.owner.user.memberships.count()) == (users, 1)


def test_a_whole_club_is_for_owners_and_an_event_for_organisers(full, archive, elsewhere):
    club, event = f"/clubs/{full.club.slug}/archive/", f"/events/{full.night.slug}/archive/"
    for role, statuses in {
        "owner": [200, 200],
        "organiser": [403, 200],
        "scorer": [403, 403],
    }.items():
        actor = full.staff(role)
        assert [full.browser(actor).get(url).status_code for url in (club, event)] == statuses
        assert [full.api(actor).get(f"/api/v1{u}").status_code for u in (club, event)] == statuses
    with refused("forbidden"):
        bring(archive, elsewhere.club, elsewhere.staff("organiser"))


def test_an_archive_too_large_to_upload_is_downloaded_compressed(full, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    reply = full.browser().get(f"/clubs/{full.club.slug}/archive/")
    assert reply["Content-Disposition"].endswith('.json.gz"')
    assert read_archive(reply.content).kind == "club"
    with refused("file_too_large"):
        read_archive(reply.content, limit=1000)


def test_indenting_an_archive_or_saving_it_as_utf_16_does_no_harm(archive):
    saved = json.dumps(json.loads(archive), indent=2, sort_keys=True).encode("utf-16")
    assert read_archive(saved) == read_archive(archive)


def cell(table, field, value, row=0):
    def edit(document):
        content = document["tables"][table]
        found = value(document["tables"]) if callable(value) else value
        content["rows"][row][content["fields"].index(field)] = found

    return edit


def another_events_entrant(content):
    return content["entrants"]["rows"][-1][0]


FORGERIES = [
    cell("seats", "entrant", 10**9),
    cell("seats", "entrant", another_events_entrant),
    cell("tie_breaks", "tiers", lambda content: [[another_events_entrant(content)]]),
    cell("seats", "position", 2),
    cell("seats", "position", -1),
    cell("seats", "locked", "yes"),
    cell("seats", "table", None),
    cell("players", "id", lambda content: content["players"]["rows"][1][0]),
    cell("players", "name", "x" * 101),
    cell("players", "name", "a\0b"),
    cell("entrants", "status", "king"),
    cell("events", "slug", "../x"),
    cell("events", "voice_url", "javascript:alert(1)"),
    cell("events", "time_zone", "Nowhere"),
    cell("events", "created_at", "yesterday"),
    cell("stages", "scoring", {"no_such_key": 1}),
    cell("stages", "started", False),
    cell("result_lines", "score", "NaN"),
    cell("result_lines", "place", 0, row=4),
    cell("matches", "engine", "chess"),
    cell("matches", "seats", 3),
    cell("matches", "hosting", {"shoe_size": 9}),
    cell("matches", "outcome", {"places": [1], "scores": [1]}),
    cell("log", "details", 3),
    cell("score_sheets", "state", {}),
    cell("seasons", "event_points", ["many"]),
    lambda document: document["tables"]["seats"]["rows"][0].pop(),
    lambda document: document["tables"].pop("rounds"),
    lambda document: document.update(kind="event"),
    lambda document: document.pop("club"),
]


def test_contents_that_do_not_fit_are_refused_with_nothing_written(archive, elsewhere):
    before, codes = row_counts(), []
    for edit in FORGERIES:
        with pytest.raises(Refused) as refusal:
            bring(resealed(archive, edit), elsewhere.club, elsewhere.owner)
        codes.append(refusal.value.code)
    assert codes == ["damaged_archive"] * len(FORGERIES)
    assert row_counts() == before


def test_logs_that_make_no_sense_come_in_and_break_no_page(archive, elsewhere):
    forged = resealed(archive, cell("log", "action", "danced"))
    forged = resealed(forged, cell("actions", "action", {"type": "dance"}))
    club, owner = bring(forged, elsewhere.club, elsewhere.owner).club, elsewhere.browser()
    event = club.events.get(audit_entries__action="danced")
    assert "danced" in owner.get(f"/api/v1/events/{event.slug}/log/").text
    match = Match.objects.get(event__club=club, actions__action__type="dance")
    assert owner.get(f"/api/v1/matches/{match.key}/replay/").json()["code"] == "damaged_log"


def test_the_worker_says_when_contents_do_not_fit(archive, elsewhere):
    upload = Upload(elsewhere, resealed(archive, FORGERIES[0]), "club.json").choose(start="1")
    worker.run_import(upload.pk)
    assert "do not fit together" in upload.text
    assert Club.objects.count() == 2


def test_a_file_that_was_edited_cut_short_or_made_later_says_so(archive):
    def later_field(document):
        document["tables"]["players"]["fields"][-1] = "shoe_size"

    for code, data in [
        ("bad_checksum", archive.replace(b'"10.5"', b'"99.5"')),
        ("bad_json", archive[:-50]),
        ("unreadable_archive", gzip.compress(archive)[:-50]),
        ("not_an_archive", b"[]"),
        ("newer_archive", archive.replace(b'"version":1', b'"version":2', 1)),
        ("newer_archive", resealed(archive, later_field)),
    ]:
        with refused(code):
            read_archive(data)


def test_a_field_that_an_older_archive_lacks_takes_its_default(archive, elsewhere):
    def before_it_existed(document):
        for name, field in (("games", "lowest_wins"), ("matches", "hosting")):
            table = document["tables"][name]
            column = table["fields"].index(field)
            for row in (table["fields"], *table["rows"]):
                del row[column]

    copy = bring(resealed(archive, before_it_existed), elsewhere.club, elsewhere.owner).club
    assert set(copy.games.values_list("lowest_wins", flat=True)) == {False}
    assert Match.objects.filter(event__club=copy).first().hosting == {}


def test_the_commands_move_an_event_to_another_club(full, elsewhere, tmp_path, monkeypatch):
    monkeypatch.setattr(base, "prepare_database", lambda: None)
    path = tmp_path / "night.json.gz"
    call_command("export_archive", "--event", full.night.slug, "--output", path)
    call_command("import_archive", path, "--club", elsewhere.club.slug)
    assert event_picture(elsewhere.club.events.latest("pk")) == event_picture(full.night)
    with pytest.raises(CommandError, match="already has"):
        call_command("import_archive", path, "--club", elsewhere.club.slug)


def test_a_game_of_empire_builder_keeps_its_log_and_replay(elsewhere):
    evening = Evening()
    set_up_game(*evening.desk, "empire-builder", GameSettings(online=True))
    evening.enter(2)
    evening.seat_in_order(2)
    table = OnlineTable(evening.event.matches.get(), [None] * 2).arrive()
    with locked(table.pk) as play:
        for _move in range(12):
            (seat,) = play.engine.due(play.state).seats
            play.apply(seat, play.engine.bot(play.engine.view(play.state, seat), "easy", 1))
    tables.abandon(tables.unfinished(pk=table.pk), ["abandons_game"])
    copy = bring(make_archive(evening.event, evening.owner), elsewhere.club).event.matches.get()
    assert turn_by_turn(copy) == turn_by_turn(table.match) != []
    assert recent_log(copy, 12) == recent_log(table.match, 12) != []
