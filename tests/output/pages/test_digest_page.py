"""The digest's page and the mail's HTML, in browsers."""

import email
import email.policy
from dataclasses import replace
from types import SimpleNamespace

import pytest

from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.output.pages.digest import page
from persum_tools.output.pages.digest.layout import digest_of_stories
from persum_tools.output.pages.digest.view import story_of
from persum_tools.persian.phrases import searchable
from persum_tools.persian.queries import parse_query
from tests.output.pages.test_digest import DIGEST, MARKUP, RECORDS
from tests.support import wait_until

PHONE = (360, 640)

# Lists what an element shows from left to right, a character at a time, without spaces or invisible marks.
AS_DRAWN = """
const walker = document.createTreeWalker(arguments[0], NodeFilter.SHOW_TEXT), drawn = [];
while (walker.nextNode()) [...walker.currentNode.data].forEach((character, at) => {
    const range = new Range();
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + 1);
    const box = range.getBoundingClientRect();
    if (!/[\\s\\p{Cf}]/u.test(character)) drawn.push([box.left + box.width / 2, character]);
});
return drawn.sort((a, b) => a[0] - b[0]).map(([, character]) => character).join("");
"""


def shown(elements):
    return [element.text for element in elements if element.is_displayed()]


def search(find, query):
    find("#search")[0].clear()
    find("#search")[0].send_keys(query)


def copied(find, browser, button):
    browser.execute_script("navigator.clipboard.writeText = (text) => { window.copied = text }")
    find(button)[0].click()
    return browser.execute_script("return copied")


def between_persian_words(drawn):
    """How «نسخه X آمد» must be drawn: the Persian words from the right, and X between them."""
    return "آمد"[::-1] + drawn.replace(" ", "") + "نسخه"[::-1]


FROM_THE_LEFT = [
    "4K HDR",
    "Call of Duty: Modern Warfare",
    "iPhone 17 Pro, 5G",
    "Galaxy S10+",
    "C++",
    "Visual C++ 2019",
    "C#",
    ".NET 8",
    "Microsoft .NET Core",
    "@example",
    "https://example.org/a/",
    "021-8888-1234",
    "۰۲۱-۸۸۸۸۱۲۳۴",
    "+98 21 8888 1234",
    "2019-09-02",
    "-5",
    "COVID-19",
    "Call 021-8888-1234 now",
]
# Each text, with how it must be drawn from left to right. Persian reads a range or a score from the right.
MIXED = {text: text for text in FROM_THE_LEFT} | {"1390-1395": "1395-1390", "-5، -7": "-7،-5"}


@pytest.mark.parametrize("output", ["html", "eml"])
def test_mixed_text_is_drawn_in_its_order(pipe, show, browser, output):
    records = [{"title": f"نسخه {text} آمد", "text": f"نسخه {text} آمد"} for text in MIXED]
    records = [record | {"sentences": [record["text"]]} for record in records]
    result = pipe(records, f"summarize --lead --format {output}")
    if output == "eml":
        body = email.message_from_bytes(result.output, policy=email.policy.default).get_body(["html"])
        result = replace(result, output=body.get_content().encode())
    find = show(result, (1000, 800))
    browser.execute_script("document.querySelectorAll('details').forEach((d) => { d.name = ''; d.open = true })")
    for place in ("h2", ".line", ".full") if output == "html" else ("h3", "li"):
        drawn = [browser.execute_script(AS_DRAWN, element) for element in find(place)]
        assert drawn == list(map(between_persian_words, MIXED.values())), place


def test_a_line_that_opens_with_a_latin_name_still_runs_from_the_right(pipe, show, browser):
    find = show(pipe({"title": "Apple Watch آمد!", "text": "Apple sold 12% more!"}, "summarize --format html"))
    assert browser.execute_script(AS_DRAWN, find("h2")[0]) == "!" + "آمد"[::-1] + "AppleWatch"
    assert browser.execute_script(AS_DRAWN, find(".line")[0]) == "Applesold12%more!"


