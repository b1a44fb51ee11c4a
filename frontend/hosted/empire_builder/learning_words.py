"""What the guided game and the review say. `{name}` marks what the scripts fill in."""

from django.utils.translation import gettext as _


def lesson_words() -> dict[str, str]:
    """Each lesson has a title and a text. On a phone, a text has room for about 25 words."""
    lessons = {
        "welcome": (
            _("Build a railway"),
            _("You draw track, haul goods along it and are paid. Let's make one delivery."),
        ),
        "first_card": (
            _("Read a card"),
            _(
                "You hold three cards, each with three demands. One says that {city} pays "
                "{payout} for {good}. Tap it."
            ),
        ),
        "any_card": (
            _("Read a card"),
            _("A demand names a good, the city that wants it, and the pay. Tap one to plan it."),
        ),
        "too_dear": (
            _("Too far for now"),
            _("That track costs {cost}, and you have {cash}. Tap a nearer demand, or Hint."),
        ),
        "long_way": (
            _("A long way"),
            _(
                "That track costs {cost}, which is more than you can build this turn. For a quick "
                "first delivery, tap {good} for {city}."
            ),
        ),
        "no_way": (
            _("No way there"),
            _("Your train cannot get there now. Tap another demand, or Hint."),
        ),
        "by_hand": (
            _("Draw by hand"),
            _("Tap mileposts to draw a line of your own. Press Draw again to return to the plan."),
        ),
        "hinted": (_("Hint"), _("This is what a good bot would do. The brass button does it.")),
        "build": (
            _("Build track"),
            _(
                "Track starts at a major city, a hexagon, or on your own line. The dashes join "
                "{source}, which has {good}, to {city}. Build them."
            ),
        ),
        "opening": (
            _("End your turn"),
            _(
                "Trains start in round 3. Until then you only build, for up to 20 a turn. Keep "
                "the rest of your cash."
            ),
        ),
        "opening_again": (
            _("End your turn"),
            _("Round 2 is also for building only, and your plan needs no track now. End it too."),
        ),
        "end": (
            _("End your turn"),
            _("That is all for this turn. Your plan is kept for the next."),
        ),
        "wait": (_("The bot's turn"), _("It plays by the same rules, in its own colour.")),
        "place": (
            _("Place your train"),
            _("It starts in any city on your track. The best is where your first load waits."),
        ),
        "load": (
            _("Pick up"),
            _("{source} has {good}. Loading is free, and your train holds {capacity} loads."),
        ),
        "full": (_("Make room"), _("Your train is full. Tap a wagon to drop its load.")),
        "run": (
            _("Run"),
            _("Your train runs up to {speed} mileposts a turn. Run first, and build afterwards."),
        ),
        "deliver": (_("Deliver"), _("You have arrived with a load that is wanted here. Sell it.")),
        "paid": (
            _("You were paid"),
            _("Your cash is now {cash}. The whole card was used up, and you drew a new one."),
        ),
        "rent": (
            _("Rent"),
            _(
                "Your own track is free. A rival's costs {rent} for each turn that you use it, "
                "and the brass button says so first."
            ),
        ),
        "upgrade": (
            _("A better train"),
            _(
                "For 20, in place of a turn's track, your train gets faster or larger. That pays "
                "in a full game, but hardly in this short one."
            ),
        ),
        "win": (
            _("How to win"),
            _(
                "Join {goal_cities} major cities and hold {goal_cash} (in a full game, 6 and "
                "250). All then have one more turn, and the richest wins."
            ),
        ),
        "go_on": (
            _("Now play on"),
            _(
                "Tap your next demand, or Hint. To join the cities, pick “Major cities for the "
                "goal” from the list."
            ),
        ),
        "over": (
            _("The game is over"),
            _("The review shows how it went, and where you could have done better."),
        ),
    }
    return {
        f"lesson_{name}{part}": text
        for name, texts in lessons.items()
        for part, text in zip(("_title", ""), texts, strict=True)
    }


def review_words() -> dict[str, str]:
    return {
        "review": _("Review the game"),
        "track_by_round": _("Sections of track by round"),
        "cities_by_round": _("Major cities joined by round"),
        "regret": _("Round {round}: −{loss}"),
        "regret_title": _("Round {round}: another plan was worth about {loss} more"),
        "regret_held": _("Cash: {cash}. On board: {loads}."),
        "no_loads": _("nothing"),
        "no_regrets": _("The planner found no turn of {name} that it could clearly have bettered."),
        "no_turns": _("{name} played no turn that can be weighed."),
        "first_turns_only": _("Only the first {count} turns were weighed."),
        "did_nothing": _("End the turn with nothing done"),
        "did_placed": _("Start in {place}"),
        "did_moved": _("Run {count}, to {place}"),
        "did_moved_near": _("Run {count}, ending {place}"),
        "did_rent": _("Rent: {amount}"),
        "did_built": _("Build for {cost}, to {place}"),
        "did_built_near": _("Build for {cost}, ending {place}"),
        "did_upgraded": _("Buy a {train} for {cost}"),
        "did_dropped": _("Drop {good} in {city}"),
        "did_delivered": _("Deliver {good} to {city} for {payout}"),
        "did_borrowed": _("Borrow {amount}"),
    }
