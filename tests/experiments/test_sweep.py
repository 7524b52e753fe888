from itertools import combinations

import pytest

from persum_tools import rouge, rouge_records, summarize_records
from persum_tools.evaluation.metrics.signature import digest
from tests.support import NEWS, read_jsonl

RECORDS = [record | {"references": [*record["references"], record["text"][90:400]]} for record in read_jsonl(NEWS)[:2]]


def test_the_default_grid_is_the_papers(pipe):
    rows = pipe(RECORDS[0], "sweep").records
    assert (len(rows), len({row["system"] for row in rows})) == (180, 45)
    assert {row["budget"] for row in rows} == {"25%", "50%", "75%", "100%"}
    assert list(rows[0]) == ["id", "system", "budget", "words", "rouge", "reference_digest", "settings"]
    assert not rows[0]["settings"]["vectorize"]["stem"]


@pytest.mark.parametrize(
    "flags", ["--budgets 50%", "--methods learned,parsumist,random --seed 3 --budgets 30w,default --stem-terms"]
)
def test_rows_equal_the_pipes(pipe, flags):
    for row in pipe(RECORDS, f"sweep {flags}").records:
        options = {
            name: value for stage, own in row["settings"].items() if stage != "rouge" for name, value in own.items()
        }
        summarized = summarize_records([record for record in RECORDS if record["id"] == row["id"]], **options)
        (piped,) = rouge_records(summarized, metrics="rouge1,rouge2,rouge3")
        piped["reference_digest"] = digest(piped["references"])
        assert row == {name: piped.get(name, len(piped["summary"].split())) for name in row}


def test_a_pipeline_flag_pins_the_grid(pipe):
    rows = pipe(RECORDS[0], "sweep --closeness --tf --keep-stopwords --distance similarity --words 40").records
    assert [(row["system"], row["budget"]) for row in rows] == [
        ("closeness+distance=similarity+keep-stopwords+no-stem+tf", "40 words")
    ]


def test_the_oracle_finds_the_best_pair(pipe):
    sentences = ["a b c d", "a b c x", "y z", "e f g", "d q e"]
    record = {"sentences": sentences, "references": ["a b c d e f g", "a b c e f"]}
    best = max(rouge("\n".join(pair), record["references"])["rouge2"]["f"] for pair in combinations(sentences, 2))
    rows = pipe(record, "sweep --methods oracle --budgets 2s,100%").records
    assert [row["rouge"]["rouge2"]["f"] for row in rows] == [best, best]


def test_every_metric_and_tokenizer_gives_what_the_pipe_gives(pipe):
    metrics = "rouge2,rougeLsum,chrf,novel2,coverage,density,compression,repetition,unsupported_numbers"
    flags = f"--metrics {metrics} --tokenizer xlsum"
    rows = pipe(RECORDS, f"sweep --methods first,last --budgets 2s {flags}").records
    for method in ("first", "last"):
        piped = pipe(RECORDS, f"select --{method} --sentences 2", f"rouge {flags}").records
        assert [(row["rouge"], row["metrics"]) for row in rows if row["system"] == method] == [
            (record["rouge"], record["metrics"]) for record in piped
        ]


def test_beside_the_default_the_oracle_may_shorten_too(pipe):
    record = {"text": "به گزارش خبرنگار مهر، پل تازهٔ شهر باز شد.", "references": ["پل تازهٔ شهر باز شد."]}

    def ceiling(methods):
        return pipe(record, f"sweep --methods {methods} --oracle --budgets 1s").records[-1]["rouge"]["rouge2"]["f"]

    assert ceiling("learned") == 1 > ceiling("lead") == ceiling("learned --whole-sentences")
