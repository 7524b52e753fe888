"""The centralities that need no paths: strength, PageRank, eigenvector centrality and structural diversity."""

import numpy as np

from persum_tools.arrays import Floats, share, totals
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.graph import Product
from persum_tools.ranking.query import relevance
from persum_tools.ranking.scores import MethodOptions, Scores

DAMPING = 0.85
_QUERY_DAMPING = 0.3
_KRYLOV_STEPS = 40
_RESTARTS = 50


def strength(batch: Batch, _options: MethodOptions) -> Scores:
    return Scores(batch.graph.strength)


def pagerank(batch: Batch, options: MethodOptions) -> Scores:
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
        step = share(error * unsolved, sums(direction * pushed))
        solution += step * direction
        residual -= step * pushed
        previous, error = error, sums(residual * residual / degree)
        direction = residual / degree + share(error * unsolved, previous) * direction
    visits = np.maximum(degree * solution, 0)
    return share(visits, sums(visits))


def eigenvector(batch: Batch, _options: MethodOptions) -> Scores:
    linked = np.split(batch.graph.strength > 0, batch.bounds[1:-1])
    vectors = [_leading_vector(product, 1.0 * own) for product, own in zip(batch.graph.products(), linked, strict=True)]
    return Scores(np.concatenate(vectors))


def _leading_vector(product: Product, vector: Floats) -> Floats:
    """Where power iteration on A + I would end from `vector`, scaled to a largest value of 1.

    Lanczos' method searches the same space, and does not crawl when two components are nearly as strong.
    """
    if not vector.any():
        return vector
    for _ in range(_RESTARTS):
        basis = np.zeros((_KRYLOV_STEPS + 1, len(vector)))
        projected = np.zeros((_KRYLOV_STEPS, _KRYLOV_STEPS))
        basis[0] = vector / np.linalg.norm(vector)
        for steps in range(1, _KRYLOV_STEPS + 1):
            known, following = basis[:steps], product(basis[steps - 1])
            projected[steps - 1, :steps] = known @ following
            following -= projected[steps - 1, :steps] @ known
            following -= (known @ following) @ known  # once is not enough to stay orthogonal
            remainder = np.sqrt(following @ following)
            if exhausted := remainder < 1e-11 * projected[0, 0]:
                break
            basis[steps] = following / remainder
        values, axes = np.linalg.eigh(projected[:steps, :steps])
        vector = np.abs(axes[:, -1] @ known)
        if exhausted or remainder * abs(axes[-1, -1]) < 1e-13 * values[-1]:
            break
    return vector / vector.max()


def diversity(batch: Batch, options: MethodOptions) -> Scores:
    """The entropy of a sentence's edge weights over the logarithm of its degree; undefined below two edges."""
    left, right, weights = batch.graph.all_edges
    ends, weights = np.concatenate((left, right)), np.tile(weights, 2)
    shares = weights / totals(ends, weights, batch.size)[ends]
    degree = np.bincount(ends, minlength=batch.size)
    entropy = totals(ends, -shares * np.log(shares), batch.size)
    values = np.where(degree > 1, entropy / np.log(np.maximum(degree, 2)), np.nan)
    return Scores(values, ascending=options.diversity_order == "ascending")
