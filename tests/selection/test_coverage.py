import random

import pytest

from tests.support import CORPORA, needs_corpora


def paragraphs(chapter, count):
    chance = random.Random(chapter)
    lines = (" ".join(f"c{chapter}w{chance.randrange(200)}" for _ in range(19)) + " شد." for _ in range(count))
    return "\n\n".join(lines)


def book(chapters=8, size=30):
    parts = [
        f"# فصل {chapter}\n\n{paragraphs(chapter, size)}\n\nشکل ۱: نمای کلی رسم شد." for chapter in range(chapters)
    ]
    return "\n\n".join(["نام کتاب", "چاپ نخست", "از ما حمایت کنید.", *parts, f"# منابع\n\n{paragraphs(99, size)}"])


def chapters_of(summary):
    return [line.split("w")[0] for line in summary.splitlines()]


@pytest.mark.parametrize("budget", [("--sentences", 8), ("--words", 240)])
def test_a_long_work_is_covered_without_its_apparatus(persum, budget):
    summary = persum("summarize", "--from", "md", *budget, stdin=book()).text
    assert list(dict.fromkeys(chapters_of(summary))) == [f"c{chapter}" for chapter in range(8)]
    assert len(summary.split()) <= 240


def test_few_lines_are_spread_over_many_chapters(persum):
    chapters = chapters_of(persum("summarize", "--from", "md", "--sentences", 4, stdin=book(16)).text)
    assert [int(chapter[1:]) // 4 for chapter in chapters] == [0, 1, 2, 3]


def test_long_text_with_no_headings_is_covered_too(persum):
    text = "\n\n".join(paragraphs(chapter, 120) for chapter in range(4))
    assert len(set(chapters_of(persum("summarize", "--sentences", 4, stdin=text).text))) == 4


@pytest.mark.parametrize("method", ["--learned", "--first", "--pagerank"])
def test_the_budget_applies_to_each_section(persum, method):
    text = "\n\n".join(f"# فصل {chapter}\n\n{paragraphs(chapter, 5)}" for chapter in range(3))
    record = persum("select", "--from", "md", "--sections", "--sentences", 2, method, stdin=text).record
    assert chapters_of(record["summary"]) == ["c0", "c0", "c1", "c1", "c2", "c2"]


@pytest.mark.parametrize("budget", [("--sentences", 1), ("--words", 30)])
def test_a_section_that_resembles_an_earlier_one_keeps_its_place(persum, budget):
    text = "# یک\n\nنتایج جدید پژوهش ارائه می‌شود.\n\n# دو\n\nنتایج جدید پژوهش دوباره ارائه می‌شود."
    assert "## دو\nنتایج" in persum("summarize", "--from", "md", "--sections", *budget, stdin=text).text


def test_sections_keep_their_places_through_normalize(pipe):
    record = pipe("# يك\n\nمي رود.\n\n## دو\n\nكتاب ها.\n\n# سه\n\nبس.", "read --from md", "normalize").record
    parts = [record["text"][section["start"] : section["end"]].split() for section in record["sections"]]
    assert parts == [["یک", "می‌رود.", "دو", "کتاب‌ها."], ["دو", "کتاب‌ها."], ["سه", "بس."]]


@needs_corpora
@pytest.mark.parametrize("name", ["justforfun.epub", "justforfun.pdf"])
def test_a_real_book(persum, name):
    record = persum("select", CORPORA / "files" / name).record
    tenths = {10 * record["sentences"][number]["start"] // len(record["text"]) for number in record["selected"]}
    assert len(tenths) >= 7
    assert "حمایت مالی" not in record["summary"]
