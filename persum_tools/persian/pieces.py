"""Folded texts cut at their spaces, with few of the pieces ever made into strings.

Most pieces are short enough to fit in one integer, and most are repeats. Finding those in arrays, and looking up only
the others by their spelling, saves a quarter of a run of persum-rouge.
"""

import numpy as np

from persum_tools.core.arrays import Ints, spans
from persum_tools.core.words import Numbering
from persum_tools.persian.folding import fold_hamzas

_SPACE, _END = ord(" "), ord("\n")
_LETTERS = [*map(ord, "پچژکگی.0123456789"), *range(ord("a"), ord("z") + 1), *range(0x621, 0x64B)]
_OTHER = 0x80
_BYTES = np.full(max(_LETTERS) + 2, _OTHER, np.uint8)
_BYTES[_LETTERS] = np.arange(1, len(_LETTERS) + 1)
_FEW_PIECES = 600
"""Below this, finding the repeats costs more than it saves."""
_KEY_LETTERS = 8
_MASKS = np.array([256**length - 1 for length in range(_KEY_LETTERS + 1)], np.uint64)
_ANY_OTHER = np.uint64(0x8080808080808080)
_SCATTER = np.uint64(0x9E3779B97F4A7C15)
"""Knuth's multiplier, which spreads keys over the slots of a table."""


class Pieces:
    def __init__(self, codes: Ints) -> None:
        """`codes` are the code points of texts that each end in a line break."""
        is_letter = np.zeros(len(codes) + 1, bool)
        np.greater(codes, _SPACE, out=is_letter[1:])
        edges = np.flatnonzero(is_letter[:-1] != is_letter[1:])
        self.codes, self.starts, self.ends = codes, edges[::2].copy(), edges[1::2].copy()
        self.text_bounds = np.append(0, self.starts.searchsorted(np.flatnonzero(codes == _END)))

    def numbers(self, numbering: Numbering) -> Ints:
        if len(self.starts) < _FEW_PIECES:
            return numbering.number(fold_hamzas(str(self.codes.data, "utf-32-le")).split())
        models = self._models()
        new = np.flatnonzero(models == np.arange(len(models)))
        numbers = np.empty(len(models), np.int64)
        numbers[new] = numbering.number(self.spelled(new, new))
        return numbers.take(models)

    def spelled(self, firsts: Ints, lasts: Ints) -> list[str]:
        """The pieces from each first to its last, as one word."""
        sizes = self.ends[lasts] - self.starts[firsts] + 1
        codes = self.codes.take(spans(self.starts[firsts], sizes))
        codes[sizes.cumsum() - 1] = _END
        return fold_hamzas(str(codes[codes != _SPACE].data, "utf-32-le")).split()

    def _models(self) -> Ints:
        """For each piece, the first that is surely the same; in doubt, itself."""
        lengths, places = self.ends - self.starts, np.arange(len(self.starts))
        letters = np.append(_BYTES.take(self.codes, mode="clip"), np.zeros(_KEY_LETTERS, np.uint8))
        windows = np.ndarray(len(self.codes), "<u8", letters, strides=(1,))
        keys = windows[self.starts] & _MASKS.take(lengths, mode="clip")
        keys[np.flatnonzero((lengths > _KEY_LETTERS) | (keys & _ANY_OTHER != 0))] = 0
        bits = len(keys).bit_length() + 1
        slots = (keys * _SCATTER >> np.uint64(64 - bits)).view(np.int64)
        firsts = np.full(1 << bits, len(keys))
        np.minimum.at(firsts, slots, places)
        models = firsts.take(slots)
        return np.where((keys.take(models) == keys) & (keys != 0), models, places)
