"""A member's one link acts for them in every event, until it is revoked."""

import pytest

from tests.support.evening import refused
from tests.support.members import Members
from tournaments.accounts.actor import Actor
from tournaments.errors import NotFound
from tournaments.events.access import access_to, listed_events, own_entrant
from tournaments.events.entrants import entering, links, pairs
from tournaments.events.entrants.entering import Person
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.players.editing import add_player, merge_players, set_own_link


@pytest.fixture
def club(db):
    """Ana to Dara are at one table of a private event."""
    club = Members()
    club.set(public=False)
    club.enter(4)
    club.seat_in_order()
    return club


def access_version(club):
    club.event.refresh_from_db()
    return club.event.access_version


def test_it_opens_their_own_events_and_no_others(club):
    other = club.new_event("Secret", "Bo")
    assert access_to(club.event.slug, club.own("Ana")).entrant == club.entrant("Ana")
    assert list(listed_events(club.own("Ana"))) == [club.event]
    with refused("no_event", NotFound):
        access_to(other.slug, club.own("Ana"))


def test_revoking_it_ends_everything_since_no_event_link_was_handed_out(club):
    phone, before = club.own_browser("Ana"), access_version(club)
    page = phone.get(f"{club.url}me/opened/", follow=True).text
    assert f"{club.home}me/" in page
    assert club.entrant("Ana").link not in page + str(dict(phone.session))
    assert club.entrant("Ana").claimed_at
    set_own_link(*club.as_owner, club.ids["Ana"], wanted=False)
    assert [phone.get(f"{at}me/").status_code for at in (club.url, club.home)] == [404, 404]
    assert access_version(club) > before, "Open sockets must prove their access again"


def test_an_events_link_never_leads_up_to_the_members(club):
    event, link = club.new_event("Open", signup_open=True, public=True), club.link("Ana")
    stranger = club.own_browser()
    page = stranger.post(f"/link/sign-up/{event.signup_link}/", {"name": "Ana"}, follow=True).text
    assert event.entrants.get().player_id == club.ids["Ana"]
    assert link not in page
    assert f"{club.home}me/" not in page
    assert [stranger.get(f"{at}me/").status_code for at in (club.url, club.home)] == [404, 404]


def test_the_link_that_was_opened_last_decides(club):
    ana, bo, chidi = club.link("Ana"), club.link("Bo"), club.entrant("Chidi").link
    held = {"Bo": [ana, bo], "Chidi": [ana, chidi], "Ana": [chidi, bo, ana]}
    for name, opened in held.items():
        assert own_entrant(club.event, Actor(links=opened)).name == name
    assert own_entrant(club.event, Actor(links=[ana, club.link("Emil")])) is None
    assert own_entrant(club.event, Actor(links=[chidi, club.link("Emil")])).name == "Chidi"
    assert not listed_events(Actor(links=[ana, club.link("Emil")]))


def test_it_acts_for_one_of_a_pair_until_a_substitute_comes_in(club):
    doubles = club.new_event("Doubles", pairs=True)
    entering.add_entrants(doubles, club.owner, [Person("Ana", partner=Person("Bo"))])
    member = access_to(doubles.slug, club.own("Bo")).member
    assert member.name == "Bo"
    pairs.substitute(doubles, club.owner, member.pk, Person("Gus"))
    assert own_entrant(doubles, club.own("Bo")) is None
    assert own_entrant(doubles, club.own("Gus")) == member.entrant


def test_it_stops_acting_for_a_place_that_the_desk_gives_to_someone_else(club):
    ana, place, before = club.own("Ana"), club.id("Ana"), access_version(club)
    entering.update_entrant(*club.desk, place, {"name": "Gus"})
    assert own_entrant(club.event, ana) is None
    assert access_version(club) > before


def test_a_merge_keeps_one_link_which_then_acts_for_both_histories(club):
    twin = add_player(*club.as_owner, "Anna")
    club.ids["Anna"], ana = twin.pk, club.own("Ana")
    anna, before = club.own("Anna"), access_version(club)
    merge_players(*club.as_owner, twin.pk, club.ids["Ana"], ["merge"])
    assert own_entrant(club.event, anna).name == "Anna"
    assert own_entrant(club.event, ana) is None
    assert access_version(club) > before


def test_anonymising_ends_it(club):
    ana = club.own("Ana")
    anonymise_player(*club.as_owner, club.ids["Ana"], ["anonymise"])
    assert own_entrant(club.event, ana) is None


def test_not_me_forgets_the_member_here_and_leaves_other_phones_alone(club):
    phone, link = club.own_browser("Ana"), club.entrant("Ana").link
    assert phone.post(f"{club.url}do/not-me/").status_code == 422
    phone.post(f"{club.url}do/not-me/", {"confirm": "forget_member"})
    assert phone.get(f"{club.url}me/").status_code == 404
    links.give_up_claim(club.event, club.own("Ana"), ["give_up_claim"])
    assert club.entrant("Ana").link == link


def test_an_organiser_makes_the_missing_links_and_prints_them(club):
    desk, given = club.browser(), club.link("Ana")
    anonymise_player(*club.as_owner, club.ids["Hana"], ["anonymise"])
    desk.post(f"{club.home}do/issue-all-links/")
    made = dict(club.club.players.exclude(link="").values_list("name", "link"))
    assert (len(set(made.values())), made["Ana"]) == (7, given)
    assert all(link in desk.get(f"{club.home}players/links/").text for link in made.values())
    assert desk.get(f"{club.home}players/cards/").text.count('class="with-qr"') == 7
