"""Intervals and tests. A statistic that is undefined is None, with a `reason` beside it."""

from collections.abc import Sequence

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.document import Record

CORRECTIONS = {"holm": "", "bonferroni": ""}
SIGNIFICANCE = 0.05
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


def present_mean(table: Floats, axis: int = 0) -> Floats:
    """The mean of what is not NaN, or NaN if nothing is."""
    counts = (~np.isnan(table)).sum(axis=axis)
    return np.nansum(table, axis=axis) / np.where(counts, counts, np.nan)


def resampled_means(table: Floats, resamples: int, seed: int) -> Floats:
    """Each row's mean in each resample of the columns. All rows share the resamples, and a NaN is passed over."""
    generator, size = np.random.default_rng(seed), table.shape[1]
    if size == 1 or not len(table):  # nothing to draw, as with --by id
        return np.repeat(table[:, :1], resamples, axis=1)
    is_present = ~np.isnan(table)
    filled, step = np.where(is_present, table, 0), max(1, _DRAWS_AT_ONCE // size)
    is_complete, means = is_present.all(), []
    for done in range(0, resamples, step):
        draws = generator.integers(size, size=(min(step, resamples - done), size))
        times = np.array([np.bincount(draw, minlength=size) for draw in draws], float).T
        counts = size if is_complete else is_present @ times
        means.append(filled @ times / np.where(counts, counts, np.nan))
    return np.hstack(means)


def interval(means: Floats, confidence: float) -> Floats:
    """Percentile bounds from each row of resampled means."""
    quantile = np.nanquantile if np.isnan(means).any() else np.quantile
    bounds: Floats = quantile(means, [(1 - confidence) / 2, (1 + confidence) / 2], axis=1).T
    return bounds


def t_test(differences: Floats) -> Record:
    """Two-tailed, on the paired differences that are not NaN."""
    from scipy.special import stdtr  # scipy.stats takes three times as long to import

    differences = differences[~np.isnan(differences)]
    count = len(differences)
    result = {"n": count, "difference": float(differences.mean()) if count else None}
    if not varies(differences):
        reason = "every pair differs by the same amount" if count > 1 else "fewer than two pairs"
        return result | undefined(reason, "t", "p")
    t = float(differences.mean() / differences.std(ddof=1) * np.sqrt(count))
    return result | {"t": t, "p": float(2 * stdtr(count - 1, -abs(t)))}


def bootstrap_p(means: Floats, difference: float) -> float:
    """Two-tailed: how often a resampled mean difference lies as far from the observed one as that lies from zero."""
    means = means[~np.isnan(means)]
    return (1 + int((np.abs(means - difference) >= abs(difference) - NOISE).sum())) / (1 + len(means))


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
