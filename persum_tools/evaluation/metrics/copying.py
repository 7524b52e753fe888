"""How much a summary copies from its source, and from itself.

Coverage, density and compression are those of Grusky et al. (2018). Against the source "a b c d e f", the summary
"a b c x e" copies the fragments "a b c" and "e". Its coverage is 4/5, its density (3² + 1²)/5 and its compression 6/5.
Of its words, 1/5 are novel.

Each function gives one number for each summary, or NaN where there is nothing to count.
"""

import numpy as np

from persum_tools.core.arrays import Bools, Floats, Ints, bounds_from, changes, compacted, runs, totals
from persum_tools.core.words import Words, ngrams
from persum_tools.evaluation.metrics.comparisons import Comparisons
from persum_tools.evaluation.metrics.fragments import Phrases

# Repetition is counted in n-grams of this many words.
_REPEATED_SIZE = 3
# What stands for source words that no summary has.
_UNUSED = -1


def novel(comparisons: Comparisons, size: int) -> Floats:
    """Give the share of each summary's distinct n-grams that the source lacks."""
    ours, theirs, holders = _keyed_grams(comparisons, size)
    count = len(comparisons.summary_words.lengths)
    is_first = _are_first(ours, holders)
    is_novel = is_first & ~_among(ours, theirs)
    return _ratio(totals(holders, is_novel, count), totals(holders, is_first, count))


def coverage(comparisons: Comparisons) -> Floats:
    """Give the share of each summary's words that lie in a copied fragment, as any word of the source does."""
    ours, theirs, holders = _keyed_grams(comparisons, 1)
    lengths = comparisons.summary_words.lengths
    return _ratio(totals(holders, _among(ours, theirs), len(lengths)), lengths)


def density(comparisons: Comparisons) -> Floats:
    """Give the length of the copied fragment that a word of each summary lies in, on average."""
    summaries, sources = comparisons.summary_words, _sources(comparisons)
    ours, theirs, _ = _keyed_grams(comparisons, 1)
    # Words that no summary has only part fragments, so one mark will do for each run of them.
    marked = np.where(_among(theirs, ours), sources.ids, _UNUSED)
    shortened = Words([], marked, sources.bounds).keep((marked != _UNUSED) | changes(marked))
    by_group = runs(_lists(summaries), bounds_from(np.bincount(comparisons.groups[comparisons.is_summary])))
    squares = [
        sum(length**2 for length in phrases.fragments(summary))
        for phrases, own in zip(map(Phrases, _lists(shortened)), by_group, strict=True)
        for summary in own
    ]
    return _ratio(np.array(squares), summaries.lengths)


def compression(comparisons: Comparisons) -> Floats:
    """Give how many times as long as each summary its source is, in words."""
    source_lengths = _sources(comparisons).lengths[comparisons.groups[comparisons.is_summary]]
    return _ratio(source_lengths, comparisons.summary_words.lengths)


def repetition(comparisons: Comparisons) -> Floats:
    """Give the share of each summary's trigrams that repeat an earlier one."""
    grams = ngrams(comparisons.summary_words, _REPEATED_SIZE)
    return _ratio(totals(grams.owners, ~_are_first(grams.ids, grams.owners), len(grams.lengths)), grams.lengths)


def _sources(comparisons: Comparisons) -> Words:
    assert comparisons.sources is not None  # the metric's row says needs_source
    return comparisons.sources


def _keyed_grams(comparisons: Comparisons, size: int) -> tuple[Ints, Ints, Ints]:
    """Give the summaries' n-grams, the sources' n-grams, and for each of the former the summary that holds it.

    An n-gram is a number that also encodes its group, so a summary's can only match those of its own source.
    """
    summaries, sources = comparisons.summary_words, _sources(comparisons)
    bounds = np.append(summaries.bounds, sources.bounds[1:] + len(summaries.ids))
    grams = ngrams(Words(sources.vocabulary, np.append(summaries.ids, sources.ids), bounds), size)
    count = len(sources.lengths)
    border = grams.bounds[len(summaries.lengths)]  # where the sources' n-grams start
    groups = np.append(comparisons.groups[comparisons.is_summary], np.arange(count))
    keys = compacted(grams.ids, count) * count + groups[grams.owners]
    return keys[:border], keys[border:], grams.owners[:border]


def _among(keys: Ints, others: Ints) -> Bools:
    """Tell for each key whether it is among the others."""
    ordered = np.append(np.sort(others), -1)  # the last place stands for "beyond them all"
    return np.equal(ordered[ordered[:-1].searchsorted(keys)], keys)


def _are_first(grams: Ints, holders: Ints) -> Bools:
    """Tell for each n-gram whether it is the first of its kind in its text."""
    order = np.argsort(grams, kind="stable")
    is_first = np.empty(len(grams), bool)
    is_first[order] = changes(grams[order]) | changes(holders[order])
    return is_first


def _lists(texts: Words) -> list[list[int]]:
    return runs(texts.ids.tolist(), texts.bounds)


def _ratio(part: Floats | Ints, whole: Floats | Ints) -> Floats:
    return np.where(whole > 0, part / np.maximum(whole, 1), np.nan)
