"""The audit log, in the reader's language."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tournaments.common.translation import list_of
from tournaments.events.format import name_round, setting_title
from tournaments.events.names import name_line_up
from tournaments.models import AuditEntry, EntrantStatus, Event

_NAMES_SHOWN = 12
SENTENCES = {
    "event_created": _("Created the event"),
    "event_finished": _("Finished the event"),
    "event_reopened": _("Reopened the event"),
    "settings_changed": _("Changed settings: %(settings)s"),
    "scoring_changed": _("Changed the scoring"),
    "event_copied": _("Copied the set-up of %(name)s"),
    "format_chosen": _("Chose a ready-made format"),
    "stage_added": _("Added stage %(stage)s"),
    "stage_removed": _("Removed stage %(stage)s, %(name)s"),
    "stage_started": _("%(name)s: started with %(players)s"),
    "groups_split": _("Split stage %(stage)s into groups"),
    "groups_set": _("Set the groups of stage %(stage)s by hand"),
    "moved_to_group": _("Moved %(players)s to group %(group)s"),
    "divisions_split": _("Split the players into divisions"),
    "divisions_set": _("Set the divisions"),
    "moved_to_division": _("Moved %(players)s to division %(group)s"),
    "cut_undone": _("%(name)s: undid the cut"),
    "cut_redone": _("%(name)s: made the cut again, which moved %(players)s"),
    "field_kept": _("%(name)s: kept its players after a correction"),
    "tie_tossed": _("Settled a tie by toss: %(players)s"),
    "tie_settled": _("Settled a tie in favour of %(players)s: %(reason)s"),
    "ties_reopened": _("Took back the rulings on ties"),
    "alternate_in": _("Replaced %(player)s with the alternate %(now)s"),
    "qualifier_out": _("Withdrew %(player)s, with no alternate"),
    "timetable_changed": _("Changed the timetable"),
    "table_named": _("Changed the name or game of table %(table)s"),
    "table_game": _("%(where)s: set the game to %(game)s"),
    "heat_joined": _("%(name)s: signed up %(players)s"),
    "heat_left": _("%(name)s: took off %(players)s"),
    "kept_apart": _("Kept apart: %(players)s"),
    "allowed_together": _("No longer kept apart: %(players)s"),
    "table_fixed": _("Fixed %(player)s at table %(table)s"),
    "table_freed": _("Freed %(player)s from their fixed table"),
    "seats_locked": _("%(occasion)s: locked the seats of %(players)s"),
    "seats_unlocked": _("%(occasion)s: unlocked the seats of %(players)s"),
    "seat_chosen": _("%(occasion)s: %(player)s chose seat %(seat)s"),
    "seating_found": _("Worked out the seats of %(occasion)s"),
    "seating_failed": _("Could not seat %(occasion)s"),
    "results_imported": _("Imported %(tables)s tables and %(penalties)s penalties"),
    "screen_link_renewed": _("Renewed the projector's link and the room's code"),
    "signup_link_renewed": _("Renewed the sign-up link"),
    "players_added": _("Added %(players)s"),
    "player_edited": _("Edited %(player)s, now shown as %(now)s"),
    "pair_edited": _("Edited %(player)s, now shown as %(now)s"),
    "paired_up": _("Paired up %(player)s"),
    "pair_split": _("Parted %(player)s"),
    "substituted": _("Brought in %(now)s as a substitute for %(player)s"),
    "player_removed": _("Removed %(player)s"),
    "players_removed": _("Undid the import of %(players)s"),
    "status_changed": _("%(status)s: %(players)s"),
    "promoted": _("Made room for %(players)s from the waiting list"),
    "signed_up": _("Signed up"),
    "withdrew": _("Withdrew"),
    "claimed": _("Connected a phone"),
    "claim_given_up": _("Disconnected their phone"),
    "link_reissued": _("Reissued the link of %(player)s"),
    "links_reissued": _("Reissued every player's link"),
    "round_drafted": _("Drafted %(occasion)s"),
    "round_redrawn": _("Drew %(occasion)s again"),
    "round_published": _("Published %(occasion)s"),
    "round_unpublished": _("Unpublished %(occasion)s"),
    "round_discarded": _("Discarded %(occasion)s"),
    "round_closed": _("Closed %(occasion)s"),
    "round_reopened": _("Reopened %(occasion)s"),
    "seating_set": _("Seated %(occasion)s by hand"),
    "players_moved": _("%(occasion)s: moved %(players)s to %(to)s"),
    "players_swapped": _("%(occasion)s: swapped %(players)s"),
    "clock_start": _("%(occasion)s: started the clock"),
    "clock_pause": _("%(occasion)s: paused the clock"),
    "clock_reset": _("%(occasion)s: reset the clock"),
    "clock_add": _("%(occasion)s: added %(minutes)s min to the clock"),
    "extra_time": _("%(where)s: %(minutes)s min of extra time"),
    "result_entered": _("%(where)s: entered %(result)s"),
    "games_entered": _("%(where)s: the series stands at %(result)s"),
    "result_corrected": _("%(where)s: corrected to %(result)s"),
    "result_cleared": _("%(where)s: cleared %(result)s"),
    "result_reported": _("%(where)s: reported %(result)s"),
    "result_confirmed": _("%(where)s: confirmed %(result)s"),
    "result_disputed": _("%(where)s: disputed %(result)s"),
    "result_reranked": _("%(where)s: ranked by its game's rule: %(result)s"),
    "fixtures_drawn": _("Published fixtures: %(tables)s"),
    "fixtures_undone": _("Took back the schedule"),
    "left_walkovers": _("Withdrew %(player)s, who forfeits their remaining games"),
    "left_struck": _("Withdrew %(player)s, and struck all their results"),
    "fixtures_given_back": _("Gave %(player)s their fixtures back"),
    "season_followed": _("Started the next season, %(name)s"),
    "due_date_set": _("%(where)s: now due on %(day)s"),
    "time_agreed": _("%(where)s: agreed to play at %(time)s"),
    "time_cleared": _("%(where)s: cleared the agreed time"),
    "forfeit_ruled": _("%(where)s: ruled a forfeit by %(players)s"),
    "table_voided": _("%(where)s: made it void"),
    "ruling_undone": _("%(where)s: took back the ruling"),
    "game_set_up": _("Changed the game's settings"),
    "table_resign": _("Table %(table)s: resigned"),
    "went_online": _("%(where)s: went online"),
    "went_offline": _("%(where)s: went offline"),
    "table_start": _("Table %(table)s: started without waiting"),
    "table_pause": _("Table %(table)s: paused"),
    "table_resume": _("Table %(table)s: resumed"),
    "table_call_time": _("Table %(table)s: called time"),
    "table_play_on": _("Table %(table)s: took back calling time"),
    "table_bot_in": _("Table %(table)s: gave a seat to a bot"),
    "table_bot_out": _("Table %(table)s: took a seat back from a bot"),
    "table_call": _("Table %(table)s: called the organiser"),
    "table_answer": _("Table %(table)s: answered the call"),
    "play_logged": _("Logged play %(round)s: %(result)s"),
    "play_corrected": _("Corrected play %(round)s to %(result)s"),
    "play_put_back": _("Undid an import's correction of play %(round)s, back to %(result)s"),
    "play_approved": _("Approved play %(round)s"),
    "play_removed": _("Removed play %(round)s"),
    "play_restored": _("Restored play %(round)s"),
    "released": _("Let seasons and ratings show this event's results"),
    "release_withdrawn": _("Kept this event's results out of seasons and ratings"),
    "seeded_by_rating": _("Seeded the players by rating"),
    "seeded_by_season": _("Seeded the players from %(season)s"),
    "seeds_set": _("Set the seeds"),
    "places_swapped": _("Swapped the places of %(players)s in the bracket"),
    "place_given": _("Gave %(player)s a place in the bracket"),
    "table_redrawn": _("%(where)s: the bracket now seats %(players)s"),
    "table_taken_away": _("%(where)s: the bracket no longer seats %(players)s"),
    "table_replayed": _("%(where)s: tied, and to be played again"),
    "decided_by_seed": _("%(where)s: decided a tie by seed: %(players)s"),
    "decided_by_ruling": _("%(where)s: ruled a tie as %(players)s: %(reason)s"),
    "challenged": _("%(player)s challenged %(now)s"),
    "challenge_withdrawn": _("Withdrew the challenge of %(player)s to %(now)s"),
    "went_away": _("Marked %(player)s as away"),
    "came_back": _("Marked %(player)s as back"),
    "rungs_set": _("Set the rungs by hand"),
    "rung_set": _("Moved %(player)s to rung %(rung)s"),
    "ladder_replayed": _("Replayed every challenge under the present rule"),
    "seeds_cleared": _("Cleared the seeds"),
    "game_renamed": _("Renamed a game to %(game)s"),
    "player_renamed": _("Renamed a player to %(player)s"),
    "players_merged": _("Merged a duplicate into %(player)s"),
    "player_hidden": _("Hid a player from public pages"),
    "player_shown": _("Showed a player on public pages again"),
    "player_anonymised": _("Anonymised a player"),
    "penalty_given": _("Gave %(who)s a penalty of %(amount)s: %(reason)s"),
    "penalty_removed": _("Lifted a penalty of %(amount)s from %(who)s: %(reason)s"),
    "announced": _("Announced “%(text)s”"),
    "taken_down": _("Took down “%(text)s”"),
}
SETTINGS = {
    "name": _("name"),
    "game": _("game"),
    "date": _("date"),
    "time_zone": _("time zone"),
    "public": _("public"),
    "reporting": _("reporting"),
    "round_minutes": _("round minutes"),
    "signup_open": _("signup open"),
    "capacity": _("capacity"),
    "pairs": _("fixed pairs"),
    "teams_apart": _("teams apart"),
    "standings_top": _("standings top"),
    "standings_hidden": _("standings hidden"),
    "show_chances": _("chances shown"),
    "format": _("format"),
    "smallest_table": _("smallest table"),
    "largest_table": _("largest table"),
    "preferred_table": _("preferred table"),
    "max_tables": _("max tables"),
    "planned_rounds": _("planned rounds"),
    "games_to_win": _("games to win"),
    "closing_games_to_win": _("games to win in the last rounds"),
    "choose_seats": _("choose seats"),
    "sides": _("sides"),
    "seat_names": _("seat names"),
    "factions": _("factions"),
    "advance_per_table": _("advance per table"),
    "groups": _("groups"),
    "advance_per_group": _("advance per group"),
    "advance_top": _("advance top"),
}


def audit_entries(event: Event) -> QuerySet[AuditEntry]:
    return event.audit_entries.order_by("-pk")


def who(entry: AuditEntry) -> str:
    return entry.actor or (
        "Roundhouse" if entry.details.get("automatic") else gettext("Command line")
    )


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
            fields["players"] += " " + gettext("and %(count)s more") % {
                "count": len(players) - _NAMES_SHOWN
            }
    if "settings" in fields:
        fields["settings"] = list_of(
            gettext(SETTINGS[key]) if key in SETTINGS else setting_title(key)
            for key in fields["settings"]
        )
    if "status" in fields:
        fields["status"] = EntrantStatus(fields["status"]).label
    if to := fields.get("to"):
        elsewhere = {"bye": gettext("a bye"), "out": gettext("no seat")}
        fields["to"] = elsewhere.get(to) or gettext("table %(table)s") % {"table": to}
    if entry.action in ("player_edited", "pair_edited") and fields["player"] == fields["now"]:
        return gettext("Edited %(player)s") % fields
    text = gettext(SENTENCES[entry.action])
    if "round" in fields:
        occasion = name_round(fields["round"], fields.get("heat"))
        fields["occasion"] = occasion if text.startswith("%(occasion)s") else occasion.lower()
    if text.startswith("%(where)s"):
        fields["where"] = _where(entry.details)
    return text % fields


def _where(details: Mapping[str, Any]) -> str:
    """A fixture or a challenge is known by its players."""
    if seated := details.get("seated"):
        return name_line_up(seated)
    occasion = name_round(details["round"], details.get("heat"))
    return gettext("%(round)s, table %(table)s") % {"round": occasion, "table": details["table"]}
