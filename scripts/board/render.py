"""Draws the committed board."""

import argparse
import math
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from games.empire_builder.board import BOARD, public_board
from games.engine import Json

SEA, PAPER, INK, RIVER, CITY = "#cfe2ec", "#f7f1e1", "#3b3630", "#4f93bd", "#c0392b"
MARKS = {
    "clear": (".", 5, "#9a917f"),
    "mountain": ("^", 15, "#85664a"),
    "small": ("o", 55, CITY),
    "medium": ("s", 70, CITY),
    "major": (".", 8, "white"),
}


def draw_scenery(axes: Axes, board: Json) -> None:
    scenery = board["scenery"]
    cities = [(post["x"], post["y"]) for post in board["mileposts"] if post["city"]]
    for layer, colour in (("land", PAPER), ("lakes", SEA)):
        axes.add_collection(PolyCollection(scenery[layer], fc=colour, ec="#7fa6bb", lw=0.6))
    axes.add_collection(LineCollection(scenery["borders"], color="#c9bda2", lw=0.8, ls="--"))
    axes.add_collection(LineCollection(scenery["narrows"], color=SEA, lw=3))
    for river in scenery["rivers"]:
        axes.add_collection(LineCollection([river["points"]], color=RIVER, lw=1.5))
        middle = river["points"][len(river["points"]) // 5 : -len(river["points"]) // 5]
        x, y = max(middle, key=lambda point: min(math.dist(point, city) for city in cities))
        label(axes, x, y, river["name"], RIVER, 7)
    west, north, east, south = scenery["bounds"]
    axes.set(xlim=(west, east), ylim=(south, north), aspect="equal")


def draw_mileposts(axes: Axes, board: Json) -> None:
    places = [(post["x"], post["y"]) for post in board["mileposts"]]
    narrows = [(places[e["a"]], places[e["b"]]) for e in board["edges"] if e["narrows"]]
    axes.add_collection(LineCollection(narrows, color=RIVER, lw=1, ls=":"))
    for city in BOARD.cities.values():
        x, y = places[city.centre]
        if city.size == "major":
            inside = [(places[a], places[b]) for a in city.mileposts for b in city.mileposts]
            axes.add_collection(
                LineCollection(inside, color=CITY, lw=9, capstyle="round", zorder=3)
            )
        label(axes, x, y - (1.35 if city.size == "major" else 0.45), city.name, INK, 8)
    for terrain, (marker, size, colour) in MARKS.items():
        chosen = [places[post["id"]] for post in board["mileposts"] if post["terrain"] == terrain]
        xs, ys = zip(*chosen, strict=True)
        axes.scatter(xs, ys, marker=marker, s=size, color=colour, zorder=4, linewidths=0.5)


def label(axes: Axes, x: float, y: float, text: str, colour: str, size: int) -> None:
    halo = [withStroke(linewidth=2, foreground=PAPER)]
    axes.text(x, y, text, color=colour, size=size, ha="center", path_effects=halo, zorder=5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path)
    parser.add_argument("--dpi", type=int, default=110)
    arguments = parser.parse_args()
    board = public_board()
    west, north, east, south = board["scenery"]["bounds"]
    figure = Figure(figsize=((east - west) / 4, (south - north) / 4), facecolor=SEA)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    draw_scenery(axes, board)
    draw_mileposts(axes, board)
    figure.savefig(arguments.image, dpi=arguments.dpi)


if __name__ == "__main__":
    main()
