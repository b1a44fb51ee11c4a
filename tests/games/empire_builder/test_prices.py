"""What a step is said to cost is what playing it takes."""

import pytest

from tests.games.empire_builder.scenes import PLAINS, Scene


@pytest.mark.parametrize(("cash", "owed"), [(60, [False, False]), (5, [False, True])])
def test_a_route_gives_the_rent_of_any_part_of_this_turns_run(cash, owed):
    def scene():
        made = Scene(3, late_rent=True)
        made[0].cash = cash
        for seat, part in enumerate((PLAINS[:4], PLAINS[3:7], PLAINS[6:])):
            made.lay(seat, part)
        return made

    run = scene().ask("route", to=PLAINS[9])["run"]
    assert [(rent["move"], rent["owed"]) for rent in run["rents"]] == [(4, owed[0]), (7, owed[1])]
    assert run["rent"] == 8
    for moves in range(1, 10):
        played, rents = scene(), [rent for rent in run["rents"] if rent["move"] <= moves]
        move = {"type": "move", "path": run["turns"][0][:moves]}
        trial = played.ask("trial", action=move)
        played.do("move", path=move["path"])
        assert cash - played[0].worth == sum(rent["amount"] for rent in rents) == trial["cost"]
        assert played[0].debt == sum(r["amount"] for r in rents if r["owed"]) == trial["owed"]


def test_a_hint_gives_the_price_of_its_step():
    scene = Scene.dealt(seed=10)
    hint = scene.ask("hint")
    scene.do("build", sections=hint["action"]["sections"])
    assert hint["cost"] == 60 - scene[0].cash > 0
