from tests.support.evening import refused
from tournaments.accounts.actor import Actor
from tournaments.events.entrants import entering, links
from tournaments.events.entrants.entering import Person
from tournaments.events.entrants.roster import roster
from tournaments.events.setup.settings import create_event
from tournaments.models import Player


def statuses(evening):
    return dict(evening.event.entrants.values_list("name", "status"))


def labels(evening):
    return [label for _entrant, label in roster(evening.event)]


def test_namesakes_are_allowed_once_confirmed_and_told_apart(evening):
    evening.enter(["Ana", "Bo"])
    with refused("same_name") as caught:
        evening.enter(["Chidi", "  ANA "])
    assert (caught.value.details, labels(evening)) == (("ANA",), ["Ana", "Bo"])
    [second] = entering.add_entrants(*evening.desk, [Person("Ana")], confirmed=["same_name"])
    assert labels(evening) == ["Ana #1", "Ana #3", "Bo"]
    entering.update_entrant(*evening.desk, second.pk, {"nickname": "Tall Ana"})
    assert labels(evening) == ["Ana", "Bo", "Tall Ana"]


def test_one_bad_name_adds_nobody(evening):
    with refused("name_too_long"):
        evening.enter(["Ana", "x" * 101])
    assert (labels(evening), Player.objects.count()) == ([], 0)


def test_a_returning_player_is_the_same_player_of_the_club(evening):
    [first] = evening.enter(["Ana"])
    later = create_event(evening.club, evening.owner, {"name": "Next week"})
    [again] = entering.add_entrants(later, evening.owner, [Person("ana")])
    [elsewhere] = type(evening)().enter(["Ana"])
    assert first.player == again.player != elsewhere.player


def test_sign_up_fills_the_capacity_then_the_waiting_list_in_order(evening):
    with refused("signup_closed"):
        links.sign_up(evening.event, Actor(), Person("Early"))
    evening.set(signup_open=True, capacity=2)
    for name in ("Ana", "Bo", "Chidi", "Dara", "Emil"):
        links.sign_up(evening.event, Actor(), Person(name))
    assert list(statuses(evening).values()).count("waiting") == 3
    links.withdraw(evening.event, evening.phone("Ana"), ["withdraw"])
    evening.set(capacity=3)
    assert statuses(evening) == {
        "Ana": "dropped",
        "Bo": "registered",
        "Chidi": "registered",
        "Dara": "registered",
        "Emil": "waiting",
    }


def test_signing_up_twice_from_one_phone_enters_one_player(evening):
    evening.set(signup_open=True)
    first = links.sign_up(evening.event, Actor(), Person("Ana"))
    assert links.sign_up(evening.event, evening.phone("Ana"), Person("Ana")) == first


def test_a_name_goes_to_the_first_phone_until_the_desk_undoes_the_claim(evening):
    [ana] = evening.enter(["Ana"])
    in_the_room = Actor(links=[evening.event.room_code])
    with refused("forbidden"):
        links.claim(evening.event, Actor(), ana.pk)
    old_link = links.claim(evening.event, in_the_room, ana.pk).link
    with refused("already_claimed"):
        links.claim(evening.event, in_the_room, ana.pk)
    links.reissue_link(*evening.desk, ana.pk)
    assert links.claim(evening.event, in_the_room, ana.pk).link != old_link


def test_someone_who_has_a_seat_can_be_dropped_but_not_removed(in_play):
    in_play.enter(["Typo"])
    entering.remove_entrant(*in_play.desk, in_play.id("Typo"))
    with refused("has_played"):
        entering.remove_entrant(*in_play.desk, in_play.id("Ana"))
    assert (len(labels(in_play)), Player.objects.count()) == (8, 8)


def test_an_unranked_organiser_leaves_no_gap_in_the_ranks(evening):
    evening.enter(4)
    entering.update_entrant(*evening.desk, evening.id("Chidi"), {"ranked": False})
    evening.seat_in_order()
    evening.play()
    assert evening.column("rank") == {"Ana": 1, "Bo": 2, "Dara": 3, "Chidi": None}
