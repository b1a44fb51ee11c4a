"""The desk's next step in a few words, for lists of events."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.events.desk.presenters import in_hand, next_step
from tournaments.events.brackets.desk import BracketDesk, bracket_desk
from tournaments.events.due.queries import overdue_tables
from tournaments.events.entrants.roster import entrant_counts
from tournaments.events.format import format_of
from tournaments.events.lookups import has_begun, latest_round
from tournaments.events.rounds.activity import rounds_in_hand, tables_in
from tournaments.events.rounds.table_lists import UNSETTLED, status_counts
from tournaments.events.stages.queries import next_stage
from tournaments.events.stages.rules import current_stage
from tournaments.events.standings.current import final_tie
from tournaments.models import Event, ResultStatus, RoundState, Stage


def next_step_in_words(event: Event) -> str:
    """For one that is not finished."""
    stage, entered = current_stage(event), entrant_counts(event).total()
    format_, latest = format_of(stage), latest_round(event, drafts=True)
    following = latest.number + 1 if latest else 1
    latest = latest if latest and latest.stage_id == stage.pk else None
    if entered and format_.in_own_time and not (latest and latest.state == RoundState.DRAFT):
        return _in_own_time(stage)
    if entered and format_.runs_itself:
        if latest is None:
            return _("Check players in, then start")
        return _ending(stage) if format_.has_ended() else _("Follow the tables")
    statuses = status_counts(in_hand(latest)) if latest else {}
    bracket = bracket_desk(stage) if latest else None
    match next_step(stage, latest, statuses, entered, bracket):
        case "add_players":
            return _("Add the players")
        case "check_in":
            return _("Check players in, then seat them")
        case "heats":
            return _("Take sign-ups, then seat a heat")
        case "publish":
            return _("Check the draft, then publish it")
        case "start_clock":
            return _("Start the clock once everyone is seated")
        case "seat":
            return _("Ready for round %(number)s") % {"number": following}
        case "finish":
            return _ending(stage)
    return _in_play(statuses, bracket)


def _in_play(statuses: dict[str, int], bracket: BracketDesk | None) -> str:
    if bracket and bracket.tied:
        return _("There is a tie to settle")
    if statuses.get(ResultStatus.DISPUTED):
        return _("Settle a disputed result")
    if bracket and bracket.ready:
        return _("Open the tables that are ready")
    if not (waiting := sum(statuses.get(status, 0) for status in UNSETTLED)):
        return _("Follow the tables")
    message = ngettext(
        "Get the result of %(count)s table", "Get the results of %(count)s tables", waiting
    )
    return message % {"count": waiting}


def _in_own_time(stage: Stage) -> str:
    if overdue := len(overdue_tables(stage.event)):
        message = ngettext("Chase %(count)s overdue game", "Chase %(count)s overdue games", overdue)
        return message % {"count": overdue}
    if format_of(stage).has_rungs:
        return _("Players make their own challenges")
    if not has_begun(stage):
        return _("Publish the fixtures once everyone is entered")
    tables = tables_in(rounds_in_hand(stage))
    return _("Nothing is overdue") if tables.settled < tables.total else _ending(stage)


def _ending(stage: Stage) -> str:
    if next_stage(stage):
        return _("Check who goes on")
    return _("The final is tied") if final_tie(stage) else _("Finish the event")
