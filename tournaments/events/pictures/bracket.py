"""The data of a bracket's picture: every table, drawn or not, and what feeds each seat."""

from functools import partial
from typing import Literal, TypedDict

from tournaments.events.format import format_of
from tournaments.events.languages import in_each_language
from tournaments.events.pictures.played import Outcome, Played, PlayedTable, Sight, no_outcome
from tournaments.events.pictures.seed_origins import seed_origins
from tournaments.events.stages.queries import is_open
from tournaments.events.stages.sides import in_whole_sides
from tournaments.models import Stage
from tournaments.seating.bracket import Bracket, BracketSeat, BracketTable, Node


class TreeSeat(Outcome):
    label: str
    seed: int | None
    origin: str
    from_table: int | None
    from_place: int | None
    empty: bool
    goes_on: bool


class TreeTable(TypedDict):
    """`number` is its own for good. `round` and `table` say where it is played, once drawn."""

    number: int
    step: int
    round: int | None
    table: int | None
    status: str
    if_needed: bool
    seats: list[TreeSeat]


class Step(TypedDict):
    number: int
    side: str
    names: dict[str, str]


class Tree(TypedDict):
    kind: Literal["bracket"]
    stage: int
    hidden: bool
    has_sides: bool
    champion: int | None
    steps: list[Step]
    tables: list[TreeTable]


def tree(stage: Stage, played: Played, sight: Sight) -> Tree | None:
    bracket = format_of(stage).bracket(drafts=sight.drafts)
    return _Painter(stage, bracket, played, sight).tree() if bracket and bracket.tables else None


class _Painter:
    def __init__(self, stage: Stage, bracket: Bracket, played: Played, sight: Sight) -> None:
        self.stage, self.bracket, self.played, self.sight = stage, bracket, played, sight
        self.numbers = {key: number for number, key in enumerate(bracket.tables, 1)}
        self.origins = {} if stage.started else seed_origins(stage, bracket.graph.size)
        # The graph counts players' places, and people count sides'.
        self.players_a_side = in_whole_sides(stage.sides, 1)
        # After a cut, the seeds are the ranks of the stage before.
        self.seeds_are_ranks = sight.top is not None and not is_open(stage)

    def tree(self) -> Tree:
        hidden = self.sight.hides_results
        # That the final needs no replay would tell who won it.
        shown = [t for t in self.bracket.tables.values() if hidden or t.status != "unneeded"]
        nodes = {_step_of(table.node): table.node for table in shown}
        steps = {key: number for number, key in enumerate(nodes, 1)}
        tables = [self._table(table, steps[_step_of(table.node)]) for table in shown]
        final = [t for t, each in zip(tables, shown, strict=True) if _side(each.node) == "main"][-1]
        return {
            "kind": "bracket",
            "stage": self.stage.order,
            "hidden": hidden,
            "has_sides": bool(self.stage.sides),
            "champion": next((s["player_id"] for s in final["seats"] if s["goes_on"]), None),
            "steps": [self._step(steps[key], node) for key, node in nodes.items()],
            "tables": tables,
        }

    def _step(self, number: int, node: Node) -> Step:
        names = in_each_language(partial(self.bracket.graph.title, node.key))
        return {"number": number, "side": _side(node), "names": names}

    def _table(self, table: BracketTable, step: int) -> TreeTable:
        published = self.played.tables.get(table.round or 0, {}).get(table.number or 0)
        if self.sight.hides_results:
            status, is_sure = published["status"] if published else "waiting", bool(published)
        else:
            status = "decided" if not table.is_to_come else "playing" if published else "waiting"
            is_sure = table.status != "waiting"
        return {
            "number": self.numbers[table.node.key],
            "step": step,
            "round": table.round,
            "table": table.number,
            "status": status,
            "if_needed": table.node.section == "replay" and not is_sure,
            "seats": [self._seat(seat, published) for seat in table.seats],
        }

    def _seat(self, seat: BracketSeat, published: PlayedTable | None) -> TreeSeat:
        source, hidden = seat.source, self.sight.hides_results
        at_table = {each["player_id"]: each for each in published["seats"]} if published else {}
        player = seat.player if self._may_name(seat, seat.player in at_table) else None
        outcome = no_outcome(player, at_table[player].get("side") if player in at_table else None)
        if player and not hidden:
            # The table's own score runs on while a series is being played.
            outcome["score"] = at_table.get(player, outcome)["score"]
            outcome |= {"place": seat.place, "forfeit": seat.forfeit}
        seed = self.bracket.seeds.get(player) if player else source.seed
        return {
            **outcome,
            "label": self.played.names[player].label if player else "",
            "seed": None if player and self._is_secret(seed) else seed,
            "origin": self.origins.get(source.seed or 0, ""),
            "from_table": self.numbers.get(source.table or ""),
            "from_place": -(-source.place // self.players_a_side) or None,
            "empty": seat.known and seat.player is None and not hidden,
            "goes_on": bool(player) and seat.outcome == "won" and not hidden,
        }

    def _may_name(self, seat: BracketSeat, is_seated: bool) -> bool:
        """The published seating is never hidden, and it has the first round's byes."""
        if seat.source.seed:
            return bool(self.played.tables) or not self._is_secret(seat.source.seed)
        return is_seated or not self.sight.hides_results

    def _is_secret(self, seed: int | None) -> bool:
        return self.seeds_are_ranks and not self.sight.shows_rank(seed)


def _step_of(node: Node) -> tuple[str, int]:
    return node.section, node.step


def _side(node: Node) -> str:
    return node.section if node.section in ("lower", "third") else "main"
