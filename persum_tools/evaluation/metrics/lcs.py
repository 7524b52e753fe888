"""Which words of one line lie on its longest common subsequence with another, for many pairs of lines at once.

For their line "a b c d" and our line "b x d", the subsequence is "b d", so their words are marked no, yes, no, yes.
Both functions take a column of word numbers for each line, padded above, and give a column of marks for each of
theirs. Each fills the usual table of subsequence lengths, with a row for each of their words and a column for each of
ours, and walks back from its last cell. Ties are broken as ROUGE-1.5.5 and Google's scorer break them: a match if there
is one, else up, else left.
"""

from typing import Any

import numpy as np

from persum_tools.core.arrays import Bools, Ints

# The bits in numpy's widest integer. Longer lines need Python's own integers, which are slower.
WORD_BITS = 64
# The bit of a step back to their previous word.
_UP = 1
# The bit of a step back to our previous word.
_LEFT = 2
# A match, which steps back in both lines.
_DIAGONAL = _UP | _LEFT


def mark_plain(theirs: Ints, ours: Ints) -> Bools:
    """Mark their words that lie on the longest common subsequence.

    It is bit-parallel (Hyyrö, 2004): a column of the table is one integer, with a 0 bit where the length grows.
    """
    height, count = theirs.shape
    kind = np.min_scalar_type((1 << height) - 1)  # Python's own integers, past 64 bits
    matches = _match_bits(theirs[:WORD_BITS], ours).astype(kind, copy=False)
    for first in range(WORD_BITS, height, WORD_BITS):
        matches |= _match_bits(theirs[first : first + WORD_BITS], ours).astype(kind) << first
    everything = np.full(count, (1 << height) - 1, kind)

    # Forward, through our words. The walk back will stop going up at a match, or where the length grows.
    column, stops = everything, []
    for match in matches:
        reached = column & match
        column = ((column + reached) | (column - reached)) & everything
        stops.append(match | (column ^ everything))

    # Backward. `remaining` has a bit for each row that the walk has not left behind.
    marked, remaining = np.zeros(count, kind), everything
    for match, stop in zip(matches[::-1], stops[::-1], strict=True):
        remaining = _filled(remaining & stop)  # go up to the last stop
        current_row = remaining ^ (remaining >> 1)
        found = current_row & match
        marked |= found
        remaining ^= found
    rows = np.arange(height).astype(kind)[:, None]
    return ((marked >> rows) & 1).astype(bool)


def _match_bits(theirs: Ints, ours: Ints) -> Ints:
    """Give each of our words an integer with a bit for each of their words, of at most 64, that is the same."""
    bits = np.zeros(ours.shape, np.min_scalar_type((1 << len(theirs)) - 1))
    for first in range(0, len(theirs), 8):
        rows = enumerate(theirs[first : first + 8])
        byte = sum((ours == row).view(np.uint8) * np.uint8(1 << bit) for bit, row in rows)
        bits |= np.asarray(byte).astype(bits.dtype) << first
    return bits


def _filled(numbers: Any) -> Any:
    """Set every bit below each number's highest, so that 0b0100 becomes 0b0111."""
    if numbers.dtype == object:
        return np.array([(1 << number.bit_length()) - 1 for number in numbers], object)
    for shift in range((8 * numbers.itemsize - 1).bit_length()):
        numbers |= numbers >> (1 << shift)
    return numbers


def mark_weighted(theirs: Ints, ours: Ints, weight: float) -> Bools:
    """Mark their words on the best common subsequence, where an unbroken run of k matches is worth k ** weight."""
    moves = _best_moves(theirs, ours, weight)
    height, count = theirs.shape
    marked, pairs = np.zeros((height + 1, count), bool), np.arange(count)
    row, place = np.full(count, height), np.full(count, len(ours))
    while (move := moves[row, place, pairs]).any():
        marked[row, pairs] |= move == _DIAGONAL
        row = row - ((move & _UP) > 0)
        place = place - ((move & _LEFT) > 0)
    return marked[1:]


def _best_moves(theirs: Ints, ours: Ints, weight: float) -> Ints:
    """Give each cell of each pair's table the step by which it is best reached. Row 0 and column 0 have none.

    A cell needs only the two anti-diagonals before its own, so the tables are filled an anti-diagonal at a time.
    """
    (height, count), width = theirs.shape, len(ours)
    worth = np.arange(min(height, width) + 2) ** weight
    # For the last three anti-diagonals: each cell's best worth, and the length of the run of matches that ends in it.
    best = np.zeros((3, height + 1, count))
    run = np.zeros((3, height + 1, count), np.int32)
    moves = np.zeros((height + 1, width + 1, count), np.uint8)
    for diagonal in range(2, height + width + 1):
        low, high = max(1, diagonal - width), min(height, diagonal - 1) + 1  # the rows that it crosses
        now, last, before = diagonal % 3, (diagonal - 1) % 3, (diagonal - 2) % 3

        # Without a match, a cell is as good as the better of its neighbours.
        above, left = best[last, low - 1 : high - 1], best[last, low:high]
        move = (above < left).view(np.uint8) + np.uint8(_UP)  # _LEFT where left is better, far faster than np.where
        np.maximum(above, left, out=best[now, low:high])
        run[now, low:high] = 0

        # A match makes the run that ends diagonally before it one longer.
        equal = theirs[low - 1 : high - 1] == ours[diagonal - high : diagonal - low][::-1]
        offsets, pairs = np.divmod(np.flatnonzero(equal), count)
        rows = offsets + low
        length = run[before, rows - 1, pairs]
        best[now, rows, pairs] = best[before, rows - 1, pairs] + worth[length + 1] - worth[length]
        run[now, rows, pairs] = length + 1
        move[offsets, pairs] = _DIAGONAL

        moves[np.arange(low, high), diagonal - np.arange(low, high)] = move
    return moves
