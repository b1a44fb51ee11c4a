"""A sample club, built through the same services as a real one."""

import random
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.accounts.backends import find_user
from tournaments.accounts.clubs import make_owner
from tournaments.db.slugs import free_slug
from tournaments.demo.brackets import championship_at_its_semi_finals, finished_double_elimination
from tournaments.demo.chances import qualifier_in_its_last_round
from tournaments.demo.cup import cup_at_its_semi_final
from tournaments.demo.fixtures import league_in_mid_season
from tournaments.demo.ladder import ladder_in_play
from tournaments.demo.league import create_demo_league
from tournaments.demo.member import create_demo_member
from tournaments.demo.nights import night_under_way
from tournaments.demo.pairs import doubles_in_play
from tournaments.demo.partners import euchre_night_in_play, whist_drive_between_rounds
from tournaments.demo.teams import team_championship_in_its_second_round
from tournaments.events.announcements import announce
from tournaments.events.entrants.entering import Person, add_bots, add_entrants, set_status
from tournaments.events.lookups import seat_plan
from tournaments.events.results.lines import SeatEntry
from tournaments.events.results.penalties import add_penalty
from tournaments.events.results.recording import record_result
from tournaments.events.rounds.clock import run_clock
from tournaments.events.rounds.lifecycle import draw_round, publish_round
from tournaments.events.seating.seats import set_seating
from tournaments.events.setup.settings import create_event, finish_event
from tournaments.hosted.empire_builder.cardboard import MAJOR_CITIES, TIME_CALLED
from tournaments.hosted.empire_builder.names import EMPIRE_BUILDER
from tournaments.hosted.pit import hands
from tournaments.hosted.pit.organising import PitSettings, order_race
from tournaments.hosted.pit.queries import sheet_data
from tournaments.models import Club, EntrantStatus, Event, Match, User
from tournaments.online.hosting import GameSettings
from tournaments.online.settings import set_up_game
from tournaments.online.tables import set_online
from tournaments.scoring import preset

_GIVEN_NAMES = (
    "Ana Bo Chidi Dara Emil Farah Gus Hana Ivo Jun Kofi Lena Mateo Nia Omar Priya Quinn Rosa "
    "Sven Tala Uma Vik Wen Ximena Yusuf Zoë"
)
_FAMILY_NAMES = ("Sample", "Example", "Demo")
_TEAMS = ("Meeples", "Dice Towers", "Card Sleeves", "Kingmakers")
_EVENING = "Demo club night"


def demo_user() -> User | None:
    return User.objects.filter(is_demo=True).first()


def demo_evening() -> Event | None:
    """The plainest event in play, which has results to enter, unless it has been deleted."""
    return Event.objects.filter(club__is_demo=True, name=_EVENING).order_by("pk").first()


def demo_match() -> Match | None:
    """A game of Empire Builder that anyone may watch."""
    shown = Match.objects.filter(event__club__is_demo=True, event__public=True)
    return shown.filter(engine=EMPIRE_BUILDER).defer("snapshot").order_by("pk").first()


@transaction.atomic
def create_demo() -> None:
    """Does nothing if the demo club is there already."""
    if Club.objects.filter(is_demo=True).exists():
        return
    username = "demo"
    while find_user(username):
        username += "_"
    user = User.objects.create_user(username, is_demo=True)
    club = Club.objects.create(name="Demo club", slug=free_slug(Club, "demo"), is_demo=True)
    make_owner(club, user)
    demo = _Demo(club, Actor(user))
    demo.finished_team_event()
    finished_double_elimination(club, demo.actor, _people(6))
    doubles_in_play(club, demo.actor, _people(10))
    demo.event_at_check_in()
    cup_at_its_semi_final(club, demo.actor, _people(26))
    championship_at_its_semi_finals(club, demo.actor, _people(12))
    whist_drive_between_rounds(club, demo.actor, _people(11))
    euchre_night_in_play(club, demo.actor, _people(9))
    team_championship_in_its_second_round(club, demo.actor, _people(20))
    league_in_mid_season(club, demo.actor, _people(8))
    ladder_in_play(club, demo.actor, _people(9))
    qualifier_in_its_last_round(club, demo.actor, _people(12))
    demo.switching_event()
    demo.railway_event()
    demo.event_in_play()
    create_demo_league(club, Actor(user))
    create_demo_member(club, Actor(user))
    night_under_way(club, demo.actor)


