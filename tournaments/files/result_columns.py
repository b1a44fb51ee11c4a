"""What each column of a results file holds: a field, an extra number, or nothing that is kept."""

from collections.abc import Iterable, Sequence

from tournaments.common import limits
from tournaments.common.text import excerpt, name_key, tidy
from tournaments.common.translation import gettext as _
from tournaments.common.translation import gettext_noop
from tournaments.errors import Refused
from tournaments.files.account import UNUSED, ColumnAccount, account_of
from tournaments.files.columns import Column, columns_of, rows_by_label
from tournaments.files.headers import heading_key
from tournaments.files.headings import heading_of
from tournaments.files.listing import Layout, Listing, read_grid
from tournaments.files.numbers import is_number
from tournaments.files.options import Ambiguous, ReadOptions
from tournaments.files.problems import in_row
from tournaments.files.score_columns import score_evidence

EXTRA = "extra"
RESULT_ROLES = {
    UNUSED: gettext_noop("Leave out"),
    "round": gettext_noop("Round"),
    "table": gettext_noop("Table"),
    "seat": gettext_noop("Seat"),
    "seat_name": gettext_noop("Name of the seat"),
    "faction": gettext_noop("Faction"),
    "side": gettext_noop("Side"),
    "player": gettext_noop("Player"),
    "first_name": gettext_noop("First name"),
    "last_name": gettext_noop("Last name"),
    "nickname": gettext_noop("Nickname"),
    "player_id": gettext_noop("Member number"),
    "team": gettext_noop("Team"),
    "score": gettext_noop("Score"),
    "place": gettext_noop("Place"),
    "winner": gettext_noop("Won: yes or no"),
    "bye": gettext_noop("Bye"),
    "forfeit": gettext_noop("Forfeit"),
    "date": gettext_noop("Date"),
    "game": gettext_noop("Name of the game"),
    "lowest_wins": gettext_noop("The lowest score wins"),
    "stage": gettext_noop("Stage"),
    "group": gettext_noop("Group"),
    "stage_format": gettext_noop("The stage's format"),
    "stage_seed": gettext_noop("Seed in the stage"),
    "stage_rulings": gettext_noop("Rulings on ties"),
    "player_status": gettext_noop("Dropped or unranked"),
    "pair_name": gettext_noop("Name of the pair"),
    "pair_member_1": gettext_noop("First of the pair"),
    "pair_member_2": gettext_noop("Second of the pair"),
    EXTRA: gettext_noop("Extra number"),
}
NAMES = ("player", "first_name", "last_name", "nickname")
_OUTCOMES = ("score", "place", "winner")
# Recognised only so that phone numbers and remarks aren't taken for extra numbers.
_IGNORED = ("contact", "reason", "label")
RESULTS_LAYOUT = Layout(
    fields=(*(role for role in RESULT_ROLES if role not in (UNUSED, EXTRA)), *_IGNORED),
    required=(NAMES, ("round", "game"), _OUTCOMES),
)


def chosen_account(data: bytes, options: ReadOptions) -> list[ColumnAccount]:
    """The sheet under the roles that were chosen, whether or not it can be read so."""
    grid = read_grid(data, options, RESULTS_LAYOUT, [])
    listing = Listing(grid, RESULTS_LAYOUT.header(grid), (), [])
    columns = columns_of(listing.header, listing.rows, len(listing.headings))
    roles = [role if role in RESULT_ROLES else UNUSED for role in options.columns]
    padded = [*roles, *[UNUSED] * len(columns)][: len(columns)]
    return account_of(columns, listing.rows, padded, RESULT_ROLES, {})


