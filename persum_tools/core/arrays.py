"""Array types, and helpers for many variable-length runs stored end to end.

A run's `bounds` are n + 1 offsets: run i is `values[bounds[i]:bounds[i + 1]]`.
"""

from collections.abc import Iterable, Sized
from itertools import groupby, pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
T = TypeVar("T")


def bounds_from(sizes: ArrayLike) -> Ints:
    sizes = np.asarray(sizes, np.int64)
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, out=bounds[1:])
    return bounds


def bounds_of(runs: Iterable[Sized]) -> Ints:
    return bounds_from(np.fromiter(map(len, runs), np.int64))


def owners(bounds: Ints) -> Ints:
    """The run that each element belongs to."""
    return np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])


def runs(values: list[T], bounds: Ints) -> list[list[T]]:
    return [values[start:end] for start, end in pairwise(bounds.tolist())]


def spans(starts: Ints, sizes: Ints) -> Ints:
    """range(start, start + size) for each pair, end to end."""
    bounds = bounds_from(sizes)
    shifts: Ints = starts - bounds[:-1]
    return np.arange(bounds[-1]) + shifts.repeat(sizes)


def totals(groups: Ints, values: ArrayLike, size: int) -> Floats:
    """Each group's sum, added in the order given, so that other groups cannot change its rounding."""
    return np.bincount(groups, np.asarray(values, np.float64), size).astype(np.float64, copy=False)


def maxima(groups: Ints, values: ArrayLike, size: int) -> Floats:
    """Each group's largest value, or 0 if that is larger."""
    found = np.zeros(size)
    np.maximum.at(found, groups, values)
    return found


def changes(values: NDArray[Any]) -> Bools:
    """Where an element differs from the one before it. The first always does."""
    differs = np.empty(len(values), bool)
    differs[:1], differs[1:] = True, values[1:] != values[:-1]
    return differs


def divide(part: ArrayLike, whole: ArrayLike) -> Floats:
    """part / whole, and 0 where whole is 0."""
    quotient: Floats = np.divide(part, np.where(whole, whole, np.inf))
    return quotient


def pair_keys(first: Ints, second: Ints) -> Ints:
    """One number for each pair, which sorts as the pairs do. `first` is below 2³¹ and `second` below 2³²."""
    keys: Ints = first << 32 | second
    return keys


def split_keys(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> 32, keys & 0xFFFFFFFF


def compacted(numbers: Ints, factor: int = 2**32) -> Ints:
    """The numbers, made small if multiplying them by `factor` would overflow. Only equal ones are equal after."""
    fits = (int(numbers.max(initial=0)) + 1) * factor < 2**63
    return numbers if fits else np.unique(numbers, return_inverse=True)[1]


def consecutive(numbers: Iterable[int]) -> list[list[int]]:
    """The numbers, cut wherever one is not the successor of the one before."""
    return [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
