"""Each player's event in a few lines, once it is finished."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.common.text import plain_number
from tournaments.events.format import format_of
from tournaments.events.lookups import published_rounds
from tournaments.events.results.queries import lines_by_result
from tournaments.events.stages.queries import stages_of
from tournaments.events.stages.rules import scoring_of
from tournaments.events.standings.current import StageStandings
from tournaments.models import Event, Result, ResultStatus, Stage
from tournaments.scoring.figures import ordinal
from tournaments.scoring.places import decide_places, walkovers

# These say little more than who won.
_NOT_SCORES = {Decimal(0), Decimal("0.5"), Decimal(1), Decimal(2)}


class Game(NamedTuple):
    """One that was played out. `kind` is its game's id, and whether the lowest score wins it."""

    place: int | None
    score: Decimal | None
    kind: tuple[int | None, bool]
    opponents: Mapping[int, int | None]


GamesPlayed = Mapping[int, Sequence[Game]]


def games_played(event: Event, only: int | None = None) -> GamesPlayed:
    """By entrant id. Empty until the event is finished, when no result is hidden any longer."""
    games = defaultdict(list)
    for stage in stages_of(event) if event.finished_at else ():
        # The rounds of a race are only its seatings.
        if stage.started and not format_of(stage).runs_itself:
            for player, game in _games_in(stage, only):
                games[player].append(game)
    return dict(games)


def _games_in(stage: Stage, only: int | None) -> Iterator[tuple[int, Game]]:
    scoring = scoring_of(stage)
    results = Result.objects.filter(
        table__round__in=published_rounds(stage),
        status=ResultStatus.ACCEPTED,
        outcome="",
        **({"lines__entrant": only} if only else {}),
    )
    found = list(results.values_list("pk", "table__game_id", "lowest_wins", "games_to_win"))
    lines = lines_by_result(results, scoring.extra_columns) if found else {}
    for pk, game, lowest_wins, games_to_win in found:
        if walkovers(lines[pk]):
            continue
        places = decide_places(lines[pk], scoring, lowest_wins=lowest_wins)
        present = [pair for pair in zip(lines[pk], places, strict=True) if not pair[0].forfeit]
        kind = game or stage.event.game_id, lowest_wins or scoring.lowest_wins
        for own, place in present:
            opponents = {
                other.entrant: theirs
                for other, theirs in present
                if other is not own and (own.side is None or other.side != own.side)
            }
            yield own.entrant, Game(place, None if games_to_win > 1 else own.score, kind, opponents)


def recap(standings: StageStandings, played: GamesPlayed, player: int) -> list[str]:
    """Only `standings` say who has what rank, so it tells none that they keep back."""
    if not standings.stage.event.finished_at:
        return []
    games = played.get(player, ())
    lines = [_rank(standings, player)]
    if games:
        met = len({other for game in games for other in game.opponents})
        count = ngettext("Played %(count)s game.", "Played %(count)s games.", len(games))
        against = ngettext("Met %(count)s opponent.", "Met %(count)s different opponents.", met)
        lines += [count % {"count": len(games)}, *_firsts(games), _best_score(games)]
        lines += [_against_champion(standings, games), against % {"count": met} if met else ""]
    return [*filter(None, lines)]


def _rank(standings: StageStandings, player: int) -> str:
    rows = standings.rows.table_of(player)
    row = rows.find(player)
    if not (row and row["rank"] and (row["rounds"] or standings.parts)):
        return ""
    fields = {"rank": ordinal(row["rank"]), "total": rows.out_of}
    if rows.count_up_to(row["rank"]) - rows.count_up_to(row["rank"] - 1) > 1:
        return _("Finished joint %(rank)s of %(total)s.") % fields
    return _("Finished %(rank)s of %(total)s.") % fields


def _firsts(games: Sequence[Game]) -> Iterator[str]:
    firsts = [game for game in games if game.place == 1]
    shared = sum(1 in game.opponents.values() for game in firsts)
    if won := len(firsts) - shared:
        if won == len(games) > 1:
            yield _("Won every one.")
        else:
            yield ngettext("Won %(count)s game.", "Won %(count)s games.", won) % {"count": won}
    if shared:
        yield ngettext(
            "Tied for first in %(count)s game.", "Tied for first in %(count)s games.", shared
        ) % {"count": shared}
    placed = [(game.place, bool(_beaten(game))) for game in games if game.place]
    best = min((place for place, _beat_someone in placed), default=1)
    # Second of two is nothing to tell of.
    if best > 1 and (best, True) in placed:
        yield _("Best place at a table: %(place)s.") % {"place": ordinal(best)}


def _best_score(games: Sequence[Game]) -> str:
    """Scores from different games do not compare."""
    scores = [game.score for game in games if game.score is not None]
    if len(scores) < 2 or {*scores} <= _NOT_SCORES or len({game.kind for game in games}) > 1:
        return ""
    _game, lowest_wins = games[0].kind
    return _("Best score: %(score)s.") % {
        "score": plain_number((min if lowest_wins else max)(scores))
    }


def _against_champion(standings: StageStandings, games: Sequence[Game]) -> str:
    rows = standings.rows
    if rows.groups or standings.teams_lead or rows.count_up_to(1) != 1:
        return ""
    champion = rows[0]
    if not (times := sum(champion["player_id"] in _beaten(game) for game in games)):
        return ""
    return ngettext(
        "Beat the champion, %(player)s, in %(count)s game.",
        "Beat the champion, %(player)s, in %(count)s games.",
        times,
    ) % {"player": champion["label"], "count": times}


def _beaten(game: Game) -> list[int]:
    place = game.place
    return [pk for pk, theirs in game.opponents.items() if place and (not theirs or theirs > place)]
