"""Texts to words, the same however their half-spaces were typed.

A half-space separates words, as a space does. Verb prefixes and common suffixes are then joined to their word,
which needs no dictionary, where cutting a glued one off would. Joining in arrays, not in a loop over the pieces,
saves a tenth of a run.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from persum_tools.core.arrays import Ints, bounds_from, bounds_of, changes
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.characters import POSSESSIVES, SUFFIXES, SUFFIXES_AFTER_VOWEL, VERB_PREFIXES
from persum_tools.persian.folding import folded_codes
from persum_tools.persian.pieces import Pieces

_PLAIN, _PREFIX, _BEFORE_PREFIX, _SUFFIX, _EZAFE, _SUFFIX_AFTER_VOWEL = range(6)
_KINDS = {
    **dict.fromkeys(VERB_PREFIXES, _PREFIX),
    **dict.fromkeys(("بر", "در", "باز", "فرا", "وا"), _BEFORE_PREFIX),
    **dict.fromkeys((*SUFFIXES, *POSSESSIVES, "هاست"), _SUFFIX),
    "ی": _EZAFE,
    **dict.fromkeys(SUFFIXES_AFTER_VOWEL, _SUFFIX_AFTER_VOWEL),
}
_KIND_BY_NUMBER = np.array([*_KINDS.values(), _PLAIN])
_JOINS = np.zeros((6, 6), bool)
"""By the kinds of a piece and of the next one."""
_JOINS[:, [_SUFFIX, _EZAFE]] = _JOINS[_PREFIX, :] = _JOINS[_BEFORE_PREFIX, _PREFIX] = True
_HEH, _YEH = map(ord, "هی")
_CHARACTERS_AT_ONCE = 500_000
"""Few enough that their arrays stay in the processor's cache."""


def tokenize(texts: Sequence[str]) -> Words:
    """The vocabulary may also hold affixes that no text has as a word."""
    numbering = Numbering(_KINDS)  # first, so that a small number tells an affix
    if sum(map(len, texts)) <= _CHARACTERS_AT_ONCE:
        ids, lengths = _number(texts, numbering)
    else:
        cuts = np.flatnonzero(changes(bounds_of(texts)[:-1] // _CHARACTERS_AT_ONCE)).tolist()
        parts = [_number(texts[start:stop], numbering) for start, stop in pairwise([*cuts, len(texts)])]
        ids, lengths = map(np.concatenate, zip(*parts, strict=True))
    return Words(list(numbering), ids, bounds_from(lengths))


def _number(texts: Sequence[str], numbering: Numbering) -> tuple[Ints, Ints]:
    """The numbers of the texts' words, and how many each text has."""
    pieces = Pieces(folded_codes(texts))
    ids = pieces.numbers(numbering)
    kinds = _KIND_BY_NUMBER.take(ids, mode="clip")
    endings = pieces.codes[pieces.ends - 1]
    is_attached = np.zeros(len(ids) + 1, bool)
    is_attached[1:-1] = _JOINS[kinds[:-1], kinds[1:]]
    is_attached[1:-1] |= (kinds[1:] == _SUFFIX_AFTER_VOWEL) & ((endings == _HEH) | (endings == _YEH))[:-1]
    is_attached[pieces.text_bounds] = False

    edges = np.flatnonzero(is_attached[:-1] != is_attached[1:])
    firsts, lasts = edges[::2], edges[1::2]
    is_unspelled = (kinds[lasts] == _EZAFE) & (endings[lasts - 1] == _HEH)  # as the hamza of «خانهٔ» is
    ids[firsts] = numbering.number(pieces.spelled(firsts, lasts - is_unspelled))
    words = np.flatnonzero(~is_attached[:-1])
    bounds = words.searchsorted(pieces.text_bounds)
    return ids[words], bounds[1:] - bounds[:-1]
