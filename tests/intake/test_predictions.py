"""How persum-rouge finds each summary's field, system and references."""

import gzip

import pytest

from persum_tools.intake.predictions import system_names
from tests.support import NEWS, read_jsonl, to_jsonl

GOLD = [
    {"id": f"x{number}", "text": f"{words} z z", "summary": words} for number, words in enumerate(["a b", "c d", "e f"])
]


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else to_jsonl(content))
        return name

    write("gold.jsonl", GOLD)
    return write


def recalls(result):
    return [record["rouge"]["rouge1"]["r"] for record in result.records]


def test_references_by_id(persum, save):
    save("a.csv", "id,summary,other\n1,a b,z\n2,c,z\n2,c,z\n")
    save("b.csv", "id,summary\n2,d\n")
    summaries = [{"id": number, "summary": "a c"} for number in (2, 1, 3)]
    result = persum("rouge", "--references", "a.csv", "--references", "b.csv", stdin=summaries, status=1)
    assert [record["references"] for record in result.records] == [["c", "d"], ["a b"]]
    assert "id 3: no references in" in result.errors
    named = persum("rouge", "--references", "a.csv", "--reference-field", "other", stdin=summaries[1])
    assert named.record["references"] == ["z"]


def test_an_id_twice_with_other_references_is_refused(persum, save):
    save("twice.csv", "id,summary\n1,a\n1,b\n")
    result = persum("rouge", "--references", "twice.csv", stdin={"id": 1, "summary": "a"}, status=1)
    assert ("twice.csv has id 1 twice" in result.errors, result.output) == (True, b"")


def test_unanswered_references_are_counted(persum, save):
    result = persum("rouge", save("gpt.jsonl", [{"id": "x1", "summary": "c"}]), "--references", "gold.jsonl")
    assert result.record["settings"]["rouge"]["reference_count"] == 3
    assert "gpt.jsonl answers only 1 of the 3" in result.errors


@pytest.mark.parametrize("flags", [(), ("--references", "gold.jsonl")])
@pytest.mark.parametrize("field", ["prediction", "Generated Summary"])
def test_a_prediction_is_scored_and_the_summary_beside_it_is_gold(persum, save, field, flags):
    records = [gold | {field: own} for gold, own in zip(GOLD, ["a<n>q", None, ""], strict=True)]
    result = persum("rouge", *flags, stdin=records)
    assert (recalls(result), result.records[0]["summary"]) == ([0.5, 0, 0], "a\nq")
    assert recalls(persum("rouge", stdin=result)) == [0.5, 0, 0]


def test_a_record_that_lacks_the_prediction_is_not_scored_as_perfect(persum, save):
    records = [GOLD[0], GOLD[1] | {"prediction": "c"}, GOLD[2]]
    result = persum("rouge", "--references", "gold.jsonl", stdin=records, status=1)
    assert (recalls(result), "id x0: no prediction" in result.errors) == ([0.5], True)


def test_gold_is_not_scored_against_itself_while_any_text_lies_unused(persum, save):
    records = [gold | {"gpt4": "a c e"} for gold in GOLD]
    assert "--summary-field gpt4" in persum("rouge", "--references", "gold.jsonl", stdin=records, status=1).errors
    assert recalls(persum("rouge", "--references", "gold.jsonl", "--summary-field", "gpt4", stdin=records)) == [0.5] * 3
    assert recalls(persum("rouge", "--references", "gold.jsonl", "gold.jsonl")) == [1] * 3


def test_what_else_a_prediction_may_be(persum, pipe, save):
    record = {"summary": "a", "references": ["a b"]}
    assert recalls(persum("rouge", stdin=record | {"prediction": 1})) == [0.5]
    assert "both summary and prediction" in persum("rouge", stdin=record | {"prediction": "b"}, status=1).errors
    apart = persum("rouge", "--references", "gold.jsonl", stdin={"id": "x0", "summary": "a", "output": "b"}, status=1)
    assert "both summary and output" in apart.errors
    assert pipe(record | {"prediction": "b"}, "rouge --summary-field summary", "rouge").record["summary"] == "a"
    assert pipe({"text": "a", "references": ["a b"], "prediction": "q"}, "select", "rouge").record["summary"] == "a"


def test_another_systems_field_against_the_gold_summary(persum):
    assert recalls(persum("rouge", "--summary-field", "mt5", stdin={"summary": "a b", "mt5": "a"})) == [0.5]


def test_rows_without_ids_pair_across_formats(persum, save):
    save("a.jsonl", '{"prediction": "a", "reference": "a"}\n\n{"prediction": "b", "reference": "b c"}\n')
    save("b.csv", "prediction,reference\nq,a\nb c,b c\n")
    scored = persum("rouge", "a.jsonl", "b.csv").records
    assert [(record["system"], record["id"]) for record in scored] == [("a", 1), ("a", 2), ("b", 1), ("b", 2)]


@pytest.mark.parametrize("has_ids", [True, False])
def test_rows_without_ids_pair_with_as_many_references(persum, save, has_ids):
    save("gold.jsonl", GOLD if has_ids else [{"summary": gold["summary"]} for gold in GOLD])
    records = [{"prediction": words} for words in ("a b", "c", "q")]
    result = persum("rouge", save("a.jsonl", records), save("b.jsonl", records), "--references", "gold.jsonl")
    assert (recalls(result), len({record["id"] for record in result.records})) == ([1, 0.5, 0] * 2, 3)
    short = persum("rouge", "--references", "gold.jsonl", stdin=records[1:], status=1)
    assert ("has 2 records without ids, but gold.jsonl has 3" in short.errors, short.output) == (True, b"")


