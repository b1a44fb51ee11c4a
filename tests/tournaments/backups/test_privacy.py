"""A restore shows nothing that has been hidden since."""

import pytest
from django.db import connection

from tests.support.backups import ruin, run
from tests.support.league import Sample
from tests.support.pairs import Doubles
from tests.tournaments.backups.test_access import copy_of
from tournaments.backups import automatic
from tournaments.events.access import own_entrant
from tournaments.events.entrants.links import reissue_link
from tournaments.leagues.change import league_of
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.players.editing import add_player, merge_players, set_hidden
from tournaments.leagues.settings import update_league
from tournaments.models import Event, Player


@pytest.fixture
def sample(laptop):
    sample = Sample()
    league_of(sample.club)
    for name in ("Zelda Quill", "Zelda Qill"):
        sample.ids[name] = add_player(*sample.as_owner, name).pk
        sample.add(note="Zelda was late", **{name: 1, "Bo": 2})
    return sample


@pytest.mark.parametrize("since", ["nothing", "damaged", "restored"])
def test_hidden_and_anonymised_players_stay_so(sample, laptop, good, tmp_path, since, capsys):
    run("backup", early := tmp_path / "early.backup")
    zelda, bo = sample.ids["Zelda Quill"], sample.ids["Bo"]
    merge_players(*sample.as_owner, zelda, sample.ids["Zelda Qill"], ["merge"])
    anonymise_player(*sample.as_owner, zelda, ["anonymise"], ["Zelda was late"])
    set_hidden(*sample.as_owner, bo, True)
    unnamed = Player.objects.filter(pk__in=[zelda, bo]).order_by("pk").values()
    before = list(unnamed)
    if since == "damaged":
        automatic.make_backup(automatic.Kind.CHANGES, "")
        ruin(laptop, since)
    elif since == "restored":
        run("restore", good)
    run("restore", early)
    assert list(unnamed.all()) == before
    assert sample.club.players.exclude(alias="").count() == 3
    connection.ensure_connection()
    assert [row for row in connection.connection.iterdump() if "Zelda" in row] == []
    assert "Stays hidden: Bo" in capsys.readouterr().err


def test_standings_stay_hidden_and_plays_still_need_approval(sample, tmp_path):
    event = Event.objects.filter(pk=sample.event.pk)
    event.update(standings_top=8)
    run("backup", early := tmp_path / "early.backup")
    event.update(standings_hidden=True, standings_top=3)
    update_league(*sample.as_owner, {"needs_approval": True})
    run("restore", early)
    assert event.values_list("public", "standings_hidden", "standings_top").get() == (True, True, 3)
    assert league_of(sample.club).needs_approval


def test_another_person_under_a_reused_id_is_not_anonymised(sample, laptop, tmp_path, capsys):
    with copy_of(laptop, tmp_path / "server"):
        sample.enter(["Theirs"])
        run("backup", early := tmp_path / "early.backup")
    sample.enter(["Ours"])
    ours = sample.club.players.get(name="Ours").pk
    for player in (ours, sample.ids["Zelda Quill"]):
        anonymise_player(*sample.as_owner, player, ["anonymise"])
    run("restore", early)
    assert Player.objects.get(pk=ours).name == "Theirs"
    assert Player.objects.get(pk=sample.ids["Zelda Quill"]).anonymised
    assert "someone else: Theirs" in capsys.readouterr().err


def test_one_of_a_pair_stays_anonymous_and_only_their_link_stays_dead(laptop, tmp_path):
    doubles = Doubles("Ana & Zelda Quill", "Cy & Dee")
    doubles.play_a_round()
    run("backup", early := tmp_path / "early.backup")
    phones = [doubles.phone(name) for name in ("Ana", "Zelda Quill", "Cy")]
    reissue_link(*doubles.desk, doubles.member("Cy").pk)
    anonymise_player(*doubles.as_owner, doubles.player("Zelda Quill"), ["anonymise"])
    run("restore", early)
    assert [bool(own_entrant(doubles.event, phone)) for phone in phones] == [True, False, False]
    assert [row for row in connection.connection.iterdump() if "Zelda" in row] == []
    assert doubles.labels()[0].startswith("Ana & P-")
