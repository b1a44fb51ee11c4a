"""What Empire Builder's scripts say. `{name}` marks what they fill in."""

from django.utils.translation import gettext as _

from frontend.hosted.empire_builder.learning_words import lesson_words, review_words
from tournaments.hosted.empire_builder.names import CITIES, GOODS, RIVERS
from tournaments.online.game_names import shown


def empire_words() -> dict[str, str]:
    playing = _names() | _table() | _buttons() | _plans() | _events() | _log()
    return playing | lesson_words() | review_words()


def _names() -> dict[str, str]:
    return {
        **{name: shown(name) for name in (*GOODS, *CITIES, *RIVERS)},
        "red": _("Red"),
        "yellow": _("Yellow"),
        "blue": _("Blue"),
        "green": _("Green"),
        "orange": _("Orange"),
        "black": _("Black"),
        "freight": _("Freight"),
        "fast_freight": _("Fast Freight"),
        "heavy_freight": _("Heavy Freight"),
        "super_freight": _("Super Freight"),
        "terrain_clear": _("clear, costs 1"),
        "terrain_mountain": _("mountain, costs 2"),
        "terrain_small": _("small city, costs 3"),
        "terrain_medium": _("medium city, costs 3"),
        "terrain_major": _("major city, costs 5"),
        "near": _("near {city}"),
        "player": _("Player {number}"),
        "bot": _("Bot {number}"),
    }


def _table() -> dict[str, str]:
    return {
        "your_turn": _("Your turn"),
        "waiting_for": _("Waiting for {names}"),
        "turn_of": _("Turn of {name}"),
        "paused": _("The game is paused"),
        "deserted": _("Everyone is away"),
        "won_by": _("Won by {names}"),
        "called_off": _("This game was called off"),
        "the_deal": _("The deal"),
        "round": _("Round {round}"),
        "opening_round": _("Round {round}: building only"),
        "moves": _("Moves"),
        "budget": _("Budget"),
        "cash": _("Cash"),
        "cities": _("Cities"),
        "you_named": _("{name} (you)"),
        "cities_of": _("Cities {count}/{goal}"),
        "joins": _("Joins {cities}"),
        "owes": _("owes {debt}"),
        "loses_turn": _("misses a turn"),
        "bot_playing": _("bot playing"),
        "resigned": _("resigned"),
        "away": _("away"),
        "train_facts": _("{train}: speed {speed}, {capacity} loads"),
        "track_of": _("track of {names}"),
        "not_placed": _("not on the map yet"),
        "empty": _("empty"),
        "demand": _("{good} to {city} for {payout}"),
        "on_board": _("on board"),
        "stand_in_away": _("A bot is playing your seat."),
        "stand_in_chosen": _("A bot is playing your seat. You can take it back below the table."),
        "stand_in_out_of_time": _("Your time has run out, so a bot is playing your seat."),
        "stand_in_resigned": _("You have resigned. A bot keeps your railway running."),
        "keep_three": _("Keep three cards. Tap a demand to see it on the map."),
        "lose_a_load": _("Your train loses a load. Choose which."),
        "last_turns": _("The goal has been met. These are the last turns."),
        "time_called": _("Time has been called. This is the last round."),
        "final_places": _("Final places"),
        "ended_goal": _("The goal was met."),
        "ended_time": _(
            "Time was called. The richest with the major cities comes first, or else the richest."
        ),
        "ended_resigned": _("The game ended with a resignation."),
        "replay": _("Watch the replay"),
        "cash_by_round": _("Cash by round"),
        "as_table": _("The figures"),
        "round_column": _("Round"),
    }


