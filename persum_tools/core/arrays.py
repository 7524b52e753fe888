"""Array types, and helpers for many variable-length runs stored end to end.

A run's `bounds` are n + 1 offsets: run i is `values[bounds[i]:bounds[i + 1]]`.
"""

from collections.abc import Iterable, Sized
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
T = TypeVar("T")


def bounds_from(sizes: ArrayLike) -> Ints:
    """Return the bounds of runs of these sizes: [2, 0, 1] gives [0, 2, 2, 3]."""
    sizes = np.asarray(sizes, np.int64)
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, out=bounds[1:])
    return bounds


def bounds_of(runs: Iterable[Sized]) -> Ints:
    """Return the bounds that these runs would have if they were laid end to end."""
    return bounds_from(np.fromiter(map(len, runs), np.int64))


def owners(bounds: Ints) -> Ints:
    """Return the number of the run that each element belongs to: [0, 2, 2, 3] gives [0, 0, 2]."""
    return np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])


def runs(values: list[T], bounds: Ints) -> list[list[T]]:
    """Return the values cut into one list for each run."""
    return [values[start:end] for start, end in pairwise(bounds.tolist())]


def spans(starts: Ints, sizes: Ints) -> Ints:
    """Return `range(start, start + size)` for each start and size, end to end."""
    bounds = bounds_from(sizes)
    shifts: Ints = starts - bounds[:-1]
    return np.arange(bounds[-1]) + shifts.repeat(sizes)


def totals(groups: Ints, values: ArrayLike, size: int) -> Floats:
    """Return the sum of the values in each of `size` groups, where `groups` gives each value's group.

    Values are added in the order given, so that other groups cannot change a sum's rounding.
    """
    return np.bincount(groups, np.asarray(values, np.float64), size).astype(np.float64, copy=False)


def maxima(groups: Ints, values: ArrayLike, size: int) -> Floats:
    """Return the largest value in each of `size` groups, or 0 if that is larger."""
    found = np.zeros(size)
    np.maximum.at(found, groups, values)
    return found


def changes(values: NDArray[Any]) -> Bools:
    """Return whether each element differs from the one before it. The first always does."""
    differs = np.empty(len(values), bool)
    differs[:1] = True
    differs[1:] = values[1:] != values[:-1]
    return differs


def divide(part: ArrayLike, whole: ArrayLike) -> Floats:
    """Return `part / whole`, with 0 where `whole` is 0."""
    quotient: Floats = np.divide(part, np.where(whole, whole, np.inf))
    return quotient


def pair_keys(first: Ints, second: Ints) -> Ints:
    """Return one number for each pair, which sorts as the pairs do. `first` is below 2³¹ and `second` below 2³²."""
    keys: Ints = first << 32 | second
    return keys


def split_keys(keys: Ints) -> tuple[Ints, Ints]:
    """Return the two arrays from which `pair_keys` made these keys."""
    return keys >> 32, keys & 0xFFFFFFFF


def compacted(numbers: Ints, factor: int = 2**32) -> Ints:
    """Return numbers that are equal just where these are, and that can be multiplied by `factor` without overflow."""
    fits = (int(numbers.max(initial=0)) + 1) * factor < 2**63
    return numbers if fits else np.unique(numbers, return_inverse=True)[1]


def consecutive(numbers: Iterable[int]) -> list[list[int]]:
    """Return the numbers in runs that each count up by one: [1, 2, 5] gives [[1, 2], [5]]."""
    found: list[list[int]] = []
    for number in numbers:
        if found and number == found[-1][-1] + 1:
            found[-1].append(number)
        else:
            found.append([number])
    return found
