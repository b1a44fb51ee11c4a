"""The sockets of a league's pages and a season's. Frames hold only what the public may see."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from tournaments.accounts.actor import Actor
from tournaments.db.snapshot import snapshot
from tournaments.leagues.access import league_access, season_access
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.recount import recount
from tournaments.leagues.seasons.standings import season_table
from tournaments.live.encoding import encode
from tournaments.live.frames import FRAME_ROWS
from tournaments.live.publish import publish
from tournaments.live.relay import Topic, group_of
from tournaments.live.sockets import Admission, TopicConsumer
from tournaments.models import League, Season

Update = dict[str, Any]


def recount_and_publish(league_id: int) -> None:
    if league := League.objects.select_related("club").filter(pk=league_id).first():
        recount(league.club)
        seasons = league.club.seasons.filter(closed_at=None).values_list("pk", flat=True)
        for pk in seasons:
            if update := _season_update(pk):
                publish(group_of(Season, pk), update)
        if update := _league_update(league_id):
            publish(group_of(League, league_id), update)


def _update(league: League, kind: str, **body: Any) -> Update:
    return {
        "type": "league.update",
        "version": league.edition,
        "access_version": league.access_version,
        "frame": encode({"type": kind, "version": league.edition, **body}),
    }


def _league_update(pk: int) -> Update | None:
    league = League.objects.filter(pk=pk).first()
    return _update(league, "league") if league else None


def _season_update(pk: int) -> Update | None:
    with snapshot():
        season = Season.objects.select_related("club__league").filter(pk=pk).first()
        if season is None:
            return None
        table = season_table(season, labels(season.club_id, Audience.PUBLIC))
    return _update(
        season.club.league,
        "standings",
        rank_by=table.rank_by,
        count=len(table.rows),
        results=list(islice(table.data(), FRAME_ROWS)),
    )


class _OneFrameTopic(Topic):
    frame = ""

    def keep(self, update: Update) -> None:
        self.frame = update["frame"]


class LeagueTopic(_OneFrameTopic):
    model, version_fields = League, ("edition", "access_version")

    def read_update(self) -> Update | None:
        return _league_update(self.pk)


class SeasonTopic(_OneFrameTopic):
    model, version_fields = Season, ("club__league__edition", "club__league__access_version")

    def read_update(self) -> Update | None:
        return _season_update(self.pk)


class _OneFrameConsumer(TopicConsumer[_OneFrameTopic]):
    _sent = ""

    def unsent(self, topic: _OneFrameTopic) -> Iterable[str]:
        sent, self._sent = self._sent, topic.frame
        return [] if sent == topic.frame else [topic.frame]


class LeagueConsumer(_OneFrameConsumer):
    topic_kind = LeagueTopic

    def admit(self, actor: Actor, name: str) -> Admission:
        league = league_access(name, actor).league
        return Admission(league.pk, None, league.edition, league.access_version)


class SeasonConsumer(_OneFrameConsumer):
    topic_kind = SeasonTopic

    def admit(self, actor: Actor, name: str) -> Admission:
        access, season = season_access(name, actor)
        return Admission(season.pk, None, access.league.edition, access.league.access_version)
