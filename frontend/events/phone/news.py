"""Keeps a phone's page up to date, by working out which of its parts have changed."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.utils import translation

from frontend.events.phone.hall import Hall, Own
from frontend.events.phone.parts import NO_TOKEN, draw, ending_context, own_context, rank_line
from tournaments.events.access import event_by_id
from tournaments.events.standings.current import StageStandings, current_standings
from tournaments.events.standings.placing import placing, team_placing
from tournaments.events.standings.ties import tie_lines
from tournaments.live.frames import EventFrames

_UNKNOWN: Any = object()


class News(NamedTuple):
    """One version, for all phones.

    `read_at` is the last version at which anything may have changed, and `scored_at` any rank.
    """

    version: int
    hall: Hall
    standings: StageStandings
    staffs_standings: StageStandings
    concerned: frozenset[int]
    read_at: int
    scored_at: int


def read_news(event_id: int, frames: EventFrames, last: News | None) -> News:
    """In the snapshot that `frames` were read in. `last` goes with the frames before those."""
    read_at = scored_at = frames.version
    if last and (touched := frames.touched):
        hall, read_at = last.hall.following(touched), last.read_at
        scored_at = scored_at if touched.tables or touched.entrants else last.scored_at
    else:
        hall = Hall.read(event_by_id(event_id))
    shown, concerned = frames.standings, frames.concerned or frozenset()
    in_full = shown if shown.top is None else current_standings(hall.event)
    return News(frames.version, hall, shown, in_full, concerned, read_at, scored_at)


class OpenPage:
    """What one phone shows. It makes no queries, so a socket can use it on the event loop."""

    # What it was last drawn from.
    _drawn: Own
    _top: int | None
    _rank: object
    _reasons: object
    _ending: object

    def __init__(self, player_id: int, language: str, member_id: int | None = None) -> None:
        self.player_id, self.language, self.member_id = player_id, language, member_id
        self._fetched: int | None = None
        self._ranked_at = self._read_at = -1
        self._own: Own = _UNKNOWN
        self._forget()

    def was_fetched(self, version: int) -> None:
        self._fetched = version

    def may_have_old_rank(self, news: News) -> bool:
        """Other players' results move it, but only its own are worth showing at once."""
        return self._fetched is None and self._ranked_at < news.scored_at

    def changes(self, news: News, *, staff: bool, with_rank: bool) -> dict[str, str]:
        """It runs for every phone at every version, so most of the time it must do very little."""
        fetched, own = self._fetched, news.hall.own.get(self.player_id)
        if fetched is not None:
            if fetched > news.version:
                return {}
            self._fetched, self._read_at = None, max(self._read_at, fetched)
            self._forget()
        if own is None:
            # The player has been removed, and the page's address says where to go.
            return {"parts": "", "fetch": "now"}
        standings = news.staffs_standings if staff else news.standings
        is_news, self._own = own is not self._own and own != self._own, own
        # What has been hidden must go at once.
        top, self._top = self._top, standings.top
        with_rank = with_rank or is_news or top != standings.top or self.player_id in news.concerned
        if not with_rank and self._read_at == news.read_at:
            return {}
        # A page that was fetched at this very version needs nothing drawn.
        is_shown, parts, body = fetched == news.version, "", {}
        with translation.override(self.language):
            if news.hall.game_with_a_form(own):
                if not is_shown and (is_news or self._read_at < news.read_at):
                    body["fetch"] = "now" if is_news else "soon"
                self._drawn = _UNKNOWN
            elif is_shown:
                self._drawn = own
            elif is_news or self._drawn is _UNKNOWN:
                parts = self._own_parts(news.hall, own)
            if with_rank:
                parts += self._rank_parts(news, standings, own, is_shown)
                parts += self._ending_part(news.hall, standings, is_shown)
        self._read_at = news.read_at
        return {"parts": parts, **body} if parts or body else {}

    def _forget(self) -> None:
        self._drawn = self._top = self._rank = self._reasons = self._ending = _UNKNOWN

    def _own_parts(self, hall: Hall, own: Own) -> str:
        before, self._drawn = self._drawn, own
        context = own_context(hall, own, NO_TOKEN, self.member_id)
        parts = draw("player/own.html", context)
        if before is _UNKNOWN or before.player.me != own.player.me:
            parts += draw("player/leaving.html", context)
        return parts

    def _ending_part(self, hall: Hall, standings: StageStandings, is_shown: bool) -> str:
        before, self._ending = (
            self._ending,
            (ending := ending_context(hall, standings, self.player_id)),
        )
        if is_shown or ending == before:
            return ""
        return draw("player/ending.html", hall.common | ending)

    def _rank_parts(self, news: News, standings: StageStandings, own: Own, is_shown: bool) -> str:
        """The whole card, or most often only the rank on it."""
        found, rank = placing(standings, self.player_id), None
        reasons: object = None
        team = team_placing(standings, own.player.me.team)
        if found and found.row["rounds"]:
            rank, rival = (found.row["rank"], found.out_of), found.rival and found.rival["label"]
            unranked = replace(found, row=found.row | {"rank": 0}, out_of=0, rival=None)
            sided = news.hall.sided.get(self.player_id, {})
            company = [sided.get(number) for number, *_rest in found.row["rounds"]]
            reasons = unranked, rival, own.player.looks, company
        ties = list(tie_lines(standings, news.hall.settled, self.player_id))
        reasons = reasons, team, ties
        has_moved, has_new_reasons = rank != self._rank, reasons != self._reasons
        self._rank, self._reasons, self._ranked_at = rank, reasons, news.version
        if is_shown:
            return ""
        if has_new_reasons:
            context = {
                "placing": found,
                "team_placing": team,
                "ties": ties,
                "penalties": own.player.penalties,
                "company_in": news.hall.company_by_round(self.player_id),
            }
            return draw("player/placing.html", news.hall.common | context)
        return rank_line(*rank, self.language) if rank and has_moved else ""
