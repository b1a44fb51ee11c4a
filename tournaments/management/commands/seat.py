import re
from collections.abc import Sequence
from typing import Any

from django.core.management.base import CommandParser

from tournaments.common import limits
from tournaments.common.checks import check_range
from tournaments.errors import Refused
from tournaments.events.seating.partner_report import describe_partner_plan
from tournaments.management.base import RoundhouseCommand
from tournaments.seating import (
    PlanReview,
    Seating,
    TableSizes,
    most_planned_rounds,
    plan_rounds,
    review_plan,
    split_players,
    ways_out,
)
from tournaments.seating.draws import Draw
from tournaments.seating.partners.bounds import full_cycle
from tournaments.seating.partners.planner import most_partner_rounds, plan_chart
from tournaments.seating.partners.review import review_partners
from tournaments.seating.partners.tally import SEATS


class Command(RoundhouseCommand):
    help = "Print a rotation with the fewest repeat meetings, as CSV. Players are numbered from 1."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--table-size", metavar="4|4-5")
        parser.add_argument("--rounds", type=int, metavar="R")
        parser.add_argument(
            "--partners",
            action="store_true",
            help="rotate partners: seats 1 and 3 play 2 and 4, by default until all have partnered",
        )
        parser.add_argument("--seed", type=int, default=0, metavar="S")
        parser.add_argument(
            "--byes", action="store_true", help="if the players do not divide, let some sit out"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        plan, verdict = (_partners if options["partners"] else _rotation)(options)
        self.stdout.write("round,table,seat,player")
        for number, seating in enumerate(plan, 1):
            for table, players in zip(seating.numbers, seating.tables, strict=True):
                for seat, player in enumerate(players, 1):
                    self.stdout.write(f"{number},{table},{seat},{player}")
            for player in seating.byes:
                self.stdout.write(f"{number},bye,,{player}")
        self.stderr.write(verdict)


def _rotation(options: dict[str, Any]) -> tuple[Sequence[Seating], str]:
    count, rounds = options["players"], options["rounds"]
    if rounds is None or options["table_size"] is None:
        raise Refused("Give --table-size and --rounds, or --partners.")
    sizes = _sizes(options["table_size"])
    check_range("--players", count, 2, limits.ENTRANTS)
    check_range("--rounds", rounds, 1, most_planned_rounds(count, sizes))
    if split_players(count, sizes) is None and not (options["byes"] and count > sizes.smallest):
        raise Refused(
            f"{count} players do not divide into tables of {_as_option(sizes)}.",
            details=_ways_out(count, sizes),
        )
    plan = plan_rounds(range(1, count + 1), sizes, rounds, seed=options["seed"])
    return plan, _verdict(review_plan(plan))


def _partners(options: dict[str, Any]) -> tuple[Sequence[Seating], str]:
    count, sizes = options["players"], TableSizes(SEATS, SEATS)
    if _sizes(options["table_size"] or str(SEATS)) != sizes:
        raise Refused("Partners play four at a table. Leave out --table-size.")
    check_range("--players", count, SEATS, limits.ENTRANTS)
    rounds = full_cycle(count) if options["rounds"] is None else options["rounds"]
    check_range("--rounds", rounds, 1, most_partner_rounds(count))
    plan = plan_chart(Draw(range(1, count + 1), sizes, options["seed"], rounds_left=rounds)).plan
    return plan, describe_partner_plan(review_partners(plan))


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
