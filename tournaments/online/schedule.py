"""When the worker next needs to look at a match. One that only waits for a person needs no look."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from tournaments.models import Match, MatchStatus, Table
from tournaments.online.live_match import CHECK_EVERY, LiveMatch


def next_due(play: LiveMatch) -> datetime | None:
    match = play.match
    if match.status == MatchStatus.FINISHED:
        return play.now if match.event_id and match.outcome else None
    if play.playing and play.skips_time:
        return play.now
    times = [time for time in _by_the_calendar(play) if time > play.now]
    if play.playing and (on_clock := list(_by_playing_time(play))):
        times.append(play.now + timedelta(milliseconds=min(on_clock) - match.clock_ms))
        times.append(play.now + CHECK_EVERY)
    return min(times, default=None)


def time_up_at(match: Match) -> datetime | None:
    """When the round's clock runs out for this table, if it is running."""
    table = Table.objects.select_related("round").filter(pk=match.table_id or 0).first()
    if table is None or not (since := table.round.clock_running_since):
        return None
    return since + timedelta(
        seconds=table.extra_seconds, milliseconds=table.round.clock_left_ms or 0
    )


def _by_the_calendar(play: LiveMatch) -> Iterator[datetime]:
    match = play.match
    if match.status == MatchStatus.WAITING and match.start_by:
        yield match.start_by
    timed = match.time_up_at if not match.time_called else None
    if timed:
        yield timed
    leases = [max(seat["sockets"].values()) for seat in play.seats if seat["sockets"]]
    if leases:
        # A server that was killed leaves its sockets listed.
        yield datetime.fromtimestamp(min(leases) + 1, UTC)
    if match.event_id and (leases or timed):
        # The round's clock may be started, stopped or changed.
        yield play.now + CHECK_EVERY


def _by_playing_time(play: LiveMatch) -> Iterator[int]:
    clock_ms = play.match.clock_ms
    if (deadline := play.engine.due(play.state).deadline_ms) is not None:
        yield deadline
    if bot := play.next_bot():
        yield bot[0]
    if not play.takes_turns:
        yield clock_ms + CHECK_EVERY // timedelta(milliseconds=1)
        return
    for seat in play.awaited:
        if seat["bank_ms"] is not None:
            yield clock_ms + seat["bank_ms"]
        if play.away_ms and seat["away_since"] is not None:
            yield seat["away_since"] + play.away_ms
