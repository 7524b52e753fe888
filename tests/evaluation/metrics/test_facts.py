"""Scoring against labelled facts. The article and its labels are model-written."""

import pytest

import persum_tools
from tests.support import to_jsonl

PASSAGES = {
    "A": "نرخ دلار به ۵۸ هزار تومان رسید",
    "B": "بانک مرکزی عرضه ارز را بیشتر کرد",
    "C": "صرافان فردا باز هستند",
}
TEXT = ". ".join(PASSAGES.values()) + "."
FACTS = [{"grade": grade, "spans": [[TEXT.index(own), TEXT.index(own) + len(own)]]} for grade, own in PASSAGES.items()]
ARTICLE = {"id": "a", "text": TEXT, "facts": FACTS}


def scores(record):
    return record["metrics"]["facts_main"], record["metrics"]["facts_score"]


@pytest.fixture
def labelled(tmp_path):
    (tmp_path / "facts.jsonl").write_bytes(to_jsonl([ARTICLE]))
    return tmp_path / "facts.jsonl"


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        (TEXT, (1, 1)),
        ("نرخ دلار 58 هزار تومان شد", (1, 3 / 6)),
        ("نرخ دلار به هزار تومان رسید", (0, 0)),
        ("بانك مركزي عرضه\nرا بیشتر کرد. صرافان باز هستند", (0, 3 / 6)),
        ("", (0, 0)),
    ],
)
def test_a_summary_scores_by_the_facts_that_it_states(pipe, summary, expected):
    assert scores(pipe(ARTICLE | {"summary": summary}, "rouge --metrics facts").record) == pytest.approx(expected)


def test_without_a_main_fact_there_is_no_main_score(pipe):
    assert scores(pipe(ARTICLE | {"facts": FACTS[1:], "summary": TEXT}, "rouge --metrics facts").record) == (None, 1)


@pytest.mark.parametrize("own", [{}, {"text": TEXT}, {"text": "سرآغاز خبر. " + TEXT}, {"facts": FACTS[::-1]}])
def test_facts_come_by_references_whatever_text_the_record_has(persum, pipe, labelled, own):
    record = {"id": "a", "summary": PASSAGES["A"], **own}
    scored = persum("rouge", "--metrics", "facts", "--references", labelled, stdin=record)
    assert (scores(scored.record), scored.record["text"]) == ((1, 0.5), own.get("text", TEXT))
    assert scores(pipe(scored, "rouge --metrics facts").record) == (1, 0.5)
    assert scores(next(persum_tools.rouge_records([record], [ARTICLE], metrics="facts"))) == (1, 0.5)


def test_lines_and_sweeps_score_facts(persum, pipe, labelled):
    lines = persum("rouge", "--lines", "--metrics", "facts", "--references", labelled, stdin=PASSAGES["B"])
    assert scores(lines.record) == (0, pytest.approx(2 / 6))
    assert scores(pipe(ARTICLE, "sweep --methods first --sentences 1 --metrics facts").record) == (1, 0.5)


@pytest.mark.parametrize(
    ("facts", "message"), [(None, "no facts to score against"), ([{"grade": "A", "spans": [[0, 999]]}], "within text")]
)
def test_missing_or_stray_facts_are_an_error(persum, facts, message):
    record = ARTICLE | {"facts": facts, "summary": TEXT}
    assert message in persum("rouge", "--metrics", "facts", stdin=record, status=1).errors


def test_facts_reach_the_table_and_the_report_and_must_be_the_same_for_all(persum, pipe):
    records = [
        ARTICLE | {"id": number, "system": system, "summary": summary}
        for number in range(2)
        for system, summary in (("whole", TEXT), ("tail", PASSAGES["C"]))
    ]
    scored = pipe(records, "rouge --metrics facts")
    heading, _, best, *_ = pipe(scored, "stats --format table").text.splitlines()
    assert (heading.split()[2:], best.split()[0]) == (["Main", "fact", "Facts"], "whole")
    assert "scores best, 100.0" in pipe(scored, "report").text
    relabelled = pipe([records[0] | {"facts": FACTS[:1]}, *records[1:]], "rouge --metrics facts")
    assert "against different facts" in persum("stats", stdin=relabelled, status=1).errors
