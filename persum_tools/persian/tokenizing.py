"""Cutting texts into words, the same however their half-spaces were typed.

A half-space separates pieces, as a space does. Verb prefixes and common suffixes are then joined to their word, which
needs no dictionary, where cutting a glued one off would. So «کتاب‌ها می‌رسند», «کتاب ها می رسند» and «کتابها میرسند» all
give the two words «کتابها» and «میرسند». Joining in arrays, not in a loop over the pieces, saves a tenth of a run.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from persum_tools.core.arrays import Bools, Ints, bounds_from, bounds_of, changes
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.characters import POSSESSIVES, PREVERBS, SUFFIXES, SUFFIXES_AFTER_VOWEL, VERB_PREFIXES
from persum_tools.persian.folding import folded_codes
from persum_tools.persian.pieces import Pieces

# The kinds of piece. A plain one joins nothing of its own accord.
_PLAIN = 0
# A prefix joins the piece after it.
_PREFIX = 1
# A preverb joins a prefix after it, as in «بر می گردد».
_PREVERB = 2
# A suffix joins the piece before it.
_SUFFIX = 3
# So does the «ی» of ezafe. After heh it is not spelled, since the hamza of «خانهٔ» is not.
_EZAFE = 4
# This kind joins the piece before it only if that ends in heh or yeh.
_SUFFIX_AFTER_VOWEL = 5

_KIND_OF_AFFIX = {
    **dict.fromkeys(VERB_PREFIXES, _PREFIX),
    **dict.fromkeys(PREVERBS, _PREVERB),
    **dict.fromkeys((*SUFFIXES, *POSSESSIVES, "هاست"), _SUFFIX),
    "ی": _EZAFE,
    **dict.fromkeys(SUFFIXES_AFTER_VOWEL, _SUFFIX_AFTER_VOWEL),
}
# The affixes are numbered first, so a piece's number is a place in this array, or lies past its end and is plain.
_KIND_BY_NUMBER = np.array([*_KIND_OF_AFFIX.values(), _PLAIN])

# Whether two pieces always join, by the kind of the first (the row) and of the second (the column).
_ALWAYS_JOIN = np.zeros((6, 6), bool)
_ALWAYS_JOIN[:, [_SUFFIX, _EZAFE]] = True
_ALWAYS_JOIN[_PREFIX, :] = True
_ALWAYS_JOIN[_PREVERB, _PREFIX] = True

_HEH = ord("ه")
_YEH = ord("ی")
# Few enough that their arrays stay in the processor's cache.
_CHARACTERS_AT_ONCE = 500_000


def tokenize(texts: Sequence[str]) -> Words:
    """Return the folded words of each text. The vocabulary may also hold pieces that no text has as a word."""
    numbering = Numbering(_KIND_OF_AFFIX)
    if sum(map(len, texts)) <= _CHARACTERS_AT_ONCE:
        ids, lengths = _number_words(texts, numbering)
    else:
        part_of_text = bounds_of(texts)[:-1] // _CHARACTERS_AT_ONCE
        cuts = [*np.flatnonzero(changes(part_of_text)).tolist(), len(texts)]
        parts = [_number_words(texts[start:stop], numbering) for start, stop in pairwise(cuts)]
        ids = np.concatenate([part_ids for part_ids, _ in parts])
        lengths = np.concatenate([part_lengths for _, part_lengths in parts])
    return Words(list(numbering), ids, bounds_from(lengths))


def _number_words(texts: Sequence[str], numbering: Numbering) -> tuple[Ints, Ints]:
    """Return the numbers of the texts' words, end to end, and how many words each text has."""
    pieces = Pieces(folded_codes(texts))
    ids = pieces.numbers(numbering)
    kinds = _KIND_BY_NUMBER.take(ids, mode="clip")
    last_letters = pieces.codes[pieces.ends - 1]
    is_attached = _find_attached(kinds, last_letters, pieces.text_bounds)

    # Each word of several pieces is spelled whole, and its number replaces that of its first piece.
    edges = np.flatnonzero(is_attached[:-1] != is_attached[1:])
    firsts, lasts = edges[::2], edges[1::2]
    ends_unspelled = (kinds[lasts] == _EZAFE) & (last_letters[lasts - 1] == _HEH)
    ids[firsts] = numbering.number(pieces.spelled(firsts, lasts - ends_unspelled))

    word_starts = np.flatnonzero(~is_attached[:-1])
    bounds = word_starts.searchsorted(pieces.text_bounds)
    return ids[word_starts], bounds[1:] - bounds[:-1]


def _find_attached(kinds: Ints, last_letters: Ints, text_bounds: Ints) -> Bools:
    """Return whether each piece joins the one before it, with one more False after the last piece."""
    ends_in_vowel = (last_letters == _HEH) | (last_letters == _YEH)
    is_attached = np.zeros(len(kinds) + 1, bool)
    is_attached[1:-1] = _ALWAYS_JOIN[kinds[:-1], kinds[1:]] | (ends_in_vowel[:-1] & (kinds[1:] == _SUFFIX_AFTER_VOWEL))
    is_attached[text_bounds] = False
    return is_attached
