"""Co-operative and solo plays, which have an outcome and no places."""

from collections.abc import Iterable, Sequence

from tournaments.common.play_outcomes import Outcome
from tournaments.files.plays.places import close_up, sides_of
from tournaments.files.plays.records import LoggedPlay, LoggedSeat
from tournaments.files.plays.sides import side_score


def unranked(play: LoggedPlay, outcome: str) -> LoggedPlay:
    """Its players have one score, as a side does."""
    score = side_score([seat.score for seat in play.seats])
    seats = tuple(LoggedSeat(seat.person, score) for seat in play.seats)
    return play._replace(seats=seats, outcome=outcome, as_written=(), apart=())


def among(play: LoggedPlay, seats: Sequence[LoggedSeat]) -> LoggedPlay:
    """With only these of its seats. A side that is left with no opponent has still won or lost."""
    if len(seats) == len(play.seats):
        return play
    if play.outcome or len(sides_of(seats)) != 1:
        return play._replace(seats=close_up(seats))
    is_level = all(seat.place == 1 for seat in play.seats)
    outcome = Outcome.PLAYED if is_level else Outcome.WON if seats[0].place == 1 else Outcome.LOST
    return unranked(play._replace(seats=tuple(seats)), outcome)


def everyone_won(seats: Sequence[LoggedSeat]) -> bool:
    return bool(seats) and all(seat.winner and seat.place is None for seat in seats)


def is_unscored(seats: Sequence[LoggedSeat]) -> bool:
    return all(seat.score is None for seat in seats)


def is_shared(seats: Sequence[LoggedSeat]) -> bool:
    """Whether nothing sets one player above another. A score may be written only once."""
    results = {(seat.winner, seat.place) for seat in seats}
    return (
        results in ({(True, None)}, {(False, None)}) and len({s.score for s in seats} - {None}) < 2
    )


def contested_games(plays: Iterable[LoggedPlay]) -> set[str]:
    """For a file that does not say which games are co-operative: those that plainly are not."""
    return {
        play.game for play in plays if play.seats and not (play.outcome or is_shared(play.seats))
    }
