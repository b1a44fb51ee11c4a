"""A form that was opened before someone else's change saves only what its own user changed."""

from datetime import date

from tests.support.html_forms import OpenForm
from tournaments.events.entrants import entering


def _settings(evening):
    return OpenForm(evening.browser(), evening.url + "desk/settings/", "settings")


def test_settings_left_alone_keep_what_someone_else_saved(evening):
    evening.set(public=True, capacity=12)
    form = _settings(evening)
    evening.set(public=False, signup_open=True, game="Sample game", date=date(2026, 5, 1))
    assert form.send(name="Renamed", capacity="").status_code == 204
    event = evening.event
    event.refresh_from_db()
    assert (event.name, event.capacity) == ("Renamed", None)
    assert (event.public, event.signup_open) == (False, True)
    assert (event.game.name, event.date) == ("Sample game", date(2026, 5, 1))


def test_a_box_can_be_unticked(evening):
    evening.set(public=True)
    assert _settings(evening).send(public=None).status_code == 204
    evening.event.refresh_from_db()
    assert not evening.event.public


def test_a_field_that_both_changed_asks_and_shows_the_other_value(evening):
    form = _settings(evening)
    evening.set(reporting="off", round_minutes=45)
    typed = {"reporting": "trusted", "round_minutes": "45"}
    asked = form.send(typed)
    assert asked.status_code == 422
    assert "Results: Only the desk enters results" in asked.text
    assert "Minutes per round" not in asked.text
    assert form.send(typed, confirm="changed_meanwhile").status_code == 204
    evening.event.refresh_from_db()
    assert evening.event.reporting == "trusted"


def test_giving_a_player_a_team_does_not_undo_their_new_name(evening):
    [ana] = evening.enter(["Anna"])
    form = OpenForm(evening.browser(), f"{evening.url}desk/players/{ana.pk}/", "player")
    entering.update_entrant(*evening.desk, ana.pk, {"name": "Ana", "ranked": False})
    assert form.send(team="Reds").status_code == 204
    ana.refresh_from_db()
    assert (ana.name, ana.ranked, ana.team.name) == ("Ana", False, "Reds")


def test_a_game_option_left_alone_keeps_what_someone_else_saved(evening):
    path = evening.url + "desk/game/?game=empire-builder"
    first, second = (OpenForm(evening.browser(), path, "empire-builder-settings") for _ in range(2))
    first.send(goal_cash="150", hints=None)
    second.send(bank_minutes="20")
    options = evening.event.stages.get().options
    assert options["goal_cash"] == 150
    assert (options["hosting"]["hints"], options["hosting"]["bank_minutes"]) == (False, 20)


def test_an_amount_is_never_saved_with_someone_elses_unit(evening):
    path = evening.url + "desk/game/?game=pit"
    first, second = (OpenForm(evening.browser(), path, "pit-settings") for _ in range(2))
    first.send(ending="hands", amount="5")
    assert "The game ends: After a number of hands" in second.send(amount="300").text
    second.send(amount="300", confirm="changed_meanwhile")
    options = evening.event.stages.get().options
    assert (options["target"], options.get("hands")) == (300, None)
