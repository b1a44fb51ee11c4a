"""A spreadsheet of plays before anything is known of its columns."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import groupby
from string import ascii_uppercase

from tournaments.common.text import excerpt
from tournaments.files.cells import is_blank
from tournaments.files.grid import Cell, Row, as_text
from tournaments.files.listing import Listing, cell_at, read_grid
from tournaments.files.options import ReadOptions
from tournaments.files.plays.headings import PlaysHeader
from tournaments.files.workbook import Workbook, is_workbook

_HEADER = PlaysHeader()
_ROWS_SAMPLED = 300
_EXAMPLES = 3
# #REF!, #DIV/0!, #N/A and #NAME? in any language, a column too narrow, and LibreOffice's own.
_ERROR = re.compile(r"#[¡¿]?[^\W\d_][\w/ ]*[!?]|#N/?[ADV]|#{3,}|Err:\d+")


def is_error(cell: Cell) -> bool:
    return isinstance(cell, str) and cell[:1] in "#E" and bool(_ERROR.fullmatch(cell))


def column_letter(column: int) -> str:
    before, last = divmod(column, len(ascii_uppercase))
    return (column_letter(before - 1) if before else "") + ascii_uppercase[last]


def sheet_names(data: bytes) -> list[str]:
    return Workbook(data).sheets if is_workbook(data) else []


class Sheet:
    def __init__(self, data: bytes, options: ReadOptions) -> None:
        self.notes: list[str] = []
        grid = read_grid(data, options, _HEADER, self.notes)
        self.name = grid.sheet
        header = _HEADER.header(grid)
        if not _HEADER.fit(header.cells) and all(len(row.cells) == 1 for row in grid.rows):
            header = Row(0, [""])
        self.listing = Listing(grid, header, (), self.notes)
        self.rows = self.listing.rows
        self.width = max(len(row.cells) for row in (header, *self.rows))
        self.headings = [as_text(cell_at(header, column)) for column in range(self.width)]

    @cached_property
    def samples(self) -> list[list[Cell]]:
        """For each column, its first cells that hold something."""
        samples: list[list[Cell]] = [[] for _column in range(self.width)]
        for row in self.rows:
            for sample, cell in zip(samples, row.cells, strict=False):
                if len(sample) < _ROWS_SAMPLED and cell != "" and not is_blank(cell):
                    sample.append(cell)
        return samples

    def mostly(self, column: int, test: Callable[[Cell], object]) -> bool:
        cells = [cell for cell in self.samples[column] if not is_error(cell)]
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    def examples(self, column: int) -> list[str]:
        different = dict.fromkeys(map(as_text, self.samples[column]))
        return [excerpt(text) for text in list(different)[:_EXAMPLES]]

    def is_empty(self, column: int) -> bool:
        return not self.headings[column] and not self.samples[column]

    @cached_property
    def blocks(self) -> list[list[int]]:
        """Runs of columns, parted by empty ones."""
        runs = groupby(range(self.width), self.is_empty)
        return [list(run) for empty, run in runs if not empty]

    def title(self, column: int) -> str:
        return excerpt(self.headings[column]) or column_letter(column)
