"""The cheapest way to put everything in pairs, where costs are goals in strict order."""

from collections.abc import Mapping, Sequence

import numpy as np

Pair = tuple[int, int]

# The library works in signed 128-bit integers, and doubles and adds the weights as it goes.
_HEAVIEST = 2**120


def cheapest_pairs(count: int, costs: Mapping[Pair, Sequence[int]]) -> list[Pair]:
    """As many pairs of `range(count)` as `costs` allows, with the least total of the first cost,
    then of the second, and so on. Last costs for which the weights have no room are left out.
    """
    # Imported late, so that a server which never pairs a round does not carry it.
    import rustworkx

    columns = np.array(list(costs.values()), np.int64).T
    total, heaviest = np.zeros(len(costs), object), 1
    for column in columns - columns.min(axis=1, keepdims=True):
        # One of the cost before outweighs all that the pairs together can have of this one.
        scale = int(column.max()) * (count // 2) + 1
        if heaviest * scale > _HEAVIEST:
            break
        total, heaviest = total * scale + column.astype(object), heaviest * scale
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from(
        [(*pair, heaviest - cost) for pair, cost in zip(costs, total, strict=True)]
    )
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matched)
