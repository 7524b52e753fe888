"""The centralities that igraph computes, in time that can be cubic: betweenness, closeness and clustering.

An edge's length is 1 over its similarity. In the chain A, B, C, the one shortest path between the ends runs through B,
so B has a betweenness of 1 and the ends have 0.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from persum_tools.core import limits
from persum_tools.core.arrays import Floats
from persum_tools.core.errors import RecordError
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.scores import MethodOptions, Scores


def betweenness(batch: Batch, options: MethodOptions) -> Scores:
    """Score each sentence by how many shortest paths between other sentences run through it."""
    return _measure(batch, lambda graph, weights: graph.betweenness(weights=_lengths(weights, options)))


def closeness(batch: Batch, options: MethodOptions) -> Scores:
    """Score each sentence by the inverse of its mean distance to the others.

    That is scaled by the share of sentences reached, or a detached pair would beat the true centre.
    """

    def scaled(graph: Any, weights: Floats) -> Floats:
        components = np.array(graph.connected_components().membership)
        reached = (np.bincount(components)[components] - 1) / max(1, len(components) - 1)
        return np.asarray(np.nan_to_num(graph.closeness(weights=_lengths(weights, options))) * reached)

    return _measure(batch, scaled)


def clustering(batch: Batch, _options: MethodOptions) -> Scores:
    """Score each sentence by Barrat's weighted clustering coefficient, which is undefined below two neighbours."""
    return _measure(batch, lambda graph, weights: graph.transitivity_local_undirected(weights=weights.tolist()))


def _lengths(weights: Floats, options: MethodOptions) -> Any:
    return (1 / weights if options.distance == "inverse" else weights).tolist()


def _measure(batch: Batch, measure: Callable[[Any, Floats], Any]) -> Scores:
    """Score the batch by a measure that takes one document's igraph graph and its edge weights."""
    graphs = batch.once(("igraph", batch.graph), lambda: _to_igraph(batch))
    values = [
        measure(graph, edges.weights) for graph, edges in zip(graphs, batch.graph.edges, strict=True) if graph.vcount()
    ]
    return Scores(np.concatenate([[], *values]))


def _to_igraph(batch: Batch) -> list[Any]:
    """Give each document's graph as igraph has it. Raise RecordError for one that would take too long."""
    import igraph

    graphs = []
    for size, (left, right, _) in zip(np.diff(batch.bounds).tolist(), batch.graph.edges, strict=True):
        if size * len(left) > limits.PATH_WORK:
            raise RecordError(
                f"{size:,} sentences with {len(left):,} edges are too many for this method; "
                "keep fewer edges with --neighbors, or use --pagerank"
            )
        graphs.append(igraph.Graph(size, list(zip(left.tolist(), right.tolist(), strict=True))))
    return graphs
