"""ROUGE-L, ROUGE-Lsum and ROUGE-W: longest common subsequences.

ROUGE-L takes the whole texts. The other two match each line of the reference with each line of the summary, and count
the reference's words that lie on any of those subsequences. For the reference "a b c d" and a summary with the lines
"c d" and "a b", ROUGE-L finds two words and ROUGE-Lsum all four.
"""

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

# In ROUGE-W, an unbroken run of k words is worth k to this power.
WEIGHT = 1.2
# Two texts are condensed before ROUGE-L if their lengths multiply to more than this.
_LONG_PAIR_CELLS = 10_000_000
# The tables of line pairs that are filled together have at most this many cells, which bounds the memory.
_CELLS_AT_ONCE = 10_000_000
# For ROUGE-Lsum, lines are sorted into classes that end at these lengths.
_PLAIN_SHAPES = np.array([32, lcs.WORD_BITS, 200, 1000])
# The same for ROUGE-W, where padding costs more.
_WEIGHTED_SHAPES = np.array([16, 32, 64, 200, 1000])


def rouge_l(comparisons: Comparisons) -> Matches:
    """Count the words of the longest common subsequence of each summary and each of its references."""
    from rapidfuzz.distance.LCSseq import similarity

    texts, lengths = comparisons.texts, comparisons.texts.lengths
    if len(texts.vocabulary) > sys.maxunicode:
        raise RecordError("too many different words for rougeL; score shorter texts, or leave it out of --metrics")
    whole = _as_characters(texts.ids)
    strings = [whole[start:end] for start, end in pairwise(texts.bounds.tolist())]
    hits = []
    for summary, reference in comparisons.pairs:
        ours, theirs = strings[summary], strings[reference]
        if len(ours) * len(theirs) > _LONG_PAIR_CELLS:
            ours, theirs = _condensed(ours, theirs)
        hits.append(similarity(ours, theirs))
    return Matches(np.array(hits), lengths[comparisons.summaries], lengths[comparisons.references])


def _as_characters(words: Ints) -> str:
    """Write each word as one character, which is the form that rapidfuzz reads fastest."""
    return str(words.astype("<u4").data, "utf-32-le", "surrogatepass")


def _condensed(one: str, other: str) -> tuple[str, str]:
    """Give two texts with the same subsequence, on which rapidfuzz takes half the time if they are books.

    They keep only the words that both have, and the commonest words get the lowest characters.
    """
    ours, theirs = (np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4") for text in (one, other))
    size = max(ours.max(), theirs.max()) + 1
    meetings = np.bincount(ours, minlength=size) * np.bincount(theirs, minlength=size)
    ranks = np.argsort(np.argsort(-meetings))
    return _as_characters(ranks[ours[meetings[ours] > 0]]), _as_characters(ranks[theirs[meetings[theirs] > 0]])


def rouge_lsum(comparisons: Comparisons) -> Matches:
    """Count each reference's words that lie on a subsequence of two lines, at most as often as the summary has them."""
    pairs, _, counted = _marks(comparisons, lcs.mark_plain, _PLAIN_SHAPES)
    hits, lengths = totals(pairs, counted, len(comparisons.summaries)), comparisons.texts.lengths
    return Matches(hits, lengths[comparisons.summaries], lengths[comparisons.references])


def rouge_w(comparisons: Comparisons) -> Matches:
    """Weigh the words that ROUGE-Lsum counts so that unbroken runs are worth more.

    ROUGE-1.5.5 weights a reference's length twice, so recall never reaches 1. So does this, to give the same scores.
    """
    pairs, places, counted = _marks(comparisons, partial(lcs.mark_weighted, weight=WEIGHT), _WEIGHTED_SHAPES)
    opens_line = changes(pairs) | changes(comparisons.lines.owners[places])
    opens_run = opens_line | (np.diff(places, prepend=0) != 1)
    # As in ROUGE-1.5.5, a run is paid for when a counted word ends it. If its last word does not count, the run's
    # words carry over to the next run of that line, and together they are one stretch.
    pays = counted & np.roll(opens_run, -1)
    stretches = np.cumsum(opens_line | np.roll(pays, 1)) - 1
    stretch_lengths = totals(stretches, counted, 0)
    hits = totals(pairs[pays], stretch_lengths[stretches[pays]] ** WEIGHT, len(comparisons.summaries))
    by_line = totals(owners(comparisons.line_bounds), comparisons.lines.lengths**WEIGHT, len(comparisons.groups))
    in_summary = comparisons.texts.lengths[comparisons.summaries] ** WEIGHT
    return Matches(hits, in_summary, by_line[comparisons.references] ** WEIGHT, WEIGHT)


def _marks(comparisons: Comparisons, mark: Callable[[Ints, Ints], Bools], shapes: Ints) -> tuple[Ints, Ints, Bools]:
    """Find the references' words that lie on a common subsequence with some line of the summary.

    Gives three arrays with an entry for each such word, in order: its pair of texts, its place among all words, and
    whether it counts, which it does not once the summary's own uses of that word are spent.
    """
    lines, starts, sizes = comparisons.lines, comparisons.line_bounds[:-1], np.diff(comparisons.line_bounds)
    # List every pair of lines: `theirs` has the reference's line, and `ours` the summary's.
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
        line_ends = lines.bounds[theirs[chunk] + 1][which]
        found.append(pair_keys(pairs[chunk][which], line_ends - len(marked) + rows))
    keys = np.sort(np.concatenate(found))
    pairs, places = split_keys(keys[changes(keys)])
    return pairs, places, _within_summary_counts(comparisons, pairs, lines.ids[places])


def _within_summary_counts(comparisons: Comparisons, pairs: Ints, words: Ints) -> Bools:
    """Tell for each matched word whether its pair has matched it fewer times before than the summary has it."""
    held = np.sort(pair_keys(comparisons.texts.owners, comparisons.texts.ids))
    order = np.argsort(pair_keys(pairs, words), kind="stable")
    keys = pair_keys(pairs[order], words[order])
    earlier_uses = np.arange(len(keys)) - np.maximum.accumulate(np.arange(len(keys)) * changes(keys))
    wanted = pair_keys(comparisons.summaries[pairs[order]], words[order])
    counted = np.empty(len(keys), bool)
    counted[order] = earlier_uses < held.searchsorted(wanted, "right") - held.searchsorted(wanted)
    return counted


def _chunks(heights: Ints, widths: Ints, sizes: Ints) -> Iterator[Ints]:
    """Yield the numbers of line pairs in chunks of about the same shape, so that little work goes into padding."""
    if (heights * widths).max(initial=0) > limits.LINE_PAIR_CELLS:
        raise RecordError("lines are too long for rougeLsum and rougeW; put one sentence on a line, or use rougeL")
    shapes = sizes.searchsorted(heights) * (len(sizes) + 1) + sizes.searchsorted(widths)
    order = np.flatnonzero(heights * widths)
    order = order[np.argsort(shapes[order], kind="stable")]
    for alike in np.split(order, np.flatnonzero(changes(shapes[order])))[1:]:
        step = max(1, _CELLS_AT_ONCE // int(heights[alike].max() * widths[alike].max()))
        yield from np.split(alike, range(step, len(alike), step))


def _padded(lines: Words, chosen: Ints, padding: int) -> Ints:
    """Give the chosen lines as columns of one height, with padding above, where it changes no path."""
    places = lines.bounds[chosen + 1] + np.arange(-lines.lengths[chosen].max(), 0)[:, None]
    return np.where(places >= lines.bounds[chosen], lines.ids[np.maximum(places, 0)], padding).astype(np.int32)
