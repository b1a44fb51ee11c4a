"""Who may use each route."""

import re

from tests.access.world import ORGANISERS, STAFF, VISITORS

# Written apart from the code, as the manual has it. Each line is a method and a path without
# `/api/v1`, in which * is a parameter. A route that is not listed is for organisers only.
VIEWERS = r"""
GET /events/\*/(|rounds/(\*/)?|screen/|picture/|join/|me/(opened/)?|exports?/\w+\.csv)
GET /events/\*/(rounds/\*/next-tables|schedule)/
GET /events/\*/(challenges|ladder|chances)/
GET /events/\*/desk/scoring\.toml
GET /events/\*/(standings|teams|scoring|announcements|penalties|timetable|switching|matches)/
GET /events/\*/(best-as/|stages/(\*/(picture/)?)?|rounds/\*/tables/\*/(result|sheet)/)
PAGE /events/\*/players/\*/
GET /clubs/\*/(|plays/|ratings/|players/\*/(history/)?|calendar\.ics)
API /clubs/\*/(league|games|seasons)/
GET /seasons/\*/(|players/\*/|exports?/\w+\.csv|standings/|teams/|events/)
GET /matches/\*/(|replay/|review/|log/|turns/|hands/\*/)
POST /matches/\*/(seat|orders|do)/
"""
ANYONE = r"""
\w+ /(|language/|check/|sign-in/.*|sign-out/|play/(guided/)?|planner/|r/.*|link/.*|games/.*)
\w+ /(schema|docs|formats|formats/advice|presets|(guided-)?matches)/
GET /events/
API /clubs/
"""
SIGNED_IN = r"""
\w+ /(account/.*|connection/|clubs/)
"""
ANY_ORGANISER = r"""
POST /(events|imports)/
"""
PLAYER = r"""
POST /events/\*/do/(claim|not-me|withdraw|report|answer|my-heat|agree-time|leave-league)/
POST /events/\*/do/(challenge|withdraw-challenge|set-away)/
POST /events/\*/do/(record-hand|no-hand|correct-hand|remove-hand|end-game|own-cards)/
"""
MEMBER = r"""
GET /clubs/\*/(tonight/|nights/(\*/)?|open-tables/\*/(result/)?)
\w+ /clubs/\*/(open-tables/\*/.*|nights/\*/(tables|choices)/)
POST /clubs/\*/do/((say|forget)-who|rank-games|take-back-(start|end)|stop-table-repeating)/
POST /clubs/\*/do/(offer|change|remove|join|leave|start|end|log)-table/
GET /clubs/\*/log/
\w+ /clubs/\*/(players/\*/reminders|do/(ask-for|stop)-reminders)/
POST /clubs/\*/(plays|do/log-play|do/take-back)/
PAGE /clubs/\*/me/
POST /clubs/\*/do/(join-event|(make|revoke)-my-calendar|(switch|forget)-member)/
"""
SCORER = r"""
\w+ /clubs/\*/(nights/\*/allotment|do/allot|do/undo-allotment)/
GET /events/\*/desk/(|players/|log/|groups/|heats/|picture/|penalties/|share/|cut/\*/)
GET /events/\*/(desk/rounds/\*/(|plan/|tables/\*/(sheet/)?)|print/(?!cards).*)
GET /events/\*/(log/|players/(\*/)?|stages/\*/(cut|groups|players)/|.*/result/versions/)
POST /events/\*/do/((save|restore|clear)-result|play-on|set-status|check-in-all|enter-heat)/
POST /events/\*/do/decide-table/
(POST|PUT|DELETE) /events/\*/(challenges/|players/\*/away/|rounds/\*/tables/\*/challenge/)
GET /events/\*/(desk/)?overdue/
PUT /events/\*/rounds/\*/tables/\*/agreed-time/
\w+ /events/\*/(players/status/|heats/\*/|rounds/\*/tables/\*/(result/.*|sheet/.*))
\w+ /clubs/\*/plays/\*/(approve/|restore/)?
POST /clubs/\*/do/(correct|approve|remove|restore)-play/
API /clubs/\*/(players|seeds/\*)/
API /clubs/\*/players/\*/page/
"""
OWNER = r"""
DELETE /(events|seasons)/\*/
POST .*/(do/delete-event|do/delete|do/anonymise-player|anonymise)/
GET /clubs/\*/players/\*/anonymise/
\w+ /clubs/\*/(people|archive|reminders|chat|chat/test|do/(save|test|remove)-chat)/
"""
RIGHTFUL = {
    ANYONE: VISITORS,
    VIEWERS: VISITORS,
    SIGNED_IN: ("rival", *STAFF),
    ANY_ORGANISER: ("rival", *ORGANISERS),
    PLAYER: ("player", *STAFF),
    MEMBER: ("member", *STAFF),
    SCORER: STAFF,
    OWNER: ("owner",),
}


def rightful(method, route):
    """`PAGE` and `API` are a GET of only the one or the other."""
    path = re.sub(r"{\w+}", "*", route.template.removeprefix("/api/v1"))
    names = [method, *(["API" if route.is_api else "PAGE"] if method == "GET" else [])]
    for patterns, visitors in RIGHTFUL.items():
        pattern = "|".join(patterns.strip().splitlines())
        if any(re.fullmatch(pattern, f"{name} {path}") for name in names):
            return visitors
    return ORGANISERS
