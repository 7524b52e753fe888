import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

F = dict(zip("abcd", np.random.default_rng(0).random((4, 40)) + np.array([0, 0.05, 0.15, 0.3])[:, None], strict=True))


def scored(system, values, **fields):
    scores = ({"rouge2": {"p": value / 2, "r": value / 4, "f": value}} for value in values)
    return [
        {"id": number, "system": system, "budget": "25%", "words": number, "rouge": own, **fields}
        for number, own in enumerate(scores)
    ]


RECORDS = [record for system, values in F.items() for record in scored(system, values)]


def table(result, name):
    return [row for row in result.records if row["table"] == name]


def test_sizes(pipe):
    counts, sentence_words, *_ = pipe(
        [{"sentences": ["a", "a b", "a b c"]}, {"text": "a b c d\na b c d e"}], "stats"
    ).records
    assert (counts["documents"], counts["sentences"], counts["words"]) == (2, 5, 15)
    assert [sentence_words[name] for name in ("min", "q1", "median", "q3", "max")] == [1, 2, 3, 4, 5]


def test_means_and_intervals(pipe):
    row = pipe(RECORDS, "stats --resamples 20000").records[0]
    assert [row[name] for name in ("p", "r", "f", "words", "n")] == pytest.approx(
        [*F["a"].mean() / np.array([2, 4, 1]), 19.5, 40]
    )
    interval = stats.bootstrap((F["a"],), np.mean, method="percentile", rng=1).confidence_interval
    assert (row["f_low"], row["f_high"]) == pytest.approx(interval, abs=0.004)


def test_intervals_depend_on_the_seed_and_not_on_the_order(pipe):
    first = pipe(RECORDS[:40], "stats").record
    assert first == pipe(RECORDS[:40][::-1], "stats").record != pipe(RECORDS[:40], "stats --seed 1").record


@pytest.mark.parametrize("correction", ["holm", "bonferroni"])
@pytest.mark.parametrize(("flag", "count"), [("--pairs", 6), ("--baseline b", 3)])
def test_paired_tests(pipe, correction, flag, count):
    rows = table(pipe(RECORDS[::-1], f"stats {flag} --correction {correction}"), "tests")
    expected = [stats.ttest_rel(F[row["system"]], F[row["against"]]) for row in rows]
    assert len(rows) == count
    assert count == 6 or {row["against"] for row in rows} == {"b"}
    assert [row["t"] for row in rows] == pytest.approx([test.statistic for test in expected])
    assert [row["p_adjusted"] for row in rows] == pytest.approx(
        multipletests([test.pvalue for test in expected], method=correction)[1]
    )


def test_pairs_use_shared_ids_and_say_what_is_undefined(pipe):
    (row,) = table(pipe(scored("a", F["a"]) + scored("same", F["a"][:7]), "stats --pairs"), "tests")
    assert (row["n"], row["p"], row["p_adjusted"]) == (7, None, None)
    assert row["reason"]


def test_a_system_with_no_budget_is_tested_at_every_budget(pipe):
    records = scored("a", F["a"]) + scored("a", F["b"], budget="50%") + scored("mine", F["c"], budget=None)
    rows = table(pipe(records, "stats --baseline mine"), "tests")
    assert [(row["system"], row["budget"]) for row in rows] == [("a", "25%"), ("a", "50%")]
    assert [row["t"] for row in rows] == pytest.approx([stats.ttest_rel(F[name], F["c"]).statistic for name in "ab"])


@pytest.mark.parametrize("flag", ["--pairs", "--baseline a"])
def test_a_system_alone_at_its_budget_is_said_to_be_untested(pipe, flag):
    *_, row = table(pipe(RECORDS + scored("mine", F["c"], budget="9 words"), f"stats {flag}"), "tests")
    assert (row["system"], row["p"]) == ("mine", None)
    assert "budget" in row["reason"]


def test_what_cannot_be_compared_is_refused(persum):
    stemmed = scored("b", F["b"], settings={"rouge": {"signature": "stem:yes"}})
    assert "do not mix" in persum("stats", "--pairs", stdin=scored("a", F["a"]) + stemmed, status=1).errors
    assert "twice" in persum("stats", "--pairs", stdin=RECORDS + RECORDS[:1], status=1).errors
    assert "a, b, c, d" in persum("stats", "--baseline", "e", stdin=RECORDS, status=2).errors


@pytest.mark.parametrize(
    ("style", "written"),
    [
        ("csv", "'=a_&|<b>"),
        ("latex", r"=a\_\&\textbar{}\textless{}b"),
        ("md", r"=a\_\&\|\<b\>"),
        ("table", "=a_&|<b>[0m"),
    ],
)
def test_a_users_text_stays_text(pipe, style, written):
    text = pipe(scored("=a_&|<b>\x1b[0m", F["a"]), f"stats --format {style}").text
    assert written in text
    assert "\x1b" not in text


def test_a_document_never_counts_twice(persum):
    assert "--system" in persum("stats", stdin=RECORDS + RECORDS[:1], status=1).errors
    two_corpora = [RECORDS[0] | {"references": [text]} for text in "ab"]
    assert persum("stats", stdin=two_corpora).record["n"] == 2


def test_scores_against_other_references_are_not_compared(persum, pipe):
    record = {"id": 1, "summary": "a b", "references": ["a"], "abstracts": ["b"]}
    both = pipe(record, "rouge --system a").output + pipe(record, "rouge --system b --reference-field abstracts").output
    assert "references:abstracts" in persum("stats", "--pairs", stdin=both, status=1).errors
