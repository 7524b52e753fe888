import gc
import io
import json

import numpy as np
import pandas
import pytest
from arro3.core import Array, DataType, Table

from persum_tools import (
    PersumError,
    Scorer,
    Summarizer,
    read,
    rouge,
    rouge_records,
    split,
    split_records,
    stats,
    summarize,
    summarize_records,
    summarize_stories,
    table,
)
from tests.support import NEWS, SAMPLES, read_jsonl, to_jsonl

RECORDS = read_jsonl(NEWS)


def test_a_summarizer_and_a_scorer_can_be_called_many_times():
    summarizer, scorer = Summarizer(words=30), Scorer(metrics=["rouge2"])
    for record in RECORDS:
        summary = summarizer(record["text"], record["title"])
        assert summary == summarize(record["text"], record["title"], words=30)
        assert scorer(summary, record["references"]) == rouge(summary, record["references"], metrics="rouge2")


def test_records_share_no_settings():
    first, second = summarize_records(RECORDS[:2], words=30)
    first["settings"]["select"]["words"] = 1
    assert second["settings"]["select"]["words"] == 30


def test_a_rewritten_stop_list_is_read_again(tmp_path):
    for stopword, recall in (("b", 1), ("c d", 0.5)):
        (tmp_path / "stop").write_text(stopword)
        assert rouge("a", "a b", remove_stopwords=True, stopwords=tmp_path / "stop")["rouge1"]["r"] == recall


def test_a_bad_record_is_named_and_those_before_it_come_out():
    done = []
    with pytest.raises(PersumError, match="record 4: id x7: no text"):
        for record in summarize_records([*RECORDS[:3], {"id": "x7"}, *RECORDS[3:]]):
            done.append(record["id"])
    assert done == [record["id"] for record in RECORDS[:3]]


def test_reading_and_splitting_equal_the_commands(persum):
    inbox = SAMPLES / "inbox"
    records = list(read([inbox, NEWS]))
    assert records == persum("read", inbox, NEWS).records
    assert list(split_records(records)) == persum("split", inbox, NEWS).records
    assert split("برف آمد. راه بسته شد.") == ["برف آمد.", "راه بسته شد."]
    with pytest.raises(PersumError, match="nowhere"):
        list(read("nowhere.txt"))


def test_a_frame_gives_what_its_records_give():
    frame = pandas.DataFrame(RECORDS).set_index("id")
    frame["references"] = frame["references"].map(np.array)
    for ours, theirs in zip(
        summarize_records(frame, words=np.int64(30)), summarize_records(RECORDS, words=30), strict=True
    ):
        assert {name: value for name, value in ours.items() if value is not None} == theirs
    assert rouge(np.str_("a b"), np.array(["a", "b c"])) == rouge("a b", pandas.Series(["a", np.nan, "b c"]))


def test_empty_cells_are_empty():
    frame = pandas.read_csv(io.StringIO("id,body,title,views,date\n1,,,,\n,a b,,7,2024-01-02\n"), parse_dates=["date"])
    first, second = summarize_records(frame)
    assert (first["id"], first["summary"], first["views"], first["date"]) == (1, "", None, None)
    assert (second["summary"], second["date"]) == ("a b", "2024-01-02T00:00:00")
    assert json.dumps([first, second], allow_nan=False)
    assert [summarize(text, title) for text, title in ((np.nan, None), ("a b", pandas.NA))] == ["", "a b"]
    frame = pandas.DataFrame({"out": ["a", np.nan], "reference": ["a", "b"]})
    assert [own["rouge"]["rouge1"]["f"] for own in rouge_records(frame, summary_field="out")] == [1, 0]


def test_an_arrow_table():
    arrow = Table.from_pydict({"text": Array(["a b"], DataType.string())})
    assert [record["summary"] for record in summarize_records(arrow)] == ["a b"]


@pytest.mark.parametrize("records", ["news.jsonl", {"text": "a"}, ["a"], pandas.Series(["a"])])
def test_what_is_not_records_is_refused(records):
    with pytest.raises(PersumError, match="list of dicts or a DataFrame"):
        list(summarize_records(records))


@pytest.mark.parametrize(
    ("arguments", "advice"), [([NEWS], r"read\(name\)"), (["in/a.html"], r"read\(name\)"), (["a b", 50], "words=50")]
)
def test_a_slip_in_the_arguments_is_named(arguments, advice):
    with pytest.raises(PersumError, match=advice):
        summarize(*arguments)


