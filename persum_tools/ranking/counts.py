"""A sparse sentence-by-term matrix for many documents at once, in plain numpy."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from persum_tools.arrays import Bools, Floats, Ints, bounds_from, changes, owners, share, totals, with_room_for
from persum_tools.persian.words import Words

_DENSE_CELLS = 2_000_000


@dataclass(frozen=True)
class Counts:
    """One entry per sentence and distinct term, in reading order.

    Each document has columns of its own, numbered in reading order too. So the matrix is block-diagonal,
    and a document's results are the same to the last bit whatever shares its batch.
    """

    bounds: Ints
    """Where each document's sentences start."""
    rows: Ints
    columns: Ints
    values: Floats
    terms: Ints
    vocabulary: list[str]

    @property
    def size(self) -> int:
        return int(self.bounds[-1])

    @cached_property
    def width(self) -> int:
        return int(self.columns.max(initial=-1)) + 1

    @cached_property
    def row_bounds(self) -> Ints:
        return bounds_from(np.bincount(self.rows, minlength=self.size))

    def weighted(self, values: Floats) -> "Counts":
        return replace(self, values=values)

    def row_sums(self, values: Floats | Bools) -> Floats:
        return totals(self.rows, values, self.size)

    def column_sums(self, values: Floats | Bools) -> Floats:
        """For each entry, the sum over its column."""
        return totals(self.columns, values, self.width)[self.columns]

    def unit(self) -> "Counts":
        """Every row scaled to length 1."""
        return self.weighted(share(self.values, np.sqrt(self.row_sums(self.values**2))[self.rows]))

    def shared(self) -> "Counts":
        """Only the terms that two sentences have, since no other links anything."""
        present = self.values != 0
        is_shared = np.bincount(self.columns[present], minlength=self.width) > 1
        kept = np.flatnonzero(is_shared[self.columns] & present)
        columns = (np.cumsum(is_shared) - 1)[self.columns[kept]]
        return Counts(self.bounds, self.rows[kept], columns, self.values[kept], self.terms[kept], self.vocabulary)

    def matrix(self, document: int) -> Any:
        """One document's block: dense while that is small, which spares the import of scipy."""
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
    """How often each sentence has each word. `bounds` divides the sentences into documents."""
    size = len(words.ids)
    shift = size.bit_length()
    keys = np.sort(with_room_for(words.ids, 1 << shift) << shift | np.arange(size))
    places = keys & ((1 << shift) - 1)
    rows = words.owners[places]
    new_column = changes(keys >> shift) | changes(owners(bounds)[rows])
    entries = np.flatnonzero(new_column | changes(rows))

    opens_column = np.zeros(size, bool)
    opens_column[places[new_column]] = True
    column_numbers = (np.cumsum(opens_column) - 1)[places[new_column]]
    column_at, count_at = np.empty(size, np.int64), np.zeros(size)
    column_at[places[entries]] = column_numbers[np.cumsum(new_column[entries]) - 1]
    count_at[places[entries]] = np.diff(entries, append=size)
    firsts = np.flatnonzero(count_at > 0)
    return Counts(
        bounds, words.owners[firsts], column_at[firsts], count_at[firsts], words.ids[firsts], words.vocabulary
    )
