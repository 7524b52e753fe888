import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from persum_tools.core.origin import Origin
from persum_tools.evaluation.statistics.significance import bootstrap_p, interval, resampled_means, t_test
from persum_tools.studies.analysis import Analysis

SEEDS = st.integers(0, 2**32)
CORRELATIONS = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}


def rows_of(records, table, **flags):
    analysis = Analysis(flags)
    for record in records:
        analysis.add(record, Origin())
    return [row for row in analysis.rows() if row["table"] == table]


@given(SEEDS, st.integers(5, 300), st.floats(-1, 1))
def test_the_t_test(seed, size, shift):
    one, other = np.random.default_rng(seed).random((2, size))
    one[0] = np.nan
    found, expected = t_test(one + shift - other), stats.ttest_rel(one + shift, other, nan_policy="omit")
    assert (found["n"], found["t"], found["p"]) == pytest.approx((size - 1, expected.statistic, expected.pvalue))


@settings(max_examples=25)
@given(SEEDS, st.integers(10, 80), st.floats(-0.2, 0.2))
def test_the_paired_bootstrap(seed, size, shift):
    one, other = np.random.default_rng(seed).random((2, size)) + np.array([[shift], [0]])
    records = [
        {"id": number, "system": name, "own": value}
        for name, values in (("one", one.tolist()), ("other", other.tolist()))
        for number, value in enumerate(values)
    ]
    (found,) = rows_of(records, "tests", baseline="other", value=["own"], resamples=20_000)
    expected = stats.bootstrap(
        (one, other), lambda x, y, axis: (x - y).mean(axis), paired=True, method="percentile", n_resamples=20_000, rng=1
    )
    observed = (one - other).mean()
    as_far = np.abs(expected.bootstrap_distribution - observed) >= abs(observed)
    assert found["p_bootstrap"] == pytest.approx(as_far.mean(), abs=0.02)
    assert (found["difference_low"], found["difference_high"]) == pytest.approx(
        expected.confidence_interval, abs=0.12 * expected.standard_error
    )


def test_the_bootstrap_finds_about_one_difference_in_twenty_where_there_is_none():
    differences = np.random.default_rng(0).normal(size=(2000, 200))
    p_values = map(bootstrap_p, resampled_means(differences, 1000, 0), differences.mean(axis=1))
    assert 0.035 < np.mean([p < 0.05 for p in p_values]) < 0.07


@given(SEEDS)
def test_resampling_by_counts_is_resampling_by_draws(seed):
    table = np.random.default_rng(seed).random((3, 30))
    table[0, :5] = np.nan
    draws = np.random.default_rng(seed).integers(30, size=(50, 30))
    means = resampled_means(table, 50, seed)
    assert means == pytest.approx(np.nanmean(table[:, draws], axis=2))
    assert interval(means, 0.9) == pytest.approx(np.percentile(means, [5, 95], axis=1).T)


@settings(max_examples=25)
@given(SEEDS, st.integers(3, 6), st.integers(4, 12), st.booleans())
def test_correlations_with_ratings(seed, systems, topics, is_in_a_field):
    generator = np.random.default_rng(seed)
    scores, ratings = generator.random((systems, topics)), generator.uniform(1, 7, (2, systems, topics)).round(3)
    human = ratings.mean(axis=0)
    records = [
        {
            "id": topic,
            "system": f"S{system}",
            "rouge": {"rouge1": {"p": 0, "r": 0, "f": f}},
            "mark": human[system, topic],
        }
        for (system, topic), f in np.ndenumerate(scores)
    ]
    judged = [
        {"judge": judge, "system": f"S{system}", "topic": topic, "rating": float(rating)}
        for (judge, system, topic), rating in np.ndenumerate(ratings)
    ]
    if is_in_a_field:
        rows = rows_of(records, "correlations", human="mark")
    else:
        rows = rows_of(judged + records[::-1], "correlations", study="ratings")
    sides = {"summary": (scores.ravel(), human.ravel()), "system": (scores.mean(axis=1), human.mean(axis=1))}
    assert len(rows) == 6
    for row in rows:
        assert (row["value"], row["p"]) == pytest.approx(tuple(CORRELATIONS[row["measure"]](*sides[row["level"]])))


def test_ratings_of_other_summaries_are_refused(persum):
    rating = {"judge": "j", "topic": "t", "system": "s", "rating": 1}
    scored = {"id": "t", "system": "other", "rouge": {"rouge1": {"p": 1, "r": 1, "f": 1}}}
    assert "id t of other" in persum("stats", "--ratings", stdin=[rating, scored], status=1).errors
