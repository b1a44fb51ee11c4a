from itertools import combinations_with_replacement

import pytest

from tournaments.errors import Refused
from tournaments.seating import TableSizes, WaysOut, fewest_byes, split_players, ways_out


@pytest.mark.parametrize(
    ("count", "sizes", "expected"),
    [
        (23, TableSizes(4, 5), [5, 5, 5, 4, 4]),
        (23, TableSizes(3, 5, preferred=4), [4, 4, 4, 4, 4, 3]),
        (21, TableSizes(3, 5, preferred=4), [5, 4, 4, 4, 4]),
        (12, TableSizes(3, 4, preferred=3), [3, 3, 3, 3]),
        (12, TableSizes(3, 4, preferred=3, max_tables=3), [4, 4, 4]),
        (13, TableSizes(3, 4, max_tables=3), None),
        (11, TableSizes(4, 5), None),
        (0, TableSizes(2, 2), None),
    ],
)
def test_split(count, sizes, expected):
    assert split_players(count, sizes) == expected


@pytest.mark.parametrize(
    ("count", "sizes", "expected"),
    [
        (6, TableSizes(4, 5), WaysOut(1, TableSizes(3, 5), 2)),
        (11, TableSizes(4, 5), WaysOut(1, TableSizes(3, 5), 1)),
        (5, TableSizes(2, 2), WaysOut(1, TableSizes(2, 3), 1)),
        (3, TableSizes(4, 4), WaysOut(None, TableSizes(3, 4), 1)),
        (1, TableSizes(4, 4), WaysOut(None, None, 3)),
        (10, TableSizes(4, 4, max_tables=2), WaysOut(2, TableSizes(4, 5, max_tables=2), None)),
        (8, TableSizes(4, 4), WaysOut(0, None, 0)),
    ],
)
def test_ways_out(count, sizes, expected):
    assert ways_out(count, sizes) == expected


@pytest.mark.parametrize("max_tables", [None, 3])
@pytest.mark.parametrize("limits", list(combinations_with_replacement(range(2, 9), 2)), ids=str)
def test_splits_and_ways_out_agree_with_trying_everything(limits, max_tables):
    smallest, largest = limits
    sizes = TableSizes(smallest, largest, max_tables=max_tables)
    fits = {
        count
        for tables in range(1, (max_tables or 50) + 1)
        for count in range(tables * smallest, tables * largest + 1)
    }
    for count in range(81):
        assert (split_players(count, sizes) is not None) == (count in fits)
        assert fewest_byes(count, sizes) == count - max({0} | fits & set(range(count + 1)))
        more = [other - count for other in fits if other >= count]
        assert ways_out(count, sizes).standby == min(more, default=None)


@pytest.mark.parametrize(
    "arguments", [(1, 4), (5, 4), (4, 65), (3, 4, 5), (3, 4, 2), (3, 4, None, 0)], ids=str
)
def test_impossible_sizes_are_refused(arguments):
    with pytest.raises(Refused) as refusal:
        TableSizes(*arguments)
    assert refusal.value.code == "bad_table_sizes"
