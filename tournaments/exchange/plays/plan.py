"""What importing a log would do. The preview shows a plan, and the import carries one out."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date

from django.utils.translation import gettext as _

from tournaments.common.text import name_key
from tournaments.common.translation import list_of
from tournaments.errors import Refused
from tournaments.exchange.plays.anonymous import AnonymousPlays
from tournaments.exchange.plays.choices import Choices
from tournaments.exchange.plays.matching import LEAVE_OUT, Matching
from tournaments.files.plays import LoggedPlay, LoggedPlays, LoggedSeat, Skipped, Source
from tournaments.files.plays.places import close_up, with_places
from tournaments.leagues.players.import_traces import digest
from tournaments.leagues.plays.adding import (
    GameFinder,
    NewPlay,
    NewSeat,
    check_play,
    known_source_keys,
)
from tournaments.models import Club

_GAME_MARK_LENGTH = 8


class Plan:
    """`plays` are those to add, oldest first, each with its game and the one key to store."""

    def __init__(self, club: Club, log: LoggedPlays, choices: Choices) -> None:
        self.club, self.log, self.game = club, log, choices.game
        self.skipped = list(log.skipped)
        known = known_source_keys(club)
        keyed = self._by_the_games_rules(self._with_keys(known))
        fresh = [play for play in keyed if known.isdisjoint(play.keys)]
        had = [play for play in keyed if not known.isdisjoint(play.keys)]
        fresh = AnonymousPlays(club).without_them(log, fresh, had)
        self.known = len(keyed) - len(fresh)
        fresh = self._with_possible_dates(fresh)
        seated = Counter(seat.person for play in fresh for seat in play.seats)
        wanted = seated if log.plays else log.people
        self.matching = Matching(club, log.people.values(), wanted, choices.players)
        for person, match in self.matching.matches.items():
            match.plays = seated[person]
        self.plays = _oldest_first([kept for play in fresh if (kept := self._as_matched(play))])
        self.skipped.sort(key=lambda skipped: skipped.position)

    @property
    def asks_for_game(self) -> bool:
        return any(not play.game for play in self.log.plays)

    @property
    def lacks_game(self) -> bool:
        return any(not play.game for play in self.plays)

    @property
    def new_players(self) -> int:
        return sum(match.is_new for match in self.matching.matches.values())

    @property
    def is_empty(self) -> bool:
        return not self.plays and (bool(self.log.plays) or not self.new_players)

    @property
    def dates(self) -> list[date]:
        return [play.played_on for play in self.plays if play.played_on]

    def check(self) -> None:
        if self.lacks_game:
            raise Refused(_("The file does not name its game. Say which it is."), code="no_game")

    def new_plays(self, ids: Mapping[str, int | None]) -> list[NewPlay]:
        return [
            NewPlay(play.game, play.played_on, _seats(play.seats, ids), play.keys[0], play.note)
            for play in self.plays
        ]

    def _with_keys(self, known: Collection[str]) -> list[LoggedPlay]:
        """Stored keys are digests, which are short however large the table."""
        plays = [play._replace(keys=tuple(map(digest, play.keys))) for play in self.log.plays]
        if self.log.source != Source.SPREADSHEET:
            return [play._replace(game=play.game or self.game) for play in plays]
        mark = self._game_mark([play for play in plays if not play.game], known)
        return [
            play if play.game else play._replace(game=self.game, keys=(f"{play.keys[0]}-{mark}",))
            for play in plays
        ]

    def _game_mark(self, unnamed: Sequence[LoggedPlay], known: Collection[str]) -> str:
        """What tells a sheet of chess from one of Go, where both have Ana beating Bo on one day.

        It comes from the game's name as typed, unless these plays are plainly a copy of some that
        the club has, whatever name they were given then.
        """
        own = digest(name_key(self.game))[:_GAME_MARK_LENGTH]
        keys = {play.keys[0] for play in unnamed if play.played_on or not self.game}
        marked = [key.split("-") for key in known if key.count("-") == 1]
        earlier = Counter(mark for _key, mark in marked)
        shared = Counter(mark for key, mark in marked if key in keys)
        for mark, count in shared.most_common(1):
            if 2 * count > min(len(unnamed), earlier[mark]):
                copied = self.club.plays.filter(source_key__endswith=f"-{mark}").order_by("pk")
                self.game = self.game or copied.values_list("table__game__name", flat=True)[0] or ""
                return mark
        return own

    def _by_the_games_rules(self, plays: list[LoggedPlay]) -> list[LoggedPlay]:
        """The readers know nothing of the club, and so not which of its games are won low."""
        game_finder = GameFinder(self.club)
        low = {
            game for game in {p.game for p in plays if p.as_written} if game_finder.won_low(game)
        }
        if low:
            note = _("Lower scores were placed higher in these games, by their rule: %(games)s.")
            notes = [*self.log.notes, note % {"games": list_of(sorted(low))}]
            self.log = replace(self.log, notes=notes)
        return [
            play._replace(seats=with_places(play.as_written, lowest_wins=True))
            if play.as_written and play.game in low
            else play
            for play in plays
        ]

    def _with_possible_dates(self, plays: Sequence[LoggedPlay]) -> list[LoggedPlay]:
        """The readers have checked all else that `check_play` does, but they have no clock."""
        refused = {}
        for day in {play.played_on for play in plays}:
            try:
                check_play(NewPlay("?", day, [NewSeat(1, winner=True), NewSeat(2)]))
            except Refused as why:
                refused[day] = why
        for play in plays:
            if refusal := refused.get(play.played_on):
                self._skip(play, refusal.code, refusal.message)
        return [play for play in plays if play.played_on not in refused]

    def _as_matched(self, play: LoggedPlay) -> LoggedPlay | None:
        """Without those who are left out, unless that would hand someone else their win."""
        matches = self.matching.matches
        seats = [seat for seat in play.seats if matches[seat.person].outcome != LEAVE_OUT]
        people = Counter(matches[seat.person].outcome for seat in seats)
        if len(seats) < 2:
            self._skip(play, "left_out", _("Without those who are left out, it has no opponents."))
        elif not any(seat.place == 1 for seat in seats):
            self._skip(play, "left_out", _("Its winner is someone who is left out."))
        elif len(people) < len(seats):
            name = self.matching.name_of(people.most_common(1)[0][0])
            self._skip(play, "player_twice", _("%(name)s is in this play twice.") % {"name": name})
        else:
            return play if len(seats) == len(play.seats) else play._replace(seats=close_up(seats))
        return None

    def _skip(self, play: LoggedPlay, code: str, reason: str) -> None:
        self.skipped.append(Skipped(play.position, code, reason, play.game, play.played_on))


def _oldest_first(plays: list[LoggedPlay]) -> list[LoggedPlay]:
    """In a log that starts with its newest play, each day's plays are backwards too."""
    days = [play.played_on for play in plays if play.played_on]
    if days and days[0] > days[-1] and days == sorted(days, reverse=True):
        plays = plays[::-1]
    return sorted(plays, key=lambda play: play.played_on or date.min)


def _seats(seats: Sequence[LoggedSeat], ids: Mapping[str, int | None]) -> list[NewSeat]:
    """Places that follow from the scores are not stored, so correcting a score corrects them."""
    scores = sorted((seat.score for seat in seats if seat.score is not None), reverse=True)
    follow = len(scores) == len(seats) and all(
        seat.score is not None and seat.place == scores.index(seat.score) + 1 for seat in seats
    )
    return [
        NewSeat(ids[seat.person] or 0, seat.score, None if follow else seat.place, seat.winner)
        for seat in seats
    ]
