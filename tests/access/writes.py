"""A request that succeeds for each write that takes a body, to be spoilt by the tests."""

from dataclasses import dataclass

from django.utils import timezone

from tests.support.mutation import part_at, places_in, with_value
from tests.support.routes import Route
from tournaments.events.seating.report import next_to_choose


@dataclass(frozen=True)
class Id:
    """One of the club's own, and the like in the rival club."""

    own: object
    foreign: object

    def within(self, pattern):
        return Id(pattern.format(self.own), pattern.format(self.foreign))


@dataclass
class Write:
    method: str
    route: Route
    path: str
    shape: dict
    visitor: str

    def __str__(self):
        return f"{self.method} {self.route.template}"

    @property
    def ids(self):
        parts = {place: part_at(self.shape, place) for place in places_in(self.shape)}
        return {place: part for place, part in parts.items() if isinstance(part, Id)}

    @property
    def body(self):
        body = self.shape
        for place, each in self.ids.items():
            body = with_value(body, place, each.own)
        return body


class Writes(list):
    def __init__(self, world):
        self.world, rival = world, world.rival
        self.people = [Id(pk, rival.people[name]) for name, pk in world.people.items()]
        self.members = [Id(world.ids[name], rival.ids[name]) for name in ("Ana", "Bo")]
        own, foreign = world.ids_for("clubs"), rival.ids_for("clubs")
        self.id = {name: Id(own[name], foreign[name]) for name in own}
        self.id["team"] = Id(*(club.night.teams.first().pk for club in (world, rival)))
        self.id["division"] = Id(*(club.spring.divisions.get().pk for club in (world, rival)))
        self.id["spare"] = Id(world.unused.pk, rival.unused.pk)
        self.id["season"] = Id(world.spring.slug, rival.spring.slug)
        self.id["fresh"] = Id(world.fresh.slug, rival.night.slug)
        for fill in (self._site, self._event, self._seats, self._stages, self._bracket, self._pit):
            fill()
        self._pairs()
        self._fixtures()
        self._ladder()
        self._club()
        self._nights()
        self._season()

    def _in(self, event):
        pks = event.entrants.order_by("number").values_list("pk", flat=True)
        return [Id(pk, self.people[0].foreign) for pk in pks]

    def _add(self, request, body, on=None, by="owner", **parameters):
        method, template = request.split()
        route = Route(template)
        self.append(Write(method, route, self.world.path(route, on, **parameters), body, by))

    def _under(self, scope, on=None):
        """Two functions, which add a request to the API and an action of the pages."""

        def api(request, body, **parameters):
            self._add(request.replace(" ", f" /api/v1/{scope}/{{slug}}/"), body, on, **parameters)

        def do(name, /, by="owner", **form):
            self._add(f"POST /{scope}/{{slug}}/do/{name}/", form, on, by)

        return api, do

    def _site(self):
        settings = {"name": "New", "game": "Go", "date": "2024-05-01", "time_zone": "Asia/Taipei"}
        settings |= {"round_minutes": 30, "capacity": 9, "standings_top": 3, "max_tables": 2}
        self._add("POST /api/v1/events/", settings | {"club": self.id["club"], "slug": "new"})
        self._add("PATCH /api/v1/events/{slug}/", settings | {"planned_rounds": 4})
        game = {"game": "pit", "options": {"target": 99}, "seats": ["human", "easy", "easy"]}
        self._add("POST /api/v1/matches/", game, by="stranger")
        game = game | {"game": "empire-builder", "hosting": {"bank_minutes": 5, "bonus_seconds": 5}}
        self._add("POST /api/v1/matches/", {**game, "options": {"goal_cash": 150}}, by="stranger")
        self._add("POST /api/v1/guided-matches/", {"game": "empire-builder"}, by="stranger")
        self._add("POST /api/v1/matches/{key}/orders/", {"order": "bot_in", "seat": 1})
        lobby = {"key": self.world.lobby.key, "by": "stranger"}
        self._add("POST /api/v1/matches/{key}/seat/", {"name": "Sample"}, **lobby)
        self._add("POST /matches/{key}/do/", {"do": "sit", "name": "Sample"}, **lobby)
        self._add("POST /matches/{key}/do/", {"do": "bot_in", "seat": 1})
        choices = {"encoding": "utf-8", "decimal": ".", "date_order": "dmy", "sheet": ""}
        choices |= {"game": "Go", "players": {"ana": "new"}, "new_season": "New"}
        self._add("PATCH /api/v1/clubs/{club}/imports/{upload}/", choices)
        users = Id(self.world.owner.user.pk, self.world.rival.owner.user.pk)
        self._add("POST /clubs/{slug}/people/", {"user": users, "role": "owner"})
        invitations = Id(self.world.invitation.pk, self.world.rival.invitation.pk)
        self._add(
            "POST /clubs/{slug}/people/",
            {"withdraw": invitations, "confirm": "withdraw_invitation"},
        )

    def _event(self):
        (api, do), (ana, bo, *_) = self._under("events"), self.people
        details = {"name": "Zed", "nickname": "Z", "team": "Greens", "contact": "z@example.org"}
        api("POST players/", {"players": [details]})
        api("PATCH players/{player}/", details)
        api("POST players/status/", {"players": [self.people[8]], "status": "dropped"})
        api("POST announcements/", {"text": "Hello"})
        api("POST copy/", {"name": "Again", "date": "2024-05-01", "players": True})
        api("PUT scoring/", {"rules": {"place_points": {"4": [3, 2, 1, 0]}, "score_weight": 0.5}})
        api("POST penalties/", {"player": ana, "amount": 1, "reason": "Late", "round": 1})
        api("POST penalties/", {"team": self.id["team"], "amount": 1, "reason": "Late"})
        seats = [{"player": each, "score": 9 - n} for n, each in enumerate(self.people[:4])]
        seats[0] |= {"extras": {"coins": 2}}
        table = "rounds/{round_number}/tables/{table_number}/"
        api(f"PUT {table}result/", {"seats": seats, "revision": 1})
        api(f"POST {table}result/restore/", {"version": 1, "revision": 1}, table_number=2)
        api(f"PUT {table}extra-time/", {"minutes": 5})
        api(f"PUT {table}game/", {"game": "Go"})
        api("PUT tables/{table_number}/", {"name": "Window", "game": "Go"})
        api("POST rounds/{round_number}/clock/", {"action": "add", "minutes": 5})
        scores = {f"score-{each.own}": 1 for each in self.people[:4]}
        do("save-result", round=1, table=1, revision=1, player=self.people[:4], **scores)
        do("restore-result", round=1, table=2, revision=1, version=1)
        do("save-player", player=bo, **details)
        do("set-status", player=[self.people[8]], status="dropped")
        do("reissue-link", player=ana, confirm="reissue_link")
        do("add-penalty", who=ana.within("player:{}"), amount=1, reason="Late")
        do("add-penalty", who=self.id["team"].within("team:{}"), amount=1, reason="Late")
        do("lift-penalty", penalty=self.id["penalty"])
        do("take-down", announcement=self.id["announcement"])

    def _pairs(self):
        doubles = self.world.doubles
        (api, do), (kofi, lena, both, *_) = self._under("events", doubles), self._in(doubles)
        zed, member = (
            {"name": "Zed", "nickname": "Z", "contact": "z@example.org"},
            self.id["member"],
        )
        api("POST players/", {"players": [{"name": "Yu", "partner": zed, "pair_name": "Aces"}]})
        api("POST players/pair-up/", {"players": [kofi, lena]})
        api("POST players/{player}/partner/", zed)
        api("PATCH pair-members/{member}/", zed)
        api("POST pair-members/{member}/substitute/", zed | {"from_round": 1})
        do("pair-up", player=[kofi, lena])
        do("split-pair", player=both)
        do("add-partner", player=kofi, **{"new-name": "Zed"})
        do("substitute", member=member, from_round=1, **{"new-name": "Zed"})
        do("save-pair-member", member=member, **{f"member{member.own}-name": "Zed"})

    def _seats(self):
        (api, do), people = self._under("events"), self.people
        at_first = self.world.night.rounds.get(number=2).seats.order_by("table", "position")
        order = [Id(seat.entrant_id, people[0].foreign) for seat in at_first]
        pair, draft = [order[0], order[-1]], {"round_number": 2}
        plan = {"tables": [order[:4], order[4:7]], "byes": order[7:]}
        api("PUT rounds/{round_number}/seating/", plan, **draft)
        api("POST rounds/{round_number}/swap/", {"players": pair}, **draft)
        api("POST rounds/{round_number}/move/", {"players": pair[:1], "to": 2}, **draft)
        api("POST rounds/{round_number}/locks/", {"players": pair}, **draft)
        sizes = {"seed": 1, "smallest_table": 4, "largest_table": 4, "wait": False}
        api("POST rounds/{round_number}/redraw/", sizes, **draft)
        api("POST apart/", {"players": people[1:3]})
        api("PUT players/{player}/fixed-table/", {"table": 1})
        do("change-seats", round=2, player=pair, swap=1)
        do("change-seats", round=2, player=pair, lock=1)
        do("change-seats", round=2, player=pair[:1], to=2)
        do("keep-apart", player=people[1:3])
        do("allow-together", group=self.id["group"])
        do("fix-table", player=people[1], table=1)

    def _stages(self):
        world = self.world
        (api, do), fresh = self._under("events", world.fresh), self._in(world.fresh)
        stage = {"name": "Heats", "advance_top": 4, "planned_rounds": 2, "preferred_table": 4}
        api("POST stages/", stage)
        api("PATCH stages/{stage}/", stage)
        api("PUT stages/", {"ready_made": "rotation-final", "confirm": ["replaces_stages"]})
        slot = {"name": "Early", "date": "2024-05-01", "time": "19:00", "room": "Hall"}
        api("PATCH stages/{stage}/timetable/{position}/", slot | {"game": "Go", "capacity": 8})
        api("POST heats/{position}/", {"players": fresh[:1]})
        api("POST rounds/", {"heat": 1, "seed": 1, "by_hand": True})
        online = {"online": True, "no_show_minutes": 5, "voice_url": "https://example.org/"}
        api("PUT pit/", online | {"options": {"target": 99, "hands": None, "deck": "classic"}})
        api("PUT empire-builder/", online | {"options": {}, "hosting": {"away_minutes": 5}})
        do("enter-heat", heat=1, player=fresh[:1], signed_up=1)
        do("my-heat", by="player", heat=1, signed_up=1, confirm="overlap")
        do("remove-player", player=fresh[0], confirm="remove_player")
        (api, do), grouped = self._under("events", world.grouped), self._in(world.grouped)
        api("PUT stages/{stage}/groups/", {"groups": [grouped[:2], grouped[2:]]})
        api("POST stages/{stage}/groups/", {"split": "random"})
        api("PATCH stages/{stage}/groups/", {"players": grouped[:1], "group": 2})
        do("split-groups", stage=1, split="snake")
        do("move-to-group", stage=1, player=grouped[:1], group=2)
        (api, do), tied = self._under("events", world.tied), self._in(world.tied)
        api("POST stages/{stage}/ties/", {"players": tied[:4], "reason": "Play-off"})
        do("settle-tie", stage=1, player=tied[:4], reason="Play-off")
        (api, do), cut = self._under("events", world.cut), self._in(world.cut)
        api("POST alternates/", {"player": cut[0], "alternate": cut[7]})
        do("replace-qualifier", player=cut[0], alternate=cut[7])
        [turn] = next_to_choose(world.cut.rounds.get(number=2))
        choice = {"player": Id(turn.player_id, cut[0].foreign), "seat": 2}
        api("POST rounds/{round_number}/choose-seat/", choice, round_number=2)
        do("choose-seat", round=2, **choice)

    def _bracket(self):
        (api, do), players = self._under("events", self.world.bracket), self._in(self.world.bracket)
        level = self.world.bracket.rounds.get().seats.values_list("entrant", flat=True)
        ahead, yes = Id(level[0], players[0].foreign), ["undoes_results"]
        api("PUT stages/{stage}/seeds/", {"players": players[:3], "confirm": yes})
        api("POST stages/{stage}/swap/", {"players": players[:2], "confirm": yes})
        api("PATCH stages/{stage}/seeds/", {"seeds": [{"player": players[3], "seed": 9}]})
        api("POST stages/{stage}/places/", {"player": players[3]})
        ruling = {"decision": "ruling", "reason": "Play-off", "revision": 1}
        table = "rounds/{round_number}/tables/{table_number}/"
        api(f"POST {table}result/decision/", ruling | {"players": [ahead]})
        do("decide-table", round=1, table=1, player=[ahead], **ruling)
        do("swap-places", stage=1, first=players[0], second=players[1], confirm=yes)
        do("give-place", stage=1, player=players[3])

    def _fixtures(self):
        event, day = self.world.fixtures, str(timezone.localdate())
        (api, do), (ana, _bo) = self._under("events", event), self._in(event)
        table = "rounds/{round_number}/tables/{table_number}/"
        api(f"PUT {table}due/", {"due_on": day})
        api(f"PUT {table}agreed-time/", {"agreed_at": f"{day}T19:00", "confirm": ["overlap"]})
        api(f"POST {table}walkover/", {"forfeits": [ana], "revision": 0})
        api("PUT players/{player}/withdrawal/", {"strike": True})
        api("POST next-season/", {"name": "Next", "promoted": 1, "confirm": ["season_open"]})
        do("give-walkover", round=1, table=1, forfeit=[ana])
        do("withdraw-player", player=ana, strike=1)
        do("agree-time", round=1, table=1, when=f"{day}T19:00", confirm="overlap")
        do("move-round", stage=1, position=1, due_on=day)

    def _ladder(self):
        (api, do), (ana, bo) = self._under("events", self.world.ladder), self._in(self.world.ladder)
        api("POST challenges/", {"challenger": bo, "defender": ana})
        api("PUT players/{player}/away/", {"away": True})
        do("challenge", challenger=bo, defender=ana)
        do("set-away", player=ana, away=1)
        do("move-to-rung", stage=1, player=bo, rung=1)

    def _pit(self):
        event = self.world.cardboard
        (api, do), (ana, *_) = self._under("events", event), self._in(event)
        sheet, hand = "rounds/{round_number}/tables/{table_number}/sheet/", {"commodity": "A"}
        api(f"POST {sheet}hands/", hand | {"winner": ana, "deal": 3, "corner": "plain"})
        api(f"PUT {sheet}hands/{{hand}}/", hand | {"winner": ana})
        api(f"PUT {sheet}commodities/", {"values": {"A": 3, "B": 2, "C": 1}})
        do("record-hand", round=1, table=1, deal=3, winner=ana, **hand)
        do("correct-hand", round=1, table=1, hand=1, winner=ana, **hand)
        do("own-cards", by="player", round=1, table=2, cards="A 3\nB 2\nC 1")
        api, do = self._under("events", self.world.pit_event)
        api("POST players/bots/", {"count": 1, "level": "easy"})

    def _club(self):
        (api, do), (ana, bo), ids = self._under("clubs"), self.members, self.id
        play = {"game": "Go", "played_on": "2024-05-01", "note": "Close"}
        seats = [{"player": ana, "score": 2, "place": 1}, {"player": "New", "score": 1, "place": 2}]
        api("POST plays/", play | {"seats": seats, "client_id": "phone"})
        api("PUT plays/{play}/", play | {"seats": seats, "revision": 1})
        api("PUT games/{game}/", {"name": "Chess"})
        api("POST players/", {"name": "Zed"})
        api("PATCH players/{player}/", {"name": "Zed", "hidden": True})
        api("POST players/{player}/merge/", {"duplicate": ids["spare"], "confirm": ["merge"]})
        api("PUT seeds/{event}/", {"season": ids["season"], "top": 1}, event=self.world.fresh.slug)
        play |= {"player": [ana.within("id:{}"), "name:New"], "score": [2, 1], "place": [1, 2]}
        do("log-play", by="member", client_id="phone", **play)
        do("correct-play", play=ids["play"], revision=1, **play)
        for name in ("approve-play", "remove-play", "restore-play"):
            do(name, play=ids["play"])
        for name in ("hide-player", "show-player", "issue-link"):
            do(name, player=bo)
        do("revoke-link", player=bo, confirm="revoke_link")
        rerank = ["reranks_plays", "reranks_results"]
        api("PATCH games/{game}/", {"lowest_wins": True, "confirm": rerank})
        do("set-game-rule", game=ids["game"], wins="lowest", confirm=rerank)
        do("rename-player", player=bo, name="Zed")
        do("rename-game", game=ids["game"], name="Chess")
        do("merge-players", player=bo, duplicate=ids["spare"], confirm="merge")
        do("delete-player", player=ids["spare"], confirm="delete_player")
        do("anonymise-player", player=ids["spare"], confirm="anonymise")
        for name in ("release", "hold-back", "seed-by-rating"):
            do(name, event=ids["fresh"])
        do("clear-seeds", event=ids["fresh"], confirm="clear_seeds")
        do("seed-from-season", event=ids["fresh"], season=ids["season"], top=1)

    def _nights(self):
        (api, do), (ana, bo), ids = self._under("clubs"), self.members, self.id
        night = {"day": str(self.world.open_table.night.day), "time": "18:00", "name": "Games"}
        api("POST nights/", night | {"every_weeks": 8, "confirm": ["same_day"]})
        api("PATCH nights/{night}/", night)
        offer = {"game": "Go", "fewest": 2, "most": 2, "time": "23:00", "note": "Quiet"}
        api("POST nights/{night}/tables/", offer | {"host": bo, "confirm": ["overlap"]})
        api("PATCH open-tables/{table}/", offer | {"host": bo, "confirm": ["overlap"]})
        api("POST open-tables/{table}/chairs/", {"player": bo, "confirm": ["overlap"]})
        api("PUT nights/{night}/choices/", {"player": bo, "games": [ids["game"]]})
        api("POST nights/{night}/allotment/", {"sitting": "19:00"})
        seats = [{"player": ana, "score": 2}, {"player": bo, "score": 1}]
        api("POST open-tables/{table}/result/", {"seats": seats, "client_id": "phone"})
        do("join-table", by="member", table=ids["table"], name="Bo", confirm="overlap")
        do("leave-table", table=ids["table"], player=ana)
        do("rank-games", night=ids["night"], player=bo, game=[ids["game"]])
        do("cancel-night", night=ids["night"], confirm="cancel_night")

    def _season(self):
        (api, do), (ana, _bo), ids = self._under("seasons"), self.members, self.id
        season = {"name": "Autumn", "starts_on": "2024-01-01", "ends_on": "2024-12-01"}
        season |= {"best_of": 3, "min_games": 1, "event_points": [3, 1], "standard_field": 8}
        season |= {"movers": 1, "team_best": 2, "play_scoring": {"score_weight": 1}}
        self._add("POST /api/v1/clubs/{slug}/seasons/", season)
        self._add("PATCH /api/v1/seasons/{slug}/", season | {"other_games_weight": 2})
        api("PUT divisions/", {"names": ["First", "Second"]})
        api("PUT events/{event}/", {"weight": 2})
        api("PUT games/{game}/", {"weight": 2})
        opening = {"team": "Reds", "opening_points": 3, "opening_games": 1}
        api("PATCH players/{player}/", opening | {"division": ids["division"]})
        api("POST openings/", {"totals": [{"name": "Ana", "points": 3, "games": 1}]})
        do("count-event", event=ids["event"], weight=2)
        do("drop-event", event=ids["event"], confirm="drop_event")
        do("weigh-game", game=ids["game"], weight=2)
        do("save-members", player=[ana], **{f"division-{ana.own}": ids["division"]})
        do("enter-openings", totals="Ana, 3, 1")
