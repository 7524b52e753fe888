"""The sentence graph. Similarity 0 is no edge."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from persum_tools.core import limits
from persum_tools.core.arrays import Floats, Ints, bounds_of, changes, owners, totals
from persum_tools.core.document import Edge
from persum_tools.core.errors import RecordError
from persum_tools.core.options import Options, option
from persum_tools.graphs.similarity import NOISE, Similarity
from persum_tools.vectors.counts import Counts

SIMILARITIES = {"cosine": "Edges weighted by cosine", "overlap": "Edges weighted by TextRank's term overlap"}
Product = Callable[[Floats], Floats]


@dataclass(frozen=True)
class GraphOptions(Options):
    similarity: str = option("cosine", "The edge weight", "NAME", choices=SIMILARITIES, switches=True)
    edge_threshold: float = option(0.0, "Keep only edges heavier than T", "T", between=(0, 1000))
    neighbors: int | None = option(None, "Keep only each sentence's K heaviest edges", "K", between=(1, 10**6))


class Edges(NamedTuple):
    """One document's edges, each once, with left < right."""

    left: Ints
    right: Ints
    weights: Floats

    def triples(self) -> list[Edge]:
        return list(zip(self.left.tolist(), self.right.tolist(), self.weights.tolist(), strict=True))

    def product(self, values: Floats) -> Floats:
        forward = totals(self.left, self.weights * values[self.right], len(values))
        return forward + totals(self.right, self.weights * values[self.left], len(values))


class Graph:
    """The graphs of a batch's documents, as listed edges. Sentences are numbered across the batch."""

    def __init__(self, bounds: Ints, edges: Callable[[int], Edges]) -> None:
        self.bounds = bounds
        self.size = int(bounds[-1])
        self._find_edges = edges

    @cached_property
    def edges(self) -> list[Edges]:
        return [self._find_edges(document) for document in range(len(self.bounds) - 1)]

    @cached_property
    def all_edges(self) -> Edges:
        left, right, weights = map(np.concatenate, zip(*self.edges, strict=True))
        first = self.bounds[owners(bounds_of(edges.left for edges in self.edges))]
        return Edges(left + first, right + first, weights)

    @cached_property
    def strength(self) -> Floats:
        return self.product(np.ones(self.size))

    def product(self, values: Floats) -> Floats:
        """The adjacency matrix times a vector."""
        return self.all_edges.product(values)

    def products(self) -> Iterator[Product]:
        """The same, for each document on its own."""
        return (edges.product for edges in self.edges)


class UnprunedGraph(Graph):
    """Every pair with any similarity, so that strength needs no list of edges."""

    def __init__(self, bounds: Ints, similarity: Callable[[int], Similarity]) -> None:
        super().__init__(bounds, lambda document: find_edges(similarity(document), GraphOptions()))
        self._similarity = similarity

    @cached_property
    def strength(self) -> Floats:
        documents = map(self._similarity, range(len(self.bounds) - 1))
        return np.concatenate(
            [[], *(block.sum(axis=1) for similarity in documents for _, block in similarity.blocks())]
        )


class CosineGraph(Graph):
    """On non-negative unit rows X, the adjacency times v is X(Xᵀv) less the diagonal: linear in the text."""

    def __init__(self, links: Counts) -> None:
        super().__init__(links.bounds, lambda document: find_edges(Similarity(links.matrix(document)), GraphOptions()))
        self._links = links

    def product(self, values: Floats) -> Floats:
        return _cosine_product(self._links.rows, self._links.columns, self._links.values, values)

    def products(self) -> Iterator[Product]:
        links = self._links
        for first, last in pairwise(self.bounds.tolist()):
            entries = slice(links.row_bounds[first], links.row_bounds[last])
            columns = links.columns[entries] - links.columns[entries].min(initial=links.width)
            yield partial(_cosine_product, links.rows[entries] - first, columns, links.values[entries])


def _cosine_product(rows: Ints, columns: Ints, weights: Floats, values: Floats) -> Floats:
    own = weights * values.take(rows)
    others = totals(columns, own, 0).take(columns)
    others -= own
    others *= weights
    return totals(rows, others, len(values))


def find_edges(similarity: Similarity, options: GraphOptions, most: float | None = None) -> Edges:
    size, found, listed = similarity.size, [], 0
    prunes = options.neighbors is not None and options.neighbors < size - 1
    for start, block in similarity.blocks():
        if prunes:
            rows, columns = _nearest(block, options.neighbors or 0)
        else:
            rows, columns = np.nonzero(np.triu(block > 0, start + 1))
        weights = block[rows, columns]
        heavy = weights > options.edge_threshold + NOISE
        found.append((rows[heavy] + start, columns[heavy], weights[heavy]))
        if (listed := listed + len(found[-1][0])) > (most or limits.EDGES):
            raise RecordError(
                f"{size:,} sentences make more than {limits.EDGES:,} edges; keep fewer with --neighbors 20"
            )
    rows, columns, weights = map(np.concatenate, zip(*found or [_NO_EDGES], strict=True))
    return _undirected(rows, columns, weights, size) if prunes else Edges(rows, columns, weights)


def _nearest(block: Floats, count: int) -> tuple[Ints, Ints]:
    """Each row's heaviest cells; the earlier sentence on a tie."""
    least = np.partition(block, -count, axis=1)[:, -count, None]
    rows, columns = np.nonzero(block >= np.maximum(least - NOISE, NOISE))
    order = np.lexsort((columns, block[rows, columns] <= least[rows, 0] + NOISE, rows))
    kept = order[np.arange(len(rows)) - rows.searchsorted(rows) < count]
    return rows[kept], columns[kept]


def _undirected(one: Ints, other: Ints, weights: Floats, size: int) -> Edges:
    left, right = np.minimum(one, other), np.maximum(one, other)
    pairs = left * size + right
    order = np.argsort(pairs, kind="stable")
    kept = order[changes(pairs[order])]
    return Edges(left[kept], right[kept], weights[kept])


def held_edges(triples: Sequence[Edge], size: int) -> Edges:
    """A record's edges. Loops, weights of 0 or less and second listings of a pair are left out."""
    problem = f"graph.edges must be [from, to, weight] among {size} sentences; mend it, or run persum-graph"
    try:
        table = np.array(triples if triples else np.zeros((0, 3)))
    except ValueError as error:
        raise RecordError(problem) from error
    if table.dtype.kind not in "fiu" or table.shape[1:] != (3,) or not (np.abs(table) < 1e100).all():
        raise RecordError(problem)
    ends = table[:, :2]
    if ((ends < 0) | (ends >= size) | (ends % 1 != 0)).any():
        raise RecordError(problem)
    one, other, weights = table[(ends[:, 0] != ends[:, 1]) & (table[:, 2] > NOISE)].T
    return _undirected(one.astype(np.int64), other.astype(np.int64), weights.astype(np.float64), size)


_NO_EDGES = Edges(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