class _Demo:
    def __init__(self, club: Club, actor: Actor) -> None:
        self.club, self.actor, self.dice = club, actor, random.Random(1)

    def finished_team_event(self) -> None:
        event = self._event("Demo team cup", "win-draw", game="Hive", sizes=(2, 2))
        add_entrants(event, self.actor, _people(12, teams=True), checked_in=True)
        for _ in range(4):
            self._play(event, highest=2)
        finish_event(event, self.actor)

    def event_at_check_in(self) -> None:
        event = self._event(
            "Demo Swiss evening",
            "catan",
            game="Catan",
            sizes=(3, 4),
            format="swiss",
            signup_open=True,
            capacity=16,
            public=False,
        )
        entrants = add_entrants(event, self.actor, _people(14))
        set_status(event, self.actor, [each.pk for each in entrants[:9]], EntrantStatus.PLAYING)

    def event_in_play(self) -> None:
        event = self._event(_EVENING, "club", game="Ticket to Ride", sizes=(3, 4))
        entrants = add_entrants(event, self.actor, _people(23), checked_in=True)
        self._play(event)
        self._play(event)
        late = entrants[6].pk
        add_penalty(event, self.actor, entrant_id=late, amount=Decimal(1), reason="Late to round 2")
        self._play(event, tables=3)
        run_clock(event, self.actor, 3, "start")
        announce(event, self.actor, "Tea and biscuits after this round")

    def switching_event(self) -> None:
        event = self._event("Demo Pit switching", "club", sizes=(3, 8))
        set_up_game(
            event, self.actor, "pit", PitSettings(switching=True, options={"bull_and_bear": True})
        )
        add_entrants(event, self.actor, _people(20), checked_in=True)
        order_race(event, self.actor, "start")
        for number in (1, 2, 3, 1, 2):
            where = hands.Where(1, number)
            table = sheet_data(hands.find_sheet(event, where))["tables"][number - 1]
            players = [player["player_id"] for player in table["players"]]
            commodity = self.dice.choice(table["commodities"])["name"]
            made = hands.corner(players[table["deal"]], commodity, players[-1], players[-2])
            hands.record_hand(event, self.actor, where, table["deal"], made)

    def railway_event(self) -> None:
        """A cardboard table with its result, and bots that play online while the demo runs."""
        event = self._event("Demo Empire Builder", "club", sizes=(2, 6))
        set_up_game(event, self.actor, "empire-builder", GameSettings(online=True))
        people = [each.pk for each in add_entrants(event, self.actor, _people(4), checked_in=True)]
        bots = [each.pk for each in add_bots(event, self.actor, 4, "hard")]
        set_up_game(event, self.actor, "empire-builder", GameSettings(online=False))
        number = draw_round(event, self.actor, by_hand=True).number
        set_seating(event, self.actor, number, [people, bots])
        publish_round(event, self.actor, number)
        set_online(event, self.actor, number, 2, True)
        endings = zip(people, (212, 187, 164, 121), (5, 6, 6, 4), strict=True)
        seats = [
            SeatEntry(
                player, Decimal(cash), extras={MAJOR_CITIES: Decimal(n), TIME_CALLED: Decimal(1)}
            )
            for player, cash, n in endings
        ]
        record_result(event, self.actor, number, 1, seats)

    def _event(self, name: str, scoring: str, sizes: tuple[int, int], **more: Any) -> Event:
        settings = {
            "name": name,
            "date": timezone.now().date(),
            "public": True,
            "planned_rounds": 4,
            "smallest_table": sizes[0],
            "largest_table": sizes[1],
        }
        return create_event(self.club, self.actor, settings | more, scoring=preset(scoring))

    def _play(self, event: Event, tables: int | None = None, highest: int = 140) -> None:
        round_ = draw_round(event, self.actor, seed=self.dice.randrange(1000))
        publish_round(event, self.actor, round_.number)
        for number, players in list(seat_plan(round_)[0].items())[:tables]:
            seats = [
                SeatEntry(player, Decimal(self.dice.randint(highest // 3, highest)))
                for player in players
            ]
            record_result(event, self.actor, round_.number, number, seats)


def _people(count: int, *, teams: bool = False) -> list[Person]:
    return [
        Person(
            f"{given} {_FAMILY_NAMES[index % len(_FAMILY_NAMES)]}",
            team=_TEAMS[index % len(_TEAMS)] if teams else "",
        )
        for index, given in enumerate(_GIVEN_NAMES.split()[:count])
    ]
