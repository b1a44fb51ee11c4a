"""The sample club's seasons and club nights, built through the same services as a real one's."""

import random
from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.common.play_outcomes import Outcome
from tournaments.leagues.plays.adding import NewPlay, NewSeat, add_plays
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons import closing, parts
from tournaments.leagues.seasons.editing import create_season
from tournaments.leagues.settings import update_league
from tournaments.models import Club, EventKind, Method

# Each game's table sizes and usual score.
_GAMES = {
    "Ticket to Ride": ((3, 4, 5), 100),
    "Carcassonne": ((2, 3, 4), 85),
    "Wingspan": ((3, 4), 75),
    "Azul": ((2, 3, 4), 60),
    "Brass": ((3, 4), 140),
}
_TEAMS = ("Meeples", "Dice Towers", "Card Sleeves", "Kingmakers")
_WEEKS, _REGULARS = 24, 16


def create_demo_league(club: Club, actor: Actor) -> None:
    """A finished season and a running one, among the players of the club's events."""
    today = timezone.now().date()
    nights = [today - timedelta(weeks=weeks) for weeks in range(_WEEKS, 0, -1)]
    players = list(club.players.order_by("pk").values_list("pk", flat=True)[:_REGULARS])
    update_league(club, actor, {"public": True})
    add_plays(club, actor, [*_plays(nights, players), *_unranked_plays(nights, players)])
    settings = {
        "name": "Demo first season",
        "public": True,
        "starts_on": nights[0],
        "ends_on": nights[_WEEKS // 2 - 1],
        "method": Method.BEST,
        "best_of": 8,
    }
    first = create_season(club, actor, settings)
    parts.weigh_game(first, actor, club.games.get(name="Brass").pk, Decimal("1.5"))
    parts.set_divisions(first, actor, ["First division", "Second division"])
    divisions = list(first.divisions.order_by("order").values_list("pk", flat=True))
    members = {
        player: {"division": divisions[index * 2 // len(players)], "team": _TEAMS[index % 4]}
        for index, player in enumerate(players)
    }
    parts.set_members(first, actor, members)
    closing.close_season(first, actor)
    running = closing.start_next_season(first, actor, {"name": "Demo league"})
    for event in club.events.filter(kind=EventKind.TOURNAMENT, public=True).exclude(
        finished_at=None
    ):
        parts.count_event(running, actor, event.slug)
    recount(club)


def _plays(nights: list[date], players: list[int]) -> list[NewPlay]:
    dice = random.Random(2)
    form = {player: dice.gauss(1, 0.07) for player in players}
    plays = []
    for night in nights:
        for _sitting in range(2):
            waiting = dice.sample(players, len(players) * 2 // 3)
            while len(waiting) >= 3:
                game, (sizes, usual) = dice.choice(list(_GAMES.items()))
                size = dice.choice(sizes)
                table, waiting = waiting[:size], waiting[size:]
                scores = [round(usual * dice.gauss(form[player], 0.15)) for player in table]
                seats = [NewSeat(p, Decimal(s)) for p, s in zip(table, scores, strict=True)]
                plays.append(NewPlay(game, night, seats))
    return plays


def _unranked_plays(nights: list[date], players: list[int]) -> list[NewPlay]:
    crew, alone = [NewSeat(player) for player in players[:3]], [NewSeat(players[0], Decimal(81))]
    return [
        NewPlay("Pandemic", nights[-2], crew, outcome=Outcome.LOST),
        NewPlay("Wingspan", nights[-2], alone, outcome=Outcome.PLAYED),
        NewPlay("Pandemic", nights[-1], crew, outcome=Outcome.WON),
    ]
