"""Rankings that read no words."""

from random import Random

import numpy as np

from persum_tools.core.arrays import runs
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.scores import MethodOptions, Scores


def first(batch: Batch, _options: MethodOptions) -> Scores:
    return Scores(1 - batch.positions / np.diff(batch.bounds)[batch.owners])


def last(batch: Batch, _options: MethodOptions) -> Scores:
    return Scores((batch.positions + 1) / np.diff(batch.bounds)[batch.owners])


def lead(batch: Batch, _options: MethodOptions) -> Scores:
    return Scores(1 - batch.source_positions / np.diff(batch.bounds)[batch.owners])


def random(batch: Batch, options: MethodOptions) -> Scores:
    """Seeded by the folded words, so that neither spelling nor a record's place in the input matters."""
    draws = []
    for sentences in runs(list(map(" ".join, batch.words.lists())), batch.bounds):
        generator = Random(" ".join([str(options.seed), *sentences]))
        draws += [generator.random() for _ in sentences]
    return Scores(np.array(draws, np.float64))
