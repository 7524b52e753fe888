"""ROUGE-N, ROUGE-S and ROUGE-SU: clipped counts of shared n-grams and skip-bigrams.

A gram counts as often as the text that has fewer of it has it. The summary "a a b" and the reference "a b c d" share
two unigrams, so ROUGE-1 has a precision of 2/3 and a recall of 2/4.
"""

from collections import Counter
from itertools import repeat

import numpy as np

from persum_tools.core import limits
from persum_tools.core.arrays import Ints, bounds_from, changes, compacted, spans, totals
from persum_tools.core.errors import RecordError
from persum_tools.core.words import ngrams
from persum_tools.evaluation.metrics.comparisons import Comparisons, Matches

# Up to this many words in all, plain counting is quicker than setting up arrays.
_FEW_WORDS = 400


def rouge_n(comparisons: Comparisons, size: int) -> Matches:
    """Count the n-grams of `size` words that each summary shares with each of its references."""
    if len(comparisons.texts.ids) <= _FEW_WORDS:
        return _count(comparisons, size)
    grams = ngrams(comparisons.texts, size)
    return _match(comparisons, grams.ids, grams.owners)


def _count(comparisons: Comparisons, size: int) -> Matches:
    """Count shared n-grams in plain Python, which saves a fifth of a call to `rouge` with one short pair."""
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
    """Count the shared pairs of words that have at most `gap` words between them, or any number if that is None.

    With `unigrams`, single words count too, except each text's last, as in ROUGE-1.5.5.
    """
    texts = comparisons.texts
    # A pair is the number first * base + second. A single word has base - 1, which is no word, as its second.
    base = len(texts.vocabulary) + 1
    # For each word: how many follow it in its text, and with how many of those it pairs.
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
    """Count the grams that each pair of texts shares, given every gram and the text that holds it.

    One sort brings each gram's holders together, a group at a time, with the references before the summaries.
    """
    holder_bits = len(comparisons.groups).bit_length()
    keys = (compacted(grams, 1 << holder_bits) << holder_bits) | holders
    keys.sort()

    # Merge equal keys into entries. An entry says that one text holds one gram so many times.
    is_bound = np.ones(len(keys) + 1, bool)
    is_bound[1:-1] = keys[1:] != keys[:-1]
    (bounds,) = is_bound.nonzero()
    keys, counts = keys[bounds[:-1]], bounds[1:] - bounds[:-1]
    holder = keys & ((1 << holder_bits) - 1)
    places, is_summary = comparisons.places[holder], comparisons.is_summary[holder]

    # A block is the entries of one gram in one group. Taking off its place gives each text its group's first number.
    opens_block = changes(keys - places)
    (candidates,) = (is_summary & ~opens_block).nonzero()
    openings = opens_block.nonzero()[0][opens_block.cumsum()[candidates] - 1]

    # Each summary's entry meets the references' entries, which open its block.
    references_before = bounds_from(~is_summary)
    sharers = references_before[candidates] - references_before[openings]
    ours, theirs = candidates.repeat(sharers), spans(openings, sharers)
    pairs = comparisons.first_pairs[holder[ours]] + places[theirs]
    hits = totals(pairs, np.minimum(counts[ours], counts[theirs]), len(comparisons.summaries))
    sizes = np.bincount(holders, minlength=len(comparisons.groups))
    return Matches(hits, sizes[comparisons.summaries], sizes[comparisons.references])
