import random

import pytest
from rouge_score.rouge_scorer import RougeScorer

from persum_tools import rouge, rouge_records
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


def test_references_by_id(persum, tmp_path):
    (gold := tmp_path / "gold.csv").write_text("id,summary,other\n1,a b,z\n2,c,z\n2,d,z\n")
    summaries = [{"id": number, "summary": "a c"} for number in (2, 1, 3)]
    result = persum("rouge", "--references", gold, stdin=summaries, status=1)
    assert [record["references"] for record in result.records] == [["c", "d"], ["a b"]]
    assert "id 3: no references in" in result.errors
    assert persum("rouge", "--references", gold, "--reference-field", "other", stdin=summaries[1]).record[
        "references"
    ] == ["z"]


def test_another_systems_field_against_the_gold_summary(persum):
    record = persum("rouge", "--summary-field", "output", stdin={"summary": "a b", "output": "a"}).record
    assert record["rouge"]["rouge1"]["r"] == 0.5


def test_lines(persum, tmp_path):
    (ours := tmp_path / "ours.txt").write_bytes("a b\r\n\r\nc\r\n".encode("utf-16"))
    (gold := tmp_path / "gold.txt").write_text("a\nb\nc")
    assert [own["rouge"]["rouge1"]["p"] for own in persum("rouge", "--lines", ours, "--references", gold).records] == [
        0.5,
        0,
        1,
    ]
    gold.write_text("a\nb\n")
    assert f"has 3 lines, but {gold} has 2" in persum("rouge", "--lines", ours, "--references", gold, status=1).errors


def test_each_of_several_files_is_a_system(persum, tmp_path):
    paths = [tmp_path / "a.jsonl", tmp_path / "a.jsonl.old"]
    for path in paths:
        path.write_text('{"id": 1, "summary": "a", "references": ["a"]}')
    assert [record["system"] for record in persum("rouge", *paths).records] == list(map(str, paths))


def test_lines_pair_with_the_records_of_a_corpus(persum):
    records = read_jsonl(NEWS)
    lines = "\n".join(record["references"][0].replace("\n", "<n>") for record in records)
    scored = persum("rouge", "--lines", "--references", NEWS, "--multi", "best", stdin=lines).records
    assert [(own["id"], own["rouge"]["rouge2"]["f"]) for own in scored] == [(record["id"], 1) for record in records]
