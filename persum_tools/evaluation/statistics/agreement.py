"""How far judges agree. Each table has a row per judge, a column per item, and NaN where a value is missing."""

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.document import Record
from persum_tools.evaluation.statistics.significance import NOISE, undefined, varies

CORRELATIONS = {"pearson": "pearsonr", "spearman": "spearmanr", "kendall": "kendalltau"}
LEVELS = ("nominal", "ordinal", "interval")


def both_present(one: Floats, other: Floats) -> tuple[Floats, Floats]:
    kept = ~np.isnan(one + other)
    return one[kept], other[kept]


def cosine(one: Floats, other: Floats, name: str = "value") -> Record:
    one, other = both_present(one, other)
    lengths = float(np.linalg.norm(one) * np.linalg.norm(other))
    return {name: float(one @ other) / lengths} if lengths > NOISE else undefined("a vector of zeros, or none", name)


def correlation(one: Floats, other: Floats, measure: str) -> Record:
    import scipy.stats

    one, other = both_present(one, other)
    if len(one) < 3:
        return undefined("fewer than three items in common", "value", "p")
    if not (varies(one) and varies(other)):
        return undefined("one side has the same value throughout", "value", "p")
    found = getattr(scipy.stats, CORRELATIONS[measure])(one, other)
    return {"value": float(found.statistic), "p": float(found.pvalue)}


def krippendorff_alpha(table: Floats, level: str) -> Record:
    values = np.unique(table[~np.isnan(table)])
    counts = np.array([(table == value).sum(axis=0) for value in values], float).reshape(len(values), table.shape[1])
    counts = counts[:, counts.sum(axis=0) > 1]
    totals = counts.sum(axis=1)
    places = np.cumsum(totals) - totals / 2 if level == "ordinal" else values
    distances = 1 - np.eye(len(values)) if level == "nominal" else (places[:, None] - places) ** 2
    expected = totals @ distances @ totals
    if expected < NOISE:
        return undefined("the items that two judges share all have one value, or there are none", "value")
    observed = (counts / (counts.sum(axis=0) - 1) @ counts.T * distances).sum()
    return {"value": float(1 - (totals.sum() - 1) * observed / expected)}
