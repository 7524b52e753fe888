"""Folded texts cut at their spaces, with few of the pieces ever made into strings.

Most pieces are repeats, and short enough to fit in one integer at a byte a letter. A hash table of those integers,
held in an array, finds the first use of each. Of the pieces of «در شهر در راه», only the first, second and fourth are
spelled and looked up; the third takes the number of the first. This saves a quarter of a run of persum-rouge.
"""

import numpy as np

from persum_tools.core.arrays import Ints, spans
from persum_tools.core.words import Numbering
from persum_tools.persian.folding import spell

_SPACE = ord(" ")
_END = ord("\n")
# With fewer pieces than this, finding the repeats costs more than it saves.
_FEW_PIECES = 600

# The characters that have a byte of their own: Persian and English letters, digits and the decimal point.
_USUAL_LETTERS = [*map(ord, "پچژکگی.0123456789"), *range(ord("a"), ord("z") + 1), *range(ord("ء"), ord("ي") + 1)]
# The byte of every other character. It is the only one with the top bit set.
_OTHER = 0x80
# The byte of each code point. The last entry serves for all higher ones.
_BYTES = np.full(max(_USUAL_LETTERS) + 2, _OTHER, np.uint8)
_BYTES[_USUAL_LETTERS] = np.arange(1, len(_USUAL_LETTERS) + 1)

# How many letters fit in a key.
_KEY_LETTERS = 8
# For each length of a piece, the bits of a key that its letters fill.
_MASKS = np.array([256**length - 1 for length in range(_KEY_LETTERS + 1)], np.uint64)
# The top bit of each byte of a key.
_ANY_OTHER = np.uint64(0x8080808080808080)
# The key of a piece that is too long or has an unusual letter. Such a piece is always spelled.
_NO_KEY = 0
# Knuth's multiplier, which spreads keys over the slots of a table.
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


class Pieces:
    """The pieces of folded texts, given as code points in which each text ends in a line break.

    Piece i is `codes[starts[i]:ends[i]]`, and `text_bounds` divides the pieces among the texts.
    """

    def __init__(self, codes: Ints) -> None:
        is_letter = np.zeros(len(codes) + 1, bool)
        np.greater(codes, _SPACE, out=is_letter[1:])
        edges = np.flatnonzero(is_letter[:-1] != is_letter[1:])
        self.codes = codes
        self.starts = edges[::2].copy()
        self.ends = edges[1::2].copy()
        self.text_bounds = np.concatenate(([0], self.starts.searchsorted(np.flatnonzero(codes == _END))))

    def numbers(self, numbering: Numbering) -> Ints:
        """Return each piece's number, adding the new ones to the numbering."""
        if len(self.starts) < _FEW_PIECES:
            return numbering.number(spell(self.codes).split())
        originals = self._originals()
        new = np.flatnonzero(originals == np.arange(len(originals)))
        numbers = np.empty(len(originals), np.int64)
        numbers[new] = numbering.number(self.spelled(new, new))
        return numbers.take(originals)

    def spelled(self, firsts: Ints, lasts: Ints) -> list[str]:
        """Return one word for each i, made of the pieces from `firsts[i]` to `lasts[i]` with nothing between them."""
        sizes = self.ends[lasts] - self.starts[firsts] + 1  # with the character after, which becomes a line break
        codes = self.codes.take(spans(self.starts[firsts], sizes))
        codes[sizes.cumsum() - 1] = _END
        return spell(codes[codes != _SPACE]).split()

    def _originals(self) -> Ints:
        """Return, for each piece, the place of the first piece that is surely the same, or else its own place."""
        keys = self._keys()
        places = np.arange(len(keys))
        slot_bits = len(keys).bit_length() + 1
        slots = (keys * _SCATTER >> np.uint64(64 - slot_bits)).view(np.int64)
        first_in_slot = np.full(1 << slot_bits, len(keys))
        np.minimum.at(first_in_slot, slots, places)
        candidates = first_in_slot.take(slots)
        is_same = (keys.take(candidates) == keys) & (keys != _NO_KEY)  # other keys may share the slot
        return np.where(is_same, candidates, places)

    def _keys(self) -> Ints:
        """Return each piece's letters as one integer, or `_NO_KEY`."""
        lengths = self.ends - self.starts
        letters = np.append(_BYTES.take(self.codes, mode="clip"), np.zeros(_KEY_LETTERS, np.uint8))
        # Element i of this view is the eight bytes that start at letter i.
        windows = np.ndarray(len(self.codes), "<u8", letters, strides=(1,))
        keys = windows[self.starts] & _MASKS.take(lengths, mode="clip")
        keys[np.flatnonzero((lengths > _KEY_LETTERS) | (keys & _ANY_OTHER != 0))] = _NO_KEY
        return keys
