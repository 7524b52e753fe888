"""Texts as arrays of word numbers, the same however their half-spaces were typed.

A half-space separates words, as a space does. Verb prefixes and common suffixes are then joined to their word,
which needs no dictionary, where cutting a glued one off would.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from persum_tools.arrays import Bools, Ints, bounds_from, owners, runs, spans, with_room_for
from persum_tools.persian.characters import POSSESSIVES, SUFFIXES, SUFFIXES_AFTER_VOWEL, VERB_PREFIXES
from persum_tools.persian.folding import END, fold

_EZAFE = "ی"
_PLAIN, _PREFIX, _SUFFIX, _SUFFIX_AFTER_VOWEL = range(4)
_AFFIXES = {
    **dict.fromkeys(VERB_PREFIXES, _PREFIX),
    **dict.fromkeys((*SUFFIXES, *POSSESSIVES, _EZAFE), _SUFFIX),
    **dict.fromkeys(SUFFIXES_AFTER_VOWEL, _SUFFIX_AFTER_VOWEL),
}


@dataclass(frozen=True)
class Words:
    """The words of several texts, end to end, as indices into `vocabulary`."""

    vocabulary: list[str]
    ids: Ints
    bounds: Ints

    @cached_property
    def owners(self) -> Ints:
        return owners(self.bounds)

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.bounds)

    def keep(self, kept: Bools) -> "Words":
        return Words(self.vocabulary, self.ids[kept], bounds_from(kept)[self.bounds])

    def section(self, start: int, stop: int) -> "Words":
        """The texts from start to stop."""
        bounds = self.bounds[start : stop + 1]
        return Words(self.vocabulary, self.ids[bounds[0] : bounds[-1]], bounds - bounds[0])

    def among(self, wanted: Iterable[str]) -> Bools:
        """For each word in the texts, whether it is one of those wanted."""
        return np.fromiter(map(frozenset(wanted).__contains__, self.vocabulary), bool, len(self.vocabulary))[self.ids]

    def lists(self) -> list[list[str]]:
        return runs(np.array(self.vocabulary, object)[self.ids].tolist(), self.bounds)


class Numbering(defaultdict[str, int]):
    """Gives each new word the next number."""

    def __init__(self, first: Iterable[str] = ()) -> None:
        super().__init__(count().__next__)
        self.number(first)

    def number(self, words: Iterable[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, words), np.int64)


def tokenize(texts: Sequence[str]) -> Words:
    numbering = Numbering([END])
    pieces = fold(texts).split()
    ids = _join_affixes(pieces, numbering.number(pieces), numbering)
    ends = np.flatnonzero(ids == 0)
    return Words(list(numbering)[1:], ids[ids != 0] - 1, np.concatenate(([0], ends - np.arange(len(ends)))))


def ngrams(texts: Words, size: int) -> Words:
    """Each text's n-grams, as numbers that are equal where the n-grams are."""
    grams, base = texts.ids, len(texts.vocabulary)
    for offset in range(1, min(size, int(texts.lengths.max(initial=0)))):
        grams = with_room_for(grams[:-1], base) * base + texts.ids[offset:]
    counts = np.maximum(texts.lengths - size + 1, 0)
    return Words([], grams[spans(texts.bounds[:-1], counts)], bounds_from(counts))


def _join_affixes(pieces: list[str], ids: Ints, numbering: Numbering) -> Ints:
    kind_of = np.full(len(numbering), _PLAIN, np.uint8)
    for affix in _AFFIXES.keys() & numbering.keys():
        kind_of[numbering[affix]] = _AFFIXES[affix]
    kinds = kind_of[ids]
    attached = kinds == _SUFFIX
    attached[1:] |= kinds[:-1] == _PREFIX
    doubtful = np.flatnonzero(kinds == _SUFFIX_AFTER_VOWEL)
    attached[doubtful] |= np.array([pieces[place - 1][-1] in "هی" for place in doubtful.tolist()], bool)
    attached &= (ids != 0) & np.roll(ids != 0, 1)
    edges = np.flatnonzero(attached[1:] != attached[:-1])
    starts, stops = edges[::2], edges[1::2] + 1
    joined = (_join(pieces[start:stop]) for start, stop in zip(starts.tolist(), stops.tolist(), strict=True))
    ids[starts] = numbering.number(joined)
    return ids[~attached]


def _join(parts: list[str]) -> str:
    if parts[-1] == _EZAFE and parts[-2][-1] == "ه":  # the ezafe is as often a hamza above, which folding drops
        parts.pop()
    return "".join(parts)
