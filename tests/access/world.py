"""Two clubs with everything that could leak, and a canary planted in each such place."""

import json
import re
from datetime import date
from decimal import Decimal
from random import Random
from unittest import mock
from urllib.parse import urlencode

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.support.evening import NAMES
from tests.support.league import Sample
from tests.support.nights import table_tonight
from tests.support.pairs import pairs_from
from tests.support.pit import OnlineTable
from tournaments.accounts import clubs, tokens
from tournaments.accounts.actor import Actor, remember_link
from tournaments.events import announcements
from tournaments.events.cuts import advancing
from tournaments.events.entrants import entering
from tournaments.events.results import penalties
from tournaments.events.rounds import lifecycle
from tournaments.events.seating import constraints, seats
from tournaments.events.setup.settings import create_event
from tournaments.events.stages.editing import update_stage
from tournaments.exchange import jobs
from tournaments.hosted.pit import hands
from tournaments.hosted.pit.organising import PitSettings, order_race
from tournaments.leagues.change import league_of
from tournaments.leagues.players.editing import add_player, set_hidden, set_own_link
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons import parts
from tournaments.leagues.settings import update_league
from tournaments.members.calendar import set_own_calendar
from tournaments.models import ApiToken, Entrant, PairMember, Role, Rotation
from tournaments.online.hosting import GameSettings
from tournaments.online.matches import create_quick_game
from tournaments.online.settings import set_up_game

# In rising order. A `member` holds the club's link, and a `player` one for each of its events.
OUTSIDERS = ("stranger", "rival")
STAFF = ("scorer", "organiser", "owner")
VISITORS = (*OUTSIDERS, "member", "player", *STAFF)
ORGANISERS = STAFF[1:]


class Visitor:
    """Staff use a token for the API and a cookie for pages, as they really would."""

    def __init__(self, client, token=None):
        self.token = token
        self.session = getattr(client.cookies.get(settings.SESSION_COOKIE_NAME), "value", "")
        self.client = Client(raise_request_exception=False)

    def send(self, method, path, data=None):
        self.client.cookies.clear()
        if path.startswith("/api/") and self.token:
            headers = {"Authorization": f"Token {self.token}"}
        else:
            headers = {}
            self.client.cookies[settings.SESSION_COOKIE_NAME] = self.session
        if method == "GET" and data:
            path = f"{path.partition('?')[0]}?{_form(data)}"
        elif path.startswith("/api/") and not re.search(r"/imports?/\??$", path):
            body = data if isinstance(data, bytes) else json.dumps({} if data is None else data)
            return self.client.generic(method, path, body, "application/json", headers=headers)
        elif isinstance(data, dict) and "file" in data:
            return self.client.post(path, data, headers=headers)
        kind = "application/x-www-form-urlencoded"
        body = _form(data) if isinstance(data, dict) and method != "GET" else ""
        return self.client.generic(method, path, body, kind, headers=headers)


def _form(data):
    return urlencode(data, doseq=True, errors="surrogatepass")


class Club(Sample):
    """Its event `night` has a round in play and a draft. `ids_for` fills in any route's path."""

    def __init__(self):
        super().__init__()
        self.night = self.event
        self.enter(NAMES[:4], team="Reds")
        self.enter(NAMES[4:9], team="Blues")
        self.mark("sitting_out", "Ivo")
        self.seat_in_order()
        self.record(2, [4, 3, 2, 1])
        self.draw("results_missing", publish=False)
        self.people = dict(self.night.entrants.values_list("name", "pk"))
        fine = {"entrant_id": self.id("Gus"), "amount": Decimal(1), "reason": "Late"}
        penalties.add_penalty(*self.desk, **fine)
        announcements.announce(*self.desk, "Tea at nine")
        constraints.keep_apart(*self.desk, [self.id("Ana"), self.id("Ivo")])
        self.spring = self.season(public=True)
        parts.count_event(self.spring, self.owner, self.night.slug, Decimal(1))
        parts.set_divisions(self.spring, self.owner, ["First"])
        self.logged = self.add(Ana=2, Bo=1)
        self.open_table = table_tonight(self, host="Ana")
        self.unused = add_player(*self.as_owner, "Spare")
        update_league(*self.as_owner, {"public": True})
        self.invitation = clubs.invite(*self.as_owner, Role.SCORER)
        log = SimpleUploadedFile("log.csv", b"Date,Game,Ana,Bo\n2024-03-02,Go,5,4\n")
        self.upload = jobs.upload(*self.as_owner, log)
        self.imported = self.club.import_records.create(kind="plays", filename="log.csv")
        self.token = tokens.create_token(self.owner.user, "Sample")
        settings = {"name": "Doubles", "pairs": True, "public": True}
        self.doubles = create_event(*self.as_owner, settings)
        entering.add_entrants(self.doubles, self.owner, pairs_from("Kofi", "Lena", "Jun & Mo"))

    def ids_for(self, scope, event=None):
        event, stage = event or self.night, self.night.stages.get()
        numbers = ("number", "round_number", "table_number", "stage", "order", "position", "hand")
        player = event.entrants.order_by("number").first().pk
        if scope != "events":
            player = self.ids["Ana"]
        return {
            **dict.fromkeys(numbers, 1),
            **dict.fromkeys(("entrant_id", "player", "player_id"), player),
            **dict.fromkeys(("play", "play_id"), self.logged.pk),
            **dict.fromkeys(("night", "night_id"), self.open_table.night_id),
            **dict.fromkeys(("table", "table_id"), self.open_table.pk),
            **dict.fromkeys(("upload", "pk"), self.upload.pk),
            "slug": {"events": event, "seasons": self.spring}.get(scope, self.club).slug,
            "club": self.club.slug,
            "record": self.imported.pk,
            "event": event.slug,
            "game": self.logged.table.game_id,
            "penalty": stage.adjustments.get().pk,
            "announcement": self.night.announcements.get().pk,
            "member": self.doubles.pair_members.earliest("pk").pk,
            "group": self.night.apart_groups.get().pk,
            "token_id": ApiToken.objects.filter(user=self.owner.user).earliest("pk").pk,
        }


