"""How far judges agree. Each table has a row per judge, a column per item, and NaN where a value is missing."""

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.document import Record
from persum_tools.evaluation.statistics.significance import NOISE, undefined, varies

# Each coefficient, with scipy's function for it.
CORRELATIONS = {"pearson": "pearsonr", "spearman": "spearmanr", "kendall": "kendalltau"}
# The levels of measurement at which Krippendorff's alpha is given.
LEVELS = ("nominal", "ordinal", "interval")


def both_present(one: Floats, other: Floats) -> tuple[Floats, Floats]:
    """Give two rows of values without the items that either lacks."""
    kept = ~np.isnan(one + other)
    return one[kept], other[kept]


def cosine(one: Floats, other: Floats, name: str = "value") -> Record:
    """Give the cosine of two rows over the items that both have, as a record with it under `name`."""
    one, other = both_present(one, other)
    lengths = float(np.linalg.norm(one) * np.linalg.norm(other))
    return {name: float(one @ other) / lengths} if lengths > NOISE else undefined("a vector of zeros, or none", name)


def correlation(one: Floats, other: Floats, measure: str) -> Record:
    """Give one of CORRELATIONS over the items that both rows have, as a record with its `value` and `p`."""
    import scipy.stats

    one, other = both_present(one, other)
    if len(one) < 3:
        return undefined("fewer than three items in common", "value", "p")
    if not (varies(one) and varies(other)):
        return undefined("one side has the same value throughout", "value", "p")
    found = getattr(scipy.stats, CORRELATIONS[measure])(one, other)
    return {"value": float(found.statistic), "p": float(found.pvalue)}


def krippendorff_alpha(table: Floats, level: str) -> Record:
    """Give Krippendorff's alpha as a record's `value`: 1 less the ratio of the observed to the expected disagreement.

    Two judges who both rate two items 1 and 2 get 1. If one rates them 2 and 1 instead, they get -0.5.
    """
    values = np.unique(table[~np.isnan(table)])
    # How many judges gave each value (a row) to each item (a column). An item needs two judges to count.
    counts = np.array([(table == value).sum(axis=0) for value in values], float).reshape(len(values), table.shape[1])
    counts = counts[:, counts.sum(axis=0) > 1]
    totals = counts.sum(axis=1)
    distances = _distances(values, totals, level)
    expected = totals @ distances @ totals
    if expected < NOISE:
        return undefined("the items that two judges share all have one value, or there are none", "value")
    coincidences = counts / (counts.sum(axis=0) - 1) @ counts.T
    observed = (coincidences * distances).sum()
    return {"value": float(1 - (totals.sum() - 1) * observed / expected)}


def _distances(values: Floats, totals: Floats, level: str) -> Floats:
    """Give how much each two values disagree, given how often each was used."""
    if level == "nominal":
        return 1 - np.eye(len(values))
    # On an ordinal scale, a value stands at the middle rank of its uses.
    places = np.cumsum(totals) - totals / 2 if level == "ordinal" else values
    return (places[:, None] - places) ** 2
