from decimal import Decimal

import pytest
from django.apps import apps
from django.test import Client

from tests.support.evening import refused
from tests.support.league import Sample
from tournaments.events import announcements
from tournaments.events.audit import sentence
from tournaments.events.entrants import entering
from tournaments.events.results import penalties
from tournaments.events.setup.settings import create_event
from tournaments.exchange.exports import export, export_kinds
from tournaments.hosted.pit.organising import PitSettings
from tournaments.leagues import seeding
from tournaments.leagues.live import _season_update
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.players.editing import (
    add_player,
    delete_player,
    merge_players,
    rename_player,
    set_hidden,
)
from tournaments.leagues.plays import recording
from tournaments.leagues.seasons import closing, parts
from tournaments.leagues.settings import update_league
from tournaments.models import AuditEntry, ImportedName, Match, Player
from tournaments.online.settings import set_up_game
from tournaments.tasks import refresh_event

NAME, CONTACT = "Zelda Quill", "zelda@example.org"


@pytest.fixture
def zelda(sample):
    """She has won a public event and a play, in an open season and a closed one."""
    sample.enter([NAME], contact=CONTACT)
    sample.enter(["Bo", "Zelda Quillon"])
    sample.ids[NAME] = sample.entrant(NAME).player_id
    sample.seat_in_order()
    sample.record(1, [9, 8, 7])
    sample.add("Hive", note=f"{NAME.lower()} taught it", **{NAME: 2, "Ana": 1})
    update_league(*sample.as_owner, {"public": True})
    sample.seasons = [sample.season(public=True) for _ in range(2)]
    for season in sample.seasons:
        parts.count_event(season, sample.owner, sample.event.slug)
    closing.close_season(sample.seasons[1], sample.owner, ["loose_ends"])
    refresh_event(sample.event.pk)
    return sample


def figures(sample):
    tables = [sample.rows(), *(sample.table(season).data() for season in sample.seasons)]
    rows = [[(r["player_id"], r["rank"], r["points"], r["games"]) for r in t] for t in tables]
    return rows, sorted(sample.ratings().values())


def all_that_the_public_sees(sample):
    paths = ["/", sample.url, f"{sample.url}rounds/1/", f"{sample.api_url}standings/"]
    for home in (sample.home, f"/api/v1{sample.home}"):
        paths += [home + page for page in ("plays/", "ratings/", f"players/{sample.ids['Ana']}/")]
    paths += [sample.home, f"/api/v1{sample.home}players/{sample.ids['Ana']}/history/"]
    for season in sample.seasons:
        pages = ("", f"players/{sample.ids[NAME]}/", "export/standings.csv", "export/results.json")
        paths += [f"/seasons/{season.slug}/{page}" for page in pages]
    replies = [Client().get(path) for path in paths]
    assert {reply.status_code for reply in replies} == {200}
    files = [export(sample.event, kind, "csv") for kind in export_kinds()]
    frames = [_season_update(season.pk)["frame"] for season in sample.seasons]
    text = b"".join([*(reply.content for reply in replies), *files]).decode() + "".join(frames)
    return text.replace("Zelda Quillon", "")


def test_contact_details_and_notes_are_never_public(zelda):
    seen = all_that_the_public_sees(zelda)
    assert NAME in seen
    assert CONTACT not in seen
    assert "taught it" not in seen


def test_a_hidden_player_leaves_public_pages_and_changes_nobodys_standings(zelda):
    before, profile = figures(zelda), f"{zelda.home}players/{zelda.ids[NAME]}/"
    set_hidden(*zelda.as_owner, zelda.ids[NAME], True)
    assert figures(zelda) == before
    assert "Zelda" not in all_that_the_public_sees(zelda)
    assert [Client().get(path).status_code for path in (profile, f"/api/v1{profile}")] == [404] * 2
    assert NAME in zelda.member_browser().get(profile).text
    set_hidden(*zelda.as_owner, zelda.ids[NAME], False)
    assert (zelda.rows()[0]["player"], Client().get(profile).status_code) == (NAME, 200)


