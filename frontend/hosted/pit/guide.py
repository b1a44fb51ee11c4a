"""The guided first game: its match, and what its coach says in `guide.js`."""

from django.utils.translation import gettext as _

from tournaments.online.hosted_game import Lesson

# The seed deals the learner four Wheat, three Barley, two Coffee and the Bear.
LESSON = Lesson(
    options={"practice": True, "bull_and_bear": True, "hands": 1, "dealer": 2, "hand_minutes": 30},
    seed=722,
    bots=("easy", "easy"),
)


def guide_words() -> dict[str, str]:
    titles = {
        "corner": _("Corner the market"),
        "collect": _("Choose what to collect"),
        "offer": _("Make an offer"),
        "take": _("Take an offer"),
        "bear": _("Get rid of the Bear"),
        "bull": _("The Bull is wild"),
        "more": _("Keep trading"),
        "bell": _("Ring the bell"),
        "score": _("The score"),
    }
    texts = {
        "corner": _(
            "Each commodity has nine cards. Swap until you hold all nine of one: that is a corner, "
            "and wins the hand. These bots wait while you read."
        ),
        "collect": _(
            "Keep what you have most of: your {count} {name}. The number on a card is what its "
            "corner scores. Now tap Ready to trade."
        ),
        "offer": _(
            "Keep your {best}, and offer up to four of another kind. Tap the ringed card to offer "
            "{count} {name}."
        ),
        "wait": _(
            "You offer {count}. The others see the number, but not the cards. Wait for a bot to "
            "swap. If none does, offer fewer."
        ),
        "precious": _(
            "You are offering a card worth keeping: {name}. Tap Withdraw to take it back."
        ),
        "take": _(
            "There are no turns, so you need not wait. {rival} offers {count}, face down. Tap that "
            "number."
        ),
        "give": _("Give {rival} as many as you take. Tap your {name} to give {count}."),
        "let_go": _("You have no {count} of a kind to spare. Tap {rival} again to let it go."),
        "bear": _(
            "With the Bear you cannot corner, and you lose 20 if someone else does. Tap it to "
            "offer it. Nobody can see what it is."
        ),
        "bull_held": _(
            "You have the Bull. With eight of a kind it makes a corner, and with nine it doubles "
            "the score. It costs you 20 if someone else corners."
        ),
        "bull_away": _(
            "A rival has the Bull. With eight of a kind it makes a corner, and with nine it "
            "doubles the score. It costs its holder 20 if someone else corners."
        ),
        "more": _(
            "You have {count} of the nine {name}. Offer your {spare}, or take a rival's offer."
        ),
        "bell_plain": _("All nine {name}! A corner counts only when you ring, so tap the bell."),
        "bell_bull": _(
            "Eight {name} and the wild Bull make a corner. Tap the bell, or trade on for the ninth "
            "and double the score."
        ),
        "bell_double": _("All nine {name} and the Bull: a double corner! Tap the bell."),
        "score": _(
            "Your corner in {name} scores {points}, and a rival left with the Bull or the Bear "
            "loses 20. A real game goes on to 250 or 500, and nobody waits. Play again starts one."
        ),
        "score_double": _(
            "The Bull doubles your {name} to {points}, and the rival left with the Bear loses 20. "
            "A real game goes on to 250 or 500, and nobody waits. Play again starts one."
        ),
        "no_score": _(
            "This hand ended without your corner. Only a corner scores, and a real game goes on "
            "to 250 or 500. Play again starts one."
        ),
    }
    return {f"guide_{key}": title for key, title in titles.items()} | {
        f"guide_{key}_text": text for key, text in texts.items()
    }
