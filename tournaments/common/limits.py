"""Limits, each far above real use. `docs/reference/limits.md` lists them for users."""

from datetime import timedelta
from typing import NamedTuple

FILE_BYTES = 10 * 1024 * 1024
UNPACKED_BYTES = 100 * 1024 * 1024
# Parsed, a JSON file may take this much memory, and so many times its own size besides.
JSON_ALLOWANCE_BYTES = 64 * 1024 * 1024
JSON_GROWTH = 12
FILE_ROWS = 100_000
FILE_COLUMNS = 200
NAME_LENGTH = 100
# A pair goes by its own name and those of its two players, with what parts them.
ENTRANT_NAME_LENGTH = 3 * NAME_LENGTH + 6
NUMBER_DIGITS = 12
NUMBER_DECIMALS = 6
TABLE_SEATS = 64
EXTRA_NUMBERS = 32
SHARE_POWER = 4
FACTIONS = 200
ENTRANTS = 10_000
ROUNDS = 5_000
# Seats still to be played in a stage, beyond which it has no chances.
CHANCE_SEATS = 40_000
CHALLENGES = 50_000
CHALLENGE_DAYS = 365
CONTACT_LENGTH = 254
TEXT_LENGTH = 500
SLUG_LENGTH = 50
CLOCK_MINUTES = 24 * 60
DUE_YEARS = 10
DIVISION_PLAYERS = 128
FIXTURES = 10_000
FIXTURES_EACH = 50
DAYS_BETWEEN_ROUNDS = 366
PLANNED_HOURS = 1000
ANNOUNCEMENTS = 3
BOTS_AT_ONCE = 200
STAGES = 20
STAGE_GROUPS = 64
HEATS = 100
COMING_NIGHTS = 500
WEEKS_BETWEEN_NIGHTS = 8
NIGHT_TABLES = 200
WISHES = 10
GAMES_TO_WIN = 25
SERIES_GAMES = 100
CLOSING_ROUNDS = 10
GROUPS = 1000
CROSS_TABLE_PLAYERS = 128
PLANNER_PLAYERS = 300
PLANNER_ROUNDS = 20
PLANNER_PARTNER_ROUNDS = 50
TOKENS = 100
REQUEST_VALUES = 500_000
SETTINGS_VALUES = 10_000
ERRORS_LISTED = 20

QUICK_GAMES_IN_PLAY = 500
QUICK_GAMES_WITH_BOTS = 200
QUICK_GAMES_OF_BOTS = 50
LOBBY_KEPT = timedelta(days=1)
QUICK_GAME_KEPT = timedelta(days=90)
BOTS_PLAY_FOR = timedelta(hours=12)
REVIEWED_ACTIONS = 20_000
REVIEWED_TURNS = 150


class Rate(NamedTuple):
    """At most `most` uses in the time `per`, counted from the first. See accounts/rates.py."""

    name: str
    most: int
    per: timedelta


_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
# By address. A hall of 1,000 phones may share one, so what every player does has room for that.
WRONG_PASSWORDS_FROM_ADDRESS = Rate("wrong passwords from an address", 1500, _HOUR)
SIGN_UPS = Rate("sign-ups", 3000, _HOUR)
MEMBERS_PLAYS = Rate("members' plays", 2000, _HOUR)
NIGHT_CHANGES = Rate("members' changes to club nights", 5000, _HOUR)
NEW_QUICK_GAMES = Rate("quick games", 2000, _HOUR)
NEW_GAMES_OF_BOTS = Rate("games of bots alone", 200, _HOUR)
REVIEWS = Rate("reviews of games", 600, _HOUR)
ROTATIONS = Rate("rotations", 200, _HOUR)
INVITATIONS = Rate("invitations", 200, _HOUR)
PASSWORD_RESETS_FROM_ADDRESS = Rate("password resets from an address", 1500, _HOUR)
# By account, or by player.
PASSWORD_RESETS_FOR_NAME = Rate("password resets for a name", 5, _HOUR)
WRONG_PASSWORDS_FOR_NAME = Rate("wrong passwords for a name", 100, _HOUR)
NEW_CLUBS = Rate("clubs", 20, _DAY)
REMINDER_LINKS_FOR_MEMBER = Rate("links to confirm a member's address", 5, _HOUR)
REMINDER_LINKS_TO_MAILBOX = Rate("links to confirm one mailbox", 10, _DAY)
REMINDER_LINKS_FOR_CLUB = Rate("links to confirm addresses in a club", 1000, _DAY)
CHAT_TESTS = Rate("tests of a chat", 20, _HOUR)
COMPANIONS = Rate("companions", 30, _HOUR)
PLAYERS_CHANGES = Rate("a player's changes", 120, timedelta(minutes=10))
