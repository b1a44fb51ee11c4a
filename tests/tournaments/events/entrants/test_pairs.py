"""Fixed pairs: entering them, their links, finding partners, and substitutes."""

import pytest

from tests.support.evening import Evening, refused
from tests.support.pairs import FOUR_PAIRS, Doubles, pairs_from
from tournaments.accounts.actor import Actor
from tournaments.events.access import own_entrant
from tournaments.events.entrants import entering, links, pairs
from tournaments.events.entrants.entering import Person
from tournaments.events.entrants.lineups import Lineups
from tournaments.events.results import recording
from tournaments.events.seating import seats
from tournaments.events.setup.copies import copy_event
from tournaments.events.stages.editing import update_stage
from tournaments.online.hosted_game import GameSettings
from tournaments.online.settings import set_up_game
from tournaments.online.tables import set_online

pytestmark = pytest.mark.django_db


@pytest.fixture
def doubles():
    return Doubles(*FOUR_PAIRS)


def lineups(doubles, name):
    """Who played each round for the pair that has this person."""
    read, pair = Lineups.read(doubles.event), doubles.id(name)
    rounds = doubles.event.rounds.order_by("number")
    return [" ".join(sorted(x.name for x in read.in_round(pair, r.number))) for r in rounds]


def test_a_pair_is_drawn_and_ranked_as_one_at_tables_of_two(doubles):
    doubles.draw()
    assert [len(table) for table in doubles.plan()[0].values()] == [2, 2]
    doubles.play()
    assert doubles.column().keys() == {*FOUR_PAIRS[:3], "The Aces (Gus & Hana)"}
    assert doubles.club.players.count() == 8


def test_a_nickname_stands_for_one_of_the_two():
    doubles = Doubles()
    entering.add_entrants(*doubles.desk, [Person("Ana", partner=Person("Robert", "Bo"))])
    assert (doubles.entrant("Ana").name, doubles.labels()) == ("Ana & Robert", ["Ana & Bo"])


def test_the_longest_names_fit(doubles):
    [pair] = doubles.add(f"{'x' * 100}: {'y' * 100} & {'z' * 100}")
    pair.full_clean(
        exclude=["player", "team", "fixed_table", "claimed_at", "signed_up_by", "imported_by"]
    )


def test_a_name_in_a_second_pair_must_be_a_second_person(doubles):
    with refused("same_name"):
        doubles.add("Ivo & bo")
    with refused("same_name"):
        doubles.substitute("Cy", "Bo")
    with refused("same_name"):
        pairs.update_member(*doubles.desk, doubles.member("Cy").pk, {"name": "Bo"})
    doubles.add("Ivo & Bo", confirmed=["same_name"])
    assert len({each.player_id for each in doubles.event.pair_members.filter(name="Bo")}) == 2


def test_pairs_are_refused_where_they_do_not_fit(doubles):
    with refused("has_entrants"):
        doubles.set(pairs=False)
    with refused("pairs_with_sides"):
        update_stage(*doubles.desk, 1, {"sides": "2v2"})
    with refused("pairs_with_sides"):
        Doubles(ready_made="rotating-partners")
    with refused("pairs_online"):
        set_up_game(*doubles.desk, "empire-builder", GameSettings(online=True))
    set_up_game(*doubles.desk, "empire-builder", GameSettings())
    doubles.draw()
    with refused("pairs_online"):
        set_online(*doubles.desk, 1, 1, True)
    singles = Evening()
    with refused("not_in_pairs"):
        entering.add_entrants(*singles.desk, pairs_from("Ana & Bo"))
    set_up_game(*singles.desk, "empire-builder", GameSettings(online=True))
    with refused("pairs_online"):
        singles.set(pairs=True)


def test_someone_alone_is_not_seated_until_they_have_a_partner(doubles):
    ivo, jun, kofi = doubles.add("Ivo", "Jun", "Kofi")
    phone = doubles.phone("Jun")
    assert ivo.status == "registered"
    with refused("no_partner"):
        doubles.mark("playing", "Ivo")
    number = doubles.draw(publish=False)
    with refused("no_partner"):
        seats.move_players(*doubles.desk, number, [ivo.pk], 1)
    with refused("not_two_alone"):
        pairs.pair_up(*doubles.desk, [ivo.pk, doubles.id("Ana")])
    pairs.pair_up(*doubles.desk, [jun.pk, ivo.pk])
    pairs.add_partner(*doubles.desk, kofi.pk, Person("Lena"))
    doubles.mark("playing", "Ivo", "Kofi")
    assert doubles.labels()[4:] == ["Ivo & Jun", "Kofi & Lena"]
    assert own_entrant(doubles.event, phone) == ivo
    pairs.split_pair(*doubles.desk, ivo.pk)
    assert (doubles.entrant("Ivo").status, own_entrant(doubles.event, phone).name) == (
        "registered",
        "Jun",
    )
    with refused("has_played"):
        pairs.split_pair(*doubles.desk, doubles.id("Ana"))


def test_pairing_up_frees_a_place_for_the_waiting_list():
    doubles = Doubles(signup_open=True, capacity=2)
    ana, bo, waiting = (
        links.sign_up(doubles.event, Actor(), x) for x in pairs_from("Ana", "Bo", "Cy & Dee")
    )
    assert waiting.status == "waiting"
    pairs.pair_up(*doubles.desk, [ana.pk, bo.pk])
    assert doubles.entrant("Cy").status == "registered"


