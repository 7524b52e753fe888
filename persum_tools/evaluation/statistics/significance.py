"""Intervals and tests. A statistic that is undefined is None, with a `reason` beside it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.document import Record

CORRECTIONS = {"holm": "", "bonferroni": ""}
NOISE = 1e-12
_DRAWS_AT_ONCE = 2_000_000


def undefined(reason: str, *names: str) -> Record:
    return {**dict.fromkeys(names), "reason": reason}


def varies(values: Floats) -> bool:
    return len(values) > 1 and bool(np.ptp(values) > NOISE)


def mean_and_deviation(values: Floats) -> Record:
    """The deviation is the sample's, with n - 1."""
    if len(values) < 2:
        return {"mean": float(values[0]) if len(values) else None} | undefined("fewer than two values", "deviation")
    return {"mean": float(values.mean()), "deviation": float(values.std(ddof=1))}


def bootstrap_interval(values: Floats, resamples: int, confidence: float, seed: int) -> Floats:
    """Percentile bounds for the mean of each row. All rows share the same resamples."""
    generator, size = np.random.default_rng(seed), values.shape[1]
    step = max(1, _DRAWS_AT_ONCE // size)
    means = []
    for done in range(0, resamples, step):
        draws = generator.integers(size, size=(min(step, resamples - done), size))
        means.append([row[draws].mean(axis=1) for row in values])
    return np.quantile(np.hstack(means), [(1 - confidence) / 2, (1 + confidence) / 2], axis=1).T


def paired_tests(table: Floats, pairs: Sequence[tuple[int, int]]) -> list[Record]:
    """Two-tailed paired t-tests between rows, each on the columns where neither is NaN."""
    from scipy.stats import ttest_1samp

    results: list[Record] = []
    testable: dict[int, list[tuple[Record, Floats]]] = defaultdict(list)
    for one, other in pairs:
        differences = table[one] - table[other]
        differences = differences[~np.isnan(differences)]
        results.append({"n": len(differences), "difference": float(differences.mean()) if len(differences) else None})
        if varies(differences):
            testable[len(differences)].append((results[-1], differences))
        else:
            reason = "every pair differs by the same amount" if len(differences) > 1 else "fewer than two pairs"
            results[-1] |= undefined(reason, "t", "p")
    for alike in testable.values():  # one call for many tests: scipy's overhead is a millisecond a call
        found = ttest_1samp(np.array([differences for _, differences in alike]), 0, axis=1)
        for (result, _), t, p in zip(alike, found.statistic.tolist(), found.pvalue.tolist(), strict=True):
            result |= {"t": t, "p": p}
    return results


def adjust(p_values: Sequence[float | None], correction: str) -> list[float | None]:
    """p-values corrected for their number. An undefined test still counts as one that was tried."""
    values, count = np.array([1.0 if p is None else p for p in p_values]), len(p_values)
    if correction == "holm":
        order = np.argsort(values)
        values[order] = np.maximum.accumulate(values[order] * np.arange(count, 0, -1))
    else:
        values *= count
    return [None if p is None else min(1.0, adjusted) for p, adjusted in zip(p_values, values.tolist(), strict=True)]


def repeated_measures_anova(table: Floats) -> Record:
    """One-way, with a row per condition and a column per subject. Subjects with a NaN are left out."""
    from scipy.stats import f

    table = table[:, ~np.isnan(table).any(axis=0)]
    conditions, subjects = table.shape
    if min(table.shape) < 2:
        return {"n": subjects} | undefined("fewer than two conditions, or than two complete cases", "F", "p")
    effects = table.mean(axis=1, keepdims=True) - table.mean()
    residual = ((table - table.mean(axis=0) - effects) ** 2).sum()
    between, within = conditions - 1, (conditions - 1) * (subjects - 1)
    result = {"n": subjects, "df": between, "df_error": within}
    if residual < NOISE:
        return result | undefined("no variation is left to test against", "F", "p")
    ratio = float(subjects * (effects**2).sum() / between / (residual / within))
    return result | {"F": ratio, "p": float(f.sf(ratio, between, within))}
