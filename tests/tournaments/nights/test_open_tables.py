"""Chairs, waiting lists, the allotment and results."""

from dataclasses import replace
from datetime import date, time

import pytest

from tests.support.due import set_now
from tests.support.nights import scores
from tournaments.accounts.actor import Actor
from tournaments.errors import Conflict, Forbidden, NeedsConfirming
from tournaments.events.entrants import entering
from tournaments.leagues.players import editing
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.plays import recording
from tournaments.leagues.plays.queries import play_ids
from tournaments.leagues.settings import rename_game, update_league
from tournaments.nights import allotting, chairs, offers, planning, playing
from tournaments.nights.access import Sender


def test_the_last_chair_goes_to_one_and_the_waiting_list_moves_up_in_order(club):
    table = club.offer("Ana", "Bo", "Chidi", "Dara", "Chidi", most=2)
    assert club.at(table) == (["Ana", "Bo"], ["Chidi", "Dara"])
    for _sent_twice in range(2):
        chairs.leave(club.by("Ana"), table.pk)
    assert club.at(table) == (["Bo", "Chidi"], ["Dara"])
    offers.change_table(club.by(), table.pk, {"most": 3})
    assert club.at(table) == (["Bo", "Chidi", "Dara"], [])
    with pytest.raises(Conflict, match="Take some off"):
        offers.change_table(club.by(), table.pk, {"most": 2})


def test_someone_who_moves_up_frees_their_other_chair_for_the_next(club):
    first, second = club.offer("Ana", "Bo", most=2), club.offer("Chidi", "Dara", "Emil", most=2)
    with pytest.raises(NeedsConfirming, match="will move here"):
        chairs.join(club.by("Chidi"), first.pk)
    chairs.join(club.by("Chidi", "wait_to_move"), first.pk)
    chairs.leave(club.by("Ana"), first.pk)
    assert [club.at(first), club.at(second)] == [(["Bo", "Chidi"], []), (["Dara", "Emil"], [])]


def test_a_second_table_replaces_one_at_the_same_time_and_asks_if_it_overlaps(club):
    first, same = club.offer(host="Ana"), club.offer()
    overlapping, later = club.offer(time=time(20)), club.offer(time=time(22))
    with pytest.raises(NeedsConfirming, match="Give that one up"):
        chairs.join(club.by("Ana"), same.pk)
    chairs.join(club.by("Ana", "move"), same.pk)
    chairs.join(club.by("Ana"), later.pk)
    with pytest.raises(NeedsConfirming, match="overlaps"):
        chairs.join(club.by("Ana"), overlapping.pk)
    assert [club.at(t)[0] for t in (first, same, overlapping, later)] == [[], ["Ana"], [], ["Ana"]]
    assert club.board().card_of(first).table.host is None
    with pytest.raises(Conflict, match="Ana is down for table 2"):
        offers.change_table(club.by(), later.pk, {"time": None})


def test_a_member_answers_for_themselves_their_guests_and_their_own_table(club):
    table, other = club.offer("Bo", "Chidi", by="Ana", host="Ana", most=5), club.offer()
    guest = chairs.join(club.by("Bo", "new_player"), table.pk, "A guest").player_id
    link = editing.set_own_link(*club.as_owner, club.ids["Dara"], wanted=True).link
    # Her own link says who she is, whatever she claims.
    dara = Sender(club.club, Actor(links=[link]), club.ids["Ana"], ["move", "remove_table"])
    for forbidden in (
        lambda: chairs.leave(dara, table.pk, guest),
        lambda: chairs.join(dara, other.pk, "Bo"),
        lambda: allotting.rank_games(dara, club.night.pk, [], "Bo"),
        lambda: offers.remove_table(dara, table.pk),
        lambda: offers.change_table(club.by("Bo"), table.pk, {"most": 9}),
        lambda: playing.start_table(dara, table.pk),
        lambda: allotting.allot_night(dara, club.night.pk),
    ):
        with pytest.raises(Forbidden):
            forbidden()
    chairs.leave(club.by("Bo"), table.pk, guest)
    chairs.leave(club.by("Ana"), table.pk, club.ids["Chidi"])
    assert club.at(table) == (["Ana", "Bo"], [])


def test_a_table_starts_only_with_its_fewest_and_then_its_players_can_join_the_next(club):
    table, following = club.offer("Ana"), club.offer(game="Go")
    with pytest.raises(Conflict, match="needs 2"):
        playing.start_table(club.by("Ana"), table.pk)
    chairs.join(club.by("Bo"), table.pk)
    playing.start_table(club.by("Bo"), table.pk)
    with pytest.raises(Conflict, match="started"):
        chairs.join(club.by("Chidi"), table.pk)
    for name in ("Ana", "Chidi"):
        chairs.join(club.by(name), following.pk)
    with pytest.raises(NeedsConfirming, match="Ana is still playing"):
        playing.start_table(club.by("Chidi"), following.pk)
    playing.end_table(club.by("Ana"), table.pk)
    playing.start_table(club.by("Chidi"), following.pk)
    assert [card.state for card in club.board().cards] == ["finished", "playing"]