class ResultColumns:
    """Settles `listing.columns`. `extras` has each extra number's column, by name."""

    def __init__(self, listing: Listing, chosen: Sequence[str]) -> None:
        self._listing, self._reasons = listing, dict[int, str]()
        self._columns = columns_of(listing.header, listing.rows, len(listing.headings))
        if chosen:
            self._take(chosen)
        else:
            self._guess()
        fields = listing.columns
        if not fields.keys() & NAMES:
            raise self._no_players()
        # A game is the round where there are no rounds, and otherwise a table within its round.
        if "game" in fields and (missing := [f for f in ("round", "table") if f not in fields]):
            fields[missing[0]] = fields["game"]
        # Numbers under these headings are not the names that they would otherwise hold.
        for field in fields.keys() & {"game", "label", "seat_name", "faction"}:
            if self._columns[fields[field]].share(lambda cell: not is_number(cell)) == 0:
                del fields[field]
        if "round" not in fields:
            raise listing.missing(_("There is no “round” column."))
        if not fields.keys() & _OUTCOMES:
            raise listing.missing(_("There is no “score” or “place” column."))
        self.extras = self._extras(chosen)
        if not chosen:
            self._ask_if_scores_differ()

    def _guess(self) -> None:
        fields = self._listing.columns
        if "pair_member_1" not in fields:
            # Without the members, a column called "pair" is as any other that is not known.
            fields.pop("pair_name", None)
        if "player" not in fields and "nickname" in fields and "last_name" not in fields:
            fields["player"] = fields.pop("nickname")
        if fields.keys() & NAMES:
            self._listing.check_headings(may_repeat=("contact", "reason"))
        self._scores = self._likely_scores()
        if self._scores:
            fields["score"] = self._scores[0].index

    def _likely_scores(self) -> list[Column]:
        """A total such as `total_points` can outweigh any heading but `score` itself."""
        headed = self._listing.columns.get("score")
        if headed is not None and heading_key(self._listing.headings[headed]) == "score":
            return []
        evidence = score_evidence([column for column in self._columns if column.holds_numbers])
        totals = [
            c
            for c in evidence
            if (h := heading_of(c.heading)).is_total and h.is_plain and not h.field
        ]
        found = [column for column in evidence if column.index == headed] + totals
        found.sort(key=lambda column: -evidence[column][0])
        self._reasons |= {column.index: why for column in found[:1] if (why := evidence[column][1])}
        return [c for c in found if evidence[c][0] > evidence[found[0]][0] - 1] if totals else []

    def _ask_if_scores_differ(self) -> None:
        fields = self._listing.columns
        labels = [self._columns[fields[field]] for field in ("round", "table") if field in fields]
        tables = rows_by_label(labels, len(labels[0].cells))
        winners = {_best_rows(column, tables) for column in self._scores}
        if len(winners) > 1 and "place" not in fields:
            roles, first = self._roles(), self._scores[0].index
            choices = []
            for column in self._scores:
                swapped = {first: EXTRA, column.index: "score"}
                choices.append(
                    (",".join(swapped.get(*each) for each in enumerate(roles)), column.title)
                )
            message = _("The winners depend on which column is the score. Which is it?")
            raise Ambiguous(message, option="columns", choices=choices)

    def _take(self, chosen: Sequence[str]) -> None:
        fields = self._listing.columns = {}
        for column, role in enumerate(chosen[: len(self._columns)]):
            if role not in RESULT_ROLES:
                message = _("In a results file, no column can be “%(role)s”.")
                raise Refused(message % {"role": excerpt(role)}, code="bad_option")
            if role not in (UNUSED, EXTRA) and fields.setdefault(role, column) != column:
                message = _("Only one column can be “%(role)s”.")
                raise Refused(message % {"role": _(RESULT_ROLES[role])}, code="repeated_column")

    def _no_players(self) -> Refused:
        listing = self._listing
        headings = map(heading_of, listing.headings)
        seats = sum(bool(heading.seats and heading.names_a_person) for heading in headings)
        others = [c for c in self._columns if c.index not in listing.columns.values()]
        is_a_log = (
            listing.columns.keys() & {"round", "game", "date"} and "score" not in listing.columns
        )
        if seats < 2 and not (is_a_log and sum(column.holds_numbers for column in others) > 1):
            return listing.missing(_("There is no “player” column."))
        cause = _(
            "This file has a whole game in each row. It needs one row for each player in each"
            " game, with the columns round, table, player and score. Or import it as plays."
        )
        return Refused(in_row(listing.header.number, cause), code="wide_format")

    def _extras(self, chosen: Sequence[str]) -> dict[str, int]:
        """A column of mostly numbers counts, so that a slip in a tie-break is reported."""
        listing, extras = self._listing, dict[str, int]()
        for column in self._columns:
            name = tidy(column.heading) if len(column.heading) <= limits.NAME_LENGTH else ""
            is_free = column.index not in listing.columns.values() and column.holds_numbers
            if not name or not (EXTRA in chosen[column.index :][:1] if chosen else is_free):
                continue
            if name_key(name) in map(name_key, extras):
                raise listing.repeated(column.index)
            extras[name] = column.index
        if len(extras) > limits.EXTRA_NUMBERS:
            cause = _("A file may have %(limit)s further columns of numbers.")
            raise Refused(
                in_row(listing.header.number, cause % {"limit": limits.EXTRA_NUMBERS}),
                code="too_many_extras",
            )
        return extras

    def _roles(self) -> list[str]:
        fields = sorted(self._listing.columns.items(), key=lambda each: each[0] == "game")
        roles = {column: field for field, column in fields if field not in _IGNORED}
        roles |= dict.fromkeys(self.extras.values(), EXTRA)
        return [roles.get(column.index, UNUSED) for column in self._columns]

    def account(self) -> list[ColumnAccount]:
        rows = self._listing.rows
        return account_of(self._columns, rows, self._roles(), RESULT_ROLES, self._reasons)


def _best_rows(column: Column, tables: Iterable[Sequence[int]]) -> tuple[int, ...]:
    return tuple(max(rows, key=lambda row: column.numbers[row] or 0) for rows in tables)
