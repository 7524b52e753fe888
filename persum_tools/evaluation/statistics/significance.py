"""Intervals and tests. A statistic that is undefined is None, with a `reason` beside it."""

from collections.abc import Sequence

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.document import Record

# The choices of --correction, which need no help.
CORRECTIONS = {"holm": "", "bonferroni": ""}
# A p-value below this is significant, unless --confidence says otherwise.
SIGNIFICANCE = 0.05
# Differences smaller than this come from rounding.
NOISE = 1e-12
# The bootstrap draws at most this many documents at a time, which bounds its memory.
_DRAWS_AT_ONCE = 2_000_000


def undefined(reason: str, *names: str) -> Record:
    """Give a record in which each of these statistics is None, with the reason."""
    return {**dict.fromkeys(names), "reason": reason}


def varies(values: Floats) -> bool:
    """Tell whether the values differ by more than rounding."""
    return len(values) > 1 and bool(np.ptp(values) > NOISE)


def mean_and_deviation(values: Floats) -> Record:
    """Give the mean of the values, and their standard deviation as a sample's, with n - 1."""
    if len(values) < 2:
        return {"mean": float(values[0]) if len(values) else None} | undefined("fewer than two values", "deviation")
    return {"mean": float(values.mean()), "deviation": float(values.std(ddof=1))}


def present_mean(table: Floats, axis: int = 0) -> Floats:
    """Give the means along an axis of what is not NaN, or NaN where nothing is."""
    counts = (~np.isnan(table)).sum(axis=axis)
    return np.nansum(table, axis=axis) / np.where(counts, counts, np.nan)


def resampled_means(table: Floats, resamples: int, seed: int) -> Floats:
    """Give each row's mean in each resample of the columns. All rows share the resamples, and a NaN is passed over."""
    generator, size = np.random.default_rng(seed), table.shape[1]
    if size == 1 or not len(table):  # nothing to draw, as with --by id
        return np.repeat(table[:, :1], resamples, axis=1)
    is_present = ~np.isnan(table)
    filled, step = np.where(is_present, table, 0), max(1, _DRAWS_AT_ONCE // size)
    is_complete, means = is_present.all(), []
    for done in range(0, resamples, step):
        # Counting how often each column is drawn makes all rows' sums one matrix product.
        draws = generator.integers(size, size=(min(step, resamples - done), size))
        times = np.array([np.bincount(draw, minlength=size) for draw in draws], float).T
        counts = size if is_complete else is_present @ times
        means.append(filled @ times / np.where(counts, counts, np.nan))
    return np.hstack(means)


def interval(means: Floats, confidence: float) -> Floats:
    """Give the low and the high percentile bound of each row of resampled means."""
    quantile = np.nanquantile if np.isnan(means).any() else np.quantile
    bounds: Floats = quantile(means, [(1 - confidence) / 2, (1 + confidence) / 2], axis=1).T
    return bounds


def t_test(differences: Floats) -> Record:
    """Test whether paired differences differ from zero, two-tailed. Gives `n`, their mean `difference`, `t` and `p`."""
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
    """Give how often a resampled mean difference lies as far from the observed one as that lies from zero."""
    means = means[~np.isnan(means)]
    return (1 + int((np.abs(means - difference) >= abs(difference) - NOISE).sum())) / (1 + len(means))


def adjust(p_values: Sequence[float | None], correction: str) -> list[float | None]:
    """Correct p-values for their number. An undefined test stays None, but counts as one that was tried.

    Bonferroni's method makes 0.01 and 0.04 into 0.02 and 0.08, and Holm's into 0.02 and 0.04.
    """
    values, count = np.array([1.0 if p is None else p for p in p_values]), len(p_values)
    if correction == "holm":
        order = np.argsort(values)
        values[order] = np.maximum.accumulate(values[order] * np.arange(count, 0, -1))
    else:
        values *= count
    return [None if p is None else min(1.0, adjusted) for p, adjusted in zip(p_values, values.tolist(), strict=True)]


def repeated_measures_anova(table: Floats) -> Record:
    """Test whether conditions differ, given a row for each and a column for each subject.

    It is a one-way analysis of variance with repeated measures. Subjects with a NaN are left out.
    """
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
