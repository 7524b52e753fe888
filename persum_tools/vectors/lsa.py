"""Latent semantic analysis: the truncated SVD, and sentences folded into its space (the paper's equations 2 to 4).

A term-document matrix X is approximated by UΣVᵀ, with a few columns in U. A sentence with the term counts q then
becomes the vector qᵀUΣ⁻¹. Terms that share documents, such as «باران» and «بارش», get similar rows of U, so two
sentences can be close although they have no term in common.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.vectors.corpus_model import Space
from persum_tools.vectors.counts import Counts

# How many more directions are followed than were asked for, which makes the wanted ones more exact.
_EXTRA_COLUMNS = 60
# How often the directions are multiplied by XᵀX.
_ITERATIONS = 5
# Few enough that a large corpus's rows stay in the cache.
_COLUMNS_AT_ONCE = 65
# The size of the largest space that is fitted on one document.
_MOST_OWN_DIMENSIONS = 50
# Singular values below this share of the largest are lost in single precision.
_NOISE = 1e-3


def truncated_svd(matrix: Any, dimensions: int) -> tuple[Floats, Floats]:
    """Return U and the singular values of a dense or sparse term-document matrix, by randomized subspace iteration.

    Random directions are multiplied by XᵀX a few times, which turns them toward the leading columns of V. Fewer
    dimensions come back if the rank is lower, and the result is exact when there are few documents. scipy's `svds`
    takes over twice as long, which would make persum-fit take half as long again.
    """
    documents = matrix.shape[1]
    push = _gram_product(matrix)
    if documents <= dimensions + _EXTRA_COLUMNS:
        basis = np.eye(documents)
    else:
        basis = np.random.default_rng(0).standard_normal((documents, dimensions + _EXTRA_COLUMNS), matrix.dtype)
        for _ in range(_ITERATIONS):
            pushed = push(basis)
            axes, values = _principal_axes(pushed, pushed, _NOISE**2)
            basis = pushed @ (axes / values).astype(matrix.dtype)  # orthonormal, and several times quicker than QR
    axes, values = _principal_axes(basis, push(basis), _NOISE)
    return matrix @ (basis @ (axes / values)[:, :dimensions]).astype(matrix.dtype), values[:dimensions]


def _gram_product(matrix: Any) -> Callable[[Floats], Floats]:
    """Return a function that multiplies by XᵀX. Most terms are in one document, and add only to its diagonal."""
    is_shared = (matrix != 0).sum(axis=1) > 1
    shared, lone = matrix[is_shared], matrix[~is_shared]
    diagonal = (lone * lone).sum(axis=0)[:, None]

    def push(basis: Floats) -> Floats:
        strips = np.split(basis, range(_COLUMNS_AT_ONCE, basis.shape[1], _COLUMNS_AT_ONCE), axis=1)
        return np.hstack([shared.T @ (shared @ strip) for strip in strips]) + diagonal * basis

    return push


def _principal_axes(left: Floats, right: Floats, noise: float) -> tuple[Floats, Floats]:
    """Return the eigenvectors of the symmetric leftᵀ·right and the roots of its eigenvalues, largest first.

    Those whose root is below the share `noise` of the largest are left out.
    """
    squares, axes = np.linalg.eigh(left.astype(np.float64).T @ right.astype(np.float64))
    kept = np.flatnonzero(squares > noise**2 * squares.max(initial=0))[::-1]
    return axes[:, kept], np.sqrt(squares[kept])


def fold_in(counts: Counts, space: Space) -> list[Floats]:
    """Return, for each document, its sentences' vectors in a corpus's space."""
    from scipy.sparse import csr_array

    shape = (counts.size, len(counts.vocabulary))
    frequencies = csr_array((counts.values, counts.terms, counts.row_bounds), shape=shape)
    vectors = frequencies @ space.terms.look_up(counts.vocabulary, missing=0) / space.singular_values
    return np.split(vectors, counts.bounds[1:-1])


def own_space(counts: Counts) -> list[Floats]:
    """Return, for each document, its sentences' vectors in a space fitted on those sentences alone."""
    return [_own_space(counts.matrix(document)) for document in range(len(counts.bounds) - 1)]


def _own_space(sentences: Any) -> Floats:
    # With as many dimensions as sentences, folding in would make every pair orthogonal.
    dimensions = min(_MOST_OWN_DIMENSIONS, math.isqrt(sentences.shape[0]) + 1)
    axes, values = truncated_svd(sentences.T, dimensions)
    vectors: Floats = sentences @ axes / values
    vectors[np.abs(vectors) < 1e-12] = 0
    return vectors
