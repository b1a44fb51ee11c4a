"""How a co-operative or solo play ended. A play that ranks its players has no outcome."""

from enum import StrEnum


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    # Played for a score alone, or from a file that does not say.
    PLAYED = "played"
