"""The sample club's weekly night, which is under way on the day that the demo is made."""

from datetime import time
from decimal import Decimal

from tournaments.accounts.actor import Actor
from tournaments.accounts.club_time import club_today
from tournaments.leagues.plays.recording import EnteredPlay, EnteredSeat
from tournaments.leagues.recount import recount
from tournaments.models import Club, OpenTable
from tournaments.nights import allotting, chairs, offers, planning, playing
from tournaments.nights.access import Sender

# Each table's game, fewest and most players, and how many join it.
_TABLES = (
    ("Wingspan", 2, 5, 2),
    ("Brass", 3, 4, 1),
    ("Ticket to Ride", 3, 4, 5),
    ("Carcassonne", 2, 4, 3),
    ("Azul", 2, 4, 2),
)


def night_under_way(club: Club, actor: Actor) -> None:
    """One table has finished, one is playing, one has a waiting list, and some have ranked."""
    desk = Sender(club, actor, confirmed=("overlap", "same_play"))
    details = {"name": "Demo games night", "place": "Sample Hall"}
    night = planning.create_night(desk, club_today(club), time(19), every_weeks=1, **details)
    people = iter(club.players.order_by("pk").values_list("pk", flat=True))
    tables: list[OpenTable] = []
    for game, fewest, most, joining in _TABLES:
        host, *guests = seated = [next(people) for _ in range(joining)]
        offer = {"game": game, "fewest": fewest, "most": most, "host": host}
        tables.append(offers.offer_table(desk, night.pk, offer | {"repeats": not tables}))
        for player in guests:
            chairs.join(desk, tables[-1].pk, player)
    wingspan, brass, _full, carcassonne, azul = tables
    playing.start_table(desk, carcassonne.pk)
    scores = [EnteredSeat(who, Decimal(x)) for who, x in zip(seated, (64, 57), strict=True)]
    playing.log_result(desk, azul.pk, EnteredPlay("Azul", None, scores))
    for games in ((brass, wingspan), (wingspan, brass), (wingspan,), (wingspan, brass)):
        allotting.rank_games(desk, night.pk, [each.game_id for each in games], next(people))
    recount(club)