def _buttons() -> dict[str, str]:
    return {
        "do_keep": _("Keep these three"),
        "do_keep_wait": _("Put back {count}"),
        "do_place": _("Start in {city}"),
        "do_place_wait": _("Choose a city to start in"),
        "do_choose_wait": _("Choose where to go"),
        "do_run": _("Run {count}"),
        "do_run_to": _("Run to {city}"),
        "do_run_end": _("{run} and end turn"),
        "do_run_build_end": _("{run}, build for {cost}, end turn"),
        "rent_paid": _("{run} (rent {paid})"),
        "rent_owed": _("{run} (owe {owed} in rent)"),
        "rent_part_owed": _("{run} (rent {paid}, and owe {owed})"),
        "do_build": _("Build for {cost}"),
        "do_draw_wait": _("Draw on the map"),
        "do_load": _("Load {good}"),
        "do_drop": _("Drop {good}"),
        "do_drop_wait": _("Drop a load to make room"),
        "do_deliver": _("Deliver {good} for {payout}"),
        "do_lose_load": _("Lose {good}"),
        "do_lose_wait": _("Choose a load to lose"),
        "do_upgrade": _("{train} for {cost}"),
        "do_borrow": _("Borrow {amount}"),
        "do_discard": _("Draw a new hand"),
        "do_end": _("End turn"),
        "undo": _("Undo"),
        "drop": _("Drop"),
        "put_back": _("Put back"),
        "draw": _("Draw"),
        "hint": _("Hint"),
        "clear": _("Clear"),
        "from_train": _("Start at my train"),
        "rub_out": _("Rub out the last"),
        "more": _("Upgrade or new hand"),
        "more_with_loans": _("Upgrade, new hand or loan"),
        "more_later": _("These come on your turn, before you build."),
        "fast_freight_means": _("Faster, in place of this turn's track"),
        "heavy_freight_means": _("Three loads, in place of this turn's track"),
        "super_freight_means": _("Fast with three loads, in place of this turn's track"),
        "discard_means": _("All three cards, and the whole turn"),
        "discard_sure": _("Yes, draw a new hand"),
        "borrow": _("Borrow, and owe double"),
        "loan_amount": _("Amount to borrow"),
        "your_colour": _("Your colour"),
        "defer_rent": _("Pay the rent later"),
        "way_fastest": _("Fastest"),
        "way_thrifty": _("Least rent"),
        "way_own": _("Own track"),
    }


def _plans() -> dict[str, str]:
    return {
        "choose_city": _("Go to a city…"),
        "goal_cities": _("Major cities for the goal"),
        "finding_way": _("Finding the way…"),
        "load_at": _("Load at"),
        "run_now": _("Run: {count} this turn, {rent}."),
        "run_turns": _("Run: {count} in {turns} turns, {rent}."),
        "run_to_railhead": _("Run: {count} to the end of your line, {rent}."),
        "with_rent": _("rent {rent}"),
        "gist_track": _("Track: {cost}"),
        "gist_too_dear": _("Track: {cost}, more than you have"),
        "gist_turns": _("Turns: {turns}"),
        "gist_rent": _("Rent: {rent}"),
        "no_rent": _("no rent"),
        "track_costs": _("Track still to build: {cost}."),
        "own_track_costs": _("Or build your own track: {cost}."),
        "track_complete": _("No new track is needed."),
        "cities_joined": _("You have joined enough major cities."),
        "no_build": _("You cannot build there: it is full, or shut in."),
        "no_run": _("Your train cannot get there now: a strike or the rent stops it."),
        "beyond_cash": _("That is more than your {cash} in cash."),
        "build_held_up": _("None of it can be built this turn."),
        "no_chips": _("The bank has no {good} left."),
        "strike_at": _("A strike stops loading and delivering in {city}."),
        "drawing": _("Draw by hand"),
        "pen_start": _("Tap where to start: your track, or the rim of a major city."),
        "pen_next": _("Tap the next milepost, or drag from the end of the line."),
        "pen_build": _("Sections: {count}. Cost: {cost}."),
        "pen_run": _("Moves: {count}. Rent: {cost}."),
        "stop_load": _("Load {good} in {city}"),
        "stop_deliver": _("Deliver {good} to {city}"),
        "hint_nothing": _("No delivery on these cards is within your means."),
        "hint_button": _("The brass button takes the first step."),
        "guide_choose": _("Tap a demand on your cards. Start with a short one: track is dear."),
        "guide_choose_or_hint": _(
            "Tap a demand on your cards, or ask for a hint. Start with a short one: track is dear."
        ),
        "guide_build": _(
            "Rings mark the goods, the diamond the buyer, and dots the cheapest track. If you "
            "like it, press Build."
        ),
        "guide_end": _(
            "A turn buys up to 20 of track. End your turn: the plan is kept for the next."
        ),
        "guide_wait": _(
            "While the others play, you can try other demands and see what their track would cost."
        ),
        "guide_place": _("Now the trains run. Choose a demand or a city, and start yours there."),
        "guide_run": _(
            "Run first, then build. The brass button always offers the next step of your plan."
        ),
        "end_guide": _("Close the guide"),
    }


