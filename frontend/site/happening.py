"""What the front page says is going on.

It shows only a few events of each kind, and keeps what it says of each until that event changes.
So its cost does not grow with the number of events, and a crowd shares it.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from django.core.cache import cache
from django.utils.translation import get_language

from frontend.common.version_cache import per_version
from frontend.events.desk.next_steps import next_step_in_words
from frontend.templatetags.leagues import season_columns, season_figure
from tournaments.accounts.actor import Actor
from tournaments.db.snapshot import snapshot
from tournaments.events.access import listed_events
from tournaments.events.event_time import event_today
from tournaments.events.format import format_of, heat_of, name_round
from tournaments.events.rounds import activity
from tournaments.events.standings.current import StageStandings
from tournaments.events.standings.podium import Step, top_steps
from tournaments.events.standings.visibility import visible_standings
from tournaments.leagues.access import listed_seasons, member_clubs
from tournaments.leagues.change import league_of
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.seasons.standings import season_table
from tournaments.models import Club, Event, Season
from tournaments.nights.lookups import nights_tonight

Value = TypeVar("Value")
_LIVE, _RUNNING, _FINISHED, _TO_RUN, _SEASONS, _CLUBS = 6, 4, 4, 12, 6, 4
_LEADERS = 3
# A recount can end after the change that asked for it.
_SEASON_KEPT_SECONDS = 60


class Glance(NamedTuple):
    """An event as outsiders see it. `tables` are those of its round, or of its whole schedule."""

    doing: str
    tables: activity.Tables | None
    steps: list[Step]
    is_hidden: bool


def happening(visitor: Actor, clubs: list[Club]) -> dict[str, Any]:
    """`clubs` are those where the visitor is staff. `others` are the events that are not shown."""
    with snapshot():
        events, belongs_to = listed_events(visitor), list(member_clubs(visitor))
        sections: dict[str, list[tuple[Event, Any]]] = {
            "live": _each(activity.live_events(events)[:_LIVE], _glance),
            "running": _each(activity.running_events(events)[:_RUNNING], _glance),
            "finished": _each(activity.lately_finished(events)[:_FINISHED], _glance),
            "to_run": _each(activity.events_to_run(events, clubs)[:_TO_RUN], next_step_in_words),
        }
        shown = [event for section in sections.values() for event, _said in section]
        others = activity.other_events(events, shown)
        return sections | {
            "others": others,
            "has_events": bool(shown),
            "nights": nights_tonight(belongs_to[:_CLUBS]),
            "seasons": [(x, _season_leaders(x)) for x in listed_seasons(visitor)[:_SEASONS]],
            "member_clubs": [club for club in belongs_to if club not in clubs],
        }


def _each(events: Iterable[Event], say: Callable[[Event], Value]) -> list[tuple[Event, Value]]:
    # With the day, since a game falls overdue without any change.
    name = "front-page", say.__name__, get_language()
    return [(x, per_version(x, (*name, event_today(x)), partial(say, x))) for x in events]


def _glance(event: Event) -> Glance:
    standings = visible_standings(event, staff=False)
    format_, steps, is_hidden = format_of(standings.stage), top_steps(standings), standings.top == 0
    if event.finished_at:
        return Glance("", None, steps, is_hidden)
    rounds = activity.rounds_in_hand(standings.stage)
    doing = [standings.titles.get(standings.stage.order, "")]
    if rounds and not (format_.has_schedule or format_.runs_itself or format_.has_bracket):
        doing.append(name_round(rounds[-1].number, heat_of(rounds[-1])))
    # A race's tables have no results until it is over.
    tables = activity.tables_in(rounds) if rounds and not format_.runs_itself else None
    # In a knock-out, those who are still in are level or only in seed order: nobody leads.
    steps = [] if format_.eliminates or format_.has_bracket or _is_by_seed(standings) else steps
    return Glance(" · ".join(filter(None, doing)), tables, steps, is_hidden)


def _is_by_seed(standings: StageStandings) -> bool:
    return bool(standings.parts) and not any(row["games"] for row in standings.rows[:1])


def _season_leaders(season: Season) -> list[Step]:
    """Those of its top division, by the names that the public sees."""

    def read() -> list[Step]:
        table = season_table(season, labels(season.club_id, Audience.PUBLIC))
        rows = [row for row in table.sections[0].rows[:_LEADERS] if row.rank]
        lead = season_columns(rows, table.rank_by)[0]
        return [
            Step(
                rank=row.rank or 0,
                group="",
                labels=[row.label],
                more=0,
                figure=season_figure(row, lead),
            )
            for row in rows
        ]

    key = f"front-page-season-{season.slug}-{season.pk}-{league_of(season.club).version}"
    return cache.get_or_set(key, read, _SEASON_KEPT_SECONDS) or []
