"""Latent semantic analysis: the truncated SVD, and sentences folded into its space (equations 2 to 4)."""

import math
from typing import Any

import numpy as np

from persum_tools.arrays import Floats
from persum_tools.ranking.counts import Counts
from persum_tools.ranking.model import Space

_EXTRA_COLUMNS = 60
_ITERATIONS = 5
_MOST_OWN_DIMENSIONS = 50
_NOISE = 1e-5
_ROWS_AT_ONCE = 20_000


def truncated_svd(matrix: Any, dimensions: int) -> tuple[Floats, Floats]:
    """U and the singular values of a dense or sparse term-document matrix, by randomized subspace iteration.

    Fewer come back if the rank is lower. The result is exact when there are few documents.
    """
    documents = matrix.shape[1]
    if documents <= dimensions + _EXTRA_COLUMNS:
        basis = np.eye(documents, dtype=matrix.dtype)
    else:
        basis = np.random.default_rng(0).standard_normal((documents, dimensions + _EXTRA_COLUMNS), matrix.dtype)
        for _ in range(_ITERATIONS):
            basis = _principal_axes(matrix.T @ (matrix @ basis), None, noise=1e-7)[0]
    return _principal_axes(matrix @ basis, dimensions, _NOISE)


def _principal_axes(tall: Floats, most: int | None, noise: float) -> tuple[Floats, Floats]:
    """Left singular vectors and values through the small Gram matrix, which is several times quicker than QR."""
    gram = np.zeros((tall.shape[1], tall.shape[1]))
    for start in range(0, len(tall), _ROWS_AT_ONCE):
        rows = tall[start : start + _ROWS_AT_ONCE].astype(np.float64)
        gram += rows.T @ rows
    squares, axes = np.linalg.eigh(gram)
    kept = np.flatnonzero(squares > noise**2 * squares.max(initial=0))[::-1][:most]
    values = np.sqrt(squares[kept])
    return tall @ (axes[:, kept] / values).astype(tall.dtype), values


def fold_in(counts: Counts, space: Space) -> list[Floats]:
    """Each document's sentences in a corpus's space."""
    from scipy.sparse import csr_array

    shape = (counts.size, len(counts.vocabulary))
    frequencies = csr_array((counts.values, counts.terms, counts.row_bounds), shape=shape)
    vectors = frequencies @ space.terms.look_up(counts.vocabulary, missing=0) / space.singular_values
    return np.split(vectors, counts.bounds[1:-1])


def own_space(counts: Counts) -> list[Floats]:
    """Each document's sentences in a space fitted on those sentences alone."""
    return [_own_space(counts.matrix(document)) for document in range(len(counts.bounds) - 1)]


def _own_space(sentences: Any) -> Floats:
    # With as many dimensions as sentences, folding in would make every pair orthogonal.
    dimensions = min(_MOST_OWN_DIMENSIONS, math.isqrt(sentences.shape[0]) + 1)
    axes, values = truncated_svd(sentences.T, dimensions)
    vectors: Floats = sentences @ axes / values
    vectors[np.abs(vectors) < 1e-12] = 0
    return vectors