class World(Club):
    """`canaries` maps a regular expression to the visitors who, and who alone, can find it."""

    def __init__(self):
        super().__init__()
        self.canaries, self.events, self.own_links = {}, [self.night], [self.entrant("Emil").link]
        self._plant_in_night()
        self._private_event()
        self._plant_in_pairs()
        self._top_ranks()
        self.cardboard = self._hidden_pit(switching=False)
        self.race = self._hidden_pit(switching=True)
        self._online_games()
        self._plant_in_league()
        self._other_states()
        self.rival = Club()
        self.rotation = Rotation.objects.create(names=NAMES, sizes={}, rounds=1)
        for club in (self, self.rival):
            recount(club.club)
        self.visitors = self._visitors()
        self._ids = {}

    def plant(self, secret, *who):
        self.canaries[re.escape(str(secret))] = set(who)
        return secret

    def _begin(self, name, ready_made="", **settings):
        settings = {"name": name, "public": True, "date": date(2024, 4, 1), **settings}
        self.event = create_event(*self.as_owner, settings, ready_made=ready_made)
        self.desk = (self.event, self.owner)
        self.events.append(self.event)

    def _enter(self, count, own):
        self.enter(count)
        self.own_links.append(self.entrant(own).link)

    def _plant_in_night(self):
        self._enter_privately()
        self.report("Ana", 1, [self.plant(987654, *STAFF), 3, 2, 1])
        draft = self.night.rounds.get(number=2)
        draft.tables.update(name=self.plant("Draft table", *STAFF))
        self.plant(self.night.room_code[:4] + " " + self.night.room_code[4:], *STAFF)
        self.plant(self.night.room_code, *STAFF)
        self.plant(self.night.screen_link, *ORGANISERS)
        self.set(signup_open=True)
        self.plant(self.night.signup_link, *ORGANISERS)
        self.plant(self.entrant("Ana").link, *ORGANISERS)

    def _enter_privately(self):
        name, contact = "Realname Sample", "sample@example.org"
        person = entering.Person(self.plant(name, *STAFF), "Nick", "", contact)
        self.plant(contact, *ORGANISERS)
        entering.add_entrants(*self.desk, [person])

    def _plant_in_pairs(self):
        name, contact = self.plant("Realpartner Sample", *STAFF), "partner@example.org"
        partner = entering.Person(name, "Pal", "", self.plant(contact, *ORGANISERS))
        person = entering.Person("Noor", partner=partner)
        entering.add_entrants(self.doubles, self.owner, [person], checked_in=True)
        links = dict(self.doubles.pair_members.values_list("name", "link"))
        self.plant(links["Kofi"], *ORGANISERS)
        self.own_links.append(links["Noor"])
        self.events.append(self.doubles)

    def _private_event(self):
        self._begin(self.plant("Private party", "player", *STAFF), public=False)
        self.private = self.event
        self._enter(4, "Ana")
        self.seat_in_order()
        self.record(1, [self.plant(876543, "player", *STAFF), 3, 2, 1])

    def _top_ranks(self):
        """Table scores stay on show, so the canaries are totals of two."""
        self._begin("Top one", standings_top=1)
        self.score_by(score_weight=1)
        self._enter(4, "Dara")
        for number in (1, 2):
            self.seat_in_order()
            self.record(1, [333_333, 222_222, 2, 1], number)
        self.plant(666_666, *VISITORS)
        self.plant(444_444, *STAFF)

    def _hidden_pit(self, switching):
        """Two hands are won at the table that the player is not at."""
        self._begin("Hidden race" if switching else "Hidden rounds", standings_hidden=True)
        options = {"bull_and_bear": False, "target": 10_000}
        options |= {"table_max": 3, "wins_to_switch": 5} if switching else {}
        set_up_game(*self.desk, "pit", PitSettings(options=options, switching=switching))
        self.enter(6)
        order_race(*self.desk, "start") if switching else self.seat_in_order(3)
        there, elsewhere = self.plan()[0].values()
        self.own_links.append(self.entrant(elsewhere[0]).link)
        values, where = [997, 876 if switching else 765, 1], hands.Where(1, 1)
        hands.use_own_cards(*self.desk, where, list(zip("ABC", values, strict=True)))
        for deal, commodity in enumerate("AB", 1):
            made = hands.corner(self.id(there[0]), commodity, None, None)
            hands.record_hand(*self.desk, where, deal, made)
        self.canaries[rf'("total": ?|"points": ?"|>){sum(values[:2])}\b'] = set(STAFF)
        return self.event

    def _online_games(self):
        self._begin("Online Pit")
        set_up_game(*self.desk, "pit", PitSettings(online=True))
        # With three commodities, chance would often deal two seats the same hand.
        with mock.patch("secrets.randbits", Random(3).getrandbits):
            self.pit_event, self.pit = self.event, self._online_table().open_market()
            self.quick = OnlineTable.quick().arrive().open_market()
        self.own_links.append(self.quick.actors[0].links[0])
        self.plant(self.quick.actors[1].links[0])
        self.own_hands = [_as_json(table.view(0)["hand"]["cards"]) for table in self.tables]
        for table in self.tables:
            for seat in (1, 2):
                self.canaries[_as_json(table.view(seat)["hand"]["cards"])] = set()
        assert not self.canaries.keys() & self.own_hands
        self._begin("Online railway", public=False)
        set_up_game(*self.desk, "empire-builder", GameSettings(online=True))
        self.railway = self._online_table()
        self.canaries[_as_json(self.railway.match.snapshot["deck"]["cards"][:8])[:-2]] = set()
        for table in (*self.tables, self.railway):
            self.plant(table.match.seed)
        self.plant(self.railway.key, "player", *STAFF)

    @property
    def tables(self):
        return self.pit, self.quick

    def _online_table(self):
        self._enter(3, "Ana")
        self.seat_in_order(3)
        return OnlineTable(self.event.matches.get(), [None] * 3).arrive()

    def _plant_in_league(self):
        insiders, league = ("member", *STAFF), league_of(self.club)
        self.secret_season = self.season(name=self.plant("Secret season", *insiders))
        self.ids["Shy"] = add_player(*self.as_owner, self.plant("Shy Sample", *insiders)).pk
        self.add(note=self.plant("A private note", *insiders), Shy=2, Bo=1)
        set_hidden(*self.as_owner, self.ids["Shy"], True)
        self.plant(set_own_link(*self.as_owner, self.ids["Ana"], wanted=True).link, *ORGANISERS)
        ana = Actor(links=[self.club.players.get(pk=self.ids["Ana"]).link])
        set_own_calendar(self.club, ana, self.ids["Ana"], wanted=True)
        self.plant(self.club.players.get(pk=self.ids["Ana"]).calendar_link)
        self.plant(league.member_link, *ORGANISERS)
        self.plant(league.calendar_link, *ORGANISERS)
        self.plant(league.screen_link, *ORGANISERS)
        self.club.nights.update(place=self.plant("A private venue", *insiders))
        self.plant(self.invitation.link, "owner")
        self.plant(self.upload.filename, *ORGANISERS)
        self.plant(self.token)
        self.plant(ApiToken.objects.get(user=self.owner.user).digest)
        self.plant(self.owner.user.password)

    def _other_states(self):
        """They hold no canaries, but some writes succeed only in them."""
        shown = list(self.events)
        self._begin("Fresh", ready_made="heats-knockout")
        self.fresh = self.event
        self._enter(8, "Bo")
        self._begin("Grouped", groups=2)
        self.grouped = self.event
        self.enter(6)
        self._begin("Bracket", ready_made="bracket")
        self.bracket = self.event
        self.enter(3)
        self.draw()
        self.record(1, [1, 1], confirmed=["tied_table"])
        self.enter(["Late"])
        self._begin("Ladder", ready_made="ladder")
        self.ladder = self.event
        self.enter(2)
        self._begin("Fixtures", ready_made="fixtures")
        self.fixtures = self.event
        self.enter(2)
        self.draw(publish=False)
        self.tied = self._before_a_final([1, 1, 1, 1])
        self.cut = self._before_a_final([4, 3, 2, 1])
        advancing.start_next_stage(*self.desk, 1)
        update_stage(*self.desk, 2, {"choose_seats": True})
        number = lifecycle.draw_round(*self.desk, by_hand=True).number
        field = self.event.stages.get(order=2).entries.values_list("entrant", flat=True)
        seats.set_seating(*self.desk, number, [list(field)])
        self.lobby = create_quick_game(Actor(), "pit", {}, ["human"] * 3)
        self.events = shown

    def _before_a_final(self, scores):
        self._begin("Cup", ready_made="rotation-final")
        update_stage(*self.desk, 1, {"planned_rounds": 1})
        self.enter(8)
        self.seat_in_order()
        for table in (1, 2):
            self.record(table, scores)
        return self.event

    def _visitors(self):
        visitors = {
            "stranger": Visitor(Client()),
            "rival": Visitor(self.rival.browser(), self.rival.token),
            "member": Visitor(_holding(self.member.links)),
            "player": Visitor(_holding(self.own_links)),
            "owner": Visitor(self.browser(), self.token),
        }
        for role in ("scorer", "organiser"):
            actor = self.staff(role)
            visitors[role] = Visitor(self.browser(actor), tokens.create_token(actor.user, "Sample"))
        return visitors

    def path(self, route, on=None, **others):
        """Fails for a parameter that is new, which is the time to plant a canary behind it."""
        if on is None and route.scope == "events":
            kinds = {"/sheet/": self.pit_event, "/switching/": self.race, "/cut/": self.tied}
            kinds |= dict.fromkeys(("/next-season/", "/withdrawal/"), self.fixtures)
            kinds |= dict.fromkeys(("/pair-", "/partner/"), self.doubles)
            on = next((event for part, event in kinds.items() if part in route.template), None)
        ids = self.ids_in(route, on)
        return route.template.format_map(ids | others)

    def ids_in(self, route, event=None):
        key = (route.scope, event)
        if key not in self._ids:
            self._ids[key] = self.ids_for(route.scope, event) | {
                "key": self.rotation.key if route.scope == "link" else self.pit.key,
                **dict.fromkeys(("link", "code", "fingerprint"), "GUESSED"),
                "kind": "results",
                "extension": "csv",
            }
        return self._ids[key]

    def for_sockets(self):
        """As JSON, for a test whose server is another process."""
        players, members = ("player", *STAFF), ("member", *STAFF)
        sockets = {f"ws/events/{e.slug}/": VISITORS if e.public else players for e in self.events}
        played = Entrant.objects.filter(link__in=self.own_links).values_list("event", "pk")
        paired = PairMember.objects.filter(link__in=self.own_links).values_list("event", "entrant")
        own, phones = dict([*played, *paired]), {}
        for event in self.events:
            path = f"ws/events/{event.slug}/me/"
            sockets[path], phones[path] = ["player"] * (event.pk in own), own.get(event.pk)
        sockets |= {f"ws/matches/{table.key}/": VISITORS for table in self.tables}
        sockets[f"ws/matches/{self.railway.key}/"] = players
        sockets[f"ws/seasons/{self.spring.slug}/"] = VISITORS
        sockets[f"ws/seasons/{self.secret_season.slug}/"] = members
        sockets[f"ws/clubs/{self.club.slug}/"] = VISITORS
        sockets[f"ws/clubs/{self.club.slug}/screen/"] = ORGANISERS
        sockets[f"ws/clubs/{self.rival.club.slug}/"] = ["rival"]
        update_league(*self.rival.as_owner, {"public": False})
        cookie = settings.SESSION_COOKIE_NAME
        described = {
            "sockets": sockets,
            "phones": phones,
            "tables": {n: f"ws/matches/{getattr(self, n).key}/" for n in ("pit", "railway")},
            "cookies": {name: f"{cookie}={each.session}" for name, each in self.visitors.items()},
            "canaries": self.canaries,
            "own_hands": self.own_hands,
        }
        return json.dumps(described, default=list)

    def found_in(self, text):
        return {canary for canary in self.canaries if re.search(canary, text)}


def _holding(links):
    """Not by opening them, since a real server's settings refuse the test client's host."""
    phone = Client()
    session = phone.session
    for link in links:
        remember_link(session, link)
    session.save()
    return phone


def _as_json(items):
    """A pattern for this list, with or without spaces."""
    return re.escape(json.dumps(items)).replace(r",\ ", ", ?")
