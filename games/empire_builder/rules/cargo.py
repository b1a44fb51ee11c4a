"""Loading, dropping, delivering and losing loads."""

from games.empire_builder.board import BOARD, City
from games.empire_builder.refusals import Rule
from games.empire_builder.rules import money
from games.empire_builder.rules.running import train_position
from games.empire_builder.state import GameState, WorkingState, without


def strike_turns(game: GameState, city: City) -> int:
    """About how many more turns a strike holds up cargo in a city; 0 if none does."""
    strikes = (e for e in game.effects if e.event.stops_cargo and city.centre in e.event.area)
    return max((effect.turns_left for effect in strikes), default=0)


def load(work: WorkingState, good: str) -> None:
    game = work.game
    city = _working_city(game)
    if good not in city.goods:
        raise Rule.NOT_PRODUCED.refusal(city=city.name, good=good)
    if len(game.player.loads) >= game.player.capacity:
        raise Rule.TRAIN_FULL.refusal()
    if not game.chips_in_bank(good):
        raise Rule.NO_CHIPS.refusal(good=good)
    game.player.loads += (good,)
    work.report("loaded", seat=game.turn.seat, good=good, city=city.name)


def drop(work: WorkingState, good: str) -> None:
    city = _city(work.game)
    _unload(work.game, work.game.turn.seat, good)
    work.report("dropped", seat=work.game.turn.seat, good=good, city=city.name)


def deliver(work: WorkingState, card: int, good: str) -> None:
    game = work.game
    city = _working_city(game)
    if card not in game.player.hand:
        raise Rule.CARD_NOT_HELD.refusal()
    demand = next((d for d in game.demands(card) if (d.city, d.good) == (city.name, good)), None)
    if demand is None:
        raise Rule.NOT_DEMANDED.refusal(city=city.name, good=good)
    _unload(game, game.turn.seat, good)
    game.player.hand = tuple(held for held in game.player.hand if held != card)
    game.discards += (card,)
    game.last_busy_round = game.round
    work.report("delivered", seat=game.turn.seat, **demand._asdict())
    money.pay_out(work, demand.payout)


def demand_a_load(work: WorkingState, seat: int) -> None:
    """Take a load from a train, asking its owner only if there is a choice."""
    player = work.game.players[seat]
    player.must_lose_load = bool(player.loads)
    if len(set(player.loads)) == 1:
        lose_load(work, seat, player.loads[0])


def lose_load(work: WorkingState, seat: int, good: str) -> None:
    player = work.game.players[seat]
    if not player.must_lose_load:
        raise Rule.NO_LOAD_TO_LOSE.refusal()
    _unload(work.game, seat, good)
    player.must_lose_load = False
    work.report("load_lost", seat=seat, good=good)


def _unload(game: GameState, seat: int, good: str) -> None:
    player = game.players[seat]
    if good not in player.loads:
        raise Rule.NOT_CARRIED.refusal(good=good)
    player.loads = without(player.loads, good)


def _city(game: GameState) -> City:
    city = BOARD.mileposts[train_position(game, game.turn.seat)].city
    if city is None:
        raise Rule.NOT_IN_CITY.refusal()
    return city


def _working_city(game: GameState) -> City:
    city = _city(game)
    if strike_turns(game, city):
        raise Rule.CARGO_STRIKE.refusal(city=city.name)
    return city
