"""A sparse sentence-by-term matrix for many documents at once, in plain numpy."""

from dataclasses import dataclass, replace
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
    """Each entry's term, as an index into `vocabulary`."""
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

    def row_sums(self, values: Floats | Ints | Bools) -> Floats:
        return totals(self.rows, values, self.size)

    def column_sums(self, values: Floats | Ints | Bools) -> Floats:
        """For each entry, the sum over its column."""
        return totals(self.columns, values, self.width)[self.columns]

    def unit(self) -> "Counts":
        """Every row scaled to length 1."""
        return self.weighted(divide(self.values, np.sqrt(self.row_sums(self.values**2))[self.rows]))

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
    """How often each sentence has each word. `bounds` divides the sentences into documents.

    One sort does it: a dict for each sentence would take longer than all the rest of a run.
    """
    size = len(words.ids)
    # Sorted by word and then by place, a sentence's uses of a word are neighbours, and so are a document's.
    sorted_ids, places = split_keys(np.sort(pair_keys(compacted(words.ids), np.arange(size))))
    sentences = words.owners[places]
    opens_column = changes(sorted_ids) | changes(owners(bounds)[sentences])
    entries = np.flatnonzero(opens_column | changes(sentences))
    entry_places, column_places = places[entries], places[opens_column]

    # Back to reading order: each entry stands at the place where its sentence first has the word.
    opens_at = np.zeros(size, bool)
    opens_at[column_places] = True
    column_numbers = np.cumsum(opens_at)[column_places] - 1
    column_at, count_at = np.zeros((2, size), np.int32)
    column_at[entry_places] = column_numbers[np.cumsum(opens_column[entries]) - 1]
    count_at[entry_places] = np.diff(entries, append=size)
    firsts = np.flatnonzero(count_at > 0)
    columns, values = column_at[firsts].astype(np.int64), count_at[firsts].astype(np.float64)
    return Counts(bounds, words.owners[firsts], columns, values, words.ids[firsts], words.vocabulary)