def test_a_hidden_player_is_hidden_in_the_next_event_too(sample):
    set_hidden(*sample.as_owner, sample.ids["Ana"], True)
    [entrant] = sample.enter(["Ana"])
    entering.update_entrant(*sample.desk, entrant.pk, {"nickname": ""})
    assert sample.rows()[0]["player"] == Player.objects.get(pk=sample.ids["Ana"]).alias


def test_an_events_nickname_keeps_the_name_out_of_the_league_too(zelda):
    entering.update_entrant(*zelda.desk, zelda.id(NAME), {"nickname": "Q"})
    assert "Zelda" not in all_that_the_public_sees(zelda)
    assert NAME not in zelda.member_browser().get(f"{zelda.home}log/").text.replace("Quillon", "")


def test_anonymising_leaves_no_trace_in_the_database_and_changes_no_figure(zelda):
    pk = zelda.ids[NAME]
    penalties.add_penalty(
        *zelda.desk, entrant_id=zelda.id(NAME), amount=Decimal(1), reason=f"{NAME} was late"
    )
    announcements.announce(*zelda.desk, f"請{NAME}到櫃檯")
    rename_player(*zelda.as_owner, pk, "Zelda Married")
    ImportedName.objects.create(club=zelda.club, key="k", player_id=pk)
    before, phone = figures(zelda), zelda.phone_browser("Zelda Married")
    with refused("forbidden"):
        anonymise_player(zelda.club, zelda.staff("organiser"), pk, ["anonymise"])
    with refused("anonymise"):
        anonymise_player(*zelda.as_owner, pk)
    anonymise_player(*zelda.as_owner, pk, ["anonymise"])
    assert figures(zelda) == before
    models = apps.get_app_config("tournaments").get_models()
    everything = repr([list(model.objects.values_list()) for model in models])
    assert "zelda" not in everything.replace("Zelda Quillon", "").lower()
    log, alias = [sentence(entry) for entry in AuditEntry.objects.all()], Player.objects.get(pk=pk)
    assert f"Round 1, table 1: entered {alias} 9, Bo 8, Zelda Quillon 7" in log
    assert phone.get(f"{zelda.url}me/").status_code != 200
    with refused("anonymised"):
        set_hidden(*zelda.as_owner, pk, False)


def test_merging_gives_the_ratings_and_totals_of_one_player_all_along(sample):
    one = Sample()
    for club, other in ((sample, "Hana"), (one, "Ana")):
        club.add(Ana=2, Bo=1)
        club.add(**{other: 1, "Bo": 2})
        club.add(Ana=3, Chidi=1)
    season, ids = sample.season(), (sample.ids["Ana"], sample.ids["Hana"])
    parts.set_members(season, sample.owner, {pk: {"opening_points": 10} for pk in ids})
    ImportedName.objects.create(club=sample.club, key="k", player_id=ids[1])
    sample.ratings()
    with refused("merge"):
        merge_players(*sample.as_owner, *ids)
    merge_players(*sample.as_owner, *ids, ["merge"])
    assert sample.ratings() == one.ratings()
    assert sample.totals(season) == {"Ana": "41", "Bo": "12", "Chidi": "3"}
    assert sample.enter(["Hana"])[0].player_id == ImportedName.objects.get().player_id == ids[0]


def test_merging_changes_no_events_standings_and_no_closed_season(zelda):
    rows = figures(zelda)[0]
    merge_players(*zelda.as_owner, zelda.ids["Gus"], zelda.ids[NAME], ["merge"])
    now = figures(zelda)[0]
    assert now[0] == rows[0]
    assert [row[1:] for row in now[2]] == [row[1:] for row in rows[2]]
    assert sentence(zelda.event.audit_entries.latest("pk")) == "Merged a duplicate into Gus"


def test_merging_with_a_hidden_duplicate_exposes_nobody(zelda):
    twin = add_player(*zelda.as_owner, NAME, ["same_name"])
    set_hidden(*zelda.as_owner, zelda.ids[NAME], True)
    merge_players(*zelda.as_owner, twin.pk, zelda.ids[NAME], ["merge"])
    zelda.ids[NAME] = twin.pk
    assert "Zelda" not in all_that_the_public_sees(zelda)


