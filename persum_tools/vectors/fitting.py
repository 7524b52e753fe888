"""Fitting a corpus model. Batches are tallied, perhaps in parallel, and the tallies are added up.

The sum is one matrix of how often each word is in each document. Adding up the rows of the words that share a stem,
such as «کتاب» and «کتابها», gives the matrix of stems. A row's number of entries is its document frequency, and the
SVD of the matrix of terms is the LSA space.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats, bounds_from, bounds_of
from persum_tools.core.document import Sentences
from persum_tools.core.errors import PersumError
from persum_tools.core.options import option
from persum_tools.core.text import count_words
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.terms import stemmed
from persum_tools.persian.tokenizing import tokenize
from persum_tools.vectors.corpus_model import Model, Space, WordTable
from persum_tools.vectors.counts import count
from persum_tools.vectors.lsa import truncated_svd
from persum_tools.vectors.weighting import TermOptions

# A word in fewer documents is left out of the frequencies, since a missing word counts as being in one.
_FEWEST_DOCUMENTS = 2


@dataclass(frozen=True)
class FitOptions(TermOptions):
    dimensions: int = option(200, "The size of the LSA space; 0 for none", "K", between=(0, 5000))
    min_documents: int = option(1, "Leave terms in fewer documents out of the space", "N", between=(1, 10**9))


class Tally(NamedTuple):
    """What fitting needs of one batch of documents."""

    # Each document's distinct words.
    words: Words
    # How often its document has each of those words.
    counts: Floats
    # How many sentences have each length.
    sentence_lengths: Counter[int]


def tally(documents: Sequence[Sentences]) -> Tally:
    texts = [text for sentences in documents for text in sentences.texts]
    words, sentence_bounds = tokenize(texts), bounds_of(sentences.texts for sentences in documents)
    by_document = Words(words.vocabulary, words.ids, words.bounds[sentence_bounds])
    counts = count(by_document, np.array([0, len(documents)]))
    distinct = Words(words.vocabulary, counts.terms, counts.row_bounds)
    return Tally(distinct, counts.values.astype(np.float32), Counter(map(count_words, texts)))


def fit(tallies: Iterable[Tally], options: FitOptions) -> Model:
    """Return the model of the corpus whose batches gave these tallies."""
    vocabulary, matrix, lengths = _add_up(tallies)
    # Each word as a text of its own. Stemming these texts, or removing stop words, then gives each word's term.
    single_words = Words(vocabulary, np.arange(len(vocabulary)), np.arange(len(vocabulary) + 1))
    words = _frequencies(*_by_term(matrix, single_words, _FEWEST_DOCUMENTS))
    stems = _frequencies(*_by_term(matrix, stemmed(single_words), _FEWEST_DOCUMENTS))
    every_length = np.repeat(list(lengths), list(lengths.values()))
    low, median, high = np.percentile(every_length, (25, 50, 75)).tolist()
    space = None
    if options.dimensions:
        terms, term_matrix = _by_term(matrix, options.terms(single_words), options.min_documents)
        space = _space(terms, term_matrix, options)
    return Model(matrix.shape[1], words, stems, (low, median, high), space)


def _add_up(tallies: Iterable[Tally]) -> tuple[list[str], Any, Counter[int]]:
    """Return the corpus's words, their counts as a word-document matrix, and its sentence lengths."""
    from scipy.sparse import csc_array

    numbering, parts = Numbering(), []
    lengths: Counter[int] = Counter()
    for part in tallies:
        ids = numbering.number(part.words.vocabulary).astype(np.int32)[part.words.ids]
        parts.append((part.counts, ids, part.words.lengths))
        lengths += part.sentence_lengths
    if not numbering:
        raise PersumError("the corpus has no words; give persum-fit some documents")
    counts, ids, sizes = map(np.concatenate, zip(*parts, strict=True))
    matrix = csc_array((counts, ids, bounds_from(sizes).astype(np.int32)), shape=(len(numbering), len(sizes)))
    return list(numbering), matrix.tocsr(), lengths


def _by_term(matrix: Any, terms: Words, least: int) -> tuple[list[str], Any]:
    """Return the terms that are in at least `least` documents, and the matrix with a row for each of them.

    `terms` has a text for each row of `matrix`, which holds that word's term, or nothing if it has none. The terms
    come in alphabetical order, so that batching changes nothing.
    """
    from scipy.sparse import csr_array

    ones = np.ones(len(terms.ids), np.float32)
    words_of_term = csr_array((ones, (terms.ids, terms.owners)), shape=(len(terms.vocabulary), matrix.shape[0]))
    merged = words_of_term @ matrix
    frequencies = np.diff(merged.indptr)
    kept = sorted(np.flatnonzero(frequencies >= least).tolist(), key=terms.vocabulary.__getitem__)
    return [terms.vocabulary[term] for term in kept], merged[np.array(kept, np.int64)].sorted_indices()


def _frequencies(terms: list[str], matrix: Any) -> WordTable:
    return WordTable(terms, np.diff(matrix.indptr).astype(np.int32))


def _space(terms: list[str], matrix: Any, options: FitOptions) -> Space | None:
    axes, values = truncated_svd(matrix, options.dimensions)
    return Space(WordTable(terms, axes), values, options.stem, options.keep_stopwords) if len(values) else None
