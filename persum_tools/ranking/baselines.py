"""Rankings that read no words."""

from random import Random

import numpy as np

from persum_tools.core.arrays import runs
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.scores import MethodOptions, Scores


def first(batch: Batch, _options: MethodOptions) -> Scores:
    """Score each sentence higher the earlier it stands in its document."""
    return Scores(1 - batch.positions / np.diff(batch.bounds)[batch.owners])


def last(batch: Batch, _options: MethodOptions) -> Scores:
    """Score each sentence higher the later it stands in its document."""
    return Scores((batch.positions + 1) / np.diff(batch.bounds)[batch.owners])


def lead(batch: Batch, _options: MethodOptions) -> Scores:
    """Score each sentence higher the earlier it stands in its own article, so that a group's leads come first."""
    return Scores(1 - batch.source_positions / np.diff(batch.bounds)[batch.owners])


def random(batch: Batch, options: MethodOptions) -> Scores:
    """Score at random, seeded by the folded words, so that neither spelling nor a record's place matters."""
    draws = []
    for sentences in runs(list(map(" ".join, batch.words.lists())), batch.bounds):
        generator = Random(" ".join([str(options.seed), *sentences]))
        draws += [generator.random() for _ in sentences]
    return Scores(np.array(draws, np.float64))
