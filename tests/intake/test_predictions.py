"""How persum-rouge finds each summary's field, system and references."""

import gzip
import warnings

import pytest

import persum_tools
from persum_tools.core.errors import PersumError
from persum_tools.intake.systems import system_names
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


SENTENCES = ["برف سنگین جاده‌ها را بست.", "خط سوم مترو باز می‌شود.", "صادرات زعفران بالا رفت.", "کتابخانه نو شد."]
HALVES = [" ".join(sentence.split()[:2]) for sentence in SENTENCES]


def column(name, values, rows=None):
    return [(rows[place] if rows else {}) | {name: value} for place, value in enumerate(values)]


def precisions(result):
    return [record["rouge"]["rouge1"]["p"] for record in result.records]


@pytest.fixture
def news(save):
    rows = column("summary", SENTENCES, column("id", range(4)))
    save("news.jsonl", rows)
    return rows


@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: [{"summary_text": text}],
        lambda text: str([{"summary_text": text}]),
        lambda text: {"text": text, "score": -0.3},
        lambda text: {"choices": [{"index": 0, "message": {"role": "assistant", "content": text}}]},
        lambda text: [{"generated_text": [{"role": "user", "content": "z"}, {"role": "assistant", "content": text}]}],
        lambda text: f"<pad> {text}</s><pad><pad>",
        lambda text: f"<s>{text}</s>",
        lambda text: f"<|start_header_id|>assistant<|end_header_id|>\n\n{text}<EOS><|eot_id|>",
        lambda text: f"[CLS] {text} [SEP] [PAD]",
        lambda text: f"fa_IR <extra_id_0> {text}<|im_end|>",
        lambda text: f"<think>Let me see.</think>\n\n{text}<｜end▁of▁sentence｜>",
    ],
)
@pytest.mark.parametrize(("field", "flags"), [("prediction", ()), ("summary", ()), ("own", ("--summary-field", "own"))])
def test_a_models_wrappings_and_tokens_are_not_its_summary(persum, news, wrap, field, flags):
    result = persum("rouge", "--references", "news.jsonl", *flags, stdin=column(field, map(wrap, HALVES), news))
    assert [record["summary"] for record in result.records] == HALVES


def test_special_tokens_are_no_words_of_references_lines_or_python(persum, save):
    marked = "<s>a b</s><pad>"
    assert recalls(persum("rouge", stdin={"summary": "a b", "references": [marked]})) == [1]
    save("marked.jsonl", [{"id": 1, "summary": marked}])
    assert recalls(persum("rouge", "--references", "marked.jsonl", stdin={"id": 1, "summary": "a b"})) == [1]
    assert precisions(persum("rouge", "--lines", "--references", save("gold.txt", "a b\n"), stdin=marked)) == [1]
    assert persum_tools.rouge(marked, "a b")["rouge1"]["f"] == persum_tools.rouge("a b", marked)["rouge1"]["f"] == 1


@pytest.mark.parametrize(
    "respell",
    [str, lambda text: text.replace("\u200c", ""), lambda text: text.replace("ی", "ي").replace(".", " . ")],
    ids=["same", "joined", "arabic"],
)
@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("response", HALVES),
        ("response", [None, "", *HALVES[2:]]),
        ("result", [{"answer": [{"value": half}], "tokens": 3} for half in HALVES]),
        ("tokens", [half.split() for half in HALVES]),
        ("prediction", [[5, 17, 1]] * 4),
        ("prediction", [[{"summary_text": half}] * 2 for half in HALVES]),
        ("text", HALVES),
    ],
)
def test_gold_is_never_scored_in_place_of_a_field_that_was_not_guessed(persum, news, respell, field, values):
    rows = column(field, values, column("summary", map(respell, SENTENCES), news))
    result = persum("rouge", "--references", "news.jsonl", stdin=rows, status=1)
    assert (result.output, f"--summary-field {field}" in result.errors) == (b"", True)
    with pytest.raises(PersumError, match=f"{field} lies unused"):
        list(persum_tools.rouge_records(rows, news))


