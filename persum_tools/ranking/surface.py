"""What a sentence shows on its face. Parsumist and the learned ranker both read these."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from persum_tools.core.arrays import Bools, Floats, Ints, divide, pair_keys, totals
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.folding import count_characters
from persum_tools.persian.tokenizing import tokenize
from persum_tools.ranking.batch import Batch

MARKS = {"quotes": '«»"“”„‹›', "percent": "%٪", "parentheses": "()", "colons": ":", "commas": "،,", "questions": "؟?"}


class Surface:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self.lengths = batch.words.lengths

    def count(self, kind: Bools) -> Floats:
        """Count each sentence's words that are of a kind, given a flag for every word of the batch."""
        return np.bincount(self._batch.words.owners[kind], minlength=self._batch.size).astype(np.float64)

    def per_word(self, counts: Floats | Ints) -> Floats:
        return divide(counts, self.lengths)

    @cached_property
    def marks(self) -> dict[str, Ints]:
        return dict(zip(MARKS, count_characters(self._batch.texts, list(MARKS.values())), strict=True))

    @cached_property
    def english_words(self) -> Floats:
        return self.count((self._initials >= "a") & (self._initials <= "z"))

    @cached_property
    def numbers(self) -> Floats:
        return self.count((self._initials >= "0") & (self._initials <= "9"))

    @cached_property
    def _initials(self) -> NDArray[np.str_]:
        return np.array(self._batch.words.vocabulary, "U1")[self._batch.words.ids]

    @cached_property
    def in_title(self) -> Bools:
        """For each entry of the batch's counts, whether its term is in its article's title."""
        counts, title = self._batch.counts, self._batch.title_terms
        return contains(pair_keys(title.owners, title.ids), pair_keys(self._batch.sources[counts.rows], counts.terms))

    def phrases(self, written: Iterable[str]) -> Floats:
        """Count how often each sentence has any of these words or phrases."""
        words, found = self._batch.words, np.zeros(self._batch.size)
        wanted = _renumbered(tokenize(list(written)), words.vocabulary)
        for phrase in set(map(tuple, np.split(wanted.ids, wanted.bounds[1:-1]))) - {()}:
            starts = np.flatnonzero(words.ids == phrase[0])
            starts = starts[starts + len(phrase) <= words.bounds[words.owners[starts] + 1]]
            for offset, word in enumerate(phrase):
                starts = starts[words.ids[starts + offset] == word]
            found += totals(words.owners[starts], np.ones(len(starts)), len(found))
        return found


def _renumbered(words: Words, vocabulary: list[str]) -> Words:
    """Give the same texts, numbered by another vocabulary. Words that it lacks get numbers past its end."""
    numbering = Numbering(vocabulary)
    ids = numbering.number(words.vocabulary)[words.ids]
    return Words(list(numbering), ids, words.bounds)


def contains(few: Ints, many: Ints) -> Bools:
    """Tell which of `many` are among `few`, as `np.isin` does, but without sorting the many."""
    known = np.append(np.sort(few), -1)
    return known[known[:-1].searchsorted(many)] == many
