"""The demo's bracket events, through all that may later happen to an event."""

import pytest

from tests.support.archives import bring, event_picture, picture
from tests.support.backups import everything, installed, put_empty_database, run
from tests.support.evening import NAMES
from tests.support.league import Sample
from tournaments.accounts.clubs import create_club
from tournaments.demo.brackets import championship_at_its_semi_finals, finished_double_elimination
from tournaments.events.entrants.entering import Person
from tournaments.events.format import format_of
from tournaments.events.setup.copies import copy_event
from tournaments.events.setup.settings import finish_event
from tournaments.events.stages.editing import settings_of
from tournaments.events.stages.queries import stages_of
from tournaments.events.stages.rules import current_stage
from tournaments.exchange.archive.exporting import make_archive
from tournaments.leagues.players.anonymising import anonymise_player
from tournaments.leagues.seasons.parts import count_event
from tournaments.models import Event, Seat

PEOPLE = [Person(f"{name} Sample") for name in NAMES]


class Club(Sample):
    def __init__(self):
        super().__init__()
        self.double = finished_double_elimination(*self.as_owner, PEOPLE[:6])
        self.championship = championship_at_its_semi_finals(*self.as_owner, PEOPLE)

    def turn_to(self, event):
        self.event, self.desk = event, (event, self.owner)

    def finish_the_championship(self):
        self.record(2, [2, 1], 5, revision=1)
        number = self.draw()
        for table in self.plan(number)[0]:
            self.record(table, [2, 0], number)
        finish_event(*self.desk)
        return self.column("rank")


@pytest.fixture
def club(db):
    return Club()


def test_they_stand_where_the_demo_says(club):
    club.turn_to(club.double)
    assert [*club.column("rank").values()] == [1, 2, 3, 4, 5, 5]
    tables = format_of(current_stage(club.championship)).bracket().tables.values()
    assert [each.status for each in tables] == ["decided"] * 5 + ["open"] + ["waiting"] * 2


def test_a_league_counts_their_places_and_rates_each_table_once(club):
    club.turn_to(club.championship)
    ranks, season = club.finish_the_championship(), club.season()
    assert [*ranks.values()][:5] == [1, 2, 3, 4, 5]
    count_event(season, club.owner, club.championship.slug)
    assert [*club.totals(season)][:4] == [*ranks][:4]
    games = {key: rating[2] for key, rating in club.ratings().items()}
    assert games[next(iter(ranks)), "Carcassonne"] == 2 + 3
    for entrant in club.double.entrants.all():
        assert games[entrant.name, "Patchwork"] == Seat.objects.filter(entrant=entrant).count()
    profile = club.browser().get(f"{club.home}players/{entrant.player_id}/").text
    assert "Demo championship" in profile


def test_an_archive_of_the_championship_plays_on_to_the_same_end(club):
    archive, before = make_archive(club.club, club.owner), picture(club.club)
    club.turn_to(club.championship)
    end = club.finish_the_championship()
    club.club.delete()
    other = create_club(club.owner.user, "Other club")
    bring(archive, other)
    after = picture(other)
    for event in (*before["events"], *after["events"]):
        del event["log"]
    assert after == before
    club.turn_to(Event.objects.get(name="Demo championship"))
    assert club.finish_the_championship() == end


def test_a_copy_has_the_same_stages_and_draws_afresh(club):
    for source in (club.double, club.championship):
        copy = copy_event(source, club.owner, "Next year", None, players=True)
        assert [*map(settings_of, stages_of(copy))] == [*map(settings_of, stages_of(source))]
        club.turn_to(copy)
        club.mark("playing", *copy.entrants.values_list("name", flat=True))
        assert len(club.plan(club.draw())[0]) == (2 if source == club.double else 4)


def test_anonymising_a_player_leaves_their_place_and_no_name(club):
    club.turn_to(club.championship)
    before = club.column("rank")
    name = next(iter(before))
    anonymise_player(*club.as_owner, club.entrant(name).player_id, ["anonymise"])
    assert [*club.column("rank").values()] == [*before.values()]
    for event in (club.championship, club.double):
        assert name not in str(event_picture(event))
        for page in ("", "screen/", "desk/", "desk/bracket/", "desk/log/"):
            assert name not in club.browser().get(f"/events/{event.slug}/{page}").text


def test_a_backup_restores_them_whole(django_db_blocker, tmp_path):
    with django_db_blocker.unblock():
        with installed(put_empty_database(tmp_path / "old")):
            Club()
            before = everything()
            run("backup", tmp_path / "out")
        with installed(put_empty_database(tmp_path / "new")):
            run("restore", tmp_path / "out")
            assert everything() == before
