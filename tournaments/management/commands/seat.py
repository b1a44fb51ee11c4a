import re
from typing import Any

from django.core.management.base import CommandParser

from tournaments.common import limits
from tournaments.common.checks import check_range
from tournaments.errors import Refused
from tournaments.management.base import RoundhouseCommand
from tournaments.seating import (
    PlanReview,
    TableSizes,
    most_planned_rounds,
    plan_rounds,
    review_plan,
    split_players,
    ways_out,
)


class Command(RoundhouseCommand):
    help = "Print a rotation with the fewest repeat meetings, as CSV. Players are numbered from 1."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--table-size", required=True, metavar="4|4-5")
        parser.add_argument("--rounds", type=int, required=True, metavar="R")
        parser.add_argument("--seed", type=int, default=0, metavar="S")
        parser.add_argument(
            "--byes", action="store_true", help="if the players do not divide, let some sit out"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        count, rounds, sizes = options["players"], options["rounds"], _sizes(options["table_size"])
        check_range("--players", count, 2, limits.ENTRANTS)
        check_range("--rounds", rounds, 1, most_planned_rounds(count, sizes))
        if split_players(count, sizes) is None and not (options["byes"] and count > sizes.smallest):
            raise Refused(
                f"{count} players do not divide into tables of {_as_option(sizes)}.",
                details=_ways_out(count, sizes),
            )
        plan = plan_rounds(range(1, count + 1), sizes, rounds, seed=options["seed"])
        self.stdout.write("round,table,seat,player")
        for number, seating in enumerate(plan, 1):
            for table, players in zip(seating.numbers, seating.tables, strict=True):
                for seat, player in enumerate(players, 1):
                    self.stdout.write(f"{number},{table},{seat},{player}")
            for player in seating.byes:
                self.stdout.write(f"{number},bye,,{player}")
        self.stderr.write(_verdict(review_plan(plan)))


def _sizes(text: str) -> TableSizes:
    if match := re.fullmatch(r"(\d{1,3})(?:[-–](\d{1,3}))?", text.strip()):
        return TableSizes(int(match[1]), int(match[2] or match[1]))
    raise Refused("--table-size takes a number such as 4, or a range such as 4-5.")


def _as_option(sizes: TableSizes) -> str:
    return "-".join(map(str, sorted({sizes.smallest, sizes.largest})))


def _ways_out(count: int, sizes: TableSizes) -> list[str]:
    ways, options = ways_out(count, sizes), {}
    if ways.byes:
        options["--byes"] = f"Have {ways.byes} sit out each round."
    if wider := ways.wider:
        allow = f"Allow tables of {wider.smallest} to {wider.largest}."
        options[f"--table-size {_as_option(wider)}"] = allow
    if ways.standby:
        options[f"--players {count + ways.standby}"] = f"Find {ways.standby} more to play."
    return [f"  {option:<18}  {effect}" for option, effect in options.items()]


def _verdict(review: PlanReview) -> str:
    bound = f" At least {review.unavoidable} are unavoidable." if review.unavoidable else ""
    verdict = {
        "no_repeats": "No repeats.",
        "proven_minimum": f"Repeat meetings: {review.repeats}, the proven minimum.",
        "best_found": f"Repeat meetings: {review.repeats}, the fewest found.{bound}",
    }[review.quality]
    if early := sorted({player for each in review.rounds for player in each.repeat_byes}):
        verdict += f" Players with a bye out of turn: {', '.join(map(str, early))}."
    return verdict
