"""Every rule that can refuse something, with what the player is told."""

from enum import unique

from games.rulebook import Rulebook
from games.rulebook import gettext_noop as _


@unique
class Rule(Rulebook):
    SEAT_COUNT = _("A table with the %(deck)s deck seats 3 to %(most)s players.")
    BAD_OPTION = _("That is not a valid option (%(problem)s).")
    BAD_ACTION = _("That is not a valid action (%(problem)s).")
    BAD_QUERY = _("That is not a valid question (%(problem)s).")
    COMMODITY_COUNT = _("A table of %(seats)s needs %(seats)s commodities.")
    BAD_COMMODITIES = _("Each commodity needs a name of its own and a value from 1 to %(most)s.")

    GAME_OVER = _("The game is over.")
    HOST_ONLY = _("Only the organiser can do that.")
    PLAYERS_ONLY = _("Only a player at the table can do that.")
    TIME_NOT_CALLED = _("Time has not been called.")
    TIME_ALREADY_CALLED = _("Time has already been called.")
    NOT_PAUSED = _("The table is not paused.")
    NOT_SORTING = _("There is no new hand to get ready for.")
    ALREADY_READY = _("You are already ready.")
    MARKET_CLOSED = _("The market is closed.")

    CARDS_NOT_HELD = _("You do not hold those cards.")
    ONE_COMMODITY = _("Cards traded together must be of one commodity.")
    NO_OFFER = _("You have no open offer.")
    OFFER_GONE = _("That offer is no longer open.")
    OWN_OFFER = _("Nobody takes their own offer.")
    COUNTS_DIFFER = _("That offer is for %(count)s, and you must give as many.")
    SIGNS_ONLY = _("In silent trading, accept an offer with a palm-in sign.")
    NO_SIGNS = _("Palm-in signs are for silent trading.")
    PALM_OUT_ONLY = _("Only a palm-out offer can be accepted.")
    NO_CORNER = _("You do not hold a corner.")
    BEAR_SPOILS_CORNER = _("Nobody can corner while holding the Bear.")

    NOT_AT_TABLE = _("That player was not at the table.")
    NOT_IN_PLAY = _("%(commodity)s is not in play at this table.")
    UNKNOWN_CORNER = _("A corner is plain, bull or double.")
    NO_BULL_AND_BEAR = _("The Bull and the Bear are not in this game.")
    NAME_BULL_AND_BEAR = _("Say who held the Bull and who held the Bear.")
    BULL_CORNER_NEEDS_BULL = _("Only the holder of the Bull can make a Bull corner.")
    BULL_MAKES_BULL_CORNER = _("A corner with the Bull is a Bull corner or a double.")
    DEALER_CANNOT_DOUBLE = _("A double takes ten cards, and the dealer holds nine.")

    NO_SEATING = _("%(players)s players cannot sit at tables of 3 to %(most)s.")
    ALREADY_PLAYING = _("That player is already in the event.")
    NOT_PLAYING = _("That player is not in the event.")
    NO_SUCH_TABLE = _("There is no such table.")
    NO_SUCH_HAND = _("There is no such hand.")
    HAND_CLOSED = _("That hand has already been recorded or called off.")
    NOT_LAST_HAND = _("Only a table's last hand can be removed. Older hands can be corrected.")
    NOTHING_DUE = _("No switch is due, and time has not been called.")
    REAL_CARDS_ONLY = _("That is only for a table with real cards.")

    NEEDS_SWITCHING = _("One table seats 3 to 8 players. For more, add the option switching=true.")
    STALLED = _("%(hands)s hands in a row ran out of time. Raise hand_minutes.")