@pytest.mark.parametrize("box", ["ltr", "auto"])
def test_copied_text_keeps_its_direction_where_it_is_pasted(pipe, show, browser, box):
    find = show(pipe({"title": "Apple نسخه C++ آمد!", "text": "برف آمد."}, "summarize --format html"))
    pasted = browser.execute_script(
        "return document.body.appendChild(Object.assign(document.createElement('p'), arguments[0]))",
        {"dir": box, "textContent": copied(find, browser, ".copy").split("\n")[0]},
    )
    assert browser.execute_script(AS_DRAWN, pasted) == f"!{between_persian_words('C++')}Apple"


def test_users_text_stays_text(pipe, show):
    hostile = dict.fromkeys(("id", "title", "outlet"), MARKUP) | {"text": f"برف {MARKUP} آمد.", "url": "javascript:a()"}
    find = show(pipe([hostile, RECORDS[0]], "summarize --format html"))
    search(find, "برف")
    assert (find("a.credit")[0].text, find("img, main b, [href^=javascript]"), len(find("script"))) == (MARKUP, [], 1)


def test_a_phones_first_screen_has_a_summary_however_many_stories_follow(pipe, show, browser):
    records = [record | {"id": f"{record['id']}-{copy}"} for copy in range(5) for record in RECORDS]
    find = show(pipe(records, "summarize --format html"), PHONE)
    assert find(".line")[0].rect["y"] < PHONE[1] / 2
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    find("#contents summary")[0].click()
    assert len(shown(find("nav a"))) == len(records)


def test_the_headline_list_counts_outlets(pipe, show):
    find = show(pipe(RECORDS, f"{DIGEST} --format html"), PHONE)
    assert find("header .note")[0].text == "۱۰ تا ۱۲ دی ۱۴۰۵؛ ۴ خبر، ۸ گزارش، ۳ رسانه"
    assert shown(find("nav .credit")) == ["۳ رسانه", "۲ رسانه"]
    assert shown(find("#others li")) == []


def test_a_source_opens_alone_with_a_way_back(pipe, show, browser):
    find = show(pipe(RECORDS, f"{DIGEST} --format html"))
    credit = find("a.credit")[1]
    credit.click()
    assert (len(shown(find(".full"))), shown(find("mark"))) == (1, [find(".line")[1].text])
    find(".article[open] .back")[0].click()
    assert (shown(find(".full")), browser.switch_to.active_element) == ([], credit)


def test_a_line_of_many_small_pieces_opens_at_its_own_marks(show, browser):
    """A language model's line is a sentence with words left out, and the same words may be marked earlier too."""
    sentences = ["برف آمد.", *["هوا سرد بود."] * 400, "برف سنگین دیشب جاده را کاملا بست.", *["باد آمد."] * 400]
    excerpts = [[[0, 0, 3]], [[401, 0, 3], [401, 15, 22], [401, 29, 33]]]
    record = {"outlet": "شهر", "text": " ".join(sentences), "sentences": sentences, "selected": [0, 401]}
    story = story_of(to_document(record | {"excerpts": excerpts}, Origin()))
    find = show(SimpleNamespace(output="".join(page.write(digest_of_stories([story]))).encode()), PHONE)
    find("a.credit")[1].click()
    assert [mark.get_attribute("textContent") for mark in find("mark")] == ["برف", "برف", "جاده را", "بست."]
    top, scrolled, height = browser.execute_script(
        "const box = arguments[0].parentNode; return [arguments[0].offsetTop, box.scrollTop, box.clientHeight]",
        find("mark")[1],
    )
    assert 0 < scrolled <= top < scrolled + height


def test_search_matches_whole_words_and_marks_them(pipe, show):
    records = [
        {"title": "پاسخ حزب الله", "text": "آنان پاسخ خواهند داد."},
        {"title": "سفر وزیر", "text": "وزیر به سفر رفت. او سپس با بانك‌هاي مركزي هند دیدار کرد."},
    ]
    find = show(pipe(records, "summarize --lead --sentences 1 --format html"))
    for query, headline, hit in [
        ("حزب‌الله", "پاسخ حزب الله", "حزب الله"),
        ("هند", "سفر وزیر", "هند"),
        ("بانک مرکزی", "سفر وزیر", "بانك‌هاي مركزي"),
    ]:
        search(find, query)
        assert (shown(find("h2")), shown(find("main .hit"))) == ([headline], [hit])
    find("article:not([hidden]) summary")[0].click()
    wait_until(lambda: shown(find(".full .hit")) == ["بانك‌هاي مركزي"])
    search(find, " ")
    assert (len(shown(find("h2"))), find(".hit, .snippet")) == (2, [])
    assert find(".full")[1].text == records[1]["text"]


