"""All that a table's screen needs and that never changes, in few bytes."""

from games.empire_builder.board import BOARD, public_board
from games.empire_builder.events import EVENTS
from games.empire_builder.rules.money import LOAN_LIMIT, OWED_PER_BORROWED
from games.empire_builder.trains import TRAINS, UPGRADE_COST
from games.engine import Json


def table_map() -> Json:
    """Mileposts and edges are listed in the order of their ids."""
    public = public_board()
    return {
        "mileposts": [[post["x"], post["y"], post["terrain"]] for post in public["mileposts"]],
        "edges": [[edge.a, edge.b] for edge in BOARD.edges],
        "cities": [
            city | {"mileposts": BOARD.cities[city["name"]].mileposts} for city in public["cities"]
        ],
        "events": {
            card: {"kind": event.kind, "cities": event.cities, "river": event.river}
            for card, event in EVENTS.items()
        },
        "upgrades": {kind: train.upgrades for kind, train in TRAINS.items()},
        "prices": {
            "upgrade": UPGRADE_COST,
            "loan_limit": LOAN_LIMIT,
            "owed_per_borrowed": OWED_PER_BORROWED,
        },
        "scenery": public["scenery"],
    }