@pytest.mark.parametrize(("other", "where"), [("Bo", "Night, round 1, table 1"), ("Ana", "Hive")])
def test_two_who_sat_at_one_table_cannot_be_merged(zelda, other, where):
    with refused("same_table") as caught:
        merge_players(*zelda.as_owner, zelda.ids[NAME], zelda.ids[other], ["merge"])
    assert caught.value.details[0].startswith(where)


def test_a_removed_play_does_not_stop_a_merge_and_then_cannot_be_restored(sample):
    play = sample.add(Ana=1, Bo=2)
    recording.remove_play(*sample.as_owner, play.pk)
    merge_players(*sample.as_owner, sample.ids["Ana"], sample.ids["Bo"], ["merge"])
    with refused("players_changed"):
        recording.restore_play(*sample.as_owner, play.pk)


def test_merged_entrants_who_are_later_drawn_together_are_rated_once(sample):
    sample.enter(3)
    merge_players(*sample.as_owner, sample.ids["Ana"], sample.ids["Bo"], ["merge"])
    sample.seat_in_order()
    sample.record(1, [1, 3, 2])
    assert {name: r[2:] for (name, _game), r in sample.ratings().items()} == {
        "Ana": (1, 1),
        "Chidi": (1, 0),
    }


def test_only_a_player_with_no_history_is_deleted(sample):
    sample.add(Ana=1, Bo=2)
    with refused("has_played"):
        delete_player(*sample.as_owner, sample.ids["Ana"], ["delete_player"])
    delete_player(*sample.as_owner, sample.ids["Gus"], ["delete_player"])
    assert sample.club.players.count() == 7


def test_leaving_an_event_does_not_cost_a_player_their_opening_total(sample):
    season = sample.season()
    parts.set_members(season, sample.owner, {sample.ids["Ana"]: {"opening_points": 7}})
    entering.remove_entrant(*sample.desk, sample.enter(["Ana"])[0].pk)
    assert sample.totals(season) == {"Ana": "7"}


def test_a_hidden_player_is_hidden_at_an_online_table_too(sample):
    set_up_game(*sample.desk, "pit", PitSettings(online=True, options={"hands": 1}))
    sample.enter(3)
    sample.seat_in_order(3)
    set_hidden(*sample.as_owner, sample.ids["Bo"], True)
    alias = Player.objects.get(pk=sample.ids["Bo"]).alias
    assert [seat["name"] for seat in Match.objects.get().seats] == ["Ana", alias, "Chidi"]


def test_neither_a_sign_up_nor_a_private_event_renames_a_known_player(sample):
    season = sample.season(public=True)
    sample.add(Ana=2, Bo=1)

    def shown():
        rows = Client().get(f"/api/v1/seasons/{season.slug}/standings/").json()["results"]
        return rows[0]["player"]

    sample.enter(["Ana"], nickname="Dunce")
    assert shown() == "Ana"
    sample.set(public=False)
    sample.enter(["Bo", "Chidi"])
    sample.seat_in_order()
    sample.record(1, [3, 2, 1])
    assert shown() == "Ana"
    sample.set(public=True)
    assert shown() == "Dunce"


def test_seeding_from_a_season_keeps_a_name_behind_its_nickname(zelda):
    entering.update_entrant(*zelda.desk, zelda.id(NAME), {"nickname": "Q"})
    final = create_event(*zelda.as_owner, {"name": "Final", "public": True})
    seeding.seed_from_season(final, zelda.owner, zelda.seasons[0], 1)
    assert final.entrants.get().shown_name == "Q"


def test_anonymising_takes_the_name_out_of_teams(zelda):
    pk, team = zelda.ids[NAME], f"{NAME} & Bo"
    entering.update_entrant(*zelda.desk, zelda.id(NAME), {"team": team})
    closing.reopen_season(zelda.seasons[1], zelda.owner)
    for season in zelda.seasons:
        pair = {player: {"team": team} for player in (pk, zelda.entrant("Bo").player_id)}
        parts.set_members(season, zelda.owner, pair)
    closing.close_season(zelda.seasons[1], zelda.owner, ["loose_ends"])
    anonymise_player(*zelda.as_owner, pk, ["anonymise"])
    assert "Zelda" not in all_that_the_public_sees(zelda)
    assert [len(each.players) for s in zelda.seasons for each in zelda.table(s).teams()] == [2, 2]


