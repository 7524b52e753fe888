"""Texts as arrays of word numbers.

The two texts "a b" and "b" have the vocabulary ["a", "b"], the ids [0, 1, 1] and the bounds [0, 2, 3].
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat

import numpy as np

from persum_tools.core.arrays import Bools, Ints, bounds_from, compacted, owners, runs, spans


@dataclass(frozen=True)
class Words:
    """The words of several texts, end to end, as indices into `vocabulary`."""

    vocabulary: list[str]
    ids: Ints
    bounds: Ints

    @cached_property
    def owners(self) -> Ints:
        """The number of the text that each word is in."""
        return owners(self.bounds)

    @cached_property
    def lengths(self) -> Ints:
        """How many words each text has."""
        return self.bounds[1:] - self.bounds[:-1]

    def keep(self, kept: Bools) -> "Words":
        """Return the same texts with only the words that are marked in `kept`."""
        return Words(self.vocabulary, self.ids[kept], bounds_from(kept)[self.bounds])

    def split_at(self, text: int) -> tuple["Words", "Words"]:
        """Return the texts before the one with this number, and the rest."""
        cut = self.bounds[text]
        before = Words(self.vocabulary, self.ids[:cut], self.bounds[: text + 1])
        return before, Words(self.vocabulary, self.ids[cut:], self.bounds[text:] - cut)

    def take(self, texts: Ints) -> "Words":
        """Return the texts with these numbers, in this order."""
        lengths = self.lengths[texts]
        return Words(self.vocabulary, self.ids[spans(self.bounds[texts], lengths)], bounds_from(lengths))

    def among(self, wanted: Iterable[str]) -> Bools:
        """Return, for each word in the texts, whether it is one of those wanted."""
        return np.fromiter(map(frozenset(wanted).__contains__, self.vocabulary), bool, len(self.vocabulary))[self.ids]

    def lists(self) -> list[list[str]]:
        """Return each text as a list of strings."""
        return runs(np.array(self.vocabulary, object)[self.ids].tolist(), self.bounds)


class Numbering(dict[str, int]):
    """Numbers for words, given out in the order in which the words are met. As a list, it is the vocabulary."""

    def __init__(self, first: Iterable[str] = ()) -> None:
        super().__init__(zip(dict.fromkeys(first), count()))

    def number(self, words: Iterable[str]) -> Ints:
        """Return each word's number. A new word gets the next one."""
        next_numbers = map(len, repeat(self))  # read anew for each word, so it grows with the vocabulary
        return np.fromiter(map(self.setdefault, words, next_numbers), np.int64)


def ngrams(texts: Words, size: int) -> Words:
    """Return each text's runs of `size` words, as numbers that are equal where the runs are, with no vocabulary.

    An n-gram's number has its words' numbers as digits, in the base of the vocabulary's size. One is computed at
    every word, and those that run past the end of their text are then left out.
    """
    grams, base = texts.ids, len(texts.vocabulary)
    for offset in range(1, min(size, int(texts.lengths.max(initial=0)))):
        grams = compacted(grams[:-1], base) * base + texts.ids[offset:]
    counts = np.maximum(texts.lengths - size + 1, 0)
    return Words([], grams[spans(texts.bounds[:-1], counts)], bounds_from(counts))
