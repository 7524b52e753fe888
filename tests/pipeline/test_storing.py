"""What is stored and printed beside each line: --cite, --depth and --explain. The Persian texts are model-written."""

from persum_tools.core.document import Document
from persum_tools.pipeline.storing import add_sentence, keep_lines
from persum_tools.pipeline.summarizing import Pipeline

RAIN, DAM, WHEAT = "باران امسال کم بارید.", "سد لار نیمه‌پر مانده است.", "برداشت گندم در جنوب آغاز شد."
BOOK = f"# بخش آب\n\n## باران\n\n{RAIN}\n\n## سدها\n\n{DAM}\n\n# بخش خاک\n\n{WHEAT}\n"


def test_cite_names_the_section_outside_the_summary(persum, tmp_path):
    (file := tmp_path / "book.md").write_text(BOOK)
    flags = ("summarize", file, "--ratio", 1)
    assert persum(*flags, "--cite").text == f"{RAIN} [باران]\n{DAM} [سدها]\n{WHEAT} [بخش خاک]\n"
    cited, plain = (persum(*flags, *more, "--format", "jsonl").record for more in (["--cite"], []))
    assert cited["citations"] == ["باران", "سدها", "بخش خاک"]
    assert (cited["summary"], cited["system"]) == (plain["summary"], plain["system"])


def test_cite_gives_both_pages_of_a_sentence_that_runs_over(persum):
    text = f"{RAIN} {DAM}"
    turn = text.index("نیمه")
    pages = [{"number": 9, "start": 0, "end": turn - 1}, {"number": 10, "start": turn, "end": len(text)}]
    result = persum("summarize", "--first", "--ratio", 1, "--cite", stdin={"text": text, "pages": pages})
    assert result.text == f"{RAIN} [ص ۹]\n{DAM} [ص ۹ تا ۱۰]\n"


def test_depth_gives_each_chapter_its_line_under_its_part(persum, tmp_path):
    (file := tmp_path / "book.md").write_text(BOOK)
    result = persum("summarize", file, "--sections", "--depth", 2, "--sentences", 1)
    assert result.text == f"## بخش آب\n\n### باران\n{RAIN}\n\n### سدها\n{DAM}\n\n## بخش خاک\n{WHEAT}\n"
    assert "--sections" in persum("summarize", file, "--depth", 2, status=2).errors


def test_explain_names_the_rules_of_each_line(persum):
    record = {"text": f"به گزارش خبرگزاری ایرنا، {RAIN}\n{DAM}"}
    explained = persum("select", "--ratio", 1, "--explain", stdin=record).record
    assert explained["summary"] == f"{RAIN}\n{DAM}"
    assert list(map(bool, explained["rules"])) == [True, False]
    assert "rules" not in persum("select", stdin=explained).record


def test_lines_are_dropped_and_added_with_their_fields():
    document = Document("a", text=f"وزیر نیرو گفت: {DAM}\n{WHEAT}")
    Pipeline({"ratio": 1, "explain": True, "cite": True}).select([document])
    keep_lines(document, [1])
    assert (document.summary, document.speakers, document.citations, document.rules) == (WHEAT, [None], [None], [[]])
    add_sentence(document, 0)
    assert (document.summary, document.speakers, document.rules) == (document.text, ["وزیر نیرو", None], [[], []])


def test_a_heading_that_recurs_is_cited_with_its_parent(persum):
    text = "# آغاز\n\n## بخش یکم\n\nپل تازه باز شد.\n\n# پایان\n\n## بخش یکم\n\nراه کوهستان بسته ماند."
    record = persum("select", "--from", "md", "--cite", "--ratio", 1, stdin=text).record
    assert record["citations"] == ["آغاز، بخش یکم", "پایان، بخش یکم"]
