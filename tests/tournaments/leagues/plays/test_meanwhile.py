"""Plays and players that change while someone else's form is open, or waits on a phone."""

from dataclasses import replace

import pytest

from tests.support.evening import refused
from tests.support.html_forms import OpenForm
from tests.support.league import DAY
from tests.tournaments.leagues.plays.test_recording import play
from tournaments.events.results.queries import describe_result
from tournaments.leagues.players.editing import add_player, delete_player, merge_players
from tournaments.leagues.plays import recording
from tournaments.leagues.plays.queries import latest_result, plays_data
from tournaments.leagues.seasons import parts


def correction(sample, logged):
    """Filled in as its script does."""
    form = OpenForm(sample.browser(), f"{sample.home}plays/{logged.pk}/", "play")
    seats = {"player": [f"id:{sample.ids[name]}" for name in ("Ana", "Bo")], "score": ["1", "2"]}
    form.fields |= seats | {"game": "Catan", "played_on": str(DAY), "place": None, "label": None}
    return form


def stored(logged):
    [data] = plays_data([logged.pk], {}, private=True)
    return data.note, str(data.played_on), [seat.score for seat in data.seats], data.status


def merge(sample, keep, duplicate):
    merge_players(*sample.as_owner, sample.ids[keep], sample.ids[duplicate], ["merge"])


@pytest.mark.parametrize("order", [1, -1])
def test_two_corrections_of_different_things_are_both_kept(sample, order):
    logged = sample.add(Ana=1, Bo=2)
    typed = [{"note": "Close", "played_on": "2024-02-02"}, {"score": ["1", "7"]}][::order]
    forms = [correction(sample, logged) for _each in typed]
    assert [form.send(own).status_code for form, own in zip(forms, typed, strict=True)] == [204] * 2
    assert stored(logged) == ("Close", "2024-02-02", [7, 1], "counted")


def test_two_corrections_of_one_thing_are_asked_about(sample):
    logged = sample.add(Ana=1, Bo=2)
    first, second = correction(sample, logged), correction(sample, logged)
    first.send({"note": "Close", "score": ["1", "7"]})
    assert "Note: Close" in second.send({"note": "Long"}).text
    assert "Bo 7" in second.send({"score": ["1", "9"]}).text
    second.send({"score": ["1", "9"]}, revision=2)
    assert stored(logged) == ("Close", str(DAY), [9, 1], "counted")


def test_a_correction_says_that_the_play_was_removed_meanwhile(sample):
    logged = sample.add(Ana=1, Bo=2)
    form = correction(sample, logged)
    recording.remove_play(*sample.as_owner, logged.pk)
    assert "removed this play" in form.send({"note": "Close"}).text
    assert stored(logged)[3] == "removed"
    form.send({"note": "Close"}, revision=2)
    assert stored(logged) == ("Close", str(DAY), [2, 1], "counted")


def send_play(sample, gone, label):
    seats = {"player": [f"id:{gone}", f"id:{sample.ids['Bo']}"], "label": [label, "Bo"]}
    fields = seats | {"game": "Go", "score": ["1", "2"], "client_id": "a"}
    return sample.member_browser().post(f"{sample.home}do/log-play/", fields)


@pytest.mark.parametrize(("name", "label"), [("Anna", "Anna"), ("Ana", "Ana #2")])
def test_a_waiting_play_goes_to_the_player_who_survived_a_merge(sample, name, label):
    gone = sample.ids["gone"] = add_player(*sample.as_owner, name, ["same_name"]).pk
    merge(sample, "Ana", "gone")
    assert send_play(sample, gone, label).status_code == 200
    seated = sample.club.plays.values_list("table__seats__entrant__player", flat=True)
    assert set(seated) == {sample.ids["Ana"], sample.ids["Bo"]}


def test_a_waiting_play_names_a_deleted_player_and_does_not_add_them_again(sample):
    delete_player(*sample.as_owner, sample.ids["Gus"], ["delete_player"])
    reply = send_play(sample, sample.ids["Gus"], "Gus")
    assert (reply.status_code, sample.club.players.count()) == (400, 7)
    assert "Gus is no longer" in reply.text


def test_the_grid_saves_the_other_rows_and_names_a_merged_player(sample):
    season, browser = sample.season(), sample.browser()
    page = f"/seasons/{season.slug}/players/"
    grid = OpenForm(browser, page, "members")
    merge(sample, "Gus", "Hana")
    alone = grid.send({f"team-{sample.ids['Hana']}": "Reds"})
    assert (alone.status_code, "meanwhile: Hana" in alone.text) == (404, True)
    assert grid.send({f"team-{sample.ids[n]}": "Reds" for n in ("Ana", "Hana")}).status_code == 204
    assert list(season.members.values_list("player__name", "team")) == [("Ana", "Reds")]
    assert "merged or deleted meanwhile: Hana" in browser.get(page).text


def test_the_grid_stays_the_same_form_when_the_divisions_change(sample):
    season, browser = sample.season(), sample.browser()
    page = f"/seasons/{season.slug}/players/"
    assert 'id="members"' in browser.get(page).text
    grid = OpenForm(browser, page, "members")
    parts.set_divisions(season, sample.owner, ["Top", "Rest"])
    assert 'id="members"' in browser.get(page).text
    grid.send({f"team-{sample.ids['Ana']}": "Reds"})
    assert season.members.get().team == "Reds"


def test_a_merged_player_is_not_their_own_namesake(sample):
    logged = [sample.add(Ana=1, Bo=2), sample.add(Gus=3, Bo=4)]
    merge(sample, "Ana", "Gus")

    def described():
        return [describe_result(latest_result(each)) for each in logged]

    assert described() == ["Ana 1, Bo 2", "Ana 3, Bo 4"]
    sample.ids["other"] = add_player(*sample.as_owner, "Bo", ["same_name"]).pk
    logged.append(sample.add(other=5, Ana=6))
    assert described() == ["Ana 1, Bo #2 2", "Ana 3, Bo #2 4", "Bo #4 5, Ana 6"]


def test_undoing_a_corrected_play_gives_the_reason(sample):
    logged = recording.log_play(sample.club, sample.member, play(Ana=1, Bo=2), client_id="a")
    recording.correct_play(*sample.as_owner, logged.pk, replace(play(Ana=1, Bo=2), note="Close"))
    with refused("too_late") as caught:
        recording.take_back(sample.club, sample.member, "a")
    assert "staff have changed" in caught.value.message