def test_signing_up_again_names_a_partner_and_enters_nobody_twice():
    doubles = Doubles(signup_open=True)
    links.sign_up(doubles.event, Actor(), Person("Ana"))
    for line in ("Aces: Bo & Ana", "Ana & Bo", "Ana"):
        links.sign_up(doubles.event, doubles.phone("Ana"), *pairs_from(line))
    assert doubles.labels() == ["Aces (Ana & Bo)"]
    assert (bool(doubles.member("Ana").claimed_at), doubles.member("Bo").claimed_at) == (True, None)
    with refused("same_name"):
        links.sign_up(doubles.event, Actor(), *pairs_from("Bo & Ana"))


def test_a_name_behind_a_nickname_is_recognised_at_the_desk_but_not_given_away_to_a_phone():
    doubles = Doubles(signup_open=True)
    links.sign_up(doubles.event, Actor(), Person("Ana", partner=Person("Robert", "Bo")))
    with refused("same_name"):
        doubles.add("Cy & Robert")
    assert links.sign_up(doubles.event, Actor(), Person("Robert")).name == "Robert"


def test_each_claims_their_own_name_and_a_new_link_shuts_out_only_them(doubles):
    room = Actor(links=[doubles.event.room_code])
    ana, bo = (links.claim(doubles.event, room, doubles.member(n).pk) for n in ("Ana", "Bo"))
    with refused("already_claimed"):
        links.claim(doubles.event, room, bo.pk)
    links.reissue_link(*doubles.desk, bo.pk)
    held = [own_entrant(doubles.event, Actor(links=[x.link])) for x in (ana, bo, ana.entrant)]
    assert held == [ana.entrant, None, None]
    links.reissue_all_links(*doubles.desk, ["reissue_all"])
    assert own_entrant(doubles.event, Actor(links=[ana.link])) is None


def test_a_pair_cannot_confirm_its_own_report(doubles):
    doubles.seat_in_order(2)
    doubles.report("Ana", 1, [9, 3])
    assert doubles.report("Bo", 1, [9, 3], revision=1).status == "pending"
    with refused("own_report"):
        recording.answer_report(doubles.event, doubles.phone("Bo"), 1, 1, revision=1, agree=True)
    recording.answer_report(doubles.event, doubles.phone("Dee"), 1, 1, revision=1, agree=True)
    assert doubles.column("games")["Ana & Bo"] == 1


def test_a_substitute_takes_the_games_that_have_no_result(doubles):
    doubles.play_a_round()
    doubles.seat_in_order(2)
    before, old_phone = doubles.column()["Ana & Bo"], doubles.phone("Bo")
    doubles.substitute("Bo", "Ivo")
    assert doubles.column()["Ana & Ivo"] == before
    assert lineups(doubles, "Ana") == ["Ana Bo", "Ana Ivo"]
    assert own_entrant(doubles.event, old_phone) is None
    assert own_entrant(doubles.event, doubles.phone("Bo")) is None
    with refused("same_name"):
        doubles.substitute("Cy", "Bo")


def test_whoever_stepped_out_may_come_back_in_either_place(doubles):
    for leaver, newcomer in (("Bo", "Ivo"), ("Ana", "bo"), ("Ivo", "Ana")):
        doubles.play_a_round()
        doubles.substitute(leaver, newcomer)
    doubles.play_a_round()
    assert lineups(doubles, "Ana") == ["Ana Bo", "Ana Ivo", "Bo Ivo", "Ana Bo"]
    doubles.substitute("Ana", "Ivo", from_round=1)
    assert lineups(doubles, "Ana") == ["Bo Ivo", "Ana Ivo", "Bo Ivo", "Bo Ivo"]


def test_the_desk_can_say_from_which_round_and_take_a_mistake_back(doubles):
    doubles.play_a_round()
    doubles.play_a_round()
    doubles.seat_in_order(2)
    doubles.substitute("Dee", "Jun", from_round=4)
    assert lineups(doubles, "Cy") == ["Cy Dee"] * 3
    doubles.substitute("Bo", "Ivo", from_round=2)
    assert lineups(doubles, "Ana") == ["Ana Bo", "Ana Ivo", "Ana Ivo"]
    doubles.substitute("Ivo", "Bo", from_round=1)
    assert lineups(doubles, "Ana") == ["Ana Bo"] * 3
    assert not doubles.club.players.filter(name="Ivo").exists()


def test_someone_without_a_partner_can_be_the_substitute_and_keeps_their_phone(doubles):
    doubles.add("Ivo")
    phone = doubles.phone("Ivo")
    pair = pairs.substitute(*doubles.desk, doubles.member("Bo").pk, Person("Ivo", "Ivy"))
    assert pair.shown_name == "Ana & Ivy"
    assert (own_entrant(doubles.event, phone), len(doubles.labels())) == (pair, 4)


def test_a_copy_has_the_pairs_as_they_ended_with_links_of_their_own(doubles):
    doubles.play_a_round()
    doubles.substitute("Bo", "Ivo")
    copy = copy_event(*doubles.desk, "Again", None, players=True)
    assert [each.name for each in copy.entrants.order_by("number")] == doubles.labels()
    old, new = (x.pair_members.exclude(position=None) for x in (doubles.event, copy))
    assert {each.player_id for each in new} == {each.player_id for each in old}
    assert not {each.link for each in new} & {each.link for each in old}


def test_removing_a_pair_takes_its_new_players_off_the_clubs_list(doubles):
    entering.remove_entrant(*doubles.desk, doubles.id("Ana"))
    assert doubles.club.players.count() == 6
