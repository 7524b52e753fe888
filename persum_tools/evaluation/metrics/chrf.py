"""chrF (Popović, 2015), with sacrebleu's defaults.

It is an F-measure over character n-grams, so it gives credit for part of a word. "abc" against the reference "abd"
shares 2 of 3 characters, 1 of 2 pairs and no triple. Precision and recall are both the mean of those, 0.39.
"""

import numpy as np

from persum_tools.core.arrays import Floats, divide, maxima
from persum_tools.evaluation.metrics.comparisons import Comparisons
from persum_tools.evaluation.metrics.ngrams import rouge_n

# The longest n-grams, in characters.
_LONGEST = 6
# Recall counts this many times as much as precision.
_BETA = 2


def chrf(characters: Comparisons) -> Floats:
    """Give each summary's chrF against its best reference.

    Precision and recall are averaged over the sizes of n-gram that both texts have.
    """
    by_size = [rouge_n(characters, size) for size in range(1, _LONGEST + 1)]
    # Each of these has a row for each size, and a column for each pair of a summary and a reference.
    hits = np.array([matches.hits for matches in by_size])
    in_summary = np.array([matches.in_summary for matches in by_size])
    in_reference = np.array([matches.in_reference for matches in by_size])

    sizes = np.count_nonzero(in_summary * in_reference, axis=0)
    precision = divide(divide(hits, in_summary).sum(axis=0), sizes)
    recall = divide(divide(hits, in_reference).sum(axis=0), sizes)
    scores = divide((1 + _BETA**2) * precision * recall, _BETA**2 * precision + recall)
    return maxima(characters.pair_owners, scores, int(characters.is_summary.sum()))
