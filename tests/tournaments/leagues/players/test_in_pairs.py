"""The club's players in fixed pairs: their names, their ratings and their seeds."""

from decimal import Decimal

import pytest
from django.apps import apps

from tests.support.evening import refused
from tests.support.pairs import FOUR_PAIRS, Doubles, pairs_from
from tournaments.events.entrants import entering, links, pairs
from tournaments.events.entrants.entering import Person
from tournaments.events.setup.settings import create_event
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.players import editing
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.players.profiles import ratings_in
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons import parts
from tournaments.leagues.seasons.editing import create_season
from tournaments.leagues.seasons.standings import season_table
from tournaments.leagues.seeding import first_entries, seed_by_rating

pytestmark = pytest.mark.django_db


@pytest.fixture
def doubles():
    doubles = Doubles("Team Quill: Ana & Zebedee Quill", *FOUR_PAIRS[1:])
    doubles.play_a_round()
    return doubles


def everything_stored():
    models = apps.get_app_config("tournaments").get_models()
    return str([list(model._base_manager.values()) for model in models])


def test_renaming_and_merging_rename_the_pair(doubles):
    editing.rename_player(*doubles.as_owner, doubles.player("Cy"), "Cyrus")
    assert "Cyrus & Dee" in doubles.column()
    keep = editing.add_player(*doubles.as_owner, "Deirdre").pk
    editing.merge_players(*doubles.as_owner, keep, doubles.player("Dee"), ["merge"])
    assert "Cyrus & Deirdre" in doubles.column()
    assert doubles.member("Deirdre").player_id == keep


def test_two_in_one_events_pairs_are_not_one_person_and_cannot_be_deleted(doubles):
    for other in ("Dee", "Gus"):
        with refused("same_pairs_event"):
            editing.merge_players(*doubles.as_owner, *map(doubles.player, ("Cy", other)), ["merge"])
    with refused("has_played"):
        editing.delete_player(*doubles.as_owner, doubles.player("Cy"), ["delete_player"])


def test_hiding_one_hides_them_in_the_pairs_name_too(doubles, client):
    who = doubles.player("Zebedee Quill")
    editing.set_hidden(*doubles.as_owner, who, True)
    alias = doubles.club.players.get(pk=who).alias
    assert f"Team {alias} (Ana & {alias})" in doubles.column()
    for page in ("", "screen/", "rounds/1/", "export/results.csv"):
        reply = client.get(doubles.url + page)
        assert (alias in reply.text, "Quill" in reply.text) == (True, False), page
    [later] = doubles.add("Fans of Zebedee Quill: Ivo & Jun")
    assert later.shown_name == f"Fans of {alias} (Ivo & Jun)"
    editing.set_hidden(*doubles.as_owner, who, False)
    assert "Quill" in doubles.labels()[0]
    assert "Quill" in doubles.labels()[-1]


@pytest.mark.parametrize("replaced", [False, True])
def test_anonymising_one_leaves_no_name_behind(doubles, replaced):
    member = doubles.member("Zebedee Quill")
    pairs.update_member(
        *doubles.desk, member.pk, {"nickname": "Zebby", "contact": "zq@example.org"}
    )
    links.open_link(doubles.event, doubles.phone("Ana"))
    if replaced:
        doubles.substitute("Zebedee Quill", "Ivo")
    anonymise_player(*doubles.as_owner, member.player_id, ["anonymise"], clear=["Team Quill"])
    stored = everything_stored()
    assert [each for each in ("Zeb", "Quill", "zq@", member.link) if each in stored] == []
    assert "Ana" in doubles.labels()[0]


def test_the_league_keeps_a_name_that_a_pair_kept_to_the_desk(doubles):
    entering.add_entrants(*doubles.desk, [Person("Ivo", partner=Person("Robert", "Bob"))])
    assert labels(doubles.club.pk, Audience.PUBLIC)[doubles.player("Robert")] == "Bob"
    doubles.event = create_event(*doubles.as_owner, {"name": "Later", "pairs": True})
    entering.add_entrants(doubles.event, doubles.owner, [Person("Cy", "Impostor")])
    assert labels(doubles.club.pk, Audience.PUBLIC)[doubles.player("Cy")] == "Cy"


def test_each_game_is_credited_to_the_two_who_played_it_as_a_team(doubles):
    season = create_season(*doubles.as_owner, {"name": "Spring"})
    parts.count_event(season, doubles.owner, doubles.event.slug, Decimal(1))
    doubles.substitute("Dee", "Ivo")
    doubles.play_a_round()
    recount(doubles.club)
    names = dict(doubles.club.players.values_list("pk", "name"))
    rated = {names[each.player_id]: each for each in ratings_in(doubles.club, None)}
    assert [rated[name].games for name in ("Cy", "Dee", "Ivo")] == [2, 1, 1]
    assert (rated["Ana"].wins, rated["Ana"].mu) == (2, rated["Zebedee Quill"].mu)
    assert rated["Ana"].mu > rated["Dee"].mu > rated["Cy"].mu
    season.refresh_from_db()
    points = {row["player"]: row["points"] for row in season_table(season, names).data()}
    assert points["Cy"] == points["Dee"] == points["Ivo"] != points["Ana"]


def test_a_pair_is_seeded_by_the_mean_of_its_ratings(doubles):
    doubles.event = create_event(*doubles.as_owner, {"name": "Later", "pairs": True})
    lines = "Cy & Dee", "Ivo & Jun", "Gus & Emil", "Ana & Farah"
    entering.add_entrants(doubles.event, doubles.owner, pairs_from(*lines))
    assert seed_by_rating(doubles.event, doubles.owner) == 3
    assert [each.entrant.name for each in first_entries(doubles.event)] == [
        lines[i] for i in (3, 2, 0, 1)
    ]


@pytest.mark.parametrize("leaves_by", ["substitution", "removal"])
def test_anonymising_finds_the_nicknames_of_an_entry_that_is_gone(doubles, leaves_by):
    player = doubles.player("Zebedee Quill")
    doubles.event = create_event(*doubles.as_owner, {"name": "Later", "pairs": True})
    later = doubles.event, doubles.owner
    entering.add_entrants(*later, [Person("Ivo", partner=Person("Zebedee Quill", "Zigzag"))])
    member = doubles.member("Zebedee Quill")
    pairs.update_member(*later, member.pk, {"nickname": "Zebby"})
    if leaves_by == "substitution":
        pairs.substitute(*later, member.pk, Person("Jo"))
    else:
        entering.remove_entrant(*later, member.entrant_id)
    anonymise_player(*doubles.as_owner, player, ["anonymise"], clear=["Team Quill"])
    stored = everything_stored()
    assert [each for each in ("Zigzag", "Zebby", "Zebedee") if each in stored] == []
    assert "Ivo" in stored
