"""ROUGE-N, ROUGE-S and ROUGE-SU: clipped counts of shared n-grams and skip-bigrams."""

from collections import Counter
from itertools import repeat

import numpy as np

from persum_tools.core import limits
from persum_tools.core.arrays import Ints, bounds_from, changes, compacted, spans, totals
from persum_tools.core.errors import RecordError
from persum_tools.core.words import ngrams
from persum_tools.evaluation.metrics.comparisons import Comparisons, Matches

_FEW_WORDS = 400


def rouge_n(comparisons: Comparisons, size: int) -> Matches:
    if len(comparisons.texts.ids) <= _FEW_WORDS:
        return _count(comparisons, size)
    grams = ngrams(comparisons.texts, size)
    return _match(comparisons, grams.ids, grams.owners)


def _count(comparisons: Comparisons, size: int) -> Matches:
    """The plain way. Arrays take long to set up, so this saves a fifth of a call to `rouge` with one short pair."""
    texts = comparisons.word_lists
    grams = [
        Counter(zip(*[words[start:] for start in range(size)], strict=False) if size > 1 else words) for words in texts
    ]
    sizes, counts = [max(len(words) - size + 1, 0) for words in texts], []
    for summary, reference in comparisons.pairs:
        ours, theirs = grams[summary], grams[reference]
        hits = sum(map(min, ours.values(), map(theirs.get, ours, repeat(0))))
        counts.append((hits, sizes[summary], sizes[reference]))
    return Matches(*np.array(counts).T)


def rouge_s(comparisons: Comparisons, gap: int | None, *, unigrams: bool = False) -> Matches:
    """Pairs of words at most `gap` words apart. As in ROUGE-1.5.5, SU leaves out each text's last unigram."""
    texts, base = comparisons.texts, len(comparisons.texts.vocabulary) + 1
    following = texts.bounds[1:][texts.owners] - np.arange(len(texts.ids)) - 1
    partners = following if gap is None else np.minimum(following, gap + 1)
    if partners.sum() > limits.SKIP_BIGRAMS:
        raise RecordError("the texts are too long for so wide a gap; use a narrower one, as in rougeSU4")
    grams = np.repeat(texts.ids, partners) * base + texts.ids[spans(np.arange(len(texts.ids)) + 1, partners)]
    holders = np.repeat(texts.owners, partners)
    if unigrams:
        grams = np.concatenate((grams, texts.ids[following > 0] * base + base - 1))
        holders = np.concatenate((holders, texts.owners[following > 0]))
    return _match(comparisons, grams, holders)


def _match(comparisons: Comparisons, grams: Ints, holders: Ints) -> Matches:
    """One sort brings a gram's holders together: in each group, the references and then the summaries."""
    bits = len(comparisons.groups).bit_length()
    keys = compacted(grams, 1 << bits) << bits | holders
    keys.sort()
    ends = np.ones(len(keys) + 1, bool)
    ends[1:-1] = keys[1:] != keys[:-1]
    (bounds,) = ends.nonzero()
    keys = keys[bounds[:-1]]
    holder = keys & (1 << bits) - 1
    places = comparisons.places[holder]
    opens = changes(keys - places)  # a new gram, or the same in a new group
    is_summary = comparisons.is_summary[holder]

    (candidates,) = (is_summary & ~opens).nonzero()
    openings = opens.nonzero()[0][opens.cumsum()[candidates] - 1]
    references_before = bounds_from(~is_summary)
    sharers = references_before[candidates] - references_before[openings]
    ours, theirs = candidates.repeat(sharers), spans(openings, sharers)
    counts = bounds[1:] - bounds[:-1]
    pairs = comparisons.first_pairs[holder[ours]] + places[theirs]
    hits = totals(pairs, np.minimum(counts[ours], counts[theirs]), len(comparisons.summaries))
    sizes = np.bincount(holders, minlength=len(comparisons.groups))
    return Matches(hits, sizes[comparisons.summaries], sizes[comparisons.references])