def _events() -> dict[str, str]:
    return {
        "event_tax": _("Tax: everyone with more than 50 pays."),
        "event_dock_strike": _("Dock strike: no loading or delivering near the coast."),
        "event_inland_strike": _("Inland strike: no loading or delivering away from the coast."),
        "event_rail_strike": _("Rail strike: the track of {name} is closed, and they lay none."),
        "event_derailment": _("Derailments near {cities}: trains there lose a load and a turn."),
        "event_flood": _("The {river} floods: its bridges are gone, and none can be built."),
        "event_hurricane": _("Hurricane at {cities}: a load lost, half speed and no building."),
        "event_heavy_rain": _("Heavy rain at {cities}: half speed, and no building to mountains."),
        "event_earthquake": _("Earthquake at {cities}: mountain track is gone, and no building."),
        "dock_strike": _("dock strike"),
        "inland_strike": _("inland strike"),
        "rail_strike": _("rail strike"),
        "flood": _("flood"),
        "hurricane": _("hurricane"),
        "heavy_rain": _("heavy rain"),
        "earthquake": _("earthquake"),
        "until_now": _("Until the end of this turn"),
        "until_next": _("Through the next turn of {name}"),
    }


def _log() -> dict[str, str]:
    return {
        "log_colour": _("{name} took the {colour} crayon."),
        "log_kept": _("{name} kept three cards."),
        "log_turn_lost": _("{name} missed a turn."),
        "log_placed": _("{name} started in {place}."),
        "log_moved": _("{name} ran {count}, to {place}."),
        "log_moved_near": _("{name} ran {count}, and is {place}."),
        "log_rent": _("{name} paid {amount} in rent to {rival}."),
        "log_rent_owed": _("{name} owes {amount} in rent to {rival}."),
        "log_loaded": _("{name} loaded {good} in {city}."),
        "log_dropped": _("{name} dropped {good} in {city}."),
        "log_delivered": _("{name} delivered {good} to {city} for {payout}."),
        "log_load_lost": _("{name} lost a load of {good}."),
        "log_built": _("{name} built track for {cost}, to {place}."),
        "log_built_near": _("{name} built track for {cost}, {place}."),
        "log_upgraded": _("{name} bought a {train}."),
        "log_borrowed": _("{name} borrowed {amount}."),
        "log_repaid": _("{name} repaid {amount} to {rival}."),
        "log_repaid_bank": _("{name} repaid the bank {amount}."),
        "log_taxed": _("{name} paid {amount} in tax."),
        "log_discarded": _("{name} drew a new hand."),
        "log_reshuffled": _("The deck was shuffled."),
        "log_derailed": _("{name} was derailed."),
        "log_erased": _("{name} lost track. Sections: {count}."),
        "log_event_ended": _("The {event} is over."),
        "log_undone": _("{name} took that back."),
        "log_resigned": _("{name} resigned."),
        "log_goal_met": _("{name} has met the goal."),
        "log_goal_raised": _("The lead is tied, so the goal rises to {goal_cash}."),
        "log_time_taken_back": _("The call of time was taken back."),
        "log_time_called": _("Time was called."),
        "log_idle": _("Nothing was built or delivered for ten rounds, so time was called."),
        "log_ended": _("The game is over."),
    }
