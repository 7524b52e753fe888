"""ROUGE-L, ROUGE-Lsum and ROUGE-W: longest common subsequences, with ties broken as ROUGE-1.5.5 breaks them."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from persum_tools import limits
from persum_tools.arrays import Bools, Ints, bounds_from, changes, owners, runs, spans, totals
from persum_tools.errors import RecordError
from persum_tools.evaluation.comparisons import Comparisons, Matches
from persum_tools.persian.words import Words

WEIGHT = 1.2
_CELLS_AT_ONCE = 1_000_000
_UP, _LEFT, _DIAGONAL = 1, 2, 3


def rouge_l(comparisons: Comparisons) -> Matches:
    from rapidfuzz.distance.LCSseq import similarity

    words, lengths = comparisons.word_lists, comparisons.texts.lengths
    pairs = zip(comparisons.summaries.tolist(), comparisons.references.tolist(), strict=True)
    hits = np.array([similarity(words[summary], words[reference]) for summary, reference in pairs])
    return Matches(hits, lengths[comparisons.summaries], lengths[comparisons.references])


def rouge_lsum(comparisons: Comparisons) -> Matches:
    """Each reference line against every summary line; a summary's word counts no more often than it occurs."""
    hits = [sum(counted for _, counted in marks) for marks in _marks(comparisons, 1.0)]
    lengths = comparisons.texts.lengths
    return Matches(np.array(hits), lengths[comparisons.summaries], lengths[comparisons.references])


def rouge_w(comparisons: Comparisons) -> Matches:
    """Lsum that favours unbroken runs. The script weights a reference's length twice, so recall never reaches 1."""
    line_of, hits = comparisons.lines.owners.tolist(), []
    for marks in _marks(comparisons, WEIGHT):
        weight, run = 0.0, 0
        for (place, counted), (following, _) in pairwise([*marks, (0, False)]):
            run += counted
            line_goes_on = following > place and line_of[following] == line_of[place]
            if counted and not (line_goes_on and following == place + 1):
                weight, run = weight + run**WEIGHT, 0
            elif not line_goes_on:
                run = 0
        hits.append(weight)
    by_line = totals(owners(comparisons.line_bounds), comparisons.lines.lengths**WEIGHT, len(comparisons.groups))
    in_summary = comparisons.texts.lengths[comparisons.summaries] ** WEIGHT
    return Matches(np.array(hits), in_summary, by_line[comparisons.references] ** WEIGHT, WEIGHT)


def _marks(comparisons: Comparisons, weight: float) -> Iterator[list[tuple[int, bool]]]:
    """For each pair, the places of reference words on some common subsequence, and whether each still counts."""
    lines, starts, sizes = comparisons.lines, comparisons.line_bounds[:-1], np.diff(comparisons.line_bounds)
    theirs_per_pair = sizes[comparisons.references]
    pairs = owners(bounds_from(theirs_per_pair))
    ours_per_line = sizes[comparisons.summaries][pairs]
    theirs = np.repeat(spans(starts[comparisons.references], theirs_per_pair), ours_per_line)
    ours = spans(starts[comparisons.summaries][pairs], ours_per_line)
    pairs = np.repeat(pairs, ours_per_line)

    found = [np.zeros(0, np.int64)]
    for chunk in _chunks(lines.lengths[theirs], lines.lengths[ours]):
        marked = _align(_padded(lines, theirs[chunk], -1), _padded(lines, ours[chunk], -2), weight)
        rows, which = np.nonzero(marked)
        found.append(pairs[chunk][which] << 32 | lines.bounds[theirs[chunk] + 1][which] - len(marked) + rows)
    keys = np.unique(np.concatenate(found))
    bounds = (keys >> 32).searchsorted(np.arange(len(comparisons.summaries) + 1))
    words = lines.ids.tolist()
    for summary, places in zip(comparisons.summaries.tolist(), runs((keys & 0xFFFFFFFF).tolist(), bounds), strict=True):
        unused, marks = Counter(comparisons.word_lists[summary]), []
        for place in places:
            unused[words[place]] -= 1
            marks.append((place, unused[words[place]] >= 0))
        yield marks


def _chunks(heights: Ints, widths: Ints) -> Iterator[Ints]:
    """Line pairs of about the same shape, so that little work goes into padding."""
    if (heights * widths).max(initial=0) > limits.LINE_PAIR_CELLS:
        raise RecordError("lines are too long for rougeLsum and rougeW; put one sentence on a line, or use rougeL")
    shapes = (3 * np.log2(heights + 4)).astype(int) * 100 + (3 * np.log2(widths + 4)).astype(int)
    order = np.flatnonzero(heights * widths)
    order = order[np.argsort(shapes[order], kind="stable")]
    for alike in np.split(order, np.flatnonzero(changes(shapes[order])))[1:]:
        step = max(1, _CELLS_AT_ONCE // int(heights[alike].max() * widths[alike].max()))
        yield from np.split(alike, range(step, len(alike), step))


def _padded(lines: Words, chosen: Ints, padding: int) -> Ints:
    """One line per column, with padding above it, where it changes no path."""
    places = lines.bounds[chosen + 1] + np.arange(-lines.lengths[chosen].max(), 0)[:, None]
    return np.where(places >= lines.bounds[chosen], lines.ids[np.maximum(places, 0)], padding).astype(np.int32)


def _align(theirs: Ints, ours: Ints, weight: float) -> Bools:
    """Which of their words lie on each column's weighted LCS. Tables are filled an anti-diagonal at a time."""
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
