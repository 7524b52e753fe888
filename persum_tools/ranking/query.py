"""How well each sentence answers a query."""

import re

import numpy as np

from persum_tools.core.arrays import Bools, Floats, divide
from persum_tools.core.words import Words
from persum_tools.persian.phrases import forms, phrases, searchable
from persum_tools.persian.tokenizing import tokenize
from persum_tools.ranking.batch import Batch


def in_query(batch: Batch, query: str) -> Bools:
    """For each entry of the batch's counts, whether it is the term of a query word that its sentence has."""
    counts = batch.counts
    entries = Words(counts.vocabulary, counts.terms, counts.row_bounds)
    found = np.zeros(len(counts.terms), bool)
    for phrase in phrases(query):
        for word, pattern in zip(phrase.words, phrase.parts, strict=True):
            (terms,) = batch.vector_options.terms(tokenize([" ".join(forms(word))])).lists()
            found |= entries.among(terms) & _matches(batch, pattern)[counts.rows]
    return found


def relevance(batch: Batch, query: str) -> Floats:
    """1 for a sentence with the whole phrase, and 0 for one with none of its words.

    Scattered words earn up to a half, each by how few of the document's sentences have it.
    """
    sentences = np.diff(batch.bounds)[batch.owners]
    best = np.zeros(batch.size)
    for phrase in phrases(query):
        has_word = [_matches(batch, pattern) for pattern in phrase.parts]
        frequencies = np.array(list(map(batch.document_sums, has_word)))
        rarity = (frequencies > 0) * np.log((sentences + 1) / (frequencies + 0.5))
        share = divide((rarity * has_word).sum(axis=0), rarity.sum(axis=0))
        best = np.maximum(best, np.where(_matches(batch, phrase.whole), 1, share / 2))
    return best


def _matches(batch: Batch, pattern: re.Pattern[str]) -> Bools:
    texts = batch.once("searchable", lambda: searchable(batch.texts))
    return batch.once(pattern, lambda: np.fromiter(map(bool, map(pattern.search, texts)), bool, batch.size))
