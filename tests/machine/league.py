"""The club around the event: its players, its logged plays and its seasons."""

from collections import Counter, defaultdict
from datetime import date, timedelta

from tests.machine import model
from tests.machine.nights import Night
from tests.machine.people import LOWEST_WINS
from tests.machine.script import Script
from tournaments.leagues.unranked import unranked_records

GAMES = ["Sample race", LOWEST_WINS]


class Together(dict):
    """A co-operative or solo play, which earns nothing."""

    def __init__(self, players, score, outcome):
        super().__init__(dict.fromkeys(players, score))
        self.outcome = outcome


def any_result(dice, players):
    """One in four ranks nobody. One in three of the rest has two sides, of any sizes."""
    if len(players) == 1 or not dice.randrange(4):
        return Together(players, dice.choice([None, 9]), dice.choice(["won", "lost", "played"]))
    if dice.randrange(3):
        return {who: dice.randint(1, 5) for who in players}
    first, scores = dice.randrange(1, len(players)), {side: dice.randint(1, 5) for side in (1, 2)}
    sides = {who: 1 + (seat >= first) for seat, who in enumerate(players)}
    return model.BySides({who: scores[side] for who, side in sides.items()}, sides)


class League:
    def __init__(self, evening, names):
        self.evening, self.names = evening, names
        self.api = Script(evening, f"/api/v1/clubs/{evening.club.slug}/")
        self.plays, self.removed, self.erased, self.frozen = {}, set(), set(), None
        self.api.must("PATCH", "league/", public=True)
        self.slug = self.api.must("POST", "seasons/", name="Sample season", public=True)["slug"]
        self.season = Script(evening, f"/api/v1/seasons/{self.slug}/")
        self.season.must("PUT", f"events/{evening.event.slug}/")
        first = [self.api.must("POST", "players/", name=names.new())["id"] for _ in range(3)]
        self.store(
            "POST",
            "plays/",
            LOWEST_WINS,
            dict(zip(first, (1, 2, 3), strict=True)),
            lowest_wins=True,
        )
        self.night = Night(self)
        self.actions = [
            *self.night.actions,
            *(self.log, self.log, self.correct, self.remove_or_restore),
            *(self.rename, self.merge, self.hide, self.anonymise, self.close_or_reopen),
        ]

    def members(self):
        return {each["id"]: each for each in self.api.rows("players/") if not each["anonymised"]}

    def store(self, method, path, game, result, days_ago=1, **more):
        sides = getattr(result, "sides", {})
        seats = [{"player": who, "score": x, "side": sides.get(who)} for who, x in result.items()]
        more["outcome"] = getattr(result, "outcome", None)
        day = (date(2024, 6, 30) - timedelta(days_ago)).isoformat()
        if play := self.api.send(method, path, game=game, played_on=day, seats=seats, **more):
            self.plays[play["id"]] = game, result

    def log(self, dice):
        members = sorted(self.members())
        players = dice.sample(members, min(len(members), dice.choice([1, 2, 2, 3, 3, 4, 4])))
        result = any_result(dice, players)
        self.store("POST", "plays/", dice.choice(GAMES), result, dice.randint(1, 60))

    def correct(self, dice):
        if not self.plays:
            return
        play = dice.choice(sorted(self.plays))
        result = any_result(dice, list(self.plays[play][1]))
        self.store("PUT", f"plays/{play}/", dice.choice(GAMES), result, dice.randint(1, 60))
        if not self.api.refusal and self.api.get(f"plays/{play}/")["status"] != "removed":
            self.removed.discard(play)

    def remove_or_restore(self, dice):
        if not self.plays:
            return
        play = dice.choice(sorted(self.plays))
        method, step = ("POST", "restore/") if play in self.removed else ("DELETE", "")
        self.api.must(method, f"plays/{play}/{step}")
        self.removed ^= {play}

    def rename(self, dice):
        self.api.must(
            "PATCH", f"players/{dice.choice(sorted(self.members()))}/", name=self.names.new()
        )

    def hide(self, dice):
        who, member = dice.choice(sorted(self.members().items()))
        self.api.must("PATCH", f"players/{who}/", hidden=not member["alias"])

    def merge(self, dice):
        members = sorted(self.members())
        kept, duplicate = dice.sample(members, 2)
        if len(members) > 3 and self.api.send(
            "POST", f"players/{kept}/merge/", duplicate=duplicate
        ):
            for play, (_game, result) in list(self.plays.items()):
                if {kept, duplicate} <= result.keys():
                    assert play in self.removed, "Two who sat at one table are not one person"
                    assert not self.api.send("POST", f"plays/{play}/restore/")
                    del self.plays[play]
                elif duplicate in result:
                    result[kept] = result.pop(duplicate)
                    if isinstance(result, model.BySides):
                        result.sides[kept] = result.sides.pop(duplicate)
            if self.frozen:
                self.frozen = [
                    (kept if who == duplicate else who, *rest) for who, *rest in self.frozen
                ]

    def anonymise(self, dice):
        members = self.members()
        if len(members) > 3:
            who = dice.choice(sorted(members))
            self.api.must("POST", f"players/{who}/anonymise/")
            name, others = members[who]["name"], self.evening.club.players.exclude(pk=who)
            if not others.filter(name=name) | others.filter(former_names__name=name):
                self.erased.add(name)

    def close_or_reopen(self, dice):
        if self.frozen is None:
            before = self.table()
            self.season.must("POST", "close/")
            self.frozen = before
        else:
            self.season.must("POST", "reopen/")
            self.frozen = None

    def start_the_next_season(self):
        if self.frozen is None:
            self.close_or_reopen(None)
        following = self.season.must("POST", "next/", name="Next sample season")["slug"]
        rows = Script(self.evening, f"/api/v1/seasons/{following}/").rows("standings/")
        assert not any(row["games"] for row in rows), "No game counts in both seasons"
        assert sorted(self.table()) == sorted(self.frozen)

    def table(self):
        rows = self.season.rows("standings/")
        return [(r["player_id"], r["rank"], r["points"], r["wins"], r["games"]) for r in rows]

    def event_places(self, event):
        """Its own placing is checked elsewhere. A merged player keeps their better place."""
        if self.evening.event.pairs:
            return self.places_of_pairs(event)
        player_of = dict(self.evening.event.entrants.values_list("pk", "player_id"))
        played = {player_of[who] for who in event.have_played()}
        best = {}
        for row in event.api.rows("standings/?across_groups=true"):
            if row["rank"] and player_of[row["player_id"]] in played:
                best.setdefault(player_of[row["player_id"]], -row["rank"])
        return model.ranks(best)

    def places_of_pairs(self, event):
        rows, played = event.api.rows("standings/?across_groups=true"), event.have_played()
        ranked = (row for row in rows if row["rank"] and row["player_id"] in played)
        return model.ranks({row["player_id"]: -row["rank"] for row in ranked})

    def check_unranked(self):
        expected = defaultdict(Counter)
        for play, (_game, result) in self.plays.items():
            for who in result if isinstance(result, Together) else ():
                counts = play not in self.removed
                expected[who].update(plays=counts, won=counts and result.outcome == "won")
        for who, own in expected.items():
            records = unranked_records(who)
            assert sum(each.plays for each in records) == own["plays"]
            assert sum(each.won for each in records) == own["won"]

    def check(self, event):
        self.check_unranked()
        self.night.check()
        if self.frozen is not None:
            assert sorted(self.table()) == sorted(self.frozen), "A closed season never changes"
            return
        expected = defaultdict(Counter)
        for play, (game, result) in self.plays.items():
            if play not in self.removed and not isinstance(result, Together):
                for who, gain in model.earned(result, model.RULES[0], game == LOWEST_WINS).items():
                    expected[who].update(gain)
        places = self.event_places(event)
        behind = event.players_behind() if self.evening.event.pairs else {}
        for who, points in model.shared_out(places, model.EVENT_POINTS).items():
            for player in behind.get(who, [who]):
                expected[player].update(points=points)
        table = self.table()
        assert {who for who, *_rest in table} >= expected.keys()
        for who, rank, points, _wins, _games in table:
            assert model.is_shown_as(expected[who]["points"], points), (who, expected[who], points)
            assert rank > sum(
                each["points"] > expected[who]["points"] for each in expected.values()
            )
