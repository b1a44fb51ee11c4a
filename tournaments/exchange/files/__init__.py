"""People's spreadsheets, read and written. `docs/files.md` describes the formats."""

from tournaments.exchange.files.encoding import decode_text
from tournaments.exchange.files.options import Ambiguous, ReadOptions
from tournaments.exchange.files.pasted import read_pasted_roster
from tournaments.exchange.files.penalties import read_penalties
from tournaments.exchange.files.records import (
    FilePlayer,
    FileRound,
    FileSeat,
    FileTable,
    PenaltyRow,
    ResultsFile,
    Roster,
    RosterRow,
)
from tournaments.exchange.files.results import read_results
from tournaments.exchange.files.roster import read_roster
from tournaments.exchange.files.writing import Sheet, without_idle_labels, write_csv, write_xlsx

__all__ = [
    "Ambiguous",
    "FilePlayer",
    "FileRound",
    "FileSeat",
    "FileTable",
    "PenaltyRow",
    "ReadOptions",
    "ResultsFile",
    "Roster",
    "RosterRow",
    "Sheet",
    "decode_text",
    "read_pasted_roster",
    "read_penalties",
    "read_results",
    "read_roster",
    "without_idle_labels",
    "write_csv",
    "write_xlsx",
]
