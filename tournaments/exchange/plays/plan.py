"""What importing a log would do. The preview shows a plan, and the import carries one out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from django.utils.translation import gettext as _

from tournaments.common.text import name_key
from tournaments.common.translation import list_of
from tournaments.errors import NotFound, Refused
from tournaments.exchange.history.records import refuse_while_undoing
from tournaments.exchange.plays.choices import Answer, Choices
from tournaments.exchange.plays.matching import LEAVE_OUT, Matching
from tournaments.exchange.plays.reconciling.changes import Change, Names, change_of
from tournaments.exchange.plays.reconciling.renames import likely_games
from tournaments.exchange.plays.reconciling.rows import People, Row
from tournaments.exchange.plays.reconciling.sorting import Sorting
from tournaments.exchange.plays.reconciling.stored import KEY_SUFFIX, stored_plays
from tournaments.exchange.plays.reconciling.versions import Known
from tournaments.files.plays import LoggedPlay, LoggedPlays, Skipped, Source
from tournaments.files.plays.places import with_places
from tournaments.files.plays.unranked import among
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.players.import_traces import digest
from tournaments.leagues.plays.adding import GameFinder, NewPlay, NewSeat, check_play
from tournaments.models import Club, Season


class Plan:
    """`plays` are those to add, oldest first, each with its game and the one key to store.

    `known` counts those that the club has. `changes` are those that it has differently.
    """

    def __init__(self, club: Club, log: LoggedPlays, choices: Choices) -> None:
        self.club, self.log, self.choices, self.game = club, log, choices, choices.game
        self.skipped = list(log.skipped)
        self.stored, self._games = (
            stored_plays(club, choices.all_new),
            GameFinder(club, former_names=True),
        )
        self.people = self._identify({})
        self.rows = self._rows(_oldest_first(self._with_possible_dates(log.plays)))
        doubted = self._find_games()
        self._apply_the_games_rules()
        self.sorting = Sorting(self.rows, self.stored, log.source, doubted)
        renamed = self._find_players(self.sorting.by_keys(self.people))
        self.sorting.by_content(self.people)
        self.changes = self._changes()
        self.known = sum(row.stored is not None and not row.is_changed for row in self.rows)
        self._note_plays_without_sides()
        separate = {change.row for change in self.answered(Answer.SEPARATE)}
        fresh = [row for row in self.rows if row.stored is None or row in separate]
        self.matching = self._match(fresh, renamed)
        self.plays = [self._keyed(play) for row in fresh if (play := self._as_matched(row.play))]
        self.skipped.sort(key=lambda skipped: skipped.position)

    @property
    def asks_for_game(self) -> bool:
        return any(not play.game for play in self.log.plays)

    @property
    def lacks_game(self) -> bool:
        return any(not play.game for play in self.plays)

    @property
    def new_players(self) -> int:
        return sum(match.makes_player for match in self.matching.matches.values())

    @property
    def is_empty(self) -> bool:
        if not self.log.plays:
            return not self.new_players
        files = self.unfiled and (self.season or self.choices.new_season)
        return not (self.plays or files or any(change.answer for change in self.changes))

    @property
    def dates(self) -> list[date]:
        return [play.played_on for play in self.plays if play.played_on]

    def answered(self, answer: Answer | None) -> list[Change]:
        return [change for change in self.changes if change.answer == answer]

    @property
    def corrections(self) -> list[Change]:
        return self.answered(Answer.CORRECT)

    @cached_property
    def recognised(self) -> list[Row]:
        """Rows that are settled as plays of the club's, and were not known as such before."""
        answered = {c.row for c in self.changes if c.answer in (Answer.CORRECT, Answer.KEEP)}
        return [
            row
            for row in self.rows
            if row in answered or (row.stored and not row.is_changed and not row.by_key)
        ]

    @cached_property
    def unfiled(self) -> set[int]:
        """Plays that the club got some other way. A season of this file would lack them."""
        stored = (row.stored for row in self.recognised if row.stored and not row.by_key)
        return {
            play.play
            for play in stored
            if play.play and not play.season and not (play.logs and self.sorting.is_missed(play))
        }

    @cached_property
    def season(self) -> Season | None:
        """The open season that is chosen, or else that of which the file is a longer copy."""
        seasons, choices = self.club.seasons.filter(closed_at=None), self.choices
        if choices.season is None and not choices.new_season:
            return seasons.filter(pk=self.sorting.copied_season or 0).first()
        return seasons.filter(slug=choices.season).first() if choices.season else None

    @cached_property
    def names(self) -> Names:
        players = {self.people.players[key]: each.name for key, each in self.log.people.items()}
        players.update(labels(self.club.pk, Audience.STAFF).items())
        games: dict[Known | None, str] = {row.version.game: row.play.game for row in self.rows}
        games.update(self.club.games.values_list("pk", "name"))
        return Names(players, games)

    def check(self) -> None:
        if self.lacks_game:
            raise Refused(_("The file does not name its game. Say which it is."), code="no_game")
        if self.choices.season and not self.season:
            raise no_open_season()
        refuse_while_undoing(self.club)

    def _note(self, note: str) -> None:
        self.log = replace(self.log, notes=[*self.log.notes, note])

    def _note_plays_without_sides(self) -> None:
        known = ((row, row.stored) for row in self.rows if row.stored and not row.is_changed)
        count = sum(row.has_sides and not (x.sides or x.event or x.is_removed) for row, x in known)
        if count:
            note = _(
                "The club has some of these plays without their sides, and they stay so: "
                "%(count)s. To give one its sides, correct it."
            )
            self._note(note % {"count": count})

    def _identify(self, renamed: Mapping[str, int]) -> People:
        people = self.log.people
        matching = Matching(
            self.club, people.values(), people, self.choices.players, renamed=renamed, offer=False
        )
        matches = matching.matches.items()
        left_out = {key for key, match in matches if match.outcome == LEAVE_OUT}
        players = {
            k: m.as_choice if k in left_out else m.player_id or m.outcome for k, m in matches
        }
        return People(players, left_out)

    def _rows(self, plays: Sequence[LoggedPlay]) -> list[Row]:
        """Stored keys are digests, which are short however large the table."""
        games: dict[str, tuple[Known, str]] = {}
        for written in dict.fromkeys(play.game for play in plays):
            game = self._games.find(name := written or self.game)
            games[written] = (game.pk, game.name) if game else (name_key(name), name)
        rows = []
        for index, play in enumerate(plays):
            given, (known, name) = (
                play._replace(keys=tuple(map(digest, play.keys))),
                games[play.game],
            )
            own = given if name == given.game else given._replace(game=name)
            rows.append(Row(index, given, own, self.people.version(given, known)))
        return rows

    def _find_games(self) -> set[int]:
        """Gives rows the club's name for their game. Returns the games that they only may be of."""
        named = {r.version.game for r in self.rows if r.given.game and type(r.version.game) is int}
        rows = [row for row in self.rows if row.version.game not in named]
        from_sheet = self.log.source == Source.SPREADSHEET
        likely = likely_games(rows, self.stored, named=named, from_sheet=from_sheet) if rows else {}
        names, taken = dict(self.club.games.values_list("pk", "name")), {}
        for row in rows:
            if (game := likely.get(row.version.game)) and game.is_sure:
                # New plays keep a game of the club's that someone has chosen for them.
                if isinstance(row.version.game, str):
                    taken[row.play.game] = names[game.pk]
                    row.play = row.play._replace(game=names[game.pk])
                row.version = row.version._replace(game=game.pk)
        self.game = self.game or taken.pop("", "")
        note = _("“%(name)s” is taken to be the club's %(game)s, which has the same plays.")
        for name, own in taken.items():
            self._note(note % {"name": name, "game": own})
        return {game.pk for game in likely.values() if not game.is_sure}

    def _apply_the_games_rules(self) -> None:
        """The readers know nothing of the club, and so not which of its games are won low."""
        games = {row.play.game for row in self.rows if row.play.as_written}
        if low := set(filter(self._games.won_low, games)):
            note = _("Lower scores were placed higher in these games, by their rule: %(games)s.")
            self._note(note % {"games": list_of(sorted(low))})
        for row in self.rows:
            if row.play.as_written and row.play.game in low:
                row.play = row.play._replace(
                    seats=with_places(row.play.as_written, lowest_wins=True)
                )
                row.version = self.people.version(row.play, row.version.game or "")

    def _find_players(self, likely: Mapping[Known, int]) -> dict[str, int]:
        """Returns, by `Person.key`, the player whose seats each renamed person has."""
        renamed = {key: likely[each] for key, each in self.people.players.items() if each in likely}
        if renamed:
            self.people = self._identify(renamed)
            for row in self.rows:
                if any(seat.person in renamed for seat in row.play.seats):
                    row.version = self.people.version(row.play, row.version.game or "")
        return renamed

    def _changes(self) -> list[Change]:
        changes = []
        for row in self.rows:
            if not (row.stored and row.is_changed):
                continue
            if change := change_of(row, row.stored, self.sorting.disguises):
                change.take_answer(self.choices)
                changes.append(change)
            else:
                # It is skipped, with its reason, like any such row.
                row.stored, row.is_changed = None, False
        return changes

    def _match(self, fresh: Sequence[Row], renamed: Mapping[str, int]) -> Matching:
        """Someone who is only in a changed play becomes a player only if it is corrected."""
        seated = Counter(seat.person for row in fresh for seat in row.play.seats)
        wanted, needed = {*seated, *renamed}, set(seated)
        for change in self.changes:
            players = change.proposed.players
            own = {
                s.person for s in change.row.play.seats if self.people.players[s.person] in players
            }
            wanted |= own
            needed |= own if change.answer == Answer.CORRECT else set()
        # A choice that made their plays known must stay on the page, to be taken back.
        chosen = {key for key in self.log.people if digest(key) in self.choices.players}
        people = self.log.people
        if not self.log.plays:
            wanted = needed = set(people)
        matching = Matching(
            self.club, people.values(), wanted | chosen, self.choices.players, renamed=renamed
        )
        matching.make_only(needed)
        for person, match in matching.matches.items():
            match.plays = seated[person]
        return matching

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
        kept = among(play, seats)
        if not seats:
            self._skip(play, "left_out", _("All of its players are left out."))
        elif not (kept.outcome or any(seat.place == 1 for seat in seats)):
            self._skip(play, "left_out", _("Its winner is someone who is left out."))
        elif len(people) < len(seats):
            name = self.matching.name_of(people.most_common(1)[0][0])
            self._skip(play, "player_twice", _("%(name)s is in this play twice.") % {"name": name})
        else:
            return kept
        return None

    def _keyed(self, play: LoggedPlay) -> LoggedPlay:
        """Another play may have its key: one of another game, or one that has been corrected."""
        key, copy = play.keys[0], 1
        while key in self.stored.source_keys:
            copy += 1
            key = f"{play.keys[0]}{KEY_SUFFIX}{copy}"
        return play if copy == 1 else play._replace(keys=(key,))

    def _skip(self, play: LoggedPlay, code: str, reason: str) -> None:
        self.skipped.append(Skipped(play.position, code, reason, play.game, play.played_on))


def no_open_season() -> NotFound:
    return NotFound(_("The club has no such open season."), code="no_season")


def _oldest_first(plays: list[LoggedPlay]) -> list[LoggedPlay]:
    """In a log that starts with its newest play, each day's plays are backwards too."""
    days = [play.played_on for play in plays if play.played_on]
    if days and days[0] > days[-1] and days == sorted(days, reverse=True):
        plays = plays[::-1]
    return sorted(plays, key=lambda play: play.played_on or date.min)
