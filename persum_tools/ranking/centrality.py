"""The centralities that need no paths: strength, PageRank, eigenvector centrality and structural diversity.

Sentences are a graph's nodes, and their similarities are its edges. If B has edges of 0.5 to A and of 0.2 to C, and
there are no others, the strengths are 0.5, 0.7 and 0.2. Only B has two edges, so only B has a diversity.
"""

import numpy as np

from persum_tools.core.arrays import Floats, divide, totals
from persum_tools.graphs.graph import Product
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.query import relevance
from persum_tools.ranking.scores import MethodOptions, Scores

# The chance that PageRank's walk follows an edge, and does not restart.
DAMPING = 0.85
# The same under --query, where the walk should stay near the matching sentences.
_QUERY_DAMPING = 0.3
# Up to this many sentences, a full eigendecomposition costs less than importing scipy.
_DENSE_SENTENCES = 300
# Eigenvalues that differ by less than this share are equal.
_SAME_VALUE = 1e-9


def strength(batch: Batch, _options: MethodOptions) -> Scores:
    """Score each sentence by the sum of its edges' weights."""
    return Scores(batch.graph.strength)


def pagerank(batch: Batch, options: MethodOptions) -> Scores:
    """Score each sentence by PageRank. With a query that its document matches, the walk restarts at the matches."""
    plain = random_walk(batch, np.ones(batch.size))
    if options.query is None:
        return Scores(plain)
    # Topic-sensitive LexRank: the walk restarts often, and at sentences that match the query.
    restart = relevance(batch, options.query)
    return Scores(np.where(batch.document_sums(restart) > 0, random_walk(batch, restart, _QUERY_DAMPING), plain))


def random_walk(batch: Batch, restart: Floats, damping: float = DAMPING, tolerance: float = 1e-13) -> Floats:
    """PageRank with these restart weights; each document's values sum to 1.

    On an undirected graph with strengths D it is Dy, where (D - damping·A)y = restart. That system is positive
    definite, so conjugate gradients solve it in a fraction of the steps that power iteration takes.
    """
    graph, sums = batch.graph, batch.document_sums
    degree = np.where(graph.strength > 0, graph.strength, 1)
    solution, residual = np.zeros(batch.size), restart.copy()
    direction = residual / degree
    error = sums(residual * direction)
    enough = tolerance**2 * error
    while (unsolved := error > enough).any():
        pushed = degree * direction - damping * graph.product(direction)
        step = divide(error * unsolved, sums(direction * pushed))
        solution += step * direction
        residual -= step * pushed
        previous, error = error, sums(residual * residual / degree)
        direction = residual / degree + divide(error * unsolved, previous) * direction
    visits = np.maximum(degree * solution, 0)
    return divide(visits, sums(visits))


def eigenvector(batch: Batch, _options: MethodOptions) -> Scores:
    """Score each sentence by its entry in the leading eigenvector of its document's graph."""
    linked = np.split(batch.graph.strength > 0, batch.bounds[1:-1])
    vectors = [_leading_vector(product, 1.0 * own) for product, own in zip(batch.graph.products(), linked, strict=True)]
    return Scores(np.concatenate(vectors))


def _leading_vector(product: Product, vector: Floats) -> Floats:
    """Give the vector at which power iteration on A + I would end from `vector`, scaled to a largest value of 1.

    `product` multiplies a vector by the graph's matrix A.
    """
    size = len(vector)
    if not vector.any():
        return vector
    if size <= _DENSE_SENTENCES:
        values, axes = np.linalg.eigh(np.array(list(map(product, np.eye(size)))))
        leading = axes[:, values > (1 - _SAME_VALUE) * values[-1]]  # equally strong components share the lead
        found = leading @ (vector @ leading)
    else:
        from scipy.sparse.linalg import LinearOperator, eigsh

        found = eigsh(LinearOperator((size, size), product, dtype=float), 1, which="LA", v0=vector)[1][:, 0]
    return np.abs(found) / np.abs(found).max()


def diversity(batch: Batch, options: MethodOptions) -> Scores:
    """Score each sentence by the entropy of its edge weights over the logarithm of its degree.

    Below two edges that is undefined, and the score is NaN.
    """
    left, right, weights = batch.graph.all_edges
    ends, weights = np.concatenate((left, right)), np.tile(weights, 2)
    shares = weights / totals(ends, weights, batch.size)[ends]
    degree = np.bincount(ends, minlength=batch.size)
    entropy = totals(ends, -shares * np.log(shares), batch.size)
    values = np.where(degree > 1, entropy / np.log(np.maximum(degree, 2)), np.nan)
    return Scores(values, ascending=options.diversity_order == "ascending")
