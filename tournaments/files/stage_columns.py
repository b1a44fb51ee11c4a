"""What a row of a results file says of its stage, and of its player there."""

import re
from dataclasses import dataclass

from tournaments.common import limits
from tournaments.common.text import excerpt
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.cells import counted, is_blank
from tournaments.files.grid import Row, as_text
from tournaments.files.listing import Listing
from tournaments.files.numbering import Labels

STAGE_COLUMNS = ("stage", "group", "stage_format", "stage_seed", "stage_rulings", "player_status")
# A row with `NO_GAME` is no seat. It says that its player is ranked in the stage without one.
STATUSES = "dropped", "unranked", "retired", "no_game", "ghost", "bot"
DROPPED, UNRANKED, RETIRED, NO_GAME, A_GHOST, A_BOT = STATUSES
# The ruling's letter, and where it put the player.
_RULING = re.compile(r"([a-z]{1,3})([0-9]{1,4})")


@dataclass(frozen=True)
class StageCells:
    stage: str = ""
    group: str = ""
    format: str = ""
    seed: int | None = None
    rulings: tuple[tuple[str, int], ...] = ()
    status: frozenset[str] = frozenset()


NO_STAGE = StageCells()


def read_stage_cells(listing: Listing, row: Row) -> StageCells:
    if listing.columns.keys().isdisjoint(STAGE_COLUMNS):
        return NO_STAGE
    given = {field for field in STAGE_COLUMNS if not is_blank(listing.cell(row, field))}

    def words(field: str) -> list[str]:
        return as_text(listing.cell(row, field)).casefold().split() if field in given else []

    return StageCells(
        stage=listing.name(row, "stage") if "stage" in given else "",
        group=listing.name(row, "group") if "group" in given else "",
        format=as_text(listing.cell(row, "stage_format")) if "stage_format" in given else "",
        seed=_seed(listing, row) if "stage_seed" in given else None,
        rulings=tuple(map(_ruling, words("stage_rulings"))),
        status=frozenset(map(_status, words("player_status"))),
    )


def _seed(listing: Listing, row: Row) -> int:
    cell = listing.cell(row, "stage_seed")
    if not (seed := counted(cell)) or seed > limits.ENTRANTS:
        raise Labels(listing.heading(listing.columns["stage_seed"])).not_a_count(cell)
    return seed


def _ruling(word: str) -> tuple[str, int]:
    if not (match := _RULING.fullmatch(word)):
        message = _("“%(text)s” is not a ruling. Write a1 for whoever ruling a put first.")
        raise Refused(message % {"text": excerpt(word)}, code="bad_ruling")
    return match[1], int(match[2])


def _status(word: str) -> str:
    if word not in STATUSES:
        message = _("“%(text)s” is not a player's status. Use one of these: %(statuses)s.")
        fields = {"text": excerpt(word), "statuses": ", ".join(STATUSES)}
        raise Refused(message % fields, code="bad_status")
    return word
