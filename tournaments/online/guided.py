"""A guided first game: a quick game with a chosen deal, whose page has a coach."""

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.errors import NotFound
from tournaments.models import Match
from tournaments.online import matches, quick_games
from tournaments.online.hosted_game import HostedGame
from tournaments.online.seats import new_seat

LEARNER_SEAT = 0


@transaction.atomic
def start_guided_game(actor: Actor, game: HostedGame) -> tuple[Match, str]:
    """Anyone may. It has no lobby. Returns the match and the link of the learner's seat."""
    lesson = game.lesson
    if lesson is None:
        raise NotFound(_("This game has no guide."), code="no_guide")
    seats = [new_seat(), *(new_seat(bot=level) for level in lesson.bots)]
    seats[LEARNER_SEAT]["learner"] = True
    quick_games.admit(actor, seats, organiser=False)
    match = matches.create_match(game.name, lesson.options, seats, seed=lesson.seed)
    link = matches.sit_down(match, actor, "")
    matches.be_ready(match.pk, LEARNER_SEAT)
    return match, link


def is_learner(match: Match, seat: int | None) -> bool:
    return seat is not None and match.seats[seat].get("learner", False)
