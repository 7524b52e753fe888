"""Texts to words, the same however their half-spaces were typed.

A half-space separates words, as a space does. Verb prefixes and common suffixes are then joined to their word,
which needs no dictionary, where cutting a glued one off would. Joining in arrays, not in a loop over the pieces,
saves a tenth of a run.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from persum_tools.core.arrays import Bools, Ints, bounds_of, changes
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.characters import POSSESSIVES, SUFFIXES, SUFFIXES_AFTER_VOWEL, VERB_PREFIXES
from persum_tools.persian.folding import fold

_TEXT_END = "|"
_PLAIN, _END, _PREFIX, _BEFORE_PREFIX, _SUFFIX, _EZAFE, _SUFFIX_AFTER_VOWEL = range(7)
_KINDS = {
    _TEXT_END: _END,
    **dict.fromkeys(VERB_PREFIXES, _PREFIX),
    **dict.fromkeys(("بر", "در", "باز", "فرا", "وا"), _BEFORE_PREFIX),
    **dict.fromkeys((*SUFFIXES, *POSSESSIVES, "هاست"), _SUFFIX),
    "ی": _EZAFE,
    **dict.fromkeys(SUFFIXES_AFTER_VOWEL, _SUFFIX_AFTER_VOWEL),
}
_KIND_BY_NUMBER = np.array([*_KINDS.values(), _PLAIN])
_JOINS = np.zeros((7, 7), bool)
"""By the kinds of a piece and of the next one."""
_JOINS[:, [_SUFFIX, _EZAFE]] = _JOINS[_PREFIX, :] = _JOINS[_BEFORE_PREFIX, _PREFIX] = True
_JOINS[_END, :] = _JOINS[:, _END] = False
_CHARACTERS_AT_ONCE = 100_000
"""Few enough that their pieces, as strings, stay in the processor's cache."""


def tokenize(texts: Sequence[str]) -> Words:
    """The vocabulary may also hold affixes that no text has as a word."""
    numbering = Numbering(_KINDS)  # first, so that a small number tells an affix
    cuts = np.flatnonzero(changes(bounds_of(texts)[:-1] // _CHARACTERS_AT_ONCE)).tolist() or [0]
    ids = np.concatenate([_number(texts[start:stop], numbering) for start, stop in pairwise([*cuts, len(texts)])])
    ends = np.flatnonzero(ids == 0)
    return Words(list(numbering)[1:], ids[ids > 0] - 1, np.append(0, ends - np.arange(len(ends))))


def _number(texts: Sequence[str], numbering: Numbering) -> Ints:
    """The numbers of the texts' words, with 0 after each text."""
    pieces = fold(texts).replace("\n", f" {_TEXT_END} ").split()
    ids = numbering.number(pieces)
    kinds = _KIND_BY_NUMBER.take(ids, mode="clip")
    is_attached = np.append(False, _JOINS[kinds[:-1], kinds[1:]])[: len(ids)]
    is_attached[_after("هی", pieces, kinds == _SUFFIX_AFTER_VOWEL)] = True
    is_spelled = np.ones(len(ids), bool)
    is_spelled[_after("ه", pieces, kinds == _EZAFE)] = False  # as the hamza of «خانهٔ» is not

    starts = np.flatnonzero(~is_attached[:-1] & is_attached[1:])
    lasts = np.flatnonzero(is_attached[:-1] & ~is_attached[1:])
    parts = map(pieces.__getitem__, map(slice, starts.tolist(), (lasts + is_spelled[lasts]).tolist()))
    ids[starts] = numbering.number(map("".join, parts))
    return ids[~is_attached]


def _after(letters: str, pieces: list[str], wanted: Bools) -> list[int]:
    """The places of the wanted pieces that follow one of these letters."""
    return [place for place in np.flatnonzero(wanted).tolist() if pieces[place - 1][-1] in letters]
