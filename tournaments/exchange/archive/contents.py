"""What an archive holds, and what it leaves out on purpose.

These names are the file format, which every later version must read. A new field needs a default.
A renamed or reshaped one needs a step in `document.read_archive` that upgrades older files.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Field, Model

from tournaments import models as m


@dataclass(frozen=True)
class Kept:
    """`owner` is the lookup that leads from a row to its event, or else to its club."""

    name: str
    model: type[Model]
    owner: str
    listed: str

    @property
    def of_event(self) -> bool:
        return self.model is m.Event or self.owner.endswith("event")

    @cached_property
    def fields(self) -> dict[str, "Field[Any, Any]"]:
        concrete = {field.name: field for field in self.model._meta.concrete_fields}
        return {name: concrete[name] for name in ("id", *self.listed.split())}


# Each table comes after its owner.
_KEPT = (
    Kept("players", m.Player, "club", "name alias anonymised"),
    Kept("former_names", m.FormerName, "player__club", "player name"),
    Kept("imported_names", m.ImportedName, "club", "key player forget_at"),
    Kept("games", m.Game, "club", "name lowest_wins"),
    Kept("former_game_names", m.FormerGameName, "game__club", "game name"),
    Kept(
        "events",
        m.Event,
        "club",
        """game kind slug name public time_zone date reporting round_minutes teams_apart
        standings_top standings_hidden signup_open voice_url capacity created_at finished_at
        version pairs show_chances""",
    ),
    Kept("releases", m.Release, "event", "event"),
    Kept("teams", m.Team, "event", "event name toss"),
    Kept(
        "entrants",
        m.Entrant,
        "event",
        """event player team number name nickname contact status ranked fixed_table bot
        joined_version was_waiting signed_up_by pair_name""",
    ),
    Kept(
        "pair_members", m.PairMember, "event", "event entrant player position name nickname contact"
    ),
    Kept(
        "stages",
        m.Stage,
        "event",
        """event order name started automatic format scoring smallest_table largest_table
        preferred_table max_tables planned_rounds format_settings choose_seats advance_per_table
        advance_top reviewed_field engine options online pace stand_in_rule no_show_minutes
        champion bracket_size groups advance_per_group games_to_win closing_games_to_win sides
        seat_names factions""",
    ),
    Kept(
        "stage_entries",
        m.StageEntry,
        "stage__event",
        "stage entrant toss seed group withdrawn alternate place retired absence",
    ),
    Kept("tie_breaks", m.TieBreak, "stage__event", "stage tiers by_toss reason"),
    Kept(
        "slots",
        m.Slot,
        "stage__event",
        "stage position name date time room game capacity cancelled",
    ),
    Kept("sign_ups", m.Slot.signed_up.through, "slot__stage__event", "slot entrant"),
    Kept("named_tables", m.NamedTable, "event", "event number name game"),
    Kept("apart_groups", m.ApartGroup, "event", "event"),
    Kept("kept_apart", m.ApartGroup.entrants.through, "apartgroup__event", "apartgroup entrant"),
    Kept(
        "rounds",
        m.Round,
        "event",
        "event stage number position state seed clock_left_ms clock_running_since",
    ),
    Kept(
        "seating_searches",
        m.SeatingSearch,
        "round__event",
        "round sizes afresh language problem progress touched_at",
    ),
    Kept("lineups", m.PairMember.rounds.through, "round__event", "pairmember round"),
    Kept("attendances", m.Attendance, "round__event", "round entrant presence locked"),
    Kept(
        "tables",
        m.Table,
        "round__event",
        "round number name game played_on due_on agreed_at void extra_seconds revision key "
        "decision",
    ),
    Kept("seats", m.Seat, "round__event", "table round entrant position side absence locked"),
    Kept(
        "ladder_steps", m.LadderStep, "stage__event", "stage kind entrant number rung table swaps"
    ),
    Kept("score_sheets", m.ScoreSheet, "stage__event", "stage table state started_at due_at"),
    Kept(
        "matches",
        m.Match,
        "event",
        """event table sheet table_number deal engine rules_version options seed pace hosting
        created_at status deserted seats snapshot action_count version outcome start_by time_up_at
        time_called calling clock_ms touched_at due_at""",
    ),
    Kept(
        "actions", m.Action, "match__event", "match seq seat action happenings client_id clock_ms"
    ),
    Kept(
        "results",
        m.Result,
        "table__round__event",
        """table revision status source entered_by reported_by answered_by client_id created_at
        lowest_wins games_to_win ended outcome""",
    ),
    Kept(
        "result_lines",
        m.ResultLine,
        "result__table__round__event",
        "result entrant score place winner extras forfeit games side faction",
    ),
    Kept("penalties", m.Adjustment, "stage__event", "stage round entrant team amount reason"),
    Kept("announcements", m.Announcement, "event", "event text created_at"),
    Kept("log", m.AuditEntry, "event", "event version user actor action details created_at"),
    Kept(
        "seasons",
        m.Season,
        "club",
        """slug name public starts_on ends_on counts_plays method best_of min_games play_scoring
        other_games_weight event_points standard_field movers relegated team_best previous closed_at
        version""",
    ),
    Kept("season_events", m.SeasonEvent, "season__club", "season event weight"),
    Kept("season_games", m.SeasonGame, "season__club", "season game weight"),
    Kept("divisions", m.Division, "season__club", "season order name"),
    Kept(
        "season_members",
        m.SeasonMember,
        "season__club",
        "season player division team opening_points opening_games",
    ),
    Kept(
        "final_rows",
        m.FinalRow,
        "season__club",
        "season player division team rank games measures results",
    ),
    Kept(
        "season_log", m.SeasonEntry, "season__club", "season actor action player details created_at"
    ),
    Kept(
        "plays",
        m.Play,
        "club",
        "table season source_key note logged_by first_game first_played_on approved_at",
    ),
    Kept("imported_rows", m.ImportedRow, "club", "table key names_others dropped"),
    Kept("night_series", m.NightSeries, "club", "name place time every_weeks next_on"),
    Kept(
        "standing_tables",
        m.StandingTable,
        "series__club",
        "series game host fewest most time minutes note",
    ),
    Kept("nights", m.Night, "club", "series name place day usual_day time cancelled revision"),
    Kept(
        "open_tables",
        m.OpenTable,
        "night__club",
        """night number game host offered_by standing fewest most time minutes note started_at
        ended_at play""",
    ),
    Kept("chairs", m.Chair, "table__night__club", "table player kind since brought_by"),
    Kept("wishes", m.Wish, "night__club", "night player game rank"),
    Kept(
        "night_log",
        m.NightEntry,
        "night__club",
        "night actor by action player table_number detail created_at",
    ),
)
TABLES = {kept.name: kept for kept in _KEPT}
# Besides its own rows, an event's archive has the club's that they refer to.
SHARED_WITH_EVENTS = ("players", "games")
# The rows that are marked as the import's. The others go with these, if it is undone.
MADE_BY_IMPORT = (
    m.Player,
    m.Game,
    m.Event,
    m.Season,
    m.Play,
    m.ImportedName,
    m.ImportedRow,
    m.NightSeries,
    m.Night,
)
LEAGUE_SETTINGS = ("public", "needs_approval")

_SECRET = "A secret: whoever saw the file could use it. The import makes a new one."
_HANDED_OUT = "It says that the old link was handed out. The new one has not been."
_CACHE = "Worked out again from what is kept."
_ACCOUNT = "Accounts belong to an installation. `staff` lists usernames and roles, and grants none."
_LOCAL = "It concerns only the installation that it is in."
_UNDOING = "It is for undoing an import. Where the archive arrives, that is the one import."
_CONSENT = "An address is private, and was given for this club alone. A copy must send nothing."
_HEADER = "It is in the archive's `club`."

# By model, or by "Model.field". Each row's `club` becomes the club that imports it.
LEFT_OUT = {
    **dict.fromkeys(("User", "Membership", "Invitation", "OneTimeLink", "ApiToken"), _ACCOUNT),
    **dict.fromkeys(("User_groups", "User_user_permissions"), _ACCOUNT),
    **dict.fromkeys(("Standings", "StagePlan", "Event.published_version"), _CACHE),
    **dict.fromkeys(("JournalEntry", "Event.stamp", "Event.broad_stamp"), _CACHE),
    **dict.fromkeys(("Tally", "RatedSeat", "Rating", "Finish", "SeasonRow"), _CACHE),
    **dict.fromkeys(("Event.screen_link", "Event.signup_link", "Event.room_code"), _SECRET),
    **dict.fromkeys(("Entrant.link", "PairMember.link", "Player.link", "Match.key"), _SECRET),
    "Player.calendar_link": _SECRET,
    **dict.fromkeys(("League.member_link", "League.calendar_link", "League.screen_link"), _SECRET),
    **dict.fromkeys(("FileImport", "ImportContent", "Rotation", "RateCount", "Receipt"), _LOCAL),
    **dict.fromkeys(("Recipient", "Notice"), _CONSENT),
    **dict.fromkeys(("Club.slug", "Club.is_demo", "Holding", "Event.access_version"), _LOCAL),
    **dict.fromkeys(("League.version", "League.edition", "League.access_version"), _LOCAL),
    **dict.fromkeys(("Club.name", "Club.time_zone"), _HEADER),
    **dict.fromkeys((f"League.{name}" for name in LEAGUE_SETTINGS), _HEADER),
    **dict.fromkeys(("ImportRecord", "ImportedCorrection", "ImportedRow.filed"), _UNDOING),
    **{f"{model.__name__}.imported_by": _UNDOING for model in (*MADE_BY_IMPORT, m.Entrant)},
    **dict.fromkeys(("Entrant.claimed_at", "PairMember.claimed_at"), _HANDED_OUT),
}
