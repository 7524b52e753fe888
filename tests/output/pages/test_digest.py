import pytest

from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.output.pages.digest.direction import direction, runs
from persum_tools.output.pages.digest.view import story_of
from persum_tools.persian.characters import persian_digits
from tests.support import ARTICLE, NEWS, read_jsonl

MARKUP = '</script><img src=x onerror="document.title=1"><b>$\\frac$'
RECORDS = [record | {"outlet": f"رسانهٔ {persian_digits(record['id'][-1])}"} for record in read_jsonl(NEWS)]
DIGEST = "summarize --stories --top 2 --lead --sentences 2"


def shown(elements):
    return [element.text for element in elements if element.is_displayed()]


def test_users_text_stays_text(pipe, show):
    hostile = dict.fromkeys(("id", "title", "outlet"), MARKUP) | {"text": f"برف {MARKUP} آمد.", "url": "javascript:a()"}
    find = show(pipe([hostile, RECORDS[0]], "summarize --format html"))
    assert (find("a.credit")[0].text, find("img, main b, [href^=javascript]"), len(find("script"))) == (MARKUP, [], 1)


def test_a_phones_first_screen_has_the_date_the_counts_and_the_headlines(pipe, show, browser):
    browser.set_window_size(360, 700)
    find = show(pipe(RECORDS, f"{DIGEST} --format html"))
    assert find("header .note")[0].text == "۱۲ دی ۱۴۰۵؛ ۴ خبر، ۸ گزارش، ۳ رسانه"
    assert len(shown(find("nav a"))) == 2
    assert shown(find("#others li")) == []
    assert find("a.credit")[0].text == "رسانهٔ ۱، ۱۱ دی ۸:۳۰"
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def test_a_source_opens_alone_with_a_way_back(pipe, show, browser):
    find = show(pipe(RECORDS, f"{DIGEST} --format html"))
    credit = find("a.credit")[1]
    credit.click()
    assert (len(shown(find(".full"))), shown(find("mark"))) == (1, [find(".line")[1].text])
    find(".article[open] .back")[0].click()
    assert (shown(find(".full")), browser.switch_to.active_element) == ([], credit)


def test_search_folds_spelling_and_reaches_the_other_headlines(pipe, show):
    find = show(pipe(RECORDS, f"{DIGEST} --format html"))
    find("#search")[0].send_keys("كوهستاني 120")
    assert (len(shown(find("article"))), len(shown(find("nav a"))), shown(find("#others li"))) == (1, 1, [])
    find("#search")[0].clear()
    find("#search")[0].send_keys("كتابخانه")
    assert (shown(find("article")), len(shown(find("#others li")))) == ([], 1)


def test_a_story_is_copied_and_printed_with_its_sources(pipe, show, browser):
    find = show(pipe(RECORDS, f"{DIGEST} --format html"))
    browser.execute_script(
        "navigator.clipboard.writeText = (text) => { window.copied = text }; window.print = () => {}"
    )
    find(".copy")[0].click()
    title, first, _second, *sources = browser.execute_script("return copied").split("\n")
    assert (title, first) == (find("h2")[0].text, f"- {find('.line')[0].text} (رسانهٔ ۱، ۱۱ دی ۸:۳۰)")
    assert [source.split()[-1] for source in sources] == [record["url"] for record in RECORDS[:2]]
    find(".print")[0].click()
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    try:
        assert (shown(find("h2")), shown(find(".cited li"))) == ([title], sources)
    finally:
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})


def test_only_the_kept_pieces_are_marked():
    record = {"text": "به گزارش ما، برف آمد.", "sentences": ["به گزارش ما، برف آمد."], "selected": [0]}
    (article,) = story_of(to_document(record | {"excerpts": [[[0, 13, 21]]]}, Origin())).articles
    assert [piece for piece, is_kept in article.pieces if is_kept] == ["برف آمد."]


@pytest.mark.parametrize(
    "apart", ["C++", ".NET 8", "C#", "021-8888-1234", "۰۲۱-۸۸۸۸۱۲۳۴", "+98 21 8888 1234", "-5", "iPhone 17 (Pro)"]
)
def test_what_a_persian_line_would_reverse_is_set_apart(apart):
    assert [piece for piece, is_apart in runs(f"خبر از {apart} و سال‌های 1390-1395 است.") if is_apart] == [apart]


def test_the_browser_does_not_reverse_them(pipe, show, browser):
    show(pipe({"title": "نسخهٔ C++ و .NET و 021-8888-1234 و -5 آمد", "text": "برف آمد."}, "summarize --format html"))
    lefts = browser.execute_script(
        """return [...document.querySelectorAll("h2 bdi")].map(({ firstChild: text }) => [...text.data].map((_, at) => {
            const range = new Range(); range.setStart(text, at); range.setEnd(text, at + 1);
            return range.getBoundingClientRect().left; }))"""
    )
    assert [own == sorted(own) for own in lefts] == [True] * 4


def test_a_line_runs_as_most_of_its_words_do():
    assert [direction(line) for line in ("Apple sold 12% more!", "Apple Watch آمد", "۱۲")] == ["ltr", "rtl", "rtl"]


@pytest.mark.parametrize(
    "flags", ["--format html", "--format md", "--titles", "--stories --top 1", "--all --format html"]
)
def test_no_digest_shows_an_absolute_path(pipe, flags):
    records = [{"id": "/home/me/a.txt", "text": "برف آمد."}, {"title": "C:\\home\\me\\b.docx", "text": "باران آمد."}]
    page = pipe(records, f"summarize {flags}").text
    assert ("a.txt" in page, "home" in page) == (True, False)


@pytest.mark.parametrize("flags", ["--format html", "--format md --top 2", "--titles"])
def test_a_digest_is_the_same_piped(pipe, flags):
    assert (
        pipe(RECORDS, "group --stories", f"summarize {flags}").text
        == pipe(RECORDS, f"summarize --stories {flags}").text
    )


def test_text_and_markdown_carry_outlets_times_and_addresses(pipe):
    text, markdown = (pipe(RECORDS, f"{DIGEST} --format {name}").text for name in ("text", "md"))
    assert "(رسانهٔ ۱، ۱۱ دی ۸:۳۰)\n" in text
    assert f"رسانهٔ ۱: {RECORDS[0]['url']}\n" in text
    assert f"([رسانهٔ ۱، ۱۱ دی ۸:۳۰]({RECORDS[0]['url']}))\n" in markdown
    assert "<mark>" not in markdown
    assert "<mark>" in pipe(ARTICLE.read_text("utf-8"), "summarize --format md").text


@pytest.mark.parametrize(("output", "heading"), [("text", "## {}\n"), ("md", "### {}\n"), ("html", '">{}</h3>')])
def test_sections_are_an_outline(persum, tmp_path, output, heading):
    (path := tmp_path / "a.md").write_text(
        "# گزارش\n\n## برف\n\nبرف سنگین بارید.\n\n## مترو\n\nخط تازه باز شد.\n", "utf-8"
    )
    page = persum("summarize", path, "--sections", "--format", output).text
    places = [page.index(part) for part in (heading.format("برف"), "بارید", heading.format("مترو"), "باز شد")]
    assert places == sorted(places)
    assert ("متن کامل" in page) == (output == "html")
