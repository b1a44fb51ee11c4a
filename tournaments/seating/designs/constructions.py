"""Designs by formula. A design is an array by round, table and seat, in which no pair repeats."""

from math import gcd

import numpy as np

from tournaments.seating.designs.catalogue import entries_for
from tournaments.seating.designs.fields import field_of
from tournaments.seating.history import Ints


def longest_design(tables: int, size: int, rounds: int) -> Ints:
    """Full tables for so many rounds, or for as many as are known."""
    return max(full_designs(tables, size, rounds), key=len)


def full_designs(tables: int, size: int, rounds: int) -> list[Ints]:
    if size == 2:
        return [_circle(tables, rounds)]
    listed = [entry.design()[:rounds] for entry in entries_for(tables, size) if not entry.empty]
    return [_from_columns(tables, size, rounds), *listed]


def _circle(tables: int, rounds: int) -> Ints:
    """The round robin: one point stays put while the others turn past it."""
    turning = 2 * tables - 1
    turn, table = np.ogrid[: min(rounds, turning), :tables]
    design = np.stack([(turn + table) % turning, (turn - table) % turning], axis=-1)
    design[:, 0, 1] = turning
    # As in Berger's tables, so that everyone goes first and second by turns.
    is_reversed = np.where(table, table, turn) % 2 == 1
    return np.where(is_reversed[..., None], design[..., ::-1], design)


def _from_columns(tables: int, size: int, rounds: int) -> Ints:
    """Each table takes one point from each column, and the columns slide at different speeds.

    Points of one column have not then met, so they can play on among themselves.
    """
    columns = _slid_rows(tables, size, rounds) + tables * np.arange(size)
    # Turning the tables gives every column each seat in turn.
    design = np.array([np.roll(round_, -turn, axis=1) for turn, round_ in enumerate(columns)])
    if len(design) == rounds or tables % size:
        return design
    within = longest_design(tables // size, size, rounds - len(design))
    further = np.concatenate([within + tables * column for column in range(size)], axis=1)
    return np.concatenate([design, further])


def _slid_rows(tables: int, size: int, rounds: int) -> Ints:
    # Columns d apart line up again after tables / gcd(d, tables) rounds; in a field, never sooner.
    cyclic = min(tables // gcd(apart, tables) for apart in range(1, size))
    field = field_of(tables) if cyclic < rounds and size <= tables else None
    turn, row, column = np.ogrid[: min(rounds, tables if field else cyclic), :tables, :size]
    if field:
        return field.add(row, field.multiply(turn, column))
    rows: Ints = (row + turn * column) % tables
    return rows
