"""Texts to words, the same however their half-spaces were typed.

A half-space separates words, as a space does. Verb prefixes and common suffixes are then joined to their word,
which needs no dictionary, where cutting a glued one off would.

Words are told apart by a 64-bit polynomial hash of their letters, so that only distinct words ever become strings.
That is three times as fast as splitting and looking up.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from persum_tools.arrays import Bools, Ints, bounds_from, bounds_of, changes, spans
from persum_tools.persian.characters import POSSESSIVES, SUFFIXES, SUFFIXES_AFTER_VOWEL, VERB_PREFIXES
from persum_tools.persian.folding import END, SPACE, fold, to_text
from persum_tools.persian.words import Numbering, Words

_EZAFE = "ی"
_PLAIN, _PREFIX, _SUFFIX, _SUFFIX_AFTER_VOWEL, _SUFFIX_OR_EZAFE, _BEFORE_PREFIX = range(6)
_AFFIXES = {
    **dict.fromkeys(VERB_PREFIXES, _PREFIX),
    **dict.fromkeys(("بر", "در", "باز", "فرا", "وا"), _BEFORE_PREFIX),
    **dict.fromkeys((*SUFFIXES, *POSSESSIVES, "هاست"), _SUFFIX),
    **dict.fromkeys(SUFFIXES_AFTER_VOWEL, _SUFFIX_AFTER_VOWEL),
    _EZAFE: _SUFFIX_OR_EZAFE,
}
_BASE = 0x9E3779B97F4A7C15
_SLOT_SHIFT = np.uint64(48)
_CHARACTERS_AT_ONCE = 400_000


def tokenize(texts: Sequence[str]) -> Words:
    cuts = np.flatnonzero(changes(bounds_of(texts)[:-1] // _CHARACTERS_AT_ONCE)).tolist()
    if len(cuts) <= 1:
        return _tokenize(texts)
    numbering, ids, lengths = Numbering(), [], []
    for part in (_tokenize(texts[start:stop]) for start, stop in pairwise([*cuts, len(texts)])):
        ids.append(numbering.number(part.vocabulary)[part.ids])
        lengths.append(part.lengths)
    return Words(list(numbering), np.concatenate(ids), bounds_from(np.concatenate(lengths)))


def _tokenize(texts: Sequence[str]) -> Words:
    codes = fold(texts)
    is_letter = codes > SPACE
    edges = np.flatnonzero(np.diff(is_letter, prepend=False))
    letters, cuts = codes[is_letter], bounds_from(edges[1::2] - edges[::2])
    bounds = np.append(0, edges[::2].searchsorted(np.flatnonzero(codes == END)))
    hasher = _Hasher(letters)
    hashes = hasher.of(cuts[:-1], cuts[1:])

    attached, is_ezafe = _attachments(hashes, letters[cuts[:-1] - 1], bounds)
    heads = np.flatnonzero(~attached)
    lasts = np.append(heads, len(hashes))[1:] - 1
    starts, ends = cuts[heads], cuts[lasts + 1] - is_ezafe[lasts]
    hashes, joined = hashes[heads], np.flatnonzero(lasts > heads)
    hashes[joined] = hasher.of(starts[joined], ends[joined])

    order = np.argsort(hashes)
    is_new = changes(hashes[order])
    ids = np.empty(len(order), np.int64)
    ids[order] = np.cumsum(is_new) - 1
    examples = order[is_new]
    return Words(_spell(letters, starts[examples], ends[examples]), ids, heads.searchsorted(bounds))


def _attachments(hashes: Ints, letters_before: Ints, bounds: Ints) -> tuple[Bools, Bools]:
    """Which pieces join the one before, and which of those are an ezafe, which folding drops when it is a hamza."""
    slots, known, kind_of = _affix_table()
    found = slots.take((hashes >> _SLOT_SHIFT).astype(np.int64))
    kinds = kind_of.take(found) * (known.take(found) == hashes)
    after_heh = letters_before == ord("ه")
    after_vowel = after_heh | (letters_before == ord("ی"))
    attached = np.zeros(len(hashes) + 1, bool)
    attached[:-1] = (kinds == _SUFFIX) | (kinds == _SUFFIX_OR_EZAFE) | ((kinds == _SUFFIX_AFTER_VOWEL) & after_vowel)
    attached[1:] |= kinds == _PREFIX
    attached[1:-1] |= (kinds[:-1] == _BEFORE_PREFIX) & (kinds[1:] == _PREFIX)
    attached[bounds] = False
    return attached[:-1], attached[:-1] & (kinds == _SUFFIX_OR_EZAFE) & after_heh


@cache
def _affix_table() -> tuple[Ints, Ints, Ints]:
    """Each affix's number by its hash's top bits, then hashes and kinds by number. 0 stands for no affix."""
    cuts = bounds_of(_AFFIXES)
    hashes = _Hasher(np.array(list(map(ord, "".join(_AFFIXES))), np.uint32)).of(cuts[:-1], cuts[1:])
    slots = np.zeros(2**16, np.uint8)
    slots[hashes >> _SLOT_SHIFT] = np.arange(len(hashes)) + 1
    assert np.count_nonzero(slots) == len(hashes), "two affixes share a slot"
    return slots, np.append(np.uint64(0), hashes), np.array([_PLAIN, *_AFFIXES.values()], np.uint8)


class _Hasher:
    """The hash of any stretch of letters, as a difference of running sums. Arithmetic wraps at 64 bits."""

    def __init__(self, letters: Ints) -> None:
        powers, self._inverses = _powers(max(12, len(letters).bit_length()))
        self._sums = np.zeros(len(letters) + 1, np.uint64)
        np.cumsum(letters * powers[: len(letters)], out=self._sums[1:])

    def of(self, starts: Ints, ends: Ints) -> Ints:
        return (self._sums.take(ends) - self._sums.take(starts)) * self._inverses.take(starts)


@lru_cache(maxsize=6)
def _powers(bits: int) -> tuple[Ints, Ints]:
    powers, inverses = (np.cumprod(np.full(2**bits, base, np.uint64)) for base in (_BASE, pow(_BASE, -1, 2**64)))
    return powers, inverses * np.uint64(_BASE)


def _spell(letters: Ints, starts: Ints, ends: Ints) -> list[str]:
    sizes = ends - starts + 1
    codes = letters.take(spans(starts, sizes), mode="clip")
    codes[np.cumsum(sizes) - 1] = SPACE
    return to_text(codes).split()
