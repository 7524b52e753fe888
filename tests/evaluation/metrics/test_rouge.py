import random

import pytest
from rapidfuzz.distance import LCSseq
from rouge_score.rouge_scorer import RougeScorer

from persum_tools import rouge, rouge_records
from persum_tools.evaluation.metrics.signature import SCORING_VERSION, digest
from tests.support import DATA, NEWS, read_jsonl

CASES = read_jsonl(DATA / "rouge-1.5.5.jsonl")


def test_every_value_of_the_original_script():
    metrics = list(CASES[0]["expect"])
    for record in rouge_records(CASES, metrics=metrics):
        for metric, expected in record["expect"].items():
            assert {name: record["rouge"][metric][name] for name in "pr"} == pytest.approx(expected, abs=0.51e-5)


@pytest.mark.parametrize("vocabulary", [3, 12, 400])
def test_agrees_with_googles_scorer(vocabulary):
    chance, metrics = random.Random(vocabulary), ["rouge1", "rouge2", "rouge4", "rouge9", "rougeL", "rougeLsum"]

    def text(least):
        lines = range(chance.randint(1, 4))
        return "\n".join(
            " ".join(
                f"w{chance.randrange(vocabulary)}" for _ in range(chance.randint(least, chance.choice([25, 25, 90])))
            )
            for _ in lines
        )

    records = [{"summary": text(0), "references": [text(1) for _ in range(chance.randint(1, 3))]} for _ in range(100)]
    for record in rouge_records(records, metrics=metrics, multi="best"):
        theirs = RougeScorer(metrics).score_multi(record["references"], record["summary"])
        for metric in metrics:
            assert tuple(record["rouge"][metric].values()) == pytest.approx(theirs[metric])


@pytest.mark.parametrize("case", read_jsonl(DATA / "spellings.jsonl"), ids=lambda case: case["why"])
def test_spellings_score_one(case):
    assert rouge(case["a"], case["b"])["rouge1"]["f"] == 1


@pytest.mark.parametrize(
    ("multi", "p", "r", "f"), [("pooled", 3 / 4, 3 / 6, 0.6), ("mean", 3 / 4, 5 / 8, 2 / 3), ("best", 1, 1, 1)]
)
def test_several_references(multi, p, r, f):
    assert rouge("a b", ["a c d e", "a b"], multi=multi)["rouge1"] == pytest.approx({"p": p, "r": r, "f": f})


def test_skip_bigram_gaps():
    scores = rouge("a x x b", "a b", metrics="rougeS1,rougeS2,ROUGE-S*")
    assert {name: own["r"] for name, own in scores.items()} == {"rougeS1": 0, "rougeS2": 1, "rougeS": 1}


def test_stemming_and_stop_words_are_options_in_the_signature():
    trials = [
        rouge("کتاب‌ها در شهر", "کتاب از شهر", **options) for options in ({}, {"stem": True}, {"remove_stopwords": True})
    ]
    assert [scores["rouge1"]["f"] for scores in trials] == pytest.approx([1 / 3, 2 / 3, 1 / 2])
    assert len({scores.signature for scores in trials}) == 3
    assert list(trials[0]) == ["rouge1", "rouge2", "rouge3", "rougeL"]


def test_the_command_equals_python(pipe):
    for record in pipe(NEWS, "select", "rouge").records:
        assert record["rouge"] == (scores := rouge(record["summary"], record["references"]))
        assert record["settings"]["rouge"]["signature"] == scores.signature


def test_what_is_missing_is_named(persum):
    assert "--summary-field" in persum("rouge", NEWS, status=1).errors
    assert (
        "id x: no references"
        in persum("rouge", stdin={"id": "x", "summary": "a", "references": [" "]}, status=1).errors
    )


@pytest.mark.parametrize("metric", ["rougeLsum", "rougeW"])
def test_paragraphs_score_as_their_sentences_on_lines(metric):
    sentences = ["برف آمد.", "راه بسته شد.", "مدرسه تعطیل است."]
    layouts = ["{}\n{}\n{}", "{} {} {}", "{} {} {}\n", "{}\n\n{} {}"]
    scores = [
        rouge(ours.format(*sentences), theirs.format(*sentences[::-1]), metrics=metric)[metric]
        for ours in layouts
        for theirs in layouts
    ]
    assert scores == [scores[0]] * 16
    assert metric == "rougeW" or scores[0]["f"] == 1


def test_the_digest_tells_references_apart():
    assert digest(["a  b\nc", "d", " "]) == digest(["d", "a b c"]) != digest(["a b c d"])


@pytest.mark.parametrize("multi", ["pooled", "mean", "best"])
def test_one_pair_scores_as_it_does_in_a_batch(multi):
    options = {"metrics": "rouge1,rouge2,rouge30,rougeL,rougeW", "multi": multi}
    for record in rouge_records(CASES, **options):
        assert rouge(record["summary"], record["references"], **options) == record["rouge"]


def test_rouge_l_of_long_texts_is_that_of_their_words():
    chance = random.Random(0)
    ours, theirs = ([f"w{int(chance.paretovariate(0.3))}" for _ in range(4000)] for _ in range(2))
    assert rouge(" ".join(ours), " ".join(theirs))["rougeL"]["p"] == LCSseq.similarity(ours, theirs) / 4000


def test_the_scoring_version_stands_for_these_scores():
    """If this fails, scores have changed: raise SCORING_VERSION, and write the new values here."""
    cases = [("كتاب‌هاي تازه را مي خوانند. دانش‌آموزان آمدند", "دانش آموز کتابهای تازه را می‌خواند و کتاب می‌خرد")]
    cases += [(case["summary"], case["references"][0]) for case in read_jsonl(DATA / "tokenizers.jsonl")]
    cases += [("مسئول بین‌الملل آمد. رئیس ۱۲٬۰۰۰ کتاب خرید.", "رییس دوازده هزار کتابی خرید! مسؤول بین\u200eالملل آمد.")]
    records = [{"summary": ours, "references": [theirs], "text": theirs} for ours, theirs in cases]
    metrics = "rouge1,rouge2,rougeL,rougeLsum,rougeW,rougeSU4,chrf,novel2,density,repetition,unsupported_numbers"
    sums = []
    for options in ({}, {"stem": True}, {"tokenizer": "xlsum"}, {"tokenizer": "pn-summary"}):
        scored = list(rouge_records(records, metrics=metrics, **options))
        values = [own["f"] for record in scored for own in record["rouge"].values()]
        sums.append(sum(values) + sum(value or 0 for record in scored for value in record["metrics"].values()))
    assert (SCORING_VERSION, [round(total, 5) for total in sums]) == (2, [81.97537, 82.82089, 56.91793, 50.77906])
    assert rouge("a", "a").signature == "persum-scoring:2|tokenizer:persian|multi:pooled|stem:no|stopwords:kept"
