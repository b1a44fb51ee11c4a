"""Every rule that can refuse something, with what the player is told."""

from enum import unique

from games.rulebook import Rulebook
from games.rulebook import gettext_noop as _


@unique
class Rule(Rulebook):
    SEAT_COUNT = _("Empire Builder is for 2 to 6 players.")
    BAD_OPTION = _("That is not a valid option (%(problem)s).")
    BAD_ACTION = _("That is not a valid action (%(problem)s).")
    BAD_QUERY = _("That is not a valid question (%(problem)s).")

    GAME_OVER = _("The game is over.")
    NOT_YOUR_TURN = _("It is not your turn.")
    HOST_ONLY = _("Only the organiser can call time.")
    PLAYERS_ONLY = _("Only a player can ask for advice.")
    TIME_ALREADY_CALLED = _("Time has already been called.")
    COLOUR_TAKEN = _("Another player has that colour.")
    COLOUR_FIXED = _("A colour cannot be changed after you have built track.")
    KEEP_THREE = _("Keep three of the cards that you were dealt.")
    CARDS_ALREADY_KEPT = _("Cards are chosen only after the deal.")
    CHOOSE_LOSS_FIRST = _("Choose which load is lost first.")
    NO_LOAD_TO_LOSE = _("You do not have to give up a load.")
    NOTHING_TO_UNDO = _("Undo goes back only to the start of your turn or the last card drawn.")
    DISCARDING_OFF = _("Hands cannot be discarded in this game.")
    DISCARD_FIRST = _("Discarding takes a whole turn, so it must be your first action.")

    BUILDING_ROUNDS = _("The opening rounds are for building only.")
    RUN_BEFORE_BUILD = _("The train cannot run after you have built.")
    PLACE_TRAIN_FIRST = _("Put your train in a city first.")
    TRAIN_ALREADY_PLACED = _("Your train is already on the board.")
    START_CITY = _("A train starts in a major city, or in a city that track reaches.")
    NOT_NEIGHBOURS = _("Those mileposts are not neighbours on land.")
    NO_TRACK = _("There is no track between those mileposts.")
    NO_MOVES_LEFT = _("The train has no moves left this turn.")
    REVERSE_IN_CITY = _("A train reverses only in a city.")
    RENT_UNPAID = _("Using that track costs %(rent)s, in cash before entering.")
    RAIL_STRIKE = _("A rail strike has stopped that railway.")

    NOT_IN_CITY = _("The train is not in a city.")
    NOT_PRODUCED = _("%(city)s does not produce %(good)s.")
    TRAIN_FULL = _("The train is full.")
    NO_CHIPS = _("The bank has no %(good)s left.")
    NOT_CARRIED = _("The train carries no %(good)s.")
    CARD_NOT_HELD = _("That card is not in your hand.")
    NOT_DEMANDED = _("That card has no demand for %(good)s in %(city)s.")
    CARGO_STRIKE = _("A strike stops loading and delivering in %(city)s.")

    BUILD_LIMIT = _("At most %(limit)s may be spent on building in a turn.")
    NOT_ENOUGH_CASH = _("That costs %(cost)s, and nothing is bought on credit.")
    TRACK_OR_UPGRADE = _("A turn buys track or one upgrade, not both.")
    NO_SUCH_UPGRADE = _("Your train cannot be upgraded to that one.")
    BUILD_FROM_OWN_TRACK = _("Build from the rim of a major city or from your own track.")
    ALREADY_BUILT = _("There is already track between those mileposts.")
    RESERVED = _("That section is reserved for its owner to rebuild.")
    INSIDE_MAJOR_CITY = _("Nothing is built inside a major city.")
    MAJOR_CITY_STARTS = _("At most two sections a turn may start out of major cities.")
    CITY_FULL = _("%(city)s admits no more players.")
    THREE_SECTIONS = _("Nobody may have more than three sections at %(city)s.")
    BLOCKS_CITY = _("That would leave too few ways into %(city)s for the other players.")
    BLOCKS_ROUTE = _("That would cut another player off from %(city)s.")
    FLOODED = _("The %(river)s cannot be bridged while it is in flood.")
    NO_BUILDING_HERE = _("Event %(card)s stops that section being built.")

    LOANS_OFF = _("There are no loans in this game.")
    LOAN_LIMIT = _("At most %(limit)s may be out on loan at a time.")

    NO_ROUTE = _("There is no way to get there.")

    TIME_NOT_CALLED = _("Time has not been called.")
    GOAL_MET_SINCE = _("Someone has met the goal since time was called, so the call stands.")
    GOAL_NOT_MET = _(
        "Nobody has %(cash)s and %(cities)s major cities. Was time called? If not, give the places."
    )
    TIED_AT_THE_GOAL = _(
        "A tie for the most cash raises the goal by %(rise)s, and play goes on. "
        "If you stopped there, give the places."
    )