def test_a_result_is_one_play_however_many_phones_send_it(club, monkeypatch):
    update_league(*club.as_owner, {"needs_approval": True})
    table, result = club.offer("Ana", "Bo"), scores(club, Ana=10, Bo=7)
    set_now(monkeypatch, "2026-03-04T00:40Z")
    play = playing.log_result(club.by("Ana"), table.pk, result, client_id="a")
    assert (
        playing.log_result(club.by("Bo"), table.pk, scores(club, Bo=7, Ana=10), client_id="b")
        == play
    )
    with pytest.raises(Conflict, match="different result"):
        playing.log_result(club.by("Bo"), table.pk, scores(club, Ana=7, Bo=10), client_id="c")
    assert list(club.club.plays.all()) == [play]
    shown = club.board().card_of(table)
    assert (shown.state, shown.play.status) == ("finished", "pending")
    assert shown.play.played_on == date(2026, 3, 3)

    recording.take_back(club.club, club.member, "a")
    assert club.board().card_of(table).play is None
    again = playing.log_result(club.by(), table.pk, scores(club, Ana=7, Bo=10), client_id="d")
    # The first phone's outbox, which never heard the answer, must not unseat the new result.
    assert playing.log_result(club.by("Ana"), table.pk, result, client_id="a") == play
    assert [club.board().card_of(table).play.id] == list(play_ids(club.club)) == [again.pk]


def test_the_allotment_keeps_chairs_opens_no_short_table_and_can_be_undone(club):
    catan, go = club.offer("Bo", host="Ana", fewest=3), club.offer(game="Go", most=2)
    epic, late = club.offer(game="Epic", fewest=5, most=6), club.offer(game="Hive", time=time(22))
    club.rank("Bo", go, late)
    club.rank("Chidi", epic, go, catan)
    club.rank("Dara", go, late)
    club.rank("Emil", epic, go)
    club.rank("Farah", epic)
    assert allotting.allot_night(club.by(), club.night.pk) == allotting.Outcome(3, 1, 3)
    seated = [sorted(club.at(table)[0]) for table in (catan, go, epic, late)]
    assert seated == [["Ana", "Bo", "Chidi"], ["Dara", "Emil"], [], []]
    allotting.allot_night(club.by(), club.night.pk, time(22))
    chairs.join(club.by("Gus"), go.pk)
    allotting.undo_allotment(club.by(), club.night.pk, time(19))
    seated = [sorted(club.at(table)[0]) for table in (catan, go, late)]
    assert seated == [["Ana", "Bo"], ["Gus"], ["Bo", "Dara"]]


def test_the_allotment_parts_those_who_played_together_last_week(club):
    for pair in ({"Ana": 2, "Chidi": 1}, {"Bo": 2, "Dara": 1}):
        club.add("Go", date(2026, 2, 24), **pair)
    tables = [club.offer(host=host, most=2) for host in ("Ana", "Bo")]
    for name in ("Chidi", "Dara"):
        club.rank(name, tables[0])
    allotting.allot_night(club.by(), club.night.pk)
    assert [club.at(table)[0] for table in tables] == [["Ana", "Dara"], ["Bo", "Chidi"]]


def test_an_allotment_starts_again_if_someone_joins_while_it_is_worked_out(club, monkeypatch):
    table = club.offer("Ana", most=2)
    club.rank("Bo", table)

    def interrupted(search):
        chairs.join(club.by("Chidi"), table.pk)
        return search()

    monkeypatch.setattr(allotting, "calculate", interrupted)
    assert allotting.allot_night(club.by(), club.night.pk).allotted == 0
    assert club.at(table) == (["Ana", "Chidi"], [])


def test_merging_players_leaves_one_chair_and_moves_the_waiting_list_up(club):
    both = club.offer("Ana", "Chidi", host="Bo", most=2)
    later = club.offer(host="Bo", time=time(22), repeats=True)
    club.rank("Bo", both)
    editing.merge_players(*club.as_owner, club.ids["Ana"], club.ids["Bo"], ["merge"])
    assert [club.at(both), club.at(later)] == [(["Ana", "Chidi"], []), (["Ana"], [])]
    board = club.board()
    assert {card.table.host.name for card in board.cards} == {"Ana"}
    assert [each.label for each in board.choosers] == ["Ana"]
    assert club.club.night_series.get().standing_tables.get().host.name == "Ana"


def test_someone_anonymised_or_deleted_gives_up_their_chair_and_leaves_no_name(club):
    table = club.offer("Bo", "Chidi", "Dara", host="Ana", most=2, note="Ana teaches", repeats=True)
    anonymise_player(*club.as_owner, club.ids["Ana"], ["anonymise"])
    editing.delete_player(*club.as_owner, club.ids["Bo"], ["delete_player"])
    assert club.at(table) == (["Chidi", "Dara"], [])
    standing = club.club.night_series.get().standing_tables.get()
    assert standing.host is None
    assert "Ana" not in standing.note + club.board().card_of(table).table.note


