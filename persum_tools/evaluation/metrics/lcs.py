"""Which words of one line lie on its longest common subsequence with another, for many pairs of lines at once.

Lines are columns of word numbers, padded above. Ties are broken as ROUGE-1.5.5 and Google's scorer break them:
from the end, a match if there is one, else up, else left.
"""

from typing import Any

import numpy as np

from persum_tools.core.arrays import Bools, Ints

WORD_BITS = 64
_UP, _LEFT, _DIAGONAL = 1, 2, 3


def mark_plain(theirs: Ints, ours: Ints) -> Bools:
    """Bit-parallel (Hyyrö, 2004): a column of the table is one integer, with a 0 bit where the length grows."""
    height, count = theirs.shape
    kind = np.min_scalar_type((1 << height) - 1)  # Python's own integers, past 64 bits
    matches = _match_bits(theirs[:WORD_BITS], ours).astype(kind, copy=False)
    for first in range(WORD_BITS, height, WORD_BITS):
        matches |= _match_bits(theirs[first : first + WORD_BITS], ours).astype(kind) << first
    everything = np.full(count, (1 << height) - 1, kind)
    column, stops = everything, []
    for match in matches:
        reached = column & match
        column = ((column + reached) | (column - reached)) & everything
        stops.append(match | (column ^ everything))

    marked, remaining = np.zeros(count, kind), everything
    for match, stop in zip(matches[::-1], stops[::-1], strict=True):
        remaining = _filled(remaining & stop)  # go up to the last stop
        found = (remaining ^ remaining >> 1) & match
        marked |= found
        remaining ^= found
    return (marked >> np.arange(height).astype(kind)[:, None] & 1).astype(bool)


def _match_bits(theirs: Ints, ours: Ints) -> Ints:
    """For each of our words, a bit for each of at most 64 rows that has it too."""
    bits = np.zeros(ours.shape, np.min_scalar_type((1 << len(theirs)) - 1))
    for first in range(0, len(theirs), 8):
        rows = enumerate(theirs[first : first + 8])
        byte = sum((ours == row).view(np.uint8) * np.uint8(1 << bit) for bit, row in rows)
        bits |= np.asarray(byte).astype(bits.dtype) << first
    return bits


def _filled(numbers: Any) -> Any:
    """Each number with every bit below its highest set."""
    if numbers.dtype == object:
        return np.array([(1 << number.bit_length()) - 1 for number in numbers], object)
    for shift in range((8 * numbers.itemsize - 1).bit_length()):
        numbers |= numbers >> (1 << shift)
    return numbers


def mark_weighted(theirs: Ints, ours: Ints, weight: float) -> Bools:
    """Where a run of k matches is worth k ** weight. The tables are filled an anti-diagonal at a time."""
    (height, count), width = theirs.shape, len(ours)
    worth = np.arange(min(height, width) + 2) ** weight
    best, run = np.zeros((3, height + 1, count)), np.zeros((3, height + 1, count), np.int32)
    moves = np.zeros((height + 1, width + 1, count), np.uint8)
    for diagonal in range(2, height + width + 1):
        low, high = max(1, diagonal - width), min(height, diagonal - 1) + 1
        now, last, before = diagonal % 3, (diagonal - 1) % 3, (diagonal - 2) % 3
        equal = theirs[low - 1 : high - 1] == ours[diagonal - high : diagonal - low][::-1]
        above, left = best[last, low - 1 : high - 1], best[last, low:high]
        move = (above < left).view(np.uint8) + np.uint8(_UP)
        np.maximum(above, left, out=best[now, low:high])
        run[now, low:high] = 0
        rows, columns = np.divmod(np.flatnonzero(equal), count)
        length = run[before, rows + low - 1, columns]
        best[now, rows + low, columns] = best[before, rows + low - 1, columns] + worth[length + 1] - worth[length]
        run[now, rows + low, columns], move[rows, columns] = length + 1, _DIAGONAL
        moves[np.arange(low, high), diagonal - np.arange(low, high)] = move

    marked, columns = np.zeros((height + 1, count), bool), np.arange(count)
    row, place = np.full(count, height), np.full(count, width)
    while (move := moves[row, place, columns]).any():
        marked[row, columns] |= move == _DIAGONAL
        row, place = row - (move & _UP > 0), place - (move & _LEFT > 0)
    return marked[1:]
