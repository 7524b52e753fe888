"""How alike the sentences of one document are, a few rows at a time, so that no n × n matrix is ever needed.

By their term counts, "a b" and "b c" have the cosine 1 / (√2 × √2) = 0.5, and the overlap 1 / (log 2 + log 2) = 0.72.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from persum_tools.core.arrays import Floats, divide
from persum_tools.vectors.counts import Counts
from persum_tools.vectors.weighting import Vectors

# A similarity, or a difference between two, that is smaller than this is rounding error.
NOISE = 1e-12
# How many similarities are held at once.
_BLOCK_CELLS = 2_000_000


class Similarity:
    """The dot products of a dense or sparse matrix's rows, clipped to 0..1."""

    def __init__(self, matrix: Any) -> None:
        self._matrix = matrix
        self._transposed = matrix.T if isinstance(matrix, np.ndarray) else matrix.T.tocsr()
        self.size: int = matrix.shape[0]

    def rows(self, start: int, stop: int) -> Floats:
        """Return the similarities of the sentences from `start` up to `stop` with every sentence."""
        block = self._products(start, stop)
        block[block < NOISE] = 0
        return np.minimum(block, 1, out=block)

    def blocks(self) -> Iterator[tuple[int, Floats]]:
        """Yield all the rows in blocks, each after the number of its first row. No sentence is similar to itself."""
        step = max(1, _BLOCK_CELLS // max(1, self.size))
        for start in range(0, self.size, step):
            block = self.rows(start, start + step)
            np.fill_diagonal(block[:, start:], 0)
            yield start, block

    def _products(self, start: int, stop: int) -> Floats:
        products = self._matrix[start:stop] @ self._transposed
        return products if isinstance(products, np.ndarray) else np.asarray(products.toarray())


class TermOverlap(Similarity):
    """TextRank's measure: shared terms over the sum of the logarithms of both sentences' term counts."""

    def __init__(self, matrix: Any, lengths: Floats) -> None:
        super().__init__(matrix)
        self._logs = np.log(np.maximum(lengths, 1))

    def rows(self, start: int, stop: int) -> Floats:
        # Two one-term sentences would divide by zero.
        return self._products(start, stop) / np.maximum(self._logs[start:stop, None] + self._logs, np.log(2))


class Similarities:
    """The similarity within each document of a batch."""

    def __init__(self, vectors: Vectors) -> None:
        self.vectors = vectors

    @cached_property
    def links(self) -> Counts | None:
        """The unit rows' shared terms, whose dot products are the cosines; None for dense vectors."""
        return self.vectors.unit().shared() if isinstance(self.vectors, Counts) else None

    def of(self, document: int) -> Similarity:
        """Return the cosines within the document that has this number in the batch."""
        if self.links is not None:
            return Similarity(self.links.matrix(document))
        assert isinstance(self.vectors, list)
        matrix = self.vectors[document]
        return Similarity(divide(matrix, np.linalg.norm(matrix, axis=1, keepdims=True)))


class TermOverlaps:
    """The term overlap within each document of a batch."""

    def __init__(self, terms: Counts) -> None:
        present = terms.values > 0
        self._shared = terms.weighted(present.astype(np.float64)).shared()
        self._lengths = np.split(terms.row_sums(present), terms.bounds[1:-1])

    def of(self, document: int) -> Similarity:
        return TermOverlap(self._shared.matrix(document), self._lengths[document])
