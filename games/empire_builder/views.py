"""What a viewer is shown, and the way back from that to a game that bots and hints can read."""

from typing import Final

from pydantic import TypeAdapter

from games.empire_builder.cards import GOODS
from games.empire_builder.rules import turns
from games.empire_builder.rules.building import BUILD_LIMIT
from games.empire_builder.rules.track import joined_majors
from games.empire_builder.state import GameState, State
from games.engine import Json

_GAME: Final = TypeAdapter(GameState)


def view(state: State, seat: int | None) -> Json:
    """Hands lie face up, so everyone sees the whole `GameState`. Some derived figures are added."""
    game = state.game
    shown: Json = _GAME.dump_python(game, mode="json")
    for other, (player, entry) in enumerate(zip(game.players, shown["players"], strict=True)):
        entry |= {
            "worth": player.worth,
            "speed": game.speed(other),
            "capacity": player.capacity,
            "major_cities": [city.name for city in joined_majors(player.track)],
            "demands": [demand._asdict() for demand in game.demands(*player.hand)],
        }
    for effect, entry in zip(game.effects, shown["effects"], strict=True):
        entry |= effect.event.described()
    shown["turn"]["budget_left"] = BUILD_LIMIT - game.turn.spent
    carried = [good for player in game.players for good in player.loads]
    return shown | {
        "seat": seat,
        "due": [*turns.due(game)],
        "can_undo": seat == game.turn.seat and bool(state.undoable),
        "deck_size": len(state.deck.cards),
        "chips": {name: good.chips - carried.count(name) for name, good in GOODS.items()},
    }


def game_in(view: Json) -> GameState:
    return _GAME.validate_python(view)
