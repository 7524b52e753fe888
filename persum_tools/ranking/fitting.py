"""Fitting a corpus model: batches are tallied, perhaps in parallel, and the tallies added up."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from persum_tools.arrays import Floats, Ints, bounds_from
from persum_tools.errors import PersumError
from persum_tools.options import option
from persum_tools.persian.terms import stemmed
from persum_tools.persian.words import Numbering, Words
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.lsa import truncated_svd
from persum_tools.ranking.model import Model, Space, Table
from persum_tools.ranking.vectors import TermOptions


@dataclass(frozen=True)
class FitOptions(TermOptions):
    dimensions: int = option(200, "The size of the LSA space; 0 for none", "K", between=(0, 5000))
    min_documents: int = option(1, "Leave terms in fewer documents out of the space", "N", between=(1, 10**9))


class Postings(NamedTuple):
    """Each document's distinct words, and how often it has each."""

    words: Words
    counts: Floats


class Tally(NamedTuple):
    words: Words
    stems: Words
    terms: Postings | None
    sentence_lengths: Counter[int]


def tally(batch: Batch, options: FitOptions) -> Tally:
    documents = Words(batch.words.vocabulary, batch.words.ids, batch.words.bounds[batch.bounds])
    terms = _postings(options.terms(documents)) if options.dimensions else None
    words = _postings(documents).words
    return Tally(words, _postings(stemmed(words)).words, terms, Counter(batch.budget_words.tolist()))


def _postings(documents: Words) -> Postings:
    pairs, counts = np.unique(documents.owners << 32 | documents.ids, return_counts=True)
    bounds = (pairs >> 32).searchsorted(np.arange(len(documents.bounds)))
    return Postings(Words(documents.vocabulary, pairs & 0xFFFFFFFF, bounds), counts.astype(np.float32))


def fit(tallies: Iterable[Tally], options: FitOptions) -> Model:
    words, stems, matrix = _Frequencies(), _Frequencies(), _TermMatrix()
    lengths: Counter[int] = Counter()
    documents = 0
    for part in tallies:
        documents += len(part.words.lengths)
        words.add(part.words)
        stems.add(part.stems)
        lengths += part.sentence_lengths
        if part.terms:
            matrix.add(part.terms)
    if not words.counts.any():
        raise PersumError("the corpus has no words; give persum-fit some documents")
    low, median, high = np.percentile(np.repeat(list(lengths), list(lengths.values())), (25, 50, 75)).tolist()
    space = matrix.space(options) if options.dimensions else None
    return Model(documents, words.table(), stems.table(), (low, median, high), space)


class _Frequencies:
    def __init__(self) -> None:
        self._numbering = Numbering()
        self.counts: Ints = np.zeros(0, np.int32)

    def add(self, distinct: Words) -> None:
        numbers = self._numbering.number(distinct.vocabulary)
        if len(self.counts) < len(self._numbering):
            self.counts = np.pad(self.counts, (0, len(self._numbering)))
        self.counts[numbers] += np.bincount(distinct.ids, minlength=len(numbers)).astype(np.int32)

    def table(self) -> Table:
        return _table(self._numbering, np.flatnonzero(self.counts > 1), self.counts)[0]


class _TermMatrix:
    def __init__(self) -> None:
        self._numbering = Numbering()
        self._parts: list[tuple[Floats, Ints, Ints]] = []

    def add(self, postings: Postings) -> None:
        terms = self._numbering.number(postings.words.vocabulary).astype(np.int32)[postings.words.ids]
        self._parts.append((postings.counts, terms, postings.words.lengths))

    def space(self, options: FitOptions) -> Space | None:
        from scipy.sparse import csc_array

        counts, terms, lengths = map(np.concatenate, zip(*self._parts, strict=True))
        frequencies = np.bincount(terms, minlength=len(self._numbering))
        kept, rows = _table(self._numbering, np.flatnonzero(frequencies >= options.min_documents), frequencies)
        matrix = csc_array((counts, terms, bounds_from(lengths)), shape=(len(frequencies), len(lengths)))
        axes, values = truncated_svd(matrix.tocsr()[rows], options.dimensions)
        return Space(Table(kept.words, axes), values, options.stem, options.keep_stopwords) if len(values) else None


def _table(numbering: Numbering, kept: Ints, counts: Ints) -> tuple[Table, Ints]:
    """The kept words in alphabetical order, which batching cannot change, and their numbers in that order."""
    vocabulary = list(numbering)
    order = np.array(sorted(kept.tolist(), key=vocabulary.__getitem__), np.int64)
    return Table([vocabulary[number] for number in order.tolist()], counts[order]), order
