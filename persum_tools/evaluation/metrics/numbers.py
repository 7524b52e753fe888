"""The share of a summary's numbers that its source does not state."""

from collections.abc import Sequence

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.evaluation.metrics.comparisons import Group
from persum_tools.persian.numbers import find_numbers


def unsupported(groups: Sequence[Group]) -> Floats:
    """Give the share of each summary's numbers that its source lacks, or NaN if it has none.

    A number that can be read in two ways is supported if either reading is.
    """
    shares = []
    for group in groups:
        stated = {reading for number in find_numbers("\n".join(group.source)) for reading in number.readings}
        for summary in group.summaries:
            numbers = [number for number in find_numbers("\n".join(summary)) if number.is_certain]
            lacking = sum(stated.isdisjoint(number.readings) for number in numbers)
            shares.append(lacking / len(numbers) if numbers else np.nan)
    return np.array(shares)
