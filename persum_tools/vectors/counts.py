"""A sparse sentence-by-term matrix for many documents at once, in plain numpy.

A document with the sentences "a b a" and "b c" has four entries:

    rows     0  0  1  1
    columns  0  1  1  2
    values   2  1  1  1

A second document's rows would start at 2 and its columns at 3, even if it had the same words.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from persum_tools.core.arrays import (
    Bools,
    Floats,
    Ints,
    bounds_from,
    changes,
    compacted,
    divide,
    owners,
    pair_keys,
    split_keys,
    totals,
)
from persum_tools.core.words import Words

# The largest block of one document that is held as a dense matrix.
_DENSE_CELLS = 2_000_000


@dataclass(frozen=True)
class Counts:
    """One entry per sentence and distinct term, in reading order.

    Each document has columns of its own, numbered in reading order too. So the matrix is block-diagonal,
    and a document's results are the same to the last bit whatever shares its batch.
    """

    # Where each document's sentences start.
    bounds: Ints
    rows: Ints
    columns: Ints
    values: Floats
    # Each entry's term, as an index into `vocabulary`.
    terms: Ints
    vocabulary: list[str]

    @property
    def size(self) -> int:
        """How many sentences there are."""
        return int(self.bounds[-1])

    @cached_property
    def width(self) -> int:
        """How many columns there are."""
        return int(self.columns.max(initial=-1)) + 1

    @cached_property
    def row_bounds(self) -> Ints:
        """Where each sentence's entries start."""
        return bounds_from(np.bincount(self.rows, minlength=self.size))

    def weighted(self, values: Floats) -> "Counts":
        """Return the same entries with other values."""
        return Counts(self.bounds, self.rows, self.columns, values, self.terms, self.vocabulary)

    def row_sums(self, values: Floats | Ints | Bools) -> Floats:
        """Return, for each sentence, the sum of its entries' values, which are given one for each entry."""
        return totals(self.rows, values, self.size)

    def column_sums(self, values: Floats | Ints | Bools) -> Floats:
        """Return, for each entry, the sum of the given values over its column."""
        return totals(self.columns, values, self.width)[self.columns]

    def unit(self) -> "Counts":
        """Return the matrix with every row scaled to length 1."""
        return self.weighted(divide(self.values, np.sqrt(self.row_sums(self.values**2))[self.rows]))

    def shared(self) -> "Counts":
        """Return the matrix with only the terms that two sentences share, since no other links anything."""
        present = self.values != 0
        is_shared = np.bincount(self.columns[present], minlength=self.width) > 1
        kept = np.flatnonzero(is_shared[self.columns] & present)
        columns = (np.cumsum(is_shared) - 1)[self.columns[kept]]
        return Counts(self.bounds, self.rows[kept], columns, self.values[kept], self.terms[kept], self.vocabulary)

    def matrix(self, document: int) -> Any:
        """Return one document's block. It is dense while that is small, which spares the import of scipy."""
        first, last = self.bounds[document : document + 2].tolist()
        entries = slice(self.row_bounds[first], self.row_bounds[last])
        rows, columns = self.rows[entries] - first, self.columns[entries]
        if not len(rows):
            return np.zeros((last - first, 0))
        columns = columns - columns.min()
        shape = (last - first, int(columns.max()) + 1)
        if shape[0] * shape[1] > _DENSE_CELLS:
            from scipy.sparse import csr_array

            return csr_array((self.values[entries], (rows, columns)), shape=shape)
        dense = np.zeros(shape)
        dense[rows, columns] = self.values[entries]
        return dense


def count(words: Words, bounds: Ints) -> Counts:
    """Return how often each sentence has each word. `bounds` divides the sentences into documents.

    One sort does it: a dict for each sentence would take longer than all the rest of a run.
    """
    # Sorted by word and then by place, a sentence's uses of a word are neighbours, and so are a document's.
    size = len(words.ids)
    keys = pair_keys(compacted(words.ids), np.arange(size))
    keys.sort()
    sorted_ids, places = split_keys(keys)
    sentences = words.owners[places]
    opens_column = changes(sorted_ids)
    if len(bounds) > 2:
        opens_column |= changes(owners(bounds)[sentences])
    entry_starts = np.flatnonzero(opens_column | changes(sentences))
    entry_ends = np.concatenate((entry_starts[1:], [size]))

    # A column's number is how many other columns open before it in the text.
    column_places = places[opens_column]
    opens_at = np.zeros(size, bool)
    opens_at[column_places] = True
    column_numbers = opens_at.cumsum()[column_places] - 1

    # Back to reading order: each entry stands at the place where its sentence first has the word.
    entry_places = places[entry_starts]
    column_at = np.zeros(size, np.int32)
    column_at[entry_places] = column_numbers[opens_column[entry_starts].cumsum() - 1]
    count_at = np.zeros(size, np.int32)
    count_at[entry_places] = entry_ends - entry_starts
    firsts = np.flatnonzero(count_at > 0)
    return Counts(
        bounds,
        rows=words.owners[firsts],
        columns=column_at[firsts].astype(np.int64),
        values=count_at[firsts].astype(np.float64),
        terms=words.ids[firsts],
        vocabulary=words.vocabulary,
    )
