"""A sample club with something in every table, and ways to compare a club with its copy."""

import json
from datetime import date, time
from decimal import Decimal

from tests.support.evening import NAMES
from tests.support.imports import Upload
from tests.support.league import Sample
from tests.support.nights import busy_night
from tests.support.pairs import pairs_from
from tests.support.pit import OnlineTable
from tournaments import models as m
from tournaments.accounts.actor import COMMAND_LINE
from tournaments.events import announcements, audit
from tournaments.events.cuts import advancing
from tournaments.events.cuts.qualifiers import cut_from, field_changes
from tournaments.events.entrants.entering import Person, add_entrants
from tournaments.events.entrants.pairs import substitute
from tournaments.events.ladder.challenges import make_challenge
from tournaments.events.ladder.placing import move_to_rungs
from tournaments.events.setup.settings import create_event
from tournaments.events.stages.editing import update_stage
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.current import compute, current_standings
from tournaments.events.timetable import scheduling
from tournaments.exchange.archive.document import checksum, read_archive
from tournaments.exchange.archive.importing import ArchiveImport
from tournaments.exchange.plays.choices import Choices
from tournaments.hosted.pit.organising import PitSettings, order_race
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons import closing, parts
from tournaments.leagues.seasons.standings import season_table
from tournaments.online import turns
from tournaments.online.replay import replay
from tournaments.online.settings import set_up_game


class FullClub(Sample):
    def __init__(self):
        super().__init__()
        self.night = self._cardboard_night()
        self.online = self._online_round()
        self.race = self._online_race()
        self._cup()
        self._pairs()
        self._ladder()
        self._league()
        busy_night(self)

    def _begin(self, name, **options):
        settings = {"name": name, "date": date(2024, 4, 1)}
        self.event = create_event(*self.as_owner, settings, **options)
        self.desk = (self.event, self.owner)

    def _cardboard_night(self):
        self.enter(NAMES[:4], team="Reds", contact="sample@example.org")
        ids = [each.pk for each in self.enter([*NAMES[4:7], "範例"], team="Blues")]
        self.seat_in_order()
        self.report("Ana", 1, [1, 2, 3, 4], client_id="phone")
        self.record(1, ["10.5", -3, 7, 7])
        self.record(2, [4, 3, 2, 1])
        announcements.announce(*self.desk, "Tea at nine")
        event, stage = self.event, self.event.stages.get()
        game = self.club.games.create(name="Sample game", lowest_wins=True)
        stage.adjustments.create(entrant_id=ids[0], amount=Decimal("0.5"), reason="Late")
        stage.tie_breaks.create(tiers=[[ids[1]], [ids[0], ids[2]]], reason="Play-off")
        slot = stage.slots.create(position=1, date=date(2024, 3, 1), time=time(19, 30), game=game)
        slot.signed_up.set(ids[:2])
        event.apart_groups.create().entrants.set(ids[2:])
        event.named_tables.create(number=1, name="Window", game=game)
        event.stages.create(order=2, started=False, scoring=stage.scoring, reviewed_field=ids[:2])
        draft = event.rounds.create(stage=stage, number=2, position=2)
        m.SeatingSearch.objects.create(round=draft, sizes=[4, 4], language="en", problem="…")
        m.Release.objects.create(event=event)
        return event

    def _pairs(self):
        event = create_event(*self.as_owner, {"name": "Doubles", "pairs": True})
        desk, previous = (event, self.owner), (self.event, self.desk)
        add_entrants(*desk, pairs_from("Aces: Ana & Bo", "Dara & Emil"), checked_in=True)
        self.event, self.desk = event, desk
        self.seat_in_order(2)
        self.play()
        substitute(*desk, event.pair_members.get(name="Bo").pk, Person("Gus"))
        self.event, self.desk = previous

    def _ladder(self):
        previous = self.event, self.desk
        self._begin("Ladder", ready_made="ladder")
        top, _middle, bottom = (each.pk for each in self.enter(3))
        make_challenge(*self.desk, bottom, top)
        self.record(1, [2, 1])
        move_to_rungs(*self.desk, 1, {top: 3})
        self.event, self.desk = previous

    def _play(self, match):
        table = OnlineTable(match, [self.phone(seat["name"]) for seat in match.seats])
        table.arrive().open_market().trade_to_corners().act(1, "corner")
        turns.advance(match.pk)

    def _online_round(self):
        """Table 1 has finished, and table 2 is in play."""
        self._begin("Online")
        set_up_game(*self.desk, "pit", PitSettings(online=True, options={"hands": 1}))
        self.enter(6)
        self.seat_in_order(3)
        first, second = self.event.matches.order_by("table_number")
        self._play(first)
        OnlineTable(second, [None] * 3).arrive().open_market()
        return self.event

    def _online_race(self):
        self._begin("Race")
        options = {"table_max": 3, "bull_and_bear": False}
        set_up_game(*self.desk, "pit", PitSettings(switching=True, online=True, options=options))
        self.enter(6)
        order_race(*self.desk, "start")
        self._play(self.event.matches.get(table_number=1))
        return self.event

    def _cup(self):
        """A heat, a cut whose ties were tossed for, and the next stage's first round."""
        self._begin("Cup", ready_made="heats-knockout")
        ids = [each.pk for each in self.enter(20)]
        scheduling.enter_heat(*self.desk, 1, ids, True)
        self.play(self.draw())
        update_stage(*self.desk, 1, {"planned_rounds": 1})
        for tie in cut_from(current_stage(self.event)).ties:
            advancing.settle_tie(*self.desk, 1, tie.players, toss=True)
        advancing.start_next_stage(*self.desk, 1)
        self.play(self.draw())

    def _league(self):
        log = "Date,Game,Ana,Bo,Chidi,Notes|2024-03-02,Go,5,4,4,First|2024-03-02,Go,1,2,3,"
        Upload(self, log, "spring.csv").run()
        spring, winter = self.club.seasons.get(), self.season(name="Winter")
        as_owner = (spring, self.owner)
        parts.count_event(*as_owner, self.night.slug, Decimal("1.5"))
        parts.weigh_game(*as_owner, self.club.games.get(name="Go").pk, Decimal(2))
        parts.set_divisions(*as_owner, ["First"])
        opening = {"division": spring.divisions.get().pk, "opening_points": Decimal(3)}
        parts.set_members(*as_owner, {self.ids["Dara"]: opening})
        closing.close_season(winter, self.owner)
        m.FormerName.objects.create(player_id=self.ids["Bo"], name="Bob")
        go = self.club.games.get(name="Go")
        go.former_names.create(name="Weiqi")
        self.club.imported_rows.create(table=go.tables.first(), key="0" * 32)
        self.club.seasons.filter(pk=spring.pk).update(previous=winter)
        m.League.objects.filter(club=self.club).update(public=True)


