"""The learned ranker's networks: a linear part plus one hidden layer, in plain numpy.

A network reads a table with a row for each sentence and a column for each of its features. It standardizes each
column, and returns `x @ linear + tanh(x @ hidden + bias) @ output` for each row x. With one feature of mean 2 and
scale 1, a linear weight of -0.5 and no hidden unit, sentences with the values 0 and 4 get 1 and -1.
"""

from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats

# Inputs are clipped at this many standard deviations, so that an odd text cannot give a wild score.
_FARTHEST = 5


class Network(NamedTuple):
    """A network's weights. `linear` and `output` are vectors for one answer, or have a column for each of several."""

    mean: Floats
    scale: Floats
    linear: Floats
    hidden: Floats
    bias: Floats
    output: Floats

    def standardize(self, table: Floats) -> Floats:
        """Give the table with each feature in standard deviations from its mean."""
        inputs = table - self.mean
        inputs /= self.scale
        return inputs.clip(-_FARTHEST, _FARTHEST, out=inputs)

    def predict(self, table: Floats) -> Floats:
        """Give the network's answer, or its row of answers, for each row of the table."""
        inputs = self.standardize(table)
        return inputs @ self.linear + np.tanh(inputs @ self.hidden + self.bias) @ self.output

    def contributions(self, table: Floats) -> Floats:
        """Give each feature's part of a single answer, in a table of the same shape.

        A hidden unit's effect is divided among the features as its input is. So a row adds up to the answer, less the
        answer for an average sentence.
        """
        inputs = self.standardize(table)
        drive = inputs @ self.hidden
        slopes = (np.tanh(drive + self.bias) - np.tanh(self.bias)) / np.where(drive == 0, 1, drive)
        return inputs * (self.linear + slopes * self.output @ self.hidden.T)

    def only_answer(self, column: int) -> "Network":
        """Give the network that has just one of this one's answers."""
        return self._replace(linear=self.linear[:, column], output=self.output[:, column])