def test_gold_is_known_among_the_records_own_references_in_output_and_despite_an_edit(persum, news):
    rows = column("response", HALVES, news)
    assert "response lies unused" in persum("rouge", stdin=column("reference", SENTENCES, rows), status=1).errors
    instructions = column("output", SENTENCES, column("response", HALVES))
    edited = [rows[0] | {"summary": "هوا سرد است."}, *rows[1:]]
    for doubtful in (instructions, edited):
        assert "response lies unused" in persum("rouge", "--references", "news.jsonl", stdin=doubtful, status=1).errors


def test_a_system_may_be_perfect(persum, news):
    prompted = column("prompt", ["خلاصه کن"] * 4, news)
    sometimes = column("summary", [SENTENCES[0], *HALVES[1:]], prompted)
    for rows in (sometimes, column("prediction", SENTENCES, prompted)):
        assert recalls(persum("rouge", "--references", "news.jsonl", stdin=rows))[0] == 1


ORDER = [2, 0, 3, 1]
KEYS = {
    "url": [f"https://example.org/{number}" for number in range(4)],
    "idx": [0, 1, 2, 3],
    "Unnamed: 0": [57, 3, 912, 8],
    "__index_level_0__": [0, 1, 2, 3],
    "meta": [{"doc": name, "split": "test"} for name in "abcd"],
    "hash": ["9f1c", "77ab", "c0de", "e4e4"],
    "text": [f"{sentence} ادامهٔ خبر چنین است و چنان است." for sentence in SENTENCES],
}


def shuffled(rows):
    return [rows[place] for place in ORDER]


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("count", [4, 2])
def test_rows_without_ids_pair_by_a_key_that_both_have(persum, save, key, count):
    gold = column("summary", SENTENCES, column(key, KEYS[key]))
    rows = shuffled(column("prediction", HALVES, column(key, KEYS[key])))[:count]
    assert precisions(persum("rouge", "--references", save("gold.jsonl", gold), stdin=rows)) == [1] * count
    with warnings.catch_warnings(action="ignore"):
        assert {record["rouge"]["rouge1"]["p"] for record in persum_tools.rouge_records(rows, gold)} == {1}


@pytest.mark.parametrize(("ours", "theirs"), [("uuid", "id"), ("id", "uuid"), ("sampleId", "key")])
def test_a_key_may_have_two_names(persum, save, ours, theirs):
    save("gold.jsonl", column("summary", SENTENCES, column(theirs, KEYS["hash"])))
    rows = shuffled(column("summary", HALVES, column(ours, KEYS["hash"])))
    assert precisions(persum("rouge", "--references", "gold.jsonl", stdin=rows)) == [1] * 4


def test_a_real_key_wins_over_fresh_row_numbers_and_a_runs_own_fields(persum, save):
    save("gold.jsonl", column("seconds", [1, 2.5, 3, 4], column("summary", SENTENCES, column("url", KEYS["url"]))))
    save("gold.csv", ",url,summary\n" + "".join(f"{n},{KEYS['url'][n]},{SENTENCES[n]}\n" for n in range(4)))
    lines = [f"{row},{KEYS['url'][n]},{HALVES[n]},{row + 2}\n" for row, n in enumerate(ORDER)]
    save("run.csv", ",url,summary,seconds\n" + "".join(lines))
    for gold in ("gold.csv", "gold.jsonl"):
        assert precisions(persum("rouge", "run.csv", "--references", gold)) == [1] * 4


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (column("topic", "aabb"), column("topic", "abab")),
        (column("Unnamed: 0", ORDER), None),
        (column("index", range(4)), column("index", ORDER)),
        (column("url", "wxyz"), column("url", "abcd")),
        (column("idx", [3, 1, 4, 2]), column("idx", range(4))),
    ],
    ids=["only a category", "shuffled alone", "numbered afresh", "other documents", "numbered from one"],
)
def test_an_order_in_doubt_is_refused(persum, save, ours, theirs):
    save("gold.jsonl", column("summary", SENTENCES, theirs))
    result = persum("rouge", "--references", "gold.jsonl", stdin=column("summary", HALVES, ours), status=1)
    assert (result.output, "an id field" in result.errors) == (b"", True)


