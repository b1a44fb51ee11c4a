"""The deck: the deal, the choice of starter, and drawing."""

from collections.abc import Iterable

from games.chance import Chance
from games.empire_builder.cards import DEMAND_CARDS, HAND_SIZE
from games.empire_builder.events import EVENTS
from games.empire_builder.options import Options
from games.empire_builder.refusals import Rule
from games.empire_builder.rules import disasters
from games.empire_builder.state import COLOURS, Deck, GameState, Player, WorkingState


def deal(options: Options, seats: int, seed: int) -> WorkingState:
    # Dealing before the events go in is the same as replacing them and shuffling them back.
    deck = Deck(seed)
    _shuffle_in(deck, DEMAND_CARDS)
    size = options.deal
    hands = [deck.cards[seat * size : (seat + 1) * size] for seat in range(seats)]
    deck.cards = deck.cards[seats * size :]
    _shuffle_in(deck, EVENTS if options.events else ())
    players = [Player(COLOURS[i], options.opening_cash, hand) for i, hand in enumerate(hands)]
    return WorkingState(GameState(options, players, options.goal_cash), deck)


def keep(work: WorkingState, seat: int, cards: list[int]) -> None:
    player = work.game.players[seat]
    if len(player.hand) <= HAND_SIZE:
        raise Rule.CARDS_ALREADY_KEPT.refusal()
    kept = tuple(card for card in player.hand if card in cards)
    if not len(kept) == len(cards) == HAND_SIZE:
        raise Rule.KEEP_THREE.refusal()
    _shuffle_in(work.deck, set(player.hand) - set(kept))
    player.hand = kept
    work.report("kept", seat=seat, cards=[*kept])


def find_starter(work: WorkingState) -> int:
    game = work.game

    def payouts(seat: int) -> list[int]:
        return sorted((d.payout for d in game.demands(*game.players[seat].hand)), reverse=True)

    return max(Chance(work.deck.seed, "starter").shuffled(game.seats), key=payouts)


def discard_hand(work: WorkingState) -> None:
    game = work.game
    if not game.options.discarding:
        raise Rule.DISCARDING_OFF.refusal()
    if game.turn.actions:
        raise Rule.DISCARD_FIRST.refusal()
    work.report("discarded", seat=game.turn.seat, cards=[*game.player.hand])
    game.discards += game.player.hand
    game.player.hand = ()
    game.turn.finished = True


def draw(work: WorkingState) -> None:
    game, deck = work.game, work.deck
    if not deck.cards:
        _shuffle_in(deck, game.discards)
        game.discards = ()
        work.report("reshuffled")
    card, deck.cards = deck.cards[-1], deck.cards[:-1]
    if card in EVENTS:
        disasters.strike(work, card)
    else:
        game.player.hand += (card,)
        work.report("drew", seat=game.turn.seat, card=card)


def _shuffle_in(deck: Deck, cards: Iterable[int]) -> None:
    # Sorted first, so that the order in which players kept their cards makes no difference.
    pile = sorted([*deck.cards, *cards])
    deck.cards = tuple(Chance(deck.seed, "deck", deck.shuffles).shuffled(pile))
    deck.shuffles += 1
