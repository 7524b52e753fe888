"""chrF (Popović, 2015), with sacrebleu's defaults: character n-grams up to 6, and recall weighted twice."""

import numpy as np

from persum_tools.core.arrays import Floats, divide, maxima
from persum_tools.evaluation.metrics.comparisons import Comparisons
from persum_tools.evaluation.metrics.ngrams import rouge_n

_LONGEST = 6
_BETA = 2


def chrf(characters: Comparisons) -> Floats:
    """Against the best reference. Precision and recall are averaged over the sizes that both texts have."""
    by_size = [rouge_n(characters, size)[:3] for size in range(1, _LONGEST + 1)]
    hits, ours, theirs = np.array(by_size).swapaxes(0, 1)
    sizes = np.count_nonzero(ours * theirs, axis=0)
    precision, recall = (divide(divide(hits, whole).sum(axis=0), sizes) for whole in (ours, theirs))
    scores = divide((1 + _BETA**2) * precision * recall, _BETA**2 * precision + recall)
    return maxima(characters.pair_owners, scores, int(characters.is_summary.sum()))