def test_the_user_may_name_the_key(persum, save):
    save("gold.jsonl", shuffled(column("summary", SENTENCES, column("index", range(4)))))
    rows = column("summary", HALVES, column("index", range(4)))
    assert precisions(persum("rouge", "--references", "gold.jsonl", "--id-field", "index", stdin=rows)) == [1] * 4


def test_a_data_frames_index_is_a_key():
    pandas = pytest.importorskip("pandas")
    gold, ours = pandas.DataFrame({"summary": SENTENCES}), pandas.DataFrame({"prediction": HALVES}).iloc[ORDER]
    scored = list(persum_tools.rouge_records(ours, gold))
    assert [record["rouge"]["rouge1"]["p"] for record in scored] == [1] * 4
    assert not any("index" in name for name in scored[0])


def test_systems_and_reference_files_pair_with_each_other_by_key(persum, save):
    rows = column("summary", HALVES, column("reference", SENTENCES, column("url", KEYS["url"])))
    scored = persum("rouge", save("a.jsonl", rows), save("b.jsonl", shuffled(rows))).records
    assert len({(record["id"], record["url"]) for record in scored}) == 4
    save("halves.txt", "\n".join(HALVES))
    lines = persum("rouge", "--lines", "halves.txt", "--references", "a.jsonl", "--references", "b.jsonl")
    assert [record["references"] for record in lines.records] == [[sentence] * 2 for sentence in SENTENCES]


@pytest.mark.parametrize(("name", "content"), [("crashed.jsonl", ""), ("crashed.csv", "id,summary\n")])
def test_a_system_without_records_is_named(persum, save, news, name, content):
    save(name, content)
    save("scored.jsonl", persum("rouge", "news.jsonl", "--references", "news.jsonl").records)
    save("texts.jsonl", column("title", HALVES, news))
    for arguments in (
        ("rouge", "news.jsonl", name, "--references", "news.jsonl"),
        ("rouge", name, "--references", "news.jsonl"),
        ("stats", "scored.jsonl", name),
        ("report", "scored.jsonl", name),
        ("study", "--ratings", "texts.jsonl", name),
    ):
        assert name in persum(*arguments, status=1).errors
    with pytest.raises(PersumError, match="crashed has no records"):
        list(persum_tools.rouge_records([], news, system="crashed"))


def test_ids_that_only_number_the_rows_do_not_win_over_urls(persum, save):
    save("gold.jsonl", column("id", range(4), column("summary", SENTENCES, column("url", KEYS["url"]))))
    rows = column("id", range(4), shuffled(column("summary", HALVES, column("url", KEYS["url"]))))
    result = persum("rouge", "--references", "gold.jsonl", stdin=rows, status=1)
    assert (result.output, "its url has another id" in result.errors) == (b"", True)


def test_a_date_or_an_outlet_is_not_taken_for_a_prediction(persum, news):
    rows = [row | {"published": "۱۲ بهمن ۱۴۰۲", "outlet": "خبر آنلاین"} for row in news]
    assert recalls(persum("rouge", "--references", "news.jsonl", stdin=rows)) == [1] * 4


def test_records_that_were_scored_before_get_the_same_care(persum, news):
    scored = {"references": [SENTENCES[0]], "settings": {"rouge": {}}}
    assert precisions(persum("rouge", stdin=scored | {"summary": f"<pad> {HALVES[0]}</s>"})) == [1]
    assert "lies unused" in persum("rouge", stdin=scored | news[0] | {"response": HALVES[0]}, status=1).errors
