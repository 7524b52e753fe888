"""Which of a document's bigrams its references have. The oracle maximizes this, and training learns to predict it."""

from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats, Ints, pair_keys, split_keys, totals
from persum_tools.core.words import Words, ngrams


class SharedBigrams(NamedTuple):
    """One entry per sentence and distinct bigram that some reference has."""

    sentences: Ints
    bigrams: Ints
    counts: Ints
    in_references: Ints
    """Each reference's count of each bigram."""
    sentence_sizes: Ints
    reference_sizes: Ints

    def gains(self, held: Ints) -> Floats:
        """Give the hits that each sentence would add against each reference, beyond the bigrams already `held`."""
        unmatched = np.maximum(self.in_references - held, 0)[:, self.bigrams]
        return np.array(
            [totals(self.sentences, hits, len(self.sentence_sizes)) for hits in np.minimum(unmatched, self.counts)]
        )


def shared_bigrams(texts: Words, references: int) -> SharedBigrams:
    """Find the bigrams that sentences share with references. `texts` has so many references, then the sentences."""
    grams = ngrams(texts, 2)
    border = grams.bounds[references]
    known, numbers = np.unique(grams.ids[:border], return_inverse=True)
    in_references = np.zeros((references, len(known)), np.int64)
    np.add.at(in_references, (grams.owners[:border], numbers), 1)
    ours, holders = grams.ids[border:], grams.owners[border:] - references
    shared = np.isin(ours, known)
    keys, counts = np.unique(pair_keys(holders[shared], known.searchsorted(ours[shared])), return_counts=True)
    return SharedBigrams(
        *split_keys(keys), counts, in_references, grams.lengths[references:], grams.lengths[:references]
    )
