"""The sentence graph: a node for each sentence, and an edge, weighted by similarity, between any two that are alike.

The sentences "a b", "b c" and "d" make one edge, (0, 1, 0.5), since similarity 0 is no edge. Most ranking methods
need only the adjacency matrix times a vector, which `CosineGraph` gives without ever listing the edges.
"""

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
# A function that multiplies a vector by an adjacency matrix.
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
        """Return, for each sentence, the sum of its neighbours' values, each times the weight of its edge."""
        forward = totals(self.left, self.weights * values[self.right], len(values))
        return forward + totals(self.right, self.weights * values[self.left], len(values))


_NO_EDGES = Edges(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))


class Graph:
    """The graphs of a batch's documents, as listed edges.

    `bounds` divides the batch's sentences among the documents, and `edges` finds the edges of one document.
    """

    def __init__(self, bounds: Ints, edges: Callable[[int], Edges]) -> None:
        self.bounds = bounds
        self.size = int(bounds[-1])
        self._find_edges = edges

    @cached_property
    def edges(self) -> list[Edges]:
        """Each document's edges, with its sentences numbered from 0."""
        return [self._find_edges(document) for document in range(len(self.bounds) - 1)]

    @cached_property
    def all_edges(self) -> Edges:
        """The edges of all the documents, with the sentences numbered across the batch."""
        left, right, weights = _joined(self.edges)
        first = self.bounds[owners(bounds_of(edges.left for edges in self.edges))]
        return Edges(left + first, right + first, weights)

    @cached_property
    def strength(self) -> Floats:
        """The sum of each sentence's edge weights."""
        return self.product(np.ones(self.size))

    def product(self, values: Floats) -> Floats:
        """Return the batch's adjacency matrix times a vector that has a value for each sentence."""
        return self.all_edges.product(values)

    def products(self) -> Iterator[Product]:
        """Return a function like `product` for each document on its own."""
        return (edges.product for edges in self.edges)


class UnprunedGraph(Graph):
    """Graphs that keep every pair with any similarity, so that strength needs no list of edges."""

    def __init__(self, bounds: Ints, similarity: Callable[[int], Similarity]) -> None:
        super().__init__(bounds, lambda document: find_edges(similarity(document), GraphOptions()))
        self._similarity = similarity

    @cached_property
    def strength(self) -> Floats:
        sums: list[Floats] = [np.zeros(0)]
        for document in range(len(self.bounds) - 1):
            sums += [block.sum(axis=1) for _, block in self._similarity(document).blocks()]
        return np.concatenate(sums)


class CosineGraph(Graph):
    """Unpruned graphs of the cosines between term vectors, whose `product` takes time in proportion to the text.

    The unit rows X are not negative, so the adjacency matrix is XXᵀ less its diagonal, and can be applied as X(Xᵀv).
    """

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
    """Return X(Xᵀv) less the diagonal's share, where `rows`, `columns` and `weights` are X's entries."""
    own = weights * values.take(rows)
    others = totals(columns, own, 0).take(columns)
    others -= own
    others *= weights
    return totals(rows, others, len(values))


def find_edges(similarity: Similarity, options: GraphOptions, most: float | None = None) -> Edges:
    """Return the edges of one document that the options keep.

    Under --neighbors, an edge stays if either of its sentences chooses it. RecordError is raised as soon as there
    are more than `most` edges, or than the usual limit.
    """
    size = similarity.size
    neighbors = options.neighbors if options.neighbors and options.neighbors < size - 1 else None
    parts = []
    listed = 0
    for start, block in similarity.blocks():
        is_heavy = block > options.edge_threshold + NOISE
        if neighbors:
            rows, columns = _nearest(block, neighbors)
            kept = is_heavy[rows, columns]
            rows, columns = rows[kept], columns[kept]
        else:
            is_later = np.arange(size) > np.arange(start, start + len(block))[:, None]  # so each pair stands once
            rows, columns = np.nonzero(is_heavy & is_later)
        parts.append(Edges(rows + start, columns, block[rows, columns]))
        listed += len(rows)
        if listed > (most or limits.EDGES):
            raise RecordError(
                f"{size:,} sentences make more than {limits.EDGES:,} edges; keep fewer with --neighbors 20"
            )
    edges = _joined(parts)
    return _undirected(edges.left, edges.right, edges.weights, size) if neighbors else edges


def _joined(parts: list[Edges]) -> Edges:
    if not parts:
        return _NO_EDGES
    if len(parts) == 1:
        return parts[0]
    left, right, weights = map(np.concatenate, zip(*parts, strict=True))
    return Edges(left, right, weights)


def _nearest(block: Floats, count: int) -> tuple[Ints, Ints]:
    """Return the rows and columns of each row's `count` heaviest cells above 0. The earlier sentence wins a tie."""
    lightest_kept = np.partition(block, -count, axis=1)[:, -count, None]
    rows, columns = np.nonzero(block >= np.maximum(lightest_kept - NOISE, NOISE))
    # Within each row, the cells that tie for the last place go to the end, where those past the count are cut off.
    is_tied = block[rows, columns] <= lightest_kept[rows, 0] + NOISE
    order = np.lexsort((columns, is_tied, rows))
    place_in_row = np.arange(len(rows)) - rows.searchsorted(rows)
    kept = order[place_in_row < count]
    return rows[kept], columns[kept]


def _undirected(one: Ints, other: Ints, weights: Floats, size: int) -> Edges:
    """Return these edges in order, with the smaller sentence on the left and only the first listing of each pair."""
    left, right = np.minimum(one, other), np.maximum(one, other)
    pairs = left * size + right
    order = np.argsort(pairs, kind="stable")
    kept = order[changes(pairs[order])]
    return Edges(left[kept], right[kept], weights[kept])


def held_edges(triples: Sequence[Edge], size: int) -> Edges:
    """Return a record's edges, checked. Loops, weights of 0 or less and second listings of a pair are left out."""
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