def whole_log():
    return "\n".join(sentence(entry) for entry in AuditEntry.objects.order_by("pk"))


def test_anonymising_a_substitute_spares_the_player_whose_place_they_took(sample):
    sample.add(Gus=2, Hana=1)
    entering.update_entrant(*sample.desk, sample.enter(["Gus"])[0].pk, {"name": NAME})
    before = whole_log()
    anonymise_player(*sample.as_owner, sample.entrant(NAME).player_id, ["anonymise"])
    assert "Zelda" not in whole_log()
    assert whole_log().count("Gus") == before.count("Gus") > 0


def test_anonymising_spares_another_event_where_their_nickname_is_someones_name(sample):
    play = sample.add(note="Gus taught it", Gus=2, Hana=1)
    [entrant] = sample.enter([NAME], nickname="Gus")
    anonymise_player(*sample.as_owner, entrant.player_id, ["anonymise"])
    play.refresh_from_db()
    assert play.note == "Gus taught it"


def test_anonymising_someone_known_by_a_number_leaves_the_scores_in_the_log(zelda):
    entering.update_entrant(*zelda.desk, zelda.id(NAME), {"nickname": "8"})
    anonymise_player(*zelda.as_owner, zelda.ids[NAME], ["anonymise"])
    assert "9, Bo 8, Zelda Quillon 7" in whole_log()
    assert NAME not in whole_log().replace("Zelda Quillon", "")


def test_an_anonymised_player_is_not_carried_into_the_next_season(sample):
    season, pair = sample.season(), (sample.ids["Ana"], sample.ids["Bo"])
    parts.set_members(season, sample.owner, {pk: {"team": "Reds"} for pk in pair})
    anonymise_player(*sample.as_owner, pair[0], ["anonymise"])
    closing.close_season(season, sample.owner)
    assert list(sample.totals(closing.start_next_season(season, sample.owner, {}))) == ["Bo"]


def test_the_manage_page_lists_former_names_after_a_rename_and_a_merge(sample):
    ana = sample.ids["Ana"]
    rename_player(*sample.as_owner, ana, "Anna")
    merge_players(*sample.as_owner, ana, sample.ids["Gus"], ["merge"])
    page = sample.browser().get(f"{sample.home}players/{ana}/manage/")
    assert "Also found as Ana, Gus." in page.text


def test_a_hidden_players_name_is_in_no_announcement_until_they_are_shown_again(zelda):
    typed = [f"{NAME.upper()} and Zelda Quillon to the desk", "Quill has lost a quill"]
    for text in typed:
        announcements.announce(*zelda.desk, text)

    def announced():
        return [each["text"] for each in Client().get(f"{zelda.api_url}announcements/").json()]

    set_hidden(*zelda.as_owner, zelda.ids[NAME], True)
    alias = Player.objects.get(pk=zelda.ids[NAME]).alias
    assert announced() == [f"{alias} has lost a quill", f"{alias} and Zelda Quillon to the desk"]
    assert "zelda" not in all_that_the_public_sees(zelda).lower()
    set_hidden(*zelda.as_owner, zelda.ids[NAME], False)
    assert announced() == typed[::-1]


def test_a_hidden_players_name_leaves_the_names_of_teams_until_they_are_shown(zelda):
    team, pk = f"{NAME} and friends", zelda.ids[NAME]
    parts.set_members(zelda.seasons[0], zelda.owner, {pk: {"team": team}})
    zelda.seasons[1].final_rows.update(team=team)
    zelda.event.entrants.update(team=zelda.event.teams.create(name=team))
    set_hidden(*zelda.as_owner, pk, True)
    assert [each.team for each in zelda.table(zelda.seasons[0]).teams()] == [team]
    seen = all_that_the_public_sees(zelda)
    assert NAME not in seen
    assert f"{zelda.club.players.get(pk=pk).alias} and friends" in seen
    set_hidden(*zelda.as_owner, pk, False)
    assert team in all_that_the_public_sees(zelda)
