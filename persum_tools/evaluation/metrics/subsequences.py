"""ROUGE-L, ROUGE-Lsum and ROUGE-W: longest common subsequences."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from persum_tools.core import limits
from persum_tools.core.arrays import (
    Bools,
    Ints,
    bounds_from,
    changes,
    owners,
    pair_keys,
    spans,
    split_keys,
    totals,
)
from persum_tools.core.errors import RecordError
from persum_tools.core.words import Words
from persum_tools.evaluation.metrics import lcs
from persum_tools.evaluation.metrics.comparisons import Comparisons, Matches

WEIGHT = 1.2
_LONG_PAIR_CELLS = 10_000_000
_CELLS_AT_ONCE = 10_000_000
_PLAIN_SHAPES = np.array([32, lcs.WORD_BITS, 200, 1000])
_WEIGHTED_SHAPES = np.array([16, 32, 64, 200, 1000])


def rouge_l(comparisons: Comparisons) -> Matches:
    from rapidfuzz.distance.LCSseq import similarity

    texts, lengths = comparisons.texts, comparisons.texts.lengths
    if len(texts.vocabulary) > sys.maxunicode:
        raise RecordError("too many different words for rougeL; score shorter texts, or leave it out of --metrics")
    whole = _as_characters(texts.ids)
    strings = [whole[start:end] for start, end in pairwise(texts.bounds.tolist())]
    hits = []
    for summary, reference in comparisons.pairs:
        pair = strings[summary], strings[reference]
        hits.append(similarity(*(_condensed(*pair) if len(pair[0]) * len(pair[1]) > _LONG_PAIR_CELLS else pair)))
    return Matches(np.array(hits), lengths[comparisons.summaries], lengths[comparisons.references])


def _as_characters(words: Ints) -> str:
    """A character for each word, which is the form that rapidfuzz reads fastest."""
    return str(words.astype("<u4").data, "utf-32-le", "surrogatepass")


def _condensed(one: str, other: str) -> tuple[str, str]:
    """Only the words that both have, the commonest first in the alphabet. On books, this halves rapidfuzz's time."""
    ours, theirs = (np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4") for text in (one, other))
    size = max(ours.max(), theirs.max()) + 1
    meetings = np.bincount(ours, minlength=size) * np.bincount(theirs, minlength=size)
    ranks = np.argsort(np.argsort(-meetings))
    return _as_characters(ranks[ours[meetings[ours] > 0]]), _as_characters(ranks[theirs[meetings[theirs] > 0]])


def rouge_lsum(comparisons: Comparisons) -> Matches:
    """Each reference line against every summary line; a summary's word counts no more often than it occurs."""
    pairs, _, counted = _marks(comparisons, lcs.mark_plain, _PLAIN_SHAPES)
    hits, lengths = totals(pairs, counted, len(comparisons.summaries)), comparisons.texts.lengths
    return Matches(hits, lengths[comparisons.summaries], lengths[comparisons.references])


def rouge_w(comparisons: Comparisons) -> Matches:
    """Lsum that favours unbroken runs. The script weights a reference's length twice, so recall never reaches 1."""
    pairs, places, counted = _marks(comparisons, partial(lcs.mark_weighted, weight=WEIGHT), _WEIGHTED_SHAPES)
    opens_line = changes(pairs) | changes(comparisons.lines.owners[places])
    # As in the script, a run is paid when a counted word ends it; if its last word is spent, it carries on.
    pays = counted & np.roll(opens_line | (np.diff(places, prepend=0) != 1), -1)
    stretches = np.cumsum(opens_line | np.roll(pays, 1)) - 1
    hits = totals(pairs[pays], totals(stretches, counted, 0)[stretches[pays]] ** WEIGHT, len(comparisons.summaries))
    by_line = totals(owners(comparisons.line_bounds), comparisons.lines.lengths**WEIGHT, len(comparisons.groups))
    in_summary = comparisons.texts.lengths[comparisons.summaries] ** WEIGHT
    return Matches(hits, in_summary, by_line[comparisons.references] ** WEIGHT, WEIGHT)


def _marks(comparisons: Comparisons, mark: Callable[[Ints, Ints], Bools], shapes: Ints) -> tuple[Ints, Ints, Bools]:
    """The reference words on some common subsequence, in order: each one's pair, its place, and whether it counts."""
    lines, starts, sizes = comparisons.lines, comparisons.line_bounds[:-1], np.diff(comparisons.line_bounds)
    theirs_per_pair = sizes[comparisons.references]
    pairs = owners(bounds_from(theirs_per_pair))
    ours_per_line = sizes[comparisons.summaries][pairs]
    if ours_per_line.sum() > limits.LINE_PAIRS:
        raise RecordError("too many lines for rougeLsum and rougeW; score shorter texts, or use rougeL")
    theirs = np.repeat(spans(starts[comparisons.references], theirs_per_pair), ours_per_line)
    ours = spans(starts[comparisons.summaries][pairs], ours_per_line)
    pairs = np.repeat(pairs, ours_per_line)

    found: list[Ints] = [np.zeros(0, np.int64)]
    for chunk in _chunks(lines.lengths[theirs], lines.lengths[ours], shapes):
        marked = mark(_padded(lines, theirs[chunk], -1), _padded(lines, ours[chunk], -2))
        rows, which = np.divmod(np.flatnonzero(marked), len(chunk))
        found.append(pair_keys(pairs[chunk][which], lines.bounds[theirs[chunk] + 1][which] - len(marked) + rows))
    keys = np.sort(np.concatenate(found))
    pairs, places = split_keys(keys[changes(keys)])
    return pairs, places, _within_summary_counts(comparisons, pairs, lines.ids[places])


def _within_summary_counts(comparisons: Comparisons, pairs: Ints, words: Ints) -> Bools:
    held = np.sort(pair_keys(comparisons.texts.owners, comparisons.texts.ids))
    order = np.argsort(pair_keys(pairs, words), kind="stable")
    keys = pair_keys(pairs[order], words[order])
    earlier_uses = np.arange(len(keys)) - np.maximum.accumulate(np.arange(len(keys)) * changes(keys))
    wanted = pair_keys(comparisons.summaries[pairs[order]], words[order])
    counted = np.empty(len(keys), bool)
    counted[order] = earlier_uses < held.searchsorted(wanted, "right") - held.searchsorted(wanted)
    return counted


def _chunks(heights: Ints, widths: Ints, sizes: Ints) -> Iterator[Ints]:
    """Line pairs of about the same shape, so that little work goes into padding."""
    if (heights * widths).max(initial=0) > limits.LINE_PAIR_CELLS:
        raise RecordError("lines are too long for rougeLsum and rougeW; put one sentence on a line, or use rougeL")
    shapes = sizes.searchsorted(heights) * (len(sizes) + 1) + sizes.searchsorted(widths)
    order = np.flatnonzero(heights * widths)
    order = order[np.argsort(shapes[order], kind="stable")]
    for alike in np.split(order, np.flatnonzero(changes(shapes[order])))[1:]:
        step = max(1, _CELLS_AT_ONCE // int(heights[alike].max() * widths[alike].max()))
        yield from np.split(alike, range(step, len(alike), step))


def _padded(lines: Words, chosen: Ints, padding: int) -> Ints:
    """One line per column, with padding above it, where it changes no path."""
    places = lines.bounds[chosen + 1] + np.arange(-lines.lengths[chosen].max(), 0)[:, None]
    return np.where(places >= lines.bounds[chosen], lines.ids[np.maximum(places, 0)], padding).astype(np.int32)
