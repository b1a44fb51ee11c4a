from decimal import Decimal

import pytest
from rest_framework.test import APIClient

from tournaments.events.results import penalties
from tournaments.leagues.players.editing import set_hidden


@pytest.mark.parametrize("path", ["penalties/", "exports/penalties.csv"])
def test_a_reason_names_a_hidden_player_to_staff_only(in_play, path):
    in_play.set(public=True)
    reason = "Swapped cards with Chidi"
    penalties.add_penalty(
        *in_play.desk, amount=Decimal(1), reason=reason, entrant_id=in_play.id("Bo")
    )
    set_hidden(in_play.club, in_play.owner, in_play.entrant("Chidi").player_id, True)
    stand_in = in_play.entrant("Chidi").shown_name
    assert reason in in_play.api().get(in_play.api_url + path).text
    assert f"Swapped cards with {stand_in}" in APIClient().get(in_play.api_url + path).text
    assert stand_in != "Chidi"