def test_merging_games_keeps_tables_and_choices(club):
    typo, right = club.offer(game="Katan"), club.offer()
    club.rank("Ana", typo, right)
    rename_game(*club.as_owner, typo.game_id, "Catan", ["merge_games"])
    board = club.board()
    assert [card.table.game.name for card in board.cards] == ["Catan", "Catan"]
    assert board.choosers[0].games == [right.game_id]


def test_a_play_logged_without_naming_its_table_is_that_tables_result(club):
    def log(client_id, game="Catan", **scored):
        given = replace(scores(club, game, **scored), played_on=club.night.day)
        return playing.log_play_anywhere(club.club, club.member, given, client_id=client_id)

    table, later = club.offer("Ana", "Bo"), club.offer("Ana", "Bo", time=time(22))
    short = club.offer("Chidi", "Dara", fewest=3)
    log("another game", "Azul", Ana=1, Bo=2)
    log("other people", Ana=1, Emil=2)
    log("while they wait for a third", Chidi=1, Dara=2)
    assert [card.play for card in club.board().cards] == [None] * 3
    play = log("a", Ana=10, Bo=7)
    assert playing.log_result(club.by("Bo"), table.pk, scores(club, Ana=10, Bo=7)) == play
    log("a rematch", Ana=3, Bo=7)
    playing.start_table(club.by("Ana"), later.pk)
    assert log("a", Ana=10, Bo=7) == play
    cards = [club.board().card_of(each) for each in (table, later, short)]
    assert [card.state for card in cards] == ["finished", "playing", "gathering"]
    assert cards[0].play.id == play.pk


def test_after_midnight_a_tables_result_is_not_counted_again_under_the_new_date(club, monkeypatch):
    first, second = club.offer("Ana", "Bo"), club.offer("Chidi", "Dara")
    set_now(monkeypatch, "2026-03-04T00:40Z")

    def log(**scored):
        given = replace(scores(club, **scored), played_on=date(2026, 3, 4))
        return playing.log_play_anywhere(club.club, club.member, given)

    playing.log_result(club.by("Ana"), first.pk, scores(club, Ana=10, Bo=7))
    with pytest.raises(NeedsConfirming, match="played twice"):
        log(Ana=10, Bo=7)
    play = log(Chidi=1, Dara=2)
    assert playing.log_result(club.by("Dara"), second.pk, scores(club, Chidi=1, Dara=2)) == play


def test_overlaps_go_by_when_a_table_can_start_now(club, monkeypatch):
    untimed = club.offer("Ana")
    club.offer("Ana", "Bo", time=time(22))
    set_now(monkeypatch, "2026-03-03T21:45Z")
    with pytest.raises(NeedsConfirming, match="overlaps"):
        chairs.join(club.by("Bo"), untimed.pk)


@pytest.mark.parametrize("new_name", ["Settlers", "Azul"])
def test_a_result_follows_its_game_through_a_rename_or_a_merge(club, new_name):
    table, _other = club.offer("Ana", "Bo", game="Katan"), club.offer(game="Azul")
    rename_game(*club.as_owner, table.game_id, new_name, ["merge_games"])
    play = playing.log_result(club.by("Ana"), table.pk, scores(club, "Katan", Ana=10, Bo=7))
    assert play.table.game.name == new_name
    assert not club.club.games.filter(name="Katan").exists()


def test_renaming_or_removing_an_entrant_leaves_the_member_their_chair_and_choices(club):
    table = club.offer("Ana", "Bo")
    allotting.rank_games(club.by("Chidi"), club.night.pk, [table.game_id])
    people = [entering.Person(name) for name in ("Ana", "Bo", "Chidi", "Dara")]
    first, *others = entering.add_entrants(*club.desk, people, confirmed=["overlap"])
    entering.update_entrant(*club.desk, first.pk, {"name": "Anna"})
    for each in others:
        entering.remove_entrant(*club.desk, each.pk)
    assert club.at(table) == (["Ana", "Bo"], [])
    kept = club.club.players.filter(name__in=("Chidi", "Dara"))
    assert [(each.name, each.wishes.count()) for each in kept] == [("Chidi", 1)]


def test_moving_a_night_gives_nobody_two_chairs_in_one_sitting(club):
    next_week = club.nights()[1]
    club.offer("Ana", night=next_week)
    club.offer("Ana", night=next_week, time=time(21))
    with pytest.raises(Conflict, match="2026-03-10: Ana is down for table 2"):
        planning.change_night(club.by(), club.night.pk, {"time": time(21)}, and_later=True)
    planning.change_night(club.by(), club.night.pk, {"time": time(21)})
    assert [night.time for night in club.nights()[:2]] == [time(21), time(19)]
