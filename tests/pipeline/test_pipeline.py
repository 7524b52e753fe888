import pytest

import persum_tools
from persum_tools.ranking.methods import METHODS
from tests.support import ARTICLE, ARTICLE_SETS, CORPORA, NEWS, needs_corpora, read_jsonl

OWN_FIELDS = {"id", "title", "text", "sentences", "settings"}


def selections(result):
    return [record["selected"] for record in result.records]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("vectors", "graph"), [("", ""), ("--binary --keep-stopwords", "--overlap"), ("--lsa", "--neighbors 3")]
)
def test_piped_equals_one_process(pipe, method, vectors, graph):
    piped = pipe(NEWS, "split", f"vectorize {vectors}", f"graph {graph}", f"rank --{method}", "select --words 60")
    whole = pipe(NEWS, f"summarize --format jsonl {vectors} {graph} --{method} --words 60")
    for field in ("selected", "summary", "system", "budget"):
        assert [record[field] for record in piped.records] == [record[field] for record in whole.records]


@needs_corpora
@pytest.mark.parametrize("corpus", ARTICLE_SETS)
def test_piped_equals_one_process_on_real_text(pipe, corpus):
    path = CORPORA / f"{corpus}.jsonl"
    whole = selections(pipe(path, "summarize --pagerank --format jsonl"))
    assert selections(pipe(path, "split", "rank --pagerank", "select")) == whole
    assert selections(pipe(path, "normalize", "split", "vectorize", "graph", "rank --pagerank", "select")) == whole


def test_a_stage_writes_only_its_own_fields(pipe):
    ranked, selected = pipe(ARTICLE, "rank --pagerank").record, pipe(ARTICLE, "select").record
    assert set(ranked) == OWN_FIELDS
    assert set(ranked["sentences"][0]) == {"text", "start", "end", "score", "rank"}
    assert set(selected) == OWN_FIELDS | {"selected", "excerpts", "summary", "speakers", "system", "budget"}
    assert set(selected["sentences"][0]) == {"text", "start", "end"}


def test_run_again_a_stage_drops_later_fields(pipe):
    record = pipe(ARTICLE, "vectorize", "graph", "rank", "select", "vectorize --tf").record
    assert set(record) == OWN_FIELDS
    assert set(record["sentences"][0]) == {"text", "start", "end", "terms"}
    assert record["settings"] == {"vectorize": {"weighting": "tf", "stem": True, "keep_stopwords": False}}


def test_scores_do_not_outlive_their_summary(pipe):
    record = pipe({"text": "برف آمد.", "references": ["برف"]}, "select", "rouge", "pyramid", "select --first").record
    assert not {"rouge", "pyramid"} & {*record, *record["settings"]}


def test_settings_repeat_the_result(pipe):
    first = pipe(ARTICLE, "summarize --format jsonl --strength --binary --neighbors 2 --words 40").record
    again = pipe({name: first[name] for name in ("id", "title", "text", "settings")}, "summarize --format jsonl").record
    assert again == first
    assert (first["system"], first["budget"]) == ("strength+binary+neighbors=2", "40 words")


def test_a_flag_outranks_what_an_earlier_stage_left(pipe):
    changed = pipe(ARTICLE, "vectorize --tf", "graph", "rank --strength", "summarize --binary --format jsonl").record
    assert changed == pipe(ARTICLE, "summarize --binary --strength --format jsonl").record


@pytest.mark.parametrize(
    ("stages", "system"),
    [
        (["select --first --tf"], "first"),
        (["select --random --seed 2"], "random+seed=2"),
        (["select --pagerank --no-stem --redundancy off"], "pagerank+no-stem"),
        (
            ["select --pagerank --redundancy parsumist --max-similarity 0.2"],
            "pagerank+redundancy=parsumist+max-similarity=0.2",
        ),
        (["normalize --boilerplate", "select --lead"], "lead+boilerplate"),
        (["select --system mine"], "mine"),
    ],
)
def test_system_names(pipe, stages, system):
    assert pipe(ARTICLE, *stages).record["system"] == system