def test_search_agrees_with_query(pipe, show, browser):
    texts = [record["text"] for record in RECORDS] + [
        "حزب الله و حزب‌الله‌ها؛ مسئولان هيأت گفتند: ۱٬۲۰۰ نفر و 3.5 درصد، یا 1.000.000 تومان",
        "آنان خواهند رفت. سپاهان برد و ظریف‌تر شد. شاخص S&P و کووید-۱۹",
        "ﺑﺎﻧﮏ مـرکزی و نمایندگان و دانشجویان در مذاکرات، با خانهٔ ملت و خانه ی کارگر",
        "او رفت به بانک. ملت یمن و می\u200fرود و Café",
    ]
    words = sorted({word for text in texts for word in text.split()})
    pairs = [" ".join(pair) for text in texts[-5:] for pair in zip(text.split(), text.split()[1:], strict=False)]
    others = (
        "هند,سپاه,ظریف,مسوول,هیئت,1200,۳٫۵,1000000,نماینده,دانشجو,مذاکره,خانه ملت,خانه کارگر,بانک ملت,حزبالله,cafe,"
        "می رود,جاده,برف & مدرسه,برف -مدرسه,مترو | زعفران & قیمت -صادرات,-برف,S&P"
    )
    # A comma parts names in a file of subjects, but not in the search box, where it comes with a pasted headline.
    queries = [query for query in [*words, *pairs, *others.split(",")] if not set(query) & set("،,؛")]
    queries = [query for query in queries if parse_query(query).needed or parse_query(query).excluded]
    show(pipe(RECORDS, f"{DIGEST} --format html"))
    answers = browser.execute_script(
        """const texts = arguments[1].map(fold);
        return arguments[0].map(parseQuery).map((query) => texts.map((text) => matches(query, text)))""",
        queries,
        texts,
    )
    searched = searchable(texts)
    expected = [[parse_query(query).matches(text) for text in searched] for query in queries]
    assert [query for query, ours, theirs in zip(queries, answers, expected, strict=True) if ours != theirs] == []


def test_a_story_below_the_top_is_searched_opened_and_copied(pipe, show, browser):
    library = RECORDS[-1]
    find = show(pipe(RECORDS, f"{DIGEST} --format html"))
    search(find, " ".join(library["text"].split()[-4:]))
    assert (shown(find("article")), shown(find("#others .headline"))) == ([], [library["title"]])
    find("#others .story:not([hidden]) summary")[0].click()
    assert shown(find(".full"))[0].split() == library["text"].split()
    text = copied(find, browser, "#others .story:not([hidden]) .copy")
    assert all(part in text for part in [library["title"], *library["text"].split("\n"), f"\n{library['url']}"])


def test_a_story_is_copied_with_its_sources(pipe, show, browser):
    find = show(pipe(RECORDS, f"{DIGEST} --format html"))
    title, first, *rest = (line.strip("\u200f\u202b\u202c") for line in copied(find, browser, ".copy").split("\n"))
    assert (title, first) == (find("h2")[0].text, f"- {find('.line')[0].text} (رسانهٔ ۱، ۱۱ دی ۸:۳۰)")
    assert [line for line in rest if line.startswith("http")] == [record["url"] for record in RECORDS[:2]]


@pytest.mark.usefixtures("chromium_only")
def test_a_story_is_printed_alone_with_its_sources(pipe, show, browser):
    find = show(pipe(RECORDS, f"{DIGEST} --format html"))
    browser.execute_script("window.print = () => {}")
    find(".print")[0].click()
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    try:
        assert len(shown(find(".headline"))) == 1
        assert shown(find(".cited .url")) == [record["url"] for record in RECORDS[:2]]
    finally:
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
