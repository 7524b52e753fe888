import pytest

from tests.support import ARTICLE, NEWS, SAMPLES, read_jsonl, wait_for_study, wait_until

MARKUP = '</script><img src=x onerror="document.title=1"><b>$\\frac$'
RECORDS = read_jsonl(NEWS)


def test_the_digest(pipe, show, browser):
    hostile = {
        "id": MARKUP,
        "topic": "snow",
        "title": MARKUP,
        "text": f"برف {MARKUP} آمد.",
        "url": "javascript:alert(1)",
    }
    result = pipe([hostile, *RECORDS], "summarize --by topic --lead --sentences 4 --format html")
    find = show(result)
    assert find("li")[0].value_of_css_property("direction") == "rtl"
    assert (find("h2")[0].text, find("img, b, script")) == (MARKUP, [])
    first, *others = [link.get_dom_attribute("href") for link in find("article:first-of-type li a")]
    assert others == [record["url"] for record in RECORDS[:3]]
    assert find(first)
    assert not find("mark")[0].is_displayed()
    find("summary")[0].click()
    assert find("mark")[0].text == hostile["text"]
    browser.set_window_size(360, 700)
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(
    ("source", "stages", "captions"),
    [
        (
            NEWS,
            ["sweep --methods first,pagerank --budgets 25%,50%", "stats"],
            ["rouge3 F without stop words", "rouge3 recall with stop", "rouge3 precision"],
        ),
        (NEWS, ["select", "rouge --metrics rougeL"], ["rougeL F"]),
        (SAMPLES / "ratings.csv", ["stats --ratings --from csv"], ["Summarizability", "Documents per topic"]),
        (SAMPLES / "answers.csv", ["stats --questionnaire --from csv"], ["Mean answer"]),
        (
            SAMPLES / "extracts.jsonl",
            ["pyramid"],
            ["Mean sentence weight by ratio", "each annotator adds", "in document order"],
        ),
        (ARTICLE, ["rank"], ["The sentence graph", "فلامینگو"]),
    ],
)
def test_reports(pipe, source, stages, captions):
    page = pipe(source, *stages, "report").text
    assert [caption for caption in captions if caption not in page] == []
    assert "://" not in page


def test_report_escapes_and_draws(pipe, show, browser):
    records = pipe(
        [record | {"title": MARKUP, "text": MARKUP + record["text"]} for record in RECORDS[:2]], "rank"
    ).records
    scored = [record | {"system": MARKUP} for record in pipe(NEWS, "select", "rouge").records]
    find = show(pipe(records + scored, "report"))
    assert (find("b, script, img[src=x]"), find(".shaded")[0].value_of_css_property("direction")) == ([], "rtl")
    assert browser.execute_script("return [...document.images].filter(image => image.naturalWidth).length") == 5
    assert MARKUP in [cell.text for cell in find("td")]


@pytest.mark.parametrize(("kind", "opening"), [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_figures_are_saved(persum, tmp_path, kind, opening):
    persum("report", SAMPLES / "ratings.csv", "--figures", tmp_path / "new", "--figure-format", kind)
    assert [path.read_bytes().startswith(opening) for path in (tmp_path / "new").iterdir()] == [True] * 3


@pytest.fixture
def save(browser, downloads):
    def as_judge(name):
        (field := browser.find_element("id", "judge")).clear()
        field.send_keys(name)
        browser.refresh()
        wait_for_study(browser)
        browser.find_element("id", "save").click()
        wait_until(lambda: any(path.stat().st_size for path in downloads.glob(f"*-{name}.jsonl")))
        return next(downloads.glob(f"*-{name}.jsonl"))

    return as_judge


def click(browser, elements):
    browser.execute_script("arguments[0].forEach(element => element.click())", elements)


def test_picking_sentences(persum, pipe, show, save, browser):
    find = show(pipe({"id": "a", "type": "social", "sentences": [MARKUP, "دو", "سه", "چهار"]}, "study --ratio 0.5"))
    assert find(".pick")[0].text == MARKUP
    click(browser, find(".pick input")[:3])
    first = save("one")
    click(browser, find(".pick input")[::3])
    record = persum("pyramid", first, save("two")).record
    assert (record["pyramid"]["weights"], record["pyramid"]["ratio"], record["type"]) == ([1, 2, 0, 1], 0.5, "social")
    assert "already" in persum("pyramid", first, first, status=1).errors


def test_rating_summaries(persum, pipe, show, save, browser):
    groups = [group | {"description": "شرح موضوع"} for group in pipe(NEWS, "group --by topic").records]
    summaries = {
        name: pipe(groups, f"select --{name} --sentences 1 --system hidden-{name}").records
        for name in ("first", "last")
    }
    page = pipe(summaries["first"] + summaries["last"], "study --ratings --seed 1")
    find = show(page)
    assert "hidden" not in page.text
    assert find("section .note")[0].text == "شرح موضوع"
    is_first = [shown.text in [record["summary"] for record in summaries["first"]] for shown in find(".judged")]
    assert is_first != [True, False] * 4
    click(browser, [find(f"input[value='{6 if first else 2}']")[place] for place, first in enumerate(is_first)])
    rows = persum("stats", "--ratings", save("three")).records
    assert {row["system"]: row["mean_rating"] for row in rows if row["table"] == "systems"} == {
        "hidden-first": 6,
        "hidden-last": 2,
    }
    assert {row["topic"]: row["documents"] for row in rows if row["table"] == "topics"}["snow"] == 3


def test_the_questionnaire(persum, pipe, show, save, browser):
    find = show(pipe(SAMPLES / "extracts.jsonl", "pyramid", "study --questionnaire"))
    find("#group")[0].send_keys("teachers")
    click(browser, find("input[value='5']"))
    rows = persum("stats", "--questionnaire", save("four")).records
    assert [row["mean"] for row in rows if row["table"] == "by_question"] == [5, 5, 2, 5, 2, 5]
    assert [(row["group"], row["type"]) for row in rows if row["table"] == "by_type"] == [
        ("teachers", "scientific"),
        ("teachers", "social"),
    ]