def test_users_bring_sentences_vectors_and_edges(pipe):
    record = {
        "text": "الف، ب، پ",
        "sentences": ["الف", {"text": "ب", "note": 1}, "پ"],
        "graph": {"edges": [[2, 0, 1], [1, 2, 3]]},
    }
    result = pipe(record, "rank --strength", "select --sentences 1").record
    assert result["sentences"][1] == {"text": "ب", "start": 5, "end": 6, "score": 3, "rank": 2, "note": 1}
    assert (result["summary"], result["system"]) == ("پ", "strength+own-graph")


def test_a_gold_summary_becomes_a_reference(pipe):
    record = pipe(
        {"article": "برف آمد.", "summary": "برف", "x": [1]}, "split", "rank", "select", "select --first"
    ).record
    assert (record["references"], record["summary"], record["x"]) == (["برف"], "برف آمد.", [1])


def test_a_gold_summary_that_is_a_reference_already_counts_once(pipe):
    assert pipe({"text": "a", "summary": "b", "references": ["b", "c"]}, "select").record["references"] == ["b", "c"]


def test_summaries_quote_the_source(pipe):
    assert (
        pipe({"sentences": ["يك \nكتاب آمد.", "دو تن رفتند."]}, "select --ratio 1").record["summary"]
        == "يك كتاب آمد.\nدو تن رفتند."
    )
    assert [record["summary"] for record in pipe([{"text": ""}, {"text": " تنها "}], "select").records] == ["", "تنها"]


def test_python_gives_what_the_commands_give(pipe):
    text = ARTICLE.read_text("utf-8")
    assert persum_tools.summarize(text) + "\n" == pipe(ARTICLE, "summarize").text
    assert (
        persum_tools.summarize(text, method="strength", words=50, stem=False) + "\n"
        == pipe(ARTICLE, "summarize --strength --words 50 --no-stem").text
    )
    assert list(persum_tools.summarize_records(read_jsonl(NEWS))) == pipe(NEWS, "summarize --format jsonl").records
    assert persum_tools.summarize("") == ""


@pytest.mark.parametrize("options", [{"word": 5}, {"method": "best"}, {"ratio": "half"}, {"words": 5, "ratio": 0.5}])
def test_python_refuses_wrong_options(options):
    with pytest.raises(persum_tools.PersumError):
        persum_tools.summarize("برف آمد.", **options)


def test_edits_to_a_stages_result_are_the_users(persum, pipe):
    record = pipe(ARTICLE, "vectorize", "rank --pagerank").record
    for place, sentence in enumerate(record["sentences"]):
        sentence["score"] = place
    assert "disagree" in persum("select", stdin=record, status=1).errors
    for sentence in record["sentences"]:
        del sentence["rank"]
    chosen = pipe(record, "select --sentences 1").record
    assert (chosen["system"], chosen["selected"]) == ("own-scores", [place])
    record = pipe(ARTICLE, "vectorize").record
    for sentence in record["sentences"]:
        sentence["vector"] = [1, sentence["start"]]
    assert pipe(record, "select --pagerank").record["system"] == "pagerank+own-vectors"


def test_a_name_does_not_outlive_its_system(pipe):
    assert pipe(ARTICLE, "select --pagerank --system mine", "select --strength").record["system"] == "strength"


@pytest.mark.parametrize(
    "call",
    [
        lambda: persum_tools.summarize(["a"]),
        lambda: persum_tools.rouge(["a"], ["a"]),
        lambda: list(persum_tools.summarize_records(["a"])),
    ],
)
def test_the_api_refuses_what_is_not_its_input(call):
    with pytest.raises(persum_tools.PersumError, match="list"):
        call()


def test_the_output_name_picks_a_format_for_people(persum, tmp_path):
    persum("summarize", ARTICLE, "-o", tmp_path / "a.html")
    assert (tmp_path / "a.html").read_text("utf-8").startswith("<!doctype html>")


def test_an_untitled_story_goes_by_its_article(pipe):
    assert pipe({"id": "a.txt", "text": "برف آمد."}, "summarize --stories --titles").text == "# a.txt\nبرف آمد.\n"