@pytest.mark.parametrize(
    "options", [{}, {"words": 50}, {"method": "pagerank"}, {"method": "parsumist"}, {"query": "برف"}]
)
def test_no_cycle_keeps_documents_in_memory(options):
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        list(summarize_records([*RECORDS, {"text": "برف آمد و راه بسته شد. " * 1000}], **options))
        list(summarize_records(RECORDS, **options))
        gc.collect()
        assert not {"Document", "Batch"} & {type(garbage).__name__ for garbage in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()


def test_any_function_may_cut_the_words():
    scores = rouge("abc", "abd", tokenizer=list, metrics=["rouge1", "rouge2"])
    assert [own["f"] for own in scores.values()] == pytest.approx([2 / 3, 1 / 2])
    assert "|tokenizer:own-list|" in scores.signature
    assert rouge("ab", "ba", tokenizer=lambda text: np.array([ord(letter) for letter in text]))["rouge1"]["f"] == 1
    with pytest.raises(PersumError, match="returned a str"):
        rouge("a", "a", tokenizer=str.lower)


def test_measures_against_the_source_need_no_references():
    assert rouge("a b", source="a c d e", metrics="novel1,compression") == {"novel1": 0.5, "compression": 2}


def test_options_that_are_only_equal_are_not_confused():
    assert summarize("a b", sentences=1) == "a b"
    with pytest.raises(PersumError):
        summarize("a b", sentences=1.0)


def test_from_frames_to_the_table_as_the_pipe_does(persum, tmp_path):
    systems = {"short": slice(0, 60), "long": slice(0, 200)}
    outputs = {name: [{"prediction": record["text"][part]} for record in RECORDS] for name, part in systems.items()}
    for name, records in outputs.items():
        (tmp_path / f"{name}.jsonl").write_bytes(to_jsonl(records))
    piped = persum(
        "rouge", *(tmp_path / f"{name}.jsonl" for name in systems), "--references", NEWS, "--metrics", "rouge1,novel2"
    )
    for references in (NEWS, pandas.DataFrame(RECORDS)):
        scored = [
            record
            for name, records in outputs.items()
            for record in rouge_records(
                pandas.DataFrame(records), references, system=name, metrics=["rouge1", "novel2"]
            )
        ]
        assert scored == piped.records
    rows = stats(pandas.DataFrame(scored), baseline="short")
    assert json.loads(json.dumps(rows)) == persum("stats", "--baseline", "short", stdin=piped).records
    assert table(rows, "latex") == persum("stats", "--baseline", "short", "--format", "latex", stdin=piped).text
    assert table(pandas.DataFrame(rows), "latex") == table(rows, "latex")


def test_unanswered_references_warn():
    with pytest.warns(UserWarning, match="answers only 1 of"):
        list(rouge_records([{"id": RECORDS[0]["id"], "summary": "a"}], RECORDS))


def test_ratings_from_a_frame(persum):
    rows = stats(pandas.read_csv(SAMPLES / "ratings.csv"), study="ratings")
    assert table(rows) == persum("stats", "--ratings", SAMPLES / "ratings.csv", "--format", "table").text


@pytest.mark.parametrize("options", [{}, {"top": 2}, {"top": 0, "watch": "subjects.txt"}, {"query": "مترو"}])
def test_stories_equal_the_commands(persum, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "subjects.txt").write_text("زعفران", "utf-8")
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    expected = persum("summarize", NEWS, "--stories", "--format", "jsonl", *flags).records
    assert json.loads(json.dumps(summarize_stories(pandas.DataFrame(RECORDS), **options))) == expected != []


def test_groups_equal_the_commands(persum):
    expected = persum("summarize", NEWS, "--by", "topic", "--format", "jsonl").records
    assert json.loads(json.dumps(list(summarize_records(RECORDS, by="topic")))) == expected
    assert summarize_stories([]) == []
    with pytest.raises(PersumError, match="use summarize_records"):
        summarize("a", stories=True)


@pytest.mark.parametrize(
    ("metric", "remedy"), [("novel2", "source="), ("rouge1", "second argument"), ("bleu", "rouge1, rouge2, …")]
)
def test_a_remedy_is_in_the_callers_terms(metric, remedy):
    with pytest.raises(PersumError, match=remedy):
        rouge("a b", metrics=[metric])


def test_a_field_that_moves_aside_replaces_no_other():
    (record,) = split_records([{"text": "a", "body": "b", "original_text": "mine"}], text_field="body")
    assert (record["text"], record["original_text"], record["original_original_text"]) == ("b", "mine", "a")
    scored = {"summary": "a", "references": ["a"], "metrics": "own", "original_metrics": "mine"}
    (record,) = rouge_records([scored], metrics="chrf")
    assert (record["original_metrics"], record["original_original_metrics"]) == ("mine", "own")
