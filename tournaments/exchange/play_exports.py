"""A club's logged plays as a spreadsheet, which an import of plays reads back in."""

from django.http import HttpResponse

from tournaments.accounts.actor import require
from tournaments.db.bulk import batches
from tournaments.db.snapshot import snapshot
from tournaments.exchange.exports import CONTENT_TYPES, attachment, check_export, write_sheet
from tournaments.files import Sheet
from tournaments.files.plays.roles import EXPORTED_COLUMNS
from tournaments.leagues.access import LeagueAccess
from tournaments.leagues.plays.queries import PlayData, play_ids, plays_data
from tournaments.models import Role
from tournaments.workers.bulk_request import move_if_large
from tournaments.workers.sizes import rows_of


def download_plays(access: LeagueAccess, file_format: str) -> HttpResponse:
    """Those that count, oldest first, under the players' real names."""
    require(access.role, Role.ORGANISER)
    check_export("plays", ["plays"], file_format)
    move_if_large(rows=rows_of(access.club))
    with snapshot():
        pages = batches(list(play_ids(access.club))[::-1])
        plays = [play for ids in pages for play in plays_data(ids, access.labels, private=True)]
    rows = [
        [
            *(play.played_on, play.game, number, seat.label, seat.side),
            *(seat.score, seat.place, _result(play), play.note),
        ]
        for number, play in enumerate(plays, 1)
        for seat in play.seats
    ]
    content = write_sheet(Sheet("Plays", list(EXPORTED_COLUMNS), rows), file_format)
    name = f"{access.club.slug}-plays.{file_format}"
    return attachment(name, content, CONTENT_TYPES[file_format])


def _result(play: PlayData) -> str | None:
    kind = "co-op" if len(play.seats) > 1 else "solo"
    return f"{kind} {play.outcome}" if play.outcome else None
