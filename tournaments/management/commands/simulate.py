import json
import time
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games import registry
from games.engine import BOT_LEVELS, BotLevel, Json, Refusal
from tournaments.management.base import RoundhouseCommand

_MOST_PLAYERS = 1000


class Command(RoundhouseCommand):
    help = "Let bots play a game, and print how each one ended."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", choices=registry.NAMES)
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--games", type=int, default=1, metavar="G")
        parser.add_argument(
            "--seed", type=int, default=0, metavar="S", help="of the first game; the rest count up"
        )
        parser.add_argument(
            "--bots", default="", metavar="easy,normal,hard", help="by seat; the rest are hard"
        )
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help="a value is JSON or a bare word, as in goal_cash=150 or preset=fast",
        )
        parser.add_argument("--json", action="store_true", help="print JSON Lines")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["games"] < 1:
            raise CommandError("--games must be at least 1.")
        levels = _levels(options["bots"], options["players"])
        rules = dict(map(_option, options["option"]))
        try:
            simulate = registry.simulator(options["game"])
            for seed in range(options["seed"], options["seed"] + options["games"]):
                for line in simulate(rules, levels, seed, time.perf_counter):
                    self.stdout.write(json.dumps(line) if options["json"] else _readable(line))
                self.stdout.flush()
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None


def _levels(listed: str, players: int) -> list[BotLevel]:
    if not 1 <= players <= _MOST_PLAYERS:
        raise CommandError(f"No game is for {players} players.")
    known: dict[str, BotLevel] = {level: level for level in BOT_LEVELS}
    names = [name.strip().lower() for name in listed.split(",")] if listed else []
    if unknown := [name for name in names if name not in known]:
        raise CommandError(f"There is no {unknown[0]!r} bot. Choose from: {', '.join(known)}.")
    if len(names) > players:
        raise CommandError(f"--bots lists {len(names)} bots for {players} players.")
    return [known[name] for name in names + ["hard"] * (players - len(names))]


def _option(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals:
        raise CommandError(f"--option takes KEY=VALUE, not {text!r}.")
    try:
        return key, json.loads(value)
    except (ValueError, RecursionError):
        return key, value


def _readable(line: Json) -> str:
    details = (f"{key.replace('_', ' ')} {value}" for key, value in line.items() if key != "type")
    return f"{line['type']}: {', '.join(details)}"