def test_the_source_comes_from_the_record_or_else_the_references(persum, save):
    records = [{"id": "x0", "summary": "a"}, {"id": "x1", "summary": "c", "text": "c d"}]
    scored = persum("rouge", "--references", "gold.jsonl", "--metrics", "compression", stdin=records).records
    assert [record["metrics"]["compression"] for record in scored] == [4, 2]
    lines = persum("rouge", "--lines", "--references", "gold.jsonl", "--metrics", "compression", stdin="a\nc d\ne")
    assert [record["metrics"]["compression"] for record in lines.records] == [4, 2, 4]


def test_folders_of_text_files_pair_by_name(persum, save):
    for name, text in {"gpt/x0.txt": "a", "mt5/x0.txt": "a b"}.items():
        save(name, text)
    flags = ("--summary-field", "text", "--metrics", "rouge1,compression")
    scored = persum("rouge", "gpt", "mt5/", "--references", "gold.jsonl", *flags).records
    assert [(own["system"], own["id"], own["metrics"]["compression"]) for own in scored] == [
        ("gpt", "x0", 4),
        ("mt5", "x0", 2),
    ]


@pytest.mark.parametrize(
    "names",
    [
        {"/data/runs/gpt.jsonl": "gpt", "mt5.jsonl.gz": "mt5", "gpt-4.1.csv": "gpt-4.1", "-": None},
        {"/runs/gpt/test.jsonl": "gpt/test", "/runs/mt5/test.jsonl": "mt5/test"},
        {"/runs/a.jsonl": "a.jsonl", "/runs/a.csv": "a.csv"},
        {"/a.jsonl": "a.jsonl", "/b/a.jsonl": "b/a"},
    ],
)
def test_systems_get_short_distinct_names(names):
    found = system_names(list(names))
    assert {path: found.get(path) for path in names} == names


def test_a_file_names_its_system_unless_something_else_does(persum, tmp_path):
    record = {"id": 1, "summary": "a", "references": ["a"]}
    (path := tmp_path / "gpt.jsonl.gz").write_bytes(gzip.compress(to_jsonl([record, record | {"system": "own"}])))
    assert [own["system"] for own in persum("rouge", path).records] == ["gpt", "own"]
    assert {own["system"] for own in persum("rouge", path, "--system", "mine").records} == {"mine"}
    assert "system" not in persum("rouge", stdin=record).record


def test_lines(persum, tmp_path):
    (ours := tmp_path / "ours.txt").write_bytes("a b\r\n\r\nc\r\n".encode("utf-16"))
    (gold := tmp_path / "gold.txt").write_text("a\nb\nc")
    scored = persum("rouge", "--lines", ours, "--references", gold).records
    assert [(own["system"], own["rouge"]["rouge1"]["p"]) for own in scored] == [("ours", 0.5), ("ours", 0), ("ours", 1)]
    gold.write_text("a\nb\n")
    assert f"has 3 lines, but {gold} has 2" in persum("rouge", "--lines", ours, "--references", gold, status=1).errors


def test_lines_pair_with_the_records_of_a_corpus(persum):
    records = read_jsonl(NEWS)
    lines = "\n".join(record["references"][0].replace("\n", "<n>") for record in records)
    scored = persum("rouge", "--lines", "--references", NEWS, "--multi", "best", stdin=lines).records
    assert [(own["id"], own["rouge"]["rouge2"]["f"]) for own in scored] == [(record["id"], 1) for record in records]


def test_an_id_that_a_data_frame_made_a_fraction_still_pairs(persum, save):
    save("whole.csv", "id,summary\n1,a b\n1.5,c d\n")
    save("fractions.csv", "id,summary\n1.0,a z\n1.5,c d\n")
    result = persum("rouge", "fractions.csv", "--references", "whole.csv")
    assert ([record["id"] for record in result.records], recalls(result)) == (["1", "1.5"], [0.5, 1])
    assert recalls(persum("rouge", "whole.csv", "--references", "fractions.csv")) == [0.5, 1]


def test_a_summary_named_as_the_reference_is_not_scored_against_itself(persum):
    rows = [gold | {"gpt4": "a c z"} for gold in GOLD]
    assert "--summary-field gpt4" in persum("rouge", "--reference-field", "summary", stdin=rows, status=1).errors
    named = persum("rouge", "--reference-field", "summary", "--summary-field", "gpt4", stdin=rows)
    assert recalls(named) == [0.5, 0.5, 0]


def test_a_prediction_saved_as_a_printed_list_is_its_text(persum, save):
    save("run.csv", "prediction,reference\n" + str(["می‌رود"]) + ",می‌رود\n")
    assert persum("rouge", "run.csv").record["summary"] == "می‌رود"


def test_a_count_of_like_faults_names_no_single_id(persum, save):
    strangers = [{"id": f"y{number}", "summary": "a"} for number in range(6)]
    errors = persum("rouge", "--references", "gold.jsonl", stdin=strangers, status=1).errors
    assert "5 more of this kind (no references in gold.jsonl)" in errors