def bring(data, club, actor=COMMAND_LINE):
    return ArchiveImport(read_archive(data), club, actor, Choices()).run()


def resealed(data, edit):
    """The archive after `edit`, with a checksum to match."""
    document = json.loads(data)
    edit(document)
    return json.dumps(document | {"checksum": checksum(document)}).encode()


def _without_ids(value):
    if isinstance(value, dict):
        return {k: _without_ids(v) for k, v in value.items() if k != "id" and k[-3:] != "_id"}
    return [_without_ids(each) for each in value] if isinstance(value, list | tuple) else value


def event_picture(event):
    """What people see of an event, with no ids in it."""
    tables = [compute(stage) for stage in event.stages.filter(started=True).order_by("order")]
    finished = event.matches.filter(status="finished").order_by("pk")
    return _without_ids(
        {
            "standings": [[[*each.rows], [*each.team_rows]] for each in tables],
            "overall": [*current_standings(event).rows],
            "changes_to_cuts": [change.lines for change in field_changes(event)],
            "replays": [replay(match, 0) for match in finished],
            "log": [(audit.who(e), audit.sentence(e)) for e in audit.audit_entries(event)],
        }
    )


def picture(club):
    recount(club)
    names, games = labels(club.pk, Audience.STAFF), dict(club.games.values_list("pk", "name"))
    ratings = m.Rating.objects.filter(tally__league__club=club)
    seen = {
        "events": [event_picture(event) for event in club.events.order_by("pk")],
        "seasons": [list(season_table(each, names).data()) for each in club.seasons.order_by("pk")],
        "ratings": sorted(
            (names[r.player_id], games.get(r.game_id, ""), r.mu, r.sigma, r.games, r.wins)
            for r in ratings
        ),
    }
    return json.loads(json.dumps(_without_ids(seen)))
