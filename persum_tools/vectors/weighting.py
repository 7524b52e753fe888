"""Sentences as vectors: weighted terms, or points in an LSA space.

By default a term's weight is its count in the sentence times log((N + 1) / n), where n of the model's N documents
have the term. Used twice, a term that is in 10 of 999 documents weighs 2 × log(100) = 9.2104.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from persum_tools.core.arrays import Floats, Ints, bounds_of, runs
from persum_tools.core.document import Sentences
from persum_tools.core.errors import OptionError, PersumError, RecordError
from persum_tools.core.options import Options, option
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.terms import to_terms, word_list
from persum_tools.vectors import lsa
from persum_tools.vectors.corpus_model import Space, load_model
from persum_tools.vectors.counts import Counts, count

# Sparse for a whole batch, or one dense matrix per document.
Vectors = Counts | list[Floats]

WEIGHTINGS = {
    "tfidf": "Term counts times inverse document frequency",
    "tf": "Term counts",
    "binary": "1 for each term present",
    "lsa": "LSA vectors, in the space of --model or one fitted on the record",
}
# A user's numbers must be below this, so that their squares cannot overflow.
_LARGEST = 1e100


@dataclass(frozen=True)
class TermOptions(Options):
    keep_stopwords: bool = option(False, "Keep stop words as terms")
    stem: bool = option(True, "Leave words unstemmed")
    stopwords: str | None = option(None, "Your own stop list, in place of the shipped one", "FILE")

    def check(self) -> None:
        if self.keep_stopwords and self.stopwords:
            raise OptionError("--keep-stopwords leaves --stopwords unused; give one of them")

    def terms(self, words: Words) -> Words:
        """Return the texts with their stop words removed and the rest stemmed, as far as these options ask."""
        stopwords = frozenset() if self.keep_stopwords else word_list(self.stopwords)
        return to_terms(words, stem=self.stem, stopwords=stopwords)


@dataclass(frozen=True)
class VectorOptions(TermOptions):
    weighting: str = option("tfidf", "The kind of vector", "NAME", choices=WEIGHTINGS, switches=True)
    model: str | None = option(None, "A corpus model from persum-fit, in place of the shipped one", "FILE")


def weigh(counts: Counts, options: VectorOptions) -> Vectors:
    """Return the kind of vectors that the options name."""
    if options.weighting == "lsa":
        return lsa.fold_in(counts, _space(options)) if options.model else lsa.own_space(counts)
    if options.weighting == "binary":
        return counts.weighted(np.ones(len(counts.values)))
    if options.weighting == "tf":
        return counts
    return tfidf(counts, options)


def tfidf(counts: Counts, options: VectorOptions) -> Counts:
    idf = load_model(options.model).idf(counts.vocabulary, stem=options.stem)
    return counts.weighted((counts.values * idf[counts.terms]).round(4))


def _space(options: VectorOptions) -> Space:
    """Return the LSA space of --model, which must have been fitted on the same kind of terms."""
    space = load_model(options.model).space
    if space is None:
        raise PersumError(f"{options.model} has no LSA space; run persum-fit with --dimensions above 0")
    if (space.stem, space.keep_stopwords) != (options.stem, options.keep_stopwords):
        raise OptionError(
            f"{options.model} has other terms; give the --no-stem and --keep-stopwords it was fitted with"
        )
    return space


def store(vectors: Vectors, documents: Sequence[Sentences]) -> None:
    """Write a batch's vectors on the sentences of its documents, as `terms` or as `vectors`."""
    if isinstance(vectors, Counts):
        terms = Words(vectors.vocabulary, vectors.terms, vectors.row_bounds).lists()
        weights = runs(vectors.values.tolist(), vectors.row_bounds)
        rows = list(map(dict, map(zip, terms, weights)))
        for sentences, own in zip(documents, runs(rows, vectors.bounds), strict=True):
            sentences.terms = own
    else:
        for sentences, matrix in zip(documents, vectors, strict=True):
            sentences.vectors = matrix.tolist()


def held(documents: Sequence[Sentences], bounds: Ints) -> Vectors:
    """Return the vectors that a batch's records hold, checked. They are either all dense or all terms."""
    if documents[0].vectors is not None:
        return [_dense(sentences.vectors or []) for sentences in documents]
    rows = [row for sentences in documents for row in sentences.terms or ()]
    weights = _numbers(list(chain.from_iterable(map(dict.values, rows))), "terms")
    if weights.ndim != 1 or weights.min(initial=0) < 0:
        raise RecordError("terms must map each term to a weight of 0 or more; put signed values in vector")
    numbering = Numbering()
    ids = numbering.number(chain.from_iterable(rows))
    return count(Words(list(numbering), ids, bounds_of(rows)), bounds).weighted(weights)


def _dense(rows: list[list[float]]) -> Floats:
    if len(set(map(len, rows))) > 1:
        raise RecordError("vectors differ in length; give every sentence a vector of the same length")
    matrix = _numbers(rows, "vector") if rows else np.zeros((0, 0))
    if matrix.ndim != 2:
        raise RecordError("a vector holds lists; give each sentence one flat list of numbers")
    return matrix


def _numbers(values: object, field: str) -> Floats:
    """Return the values as an array, or raise a RecordError that names the field if they are not all numbers."""
    problem = f"{field} holds something other than numbers below {_LARGEST:g}; mend it, or run persum-vectorize"
    try:
        numbers = np.array(values)
    except ValueError as error:
        raise RecordError(problem) from error
    if numbers.dtype.kind not in "fiu" or not (np.abs(numbers) < _LARGEST).all():
        raise RecordError(problem)
    return numbers.astype(np.float64)
