"""The audit log, in the reader's language."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.common.translation import list_of
from tournaments.events.format import setting_title
from tournaments.models import AuditEntry, EntrantStatus, Event

_NAMES_SHOWN = 12
SENTENCES = {
    "event_created": gettext_noop("Created the event"),
    "event_finished": gettext_noop("Finished the event"),
    "event_reopened": gettext_noop("Reopened the event"),
    "settings_changed": gettext_noop("Changed settings: %(settings)s"),
    "scoring_changed": gettext_noop("Changed the scoring"),
    "event_copied": gettext_noop("Copied the set-up of %(name)s"),
    "format_chosen": gettext_noop("Chose a ready-made format"),
    "stage_added": gettext_noop("Added stage %(stage)s"),
    "stage_removed": gettext_noop("Removed stage %(stage)s, %(name)s"),
    "stage_started": gettext_noop("%(name)s: started with %(players)s"),
    "cut_undone": gettext_noop("%(name)s: undid the cut"),
    "cut_redone": gettext_noop("%(name)s: made the cut again, which moved %(players)s"),
    "field_kept": gettext_noop("%(name)s: kept its players after a correction"),
    "tie_tossed": gettext_noop("Settled a tie by toss: %(players)s"),
    "tie_settled": gettext_noop("Settled a tie in favour of %(players)s: %(reason)s"),
    "ties_reopened": gettext_noop("Took back the rulings on ties"),
    "alternate_in": gettext_noop("Replaced %(player)s with the alternate %(now)s"),
    "qualifier_out": gettext_noop("Withdrew %(player)s, with no alternate"),
    "timetable_changed": gettext_noop("Changed the timetable"),
    "table_named": gettext_noop("Changed the name or game of table %(table)s"),
    "table_game": gettext_noop("Round %(round)s, table %(table)s: set the game to %(game)s"),
    "heat_joined": gettext_noop("%(name)s: signed up %(players)s"),
    "heat_left": gettext_noop("%(name)s: took off %(players)s"),
    "kept_apart": gettext_noop("Kept apart: %(players)s"),
    "allowed_together": gettext_noop("No longer kept apart: %(players)s"),
    "table_fixed": gettext_noop("Fixed %(player)s at table %(table)s"),
    "table_freed": gettext_noop("Freed %(player)s from their fixed table"),
    "seats_locked": gettext_noop("Round %(round)s: locked the seats of %(players)s"),
    "seats_unlocked": gettext_noop("Round %(round)s: unlocked the seats of %(players)s"),
    "seat_chosen": gettext_noop("Round %(round)s: %(player)s chose seat %(seat)s"),
    "seating_found": gettext_noop("Worked out the seats of round %(round)s"),
    "seating_failed": gettext_noop("Could not seat round %(round)s"),
    "results_imported": gettext_noop("Imported %(tables)s tables and %(penalties)s penalties"),
    "screen_link_renewed": gettext_noop("Renewed the projector's link and the room's code"),
    "signup_link_renewed": gettext_noop("Renewed the sign-up link"),
    "players_added": gettext_noop("Added %(players)s"),
    "player_edited": gettext_noop("Edited %(player)s, now shown as %(now)s"),
    "player_removed": gettext_noop("Removed %(player)s"),
    "status_changed": gettext_noop("%(status)s: %(players)s"),
    "promoted": gettext_noop("Made room for %(players)s from the waiting list"),
    "signed_up": gettext_noop("Signed up"),
    "withdrew": gettext_noop("Withdrew"),
    "claimed": gettext_noop("Connected a phone"),
    "claim_given_up": gettext_noop("Disconnected their phone"),
    "link_reissued": gettext_noop("Reissued the link of %(player)s"),
    "links_reissued": gettext_noop("Reissued every player's link"),
    "round_drafted": gettext_noop("Drafted round %(round)s"),
    "round_redrawn": gettext_noop("Drew round %(round)s again"),
    "round_published": gettext_noop("Published round %(round)s"),
    "round_unpublished": gettext_noop("Unpublished round %(round)s"),
    "round_discarded": gettext_noop("Discarded round %(round)s"),
    "round_closed": gettext_noop("Closed round %(round)s"),
    "round_reopened": gettext_noop("Reopened round %(round)s"),
    "seating_set": gettext_noop("Seated round %(round)s by hand"),
    "players_moved": gettext_noop("Round %(round)s: moved %(players)s to %(to)s"),
    "players_swapped": gettext_noop("Round %(round)s: swapped %(players)s"),
    "clock_start": gettext_noop("Round %(round)s: started the clock"),
    "clock_pause": gettext_noop("Round %(round)s: paused the clock"),
    "clock_reset": gettext_noop("Round %(round)s: reset the clock"),
    "clock_add": gettext_noop("Round %(round)s: added %(minutes)s min to the clock"),
    "extra_time": gettext_noop("Round %(round)s, table %(table)s: %(minutes)s min of extra time"),
    "result_entered": gettext_noop("Round %(round)s, table %(table)s: entered %(result)s"),
    "result_corrected": gettext_noop("Round %(round)s, table %(table)s: corrected to %(result)s"),
    "result_cleared": gettext_noop("Round %(round)s, table %(table)s: cleared %(result)s"),
    "result_reported": gettext_noop("Round %(round)s, table %(table)s: reported %(result)s"),
    "result_confirmed": gettext_noop("Round %(round)s, table %(table)s: confirmed %(result)s"),
    "result_disputed": gettext_noop("Round %(round)s, table %(table)s: disputed %(result)s"),
    "result_reranked": gettext_noop(
        "Round %(round)s, table %(table)s: ranked by its game's rule: %(result)s"
    ),
    "game_set_up": gettext_noop("Changed the game's settings"),
    "table_resign": gettext_noop("Table %(table)s: resigned"),
    "went_online": gettext_noop("Round %(round)s, table %(table)s: went online"),
    "went_offline": gettext_noop("Round %(round)s, table %(table)s: went offline"),
    "table_start": gettext_noop("Table %(table)s: started without waiting"),
    "table_pause": gettext_noop("Table %(table)s: paused"),
    "table_resume": gettext_noop("Table %(table)s: resumed"),
    "table_call_time": gettext_noop("Table %(table)s: called time"),
    "table_play_on": gettext_noop("Table %(table)s: took back calling time"),
    "table_bot_in": gettext_noop("Table %(table)s: gave a seat to a bot"),
    "table_bot_out": gettext_noop("Table %(table)s: took a seat back from a bot"),
    "table_call": gettext_noop("Table %(table)s: called the organiser"),
    "table_answer": gettext_noop("Table %(table)s: answered the call"),
    "play_logged": gettext_noop("Logged play %(round)s: %(result)s"),
    "play_corrected": gettext_noop("Corrected play %(round)s to %(result)s"),
    "play_approved": gettext_noop("Approved play %(round)s"),
    "play_removed": gettext_noop("Removed play %(round)s"),
    "play_restored": gettext_noop("Restored play %(round)s"),
    "released": gettext_noop("Let seasons and ratings show this event's results"),
    "release_withdrawn": gettext_noop("Kept this event's results out of seasons and ratings"),
    "seeded_by_rating": gettext_noop("Seeded the players by rating"),
    "seeded_by_season": gettext_noop("Seeded the players from %(season)s"),
    "seeds_cleared": gettext_noop("Cleared the seeds"),
    "game_renamed": gettext_noop("Renamed a game to %(game)s"),
    "player_renamed": gettext_noop("Renamed a player to %(player)s"),
    "players_merged": gettext_noop("Merged a duplicate into %(player)s"),
    "player_hidden": gettext_noop("Hid a player from public pages"),
    "player_shown": gettext_noop("Showed a player on public pages again"),
    "player_anonymised": gettext_noop("Anonymised a player"),
    "penalty_given": gettext_noop("Gave %(who)s a penalty of %(amount)s: %(reason)s"),
    "penalty_removed": gettext_noop("Lifted a penalty of %(amount)s from %(who)s: %(reason)s"),
    "announced": gettext_noop("Announced “%(text)s”"),
    "taken_down": gettext_noop("Took down “%(text)s”"),
}
SETTINGS = {
    "name": gettext_noop("name"),
    "game": gettext_noop("game"),
    "date": gettext_noop("date"),
    "time_zone": gettext_noop("time zone"),
    "public": gettext_noop("public"),
    "reporting": gettext_noop("reporting"),
    "round_minutes": gettext_noop("round minutes"),
    "signup_open": gettext_noop("signup open"),
    "capacity": gettext_noop("capacity"),
    "teams_apart": gettext_noop("teams apart"),
    "standings_top": gettext_noop("standings top"),
    "standings_hidden": gettext_noop("standings hidden"),
    "format": gettext_noop("format"),
    "smallest_table": gettext_noop("smallest table"),
    "largest_table": gettext_noop("largest table"),
    "preferred_table": gettext_noop("preferred table"),
    "max_tables": gettext_noop("max tables"),
    "planned_rounds": gettext_noop("planned rounds"),
    "choose_seats": gettext_noop("choose seats"),
    "advance_per_table": gettext_noop("advance per table"),
    "advance_top": gettext_noop("advance top"),
}


def audit_entries(event: Event) -> QuerySet[AuditEntry]:
    return event.audit_entries.order_by("-pk")


def who(entry: AuditEntry) -> str:
    return entry.actor or ("Roundhouse" if entry.details.get("automatic") else _("Command line"))


def sentence(entry: AuditEntry) -> str:
    """One entry of an archive whose details do not fit must not cost the whole log its page."""
    try:
        return _worded(entry)
    except (AttributeError, LookupError, TypeError, ValueError):
        return entry.action


def _worded(entry: AuditEntry) -> str:
    fields = dict(entry.details)
    if players := fields.get("players"):
        fields["players"] = list_of(players[:_NAMES_SHOWN])
        if len(players) > _NAMES_SHOWN:
            fields["players"] += " " + _("and %(count)s more") % {
                "count": len(players) - _NAMES_SHOWN
            }
    if "settings" in fields:
        fields["settings"] = list_of(
            _(SETTINGS[key]) if key in SETTINGS else setting_title(key)
            for key in fields["settings"]
        )
    if "status" in fields:
        fields["status"] = EntrantStatus(fields["status"]).label
    if to := fields.get("to"):
        elsewhere = {"bye": _("a bye"), "out": _("no seat")}
        fields["to"] = elsewhere.get(to) or _("table %(table)s") % {"table": to}
    if entry.action == "player_edited" and fields["player"] == fields["now"]:
        return _("Edited %(player)s") % fields
    return _(SENTENCES[entry.action]) % fields
