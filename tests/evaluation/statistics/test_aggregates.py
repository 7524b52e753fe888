import csv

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
    records = RECORDS + scored("b", F["b"], budget="50%") + scored("mine", F["c"], budget="9 words")
    *_, row = table(result := pipe(records, f"stats {flag}"), "tests")
    assert "run its rivals at this budget" in result.errors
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


def test_leaving_out_hard_documents_gains_nothing(pipe):
    easy = [record for record in scored("shy", F["a"]) if record["rouge"]["rouge2"]["f"] > 0.5]
    result = pipe(scored("all", F["a"]) + easy, "stats")
    whole, shy = table(result, "scores")
    assert whole["f"] == shy["f"] == pytest.approx(F["a"][F["a"] > 0.5].mean())
    assert (whole["n"], whole["words"]) == (len(easy), shy["words"])
    assert (whole["unanswered"], shy["unanswered"]) == (0, 40 - len(easy))
    assert "shy left" in result.errors


def test_a_system_alone_says_how_many_references_it_left(pipe):
    assert pipe(scored("a", F["a"], settings={"rouge": {"reference_count": 43}}), "stats").record["unanswered"] == 3


def test_systems_with_no_document_in_common_are_refused_or_kept_apart(persum):
    records = scored("a", F["a"])[:20] + scored("b", F["b"])[20:]
    assert "--by system" in persum("stats", stdin=records, status=1).errors
    assert [row["n"] for row in persum("stats", "--by", "system", stdin=records).records] == [20, 20]


def test_one_id_with_two_references_is_refused_and_gives_two_signatures(persum, pipe):
    both = b"".join(
        pipe({"id": 7, "summary": "a b", "references": [gold]}, f"rouge --system {gold}").output for gold in "ab"
    )
    assert "different references for id 7" in persum("stats", stdin=both, status=1).errors
    assert len({row["signature"] for row in pipe(both, "stats --by system").records}) == 2


def test_p_is_only_precision_in_csv(pipe):
    rows = list(csv.DictReader(pipe(RECORDS, "stats --pairs --format csv").text.splitlines()))
    assert {row["table"] for row in rows if row["p"]} == {"scores"}
    assert {row["table"] for row in rows if row["p_value"]} == {"tests", "winners"}


def test_the_winner_is_tested_with_a_correction_for_all_its_rivals(pipe):
    rows = table(pipe(RECORDS + scored("first", F["a"] / 2) + scored("oracle", F["d"] + 1), "stats"), "winners")
    assert [(row["system"], row["against"], row["role"]) for row in rows] == [
        ("d", "c", "runner-up"),
        ("d", "first", "baseline"),
    ]
    rivals = [F["c"], F["a"], F["b"], F["a"] / 2, F["d"] + 1]
    p_values = [stats.ttest_rel(F["d"], rival).pvalue for rival in rivals[:-1]] + [1]
    assert rows[0]["p_adjusted"] == pytest.approx(multipletests(p_values, method="holm")[1][0])
    assert rows[0]["difference_low"] < rows[0]["difference"] == pytest.approx((F["d"] - F["c"]).mean())


def test_the_winner_agrees_with_the_tests_that_were_asked_for(pipe):
    result = pipe(RECORDS, "stats --pairs")
    (winner,) = table(result, "winners")
    assert winner["p_adjusted"] == table(result, "tests")[-1]["p_adjusted"]


def test_the_bootstrap_may_decide(persum, pipe):
    records = scored("a", [0.5, 0.6, 0.9]) + scored("b", [0.4, 0.4, 0.4])
    verdicts = [table(pipe(records, f"stats --pairs --test {test}"), "tests")[0] for test in ("t", "bootstrap")]
    assert [row["significant"] for row in verdicts] == [False, True]
    assert "--resamples" in persum("stats", "--test", "bootstrap", "--resamples", 50, stdin=RECORDS, status=2).errors


def test_numbers_of_ones_own_from_a_file_per_system(persum, tmp_path):
    for name in "ad":
        lines = [f"{number},{value if (name, number) != ('d', 0) else ''}" for number, value in enumerate(F[name])]
        (tmp_path / f"{name}.csv").write_text("\n".join(["id,loss", *lines]))
    result = persum("stats", *sorted(tmp_path.iterdir()), "--value", "loss:lower")
    assert [(row["system"], row["mean"], row["unanswered"]) for row in table(result, "scores")] == [
        ("a", pytest.approx(F["a"][1:].mean()), 0),
        ("d", pytest.approx(F["d"][1:].mean()), 1),
    ]
    (winner,) = table(result, "winners")
    assert (winner["system"], winner["t"]) == ("a", pytest.approx(stats.ttest_rel(F["a"][1:], F["d"][1:]).statistic))


def test_values_inside_objects(pipe):
    records = scored("a", F["a"], bert={"f1": [0.5]})
    rows = pipe(records, "stats --value bert.f1 --value rouge.rouge2.r").records
    assert [row["mean"] for row in rows[1:]] == pytest.approx([0.5, F["a"].mean() / 4])


@pytest.mark.parametrize(
    ("fields", "status", "message"),
    [({}, 2, "check --value"), ({"bert": "high"}, 1, "make it a number"), ({"bert": {"f1": 1}}, 1, "bert.f1")],
)
def test_a_value_that_is_no_number(persum, fields, status, message):
    assert message in persum("stats", "--value", "bert", stdin=scored("a", [1], **fields), status=status).errors


def test_a_measure_that_does_not_apply_is_passed_over(pipe):
    records = [
        {"id": number, "system": system, "settings": {"rouge": {}}, "metrics": {"unsupported_numbers": value}}
        for system, values in {"a": [0, 0.5, None, 1], "b": [None, 0, 1, 0], "c": [None] * 4}.items()
        for number, value in enumerate(values)
    ]
    result = pipe(records, "stats --pairs")
    assert [(row["n"], row["mean"]) for row in table(result, "scores")] == [(3, 0.5), (3, 1 / 3), (0, None)]
    assert [(row["n"], row["difference"]) for row in table(result, "tests")] == [(2, 0.75), (0, None), (0, None)]
    assert all(row["reason"] for row in result.records if None in row.values())


@pytest.mark.parametrize(("system", "named"), [("out/mt5.jsonl", "mt5"), ("mt5", "out/mt5.jsonl")])
def test_the_baseline_may_be_named_with_or_without_its_ending(pipe, system, named):
    rows = table(pipe(scored("a", F["a"]) + scored(system, F["b"]), f"stats --baseline {named}"), "tests")
    assert [row["against"] for row in rows] == [system]


def test_systems_with_one_budget_each_are_tested_whatever_the_budgets(pipe):
    records = scored("a", F["a"]) + scored("b", F["b"]) + scored("d", F["d"], budget="9 words")
    *_, row = table(pipe(records, "stats --baseline a"), "tests")
    assert (row["system"], row["p"]) == ("d", pytest.approx(stats.ttest_rel(F["d"], F["a"]).pvalue))
    for flags in ("--baseline a", ""):
        assert "†" in pipe(records, f"stats {flags} --format table").text.splitlines()[2]
    assert "and its lead is significant" in pipe(records, "stats", "report").text


@pytest.mark.parametrize("blank", ["", "NA", "-"])
def test_a_blank_value_is_unanswered_as_a_blank_rating_is(persum, blank):
    rows = [{"id": number, "score": value} for number, value in enumerate([0.2, 0.4, blank])]
    (row,) = persum("stats", "--value", "score", stdin=rows).records
    assert (row["n"], row["unanswered"], row["mean"]) == (2, 1, pytest.approx(0.3))
