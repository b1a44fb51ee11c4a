"""Brackets: a graph of tables that is fixed at the draw, and how far play has got through it."""

from tournaments.seating.bracket.double import double_elimination
from tournaments.seating.bracket.graph import Graph, Node, Source
from tournaments.seating.bracket.play import Bracket, BracketSeat, BracketTable, Drawn, Finish
from tournaments.seating.bracket.single import single_elimination

__all__ = [
    "Bracket",
    "BracketSeat",
    "BracketTable",
    "Drawn",
    "Finish",
    "Graph",
    "Node",
    "Source",
    "double_elimination",
    "single_elimination",
]
