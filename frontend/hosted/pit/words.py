"""What the trading floor's script says. `{name}` marks what it fills in."""

from django.utils.translation import gettext as _

from tournaments.hosted.pit.names import PIT_CARDS
from tournaments.online.game_names import shown


def pit_words() -> dict[str, str]:
    return {
        "player": _("Player {number}"),
        "bot": _("Bot {number}"),
        "bot_playing": _("bot playing"),
        "away": _("disconnected"),
        "ready": _("ready"),
        "no_offer": _("no offer"),
        "offers": _("offers {count}"),
        "asks": _("asks for {count}"),
        "card": _("offer {count}"),
        "target": _("First to {target}"),
        "hands": _("Hand {number} of {hands}"),
        "last_hand": _("Last hand"),
        "sorting": _("Look at your cards. The market opens in {seconds} s."),
        "practice": _("Practice: bots wait, and never ring"),
        "no_hurry": _("Look at your cards. The market opens when you are ready."),
        "choose": _("Tap a card to offer it and those of its kind before it."),
        "offering": _("Offering {count}. Tap a rival's {count} to swap, or wait for a taker."),
        "aiming": _("Tap the cards to give {name} for {count}."),
        "too_few": _("You have no {count} of a kind to give."),
        "ring": _("You have a corner. Ring the bell!"),
        "watching": _("You are watching, so the cards are hidden."),
        "stood_in": _("A bot is playing your seat."),
        "paused": _("The game is paused."),
        "over": _("The game is over. First: {names}."),
        "called_off": _("This game was called off."),
        "stalled": _("After three void hands, this table waits for the organiser."),
        "between": _("Waiting for the next deal."),
        "switch_due": _("A switch is due. This is the last hand before it."),
        "switch_waiting": _("A switch is due. Waiting for the other tables."),
        "you_move": _("You move to table {table}."),
        "swapped": _("{name} gave you {cards}."),
        "traded": _("{first} and {second} swapped {count}."),
        "opened": _("The market is open."),
        "plain": _("{name} cornered {commodity}: +{points}"),
        "bull": _("{name} made a Bull corner in {commodity}: +{points}"),
        "double": _("{name} made a double Bull corner in {commodity}: +{points}"),
        "void": _("No corner in time. The hand is void."),
        "dealt": _("{name} dealt these cards."),
        "gave": _("{first} gave {gave} to {second}, and got {got}."),
        "some": _("{count} {name}"),
        "the_Bull": _("the Bull"),
        "the_Bear": _("the Bear"),
        "travels": _("{card}: {names}"),
        "not_loaded": _("The hand could not be fetched. Check your connection."),
        **{name: shown(name) for name in PIT_CARDS},
    }
