import gc
import io
import json
import re
import shlex
from dataclasses import fields

import numpy as np
import pandas
import pytest
from arro3.core import Array, DataType, Table

from persum_tools import (
    PersumError,
    Scorer,
    Summarizer,
    digest,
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
from persum_tools.api.wording import with_keywords
from persum_tools.cli.commands import load
from persum_tools.cli.run import OutputOptions
from persum_tools.core.options import flag_of
from tests.support import ARTICLE, NEWS, ROOT, SAMPLES, read_jsonl, to_jsonl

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


@pytest.mark.parametrize("format_name", ["html", "eml", "md", "text"])
@pytest.mark.parametrize(
    "options", [{"top": 2}, {"timeline": True, "query": "برف | مترو"}, {"top": 1, "until": "1405/10/11"}]
)
def test_a_digest_equals_the_commands(persum, format_name, options):
    flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]
    expected = persum("summarize", NEWS, "--stories", "--format", format_name, *flags).text
    assert digest(RECORDS, format_name, **options) == expected


@pytest.mark.parametrize(
    ("options", "flags"), [({}, ["--stories"]), ({"stories": False}, []), ({"by": "topic"}, ["--by", "topic"])]
)
def test_a_page_of_other_groups_equals_the_commands(persum, options, flags):
    assert digest(RECORDS, **options) == persum("summarize", NEWS, "--format", "html", *flags).text


def test_watch_is_a_list_or_a_file(tmp_path):
    subjects = ["زعفران & قیمت", "قطار | مترو", "آتشفشان"]
    (path := tmp_path / "subjects").write_text("\n".join(subjects), "utf-8")
    with pytest.warns(UserWarning, match="no article matches «آتشفشان»"):
        pages = {digest(RECORDS, top=0, watch=watch) for watch in (subjects, pandas.Series(subjects), path, str(path))}
    assert len(pages) == 1
    assert [story["watched"] for story in summarize_stories(RECORDS, top=0, watch=["مترو"])] == [["مترو"]]


@pytest.mark.parametrize("name", ["report.pdf", "inbox/snow.html", "inbox/city.rss", "news.jsonl", "article.txt"])
def test_bytes_are_read_as_their_file_is(name):
    path = SAMPLES / name
    expected = [record["text"] for record in read(path)]
    with path.open("rb") as file:
        for given in (path.read_bytes(), [bytearray(path.read_bytes())], file):
            assert [record["text"] for record in read(given)] == expected


def test_a_name_gives_bytes_their_id_and_format():
    (record,) = read("# برف\n\nبرف **سنگین** آمد.".encode(), name="a.md")
    assert (record["id"], record["title"], record["text"]) == ("a.md", "برف", "برف سنگین آمد.")
    assert [record["id"] for record in read([b"a", b"b"])] == ["bytes-1", "bytes-2"]


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        ({"until": "1405/10/10"}, ["saffron-1"]),
        ({"until": "1405/10/11 00:00"}, ["saffron-1"]),
        ({"since": "1405/10/11 11:30", "until": "1405/10/11"}, ["snow-2", "saffron-2", "library-1"]),
        ({"since": "1405/10/12", "until": "1405/10/12 07:15"}, ["snow-3"]),
        ({"until": "9999d"}, []),
    ],
)
def test_a_period_has_both_its_ends(persum, period, expected):
    flags = [f"--{name}={value}" for name, value in period.items()]
    for records in (persum("read", NEWS, *flags).records, read(NEWS, **period), summarize_records(RECORDS, **period)):
        assert [record["id"] for record in records] == expected


def test_until_without_any_date_is_an_error_in_the_commands_too(persum):
    assert "--until found no date" in persum("read", "--until", "2d", stdin={"text": "a"}, status=1).errors


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: summarize("a", words=5, ratio=0.5), "sentences=, ratio= and words= each set the length"),
        (lambda: summarize("a", depth=2), "add sections=True"),
        (lambda: summarize("a", redundancy="off", max_similarity=0.5), 'redundancy="off" ignores max_similarity='),
        (lambda: list(summarize_records([{"words": "a"}])), "name it with text_field="),
        (lambda: list(read(b"<a>", input_format="xml")), 'input_format="(text|html)"'),
        (lambda: list(read(b"a", until="2d")), "until= found no date in any record; .* date_field="),
        (lambda: digest(RECORDS, since="1d", until="2d"), 'since="1d" is later than until="2d"'),
        (lambda: digest(RECORDS, "pdf"), "choose from html, eml, md, text"),
        (lambda: digest(RECORDS, watch="برف"), r"watch=\['برف'\]"),
        (lambda: summarize("a", since="2d"), "no date for since="),
        (lambda: digest(RECORDS, watch=5), "a list of subjects"),
        (lambda: rouge("a", "a", metrics=[]), "metrics= is empty"),
        (lambda: stats([], baseline="a", pairs=True), "pairs=True includes what baseline= tests"),
    ],
)
def test_errors_name_keywords(call, message):
    with pytest.raises(PersumError, match=message) as raised:
        call()
    assert "--" not in str(raised.value)


@pytest.mark.parametrize(
    "message", ["run persum-summarize --state", "run `ocrmypdf -l fas --force-ocr`", "in/--words.txt", "--top.txt: bad"]
)
def test_what_is_no_keyword_is_left_as_it_is(message):
    assert with_keywords(message) == message


def test_a_speaker_and_citations_equal_the_commands(persum):
    text = "## شهر\n\nاحمدی گفت: پل تازه باز شد.\n\nرضایی گفت: سد لار پر شد."
    assert summarize(text, speaker="رضایی") == "رضایی گفت: سد لار پر شد."
    report = SAMPLES / "report.pdf"
    assert (
        digest(read(report), "md", stories=False, cite=True)
        == persum("summarize", report, "--cite", "--format", "md").text
    )


def test_a_language_model_is_a_function_or_a_command(tmp_path):
    text, prompts = ARTICLE.read_text("utf-8"), []

    def ask(prompt):
        prompts.append(prompt)
        return "{}: {}".format(*re.findall(r"^\[(\d+)\] (.*)", prompt, re.MULTILINE)[-1])

    summary = summarize(text, words=60, llm=ask)
    (tmp_path / "reply").write_text(ask(prompts[0]), "utf-8")
    assert (
        summarize(text, words=60, llm=shlex.join(["cat", str(tmp_path / "reply")]))
        == summary
        != summarize(text, words=60)
    )
    prompts.clear()
    with pytest.raises(PersumError, match="record 4"):
        list(summarize_records([*RECORDS[:3], {"id": "no text"}], words=60, llm=ask))
    assert len(prompts) == 3


def test_the_manual_lists_the_flags_that_have_no_keyword():
    def is_refused(name):
        try:
            Summarizer(**{name: object()})
        except PersumError as error:
            return "unknown option" in str(error)
        return False

    declared = [own for kind in (*load("summarize").options, OutputOptions) for own in fields(kind)]
    refused = {flag_of(own).split()[-1] for own in declared if is_refused(own.name)} | {
        "--state",
        "--qrels",
        "--topics",
    }
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert set(re.findall(r"`(--[a-z-]+)`", manual.partition("have no keyword")[2].partition(". ")[0])) == refused
