import pytest

from tests.support import NEWS, SAMPLES, wait_for_study, wait_until

MARKUP = '</script><img src=x onerror="document.title=1"><b>$\\frac$'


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
        name: pipe(groups, f"select --{name} --sentences 1 --system secret-{name}").records
        for name in ("first", "last")
    }
    page = pipe(summaries["first"] + summaries["last"], "study --ratings --seed 1")
    find = show(page)
    assert "secret" not in page.text
    assert find("section .note")[0].text == "شرح موضوع"
    is_first = [shown.text in [record["summary"] for record in summaries["first"]] for shown in find(".judged")]
    assert is_first != [True, False] * 4
    click(browser, [find(f"input[value='{6 if first else 2}']")[place] for place, first in enumerate(is_first)])
    rows = persum("stats", "--ratings", save("three")).records
    assert {row["system"]: row["mean_rating"] for row in rows if row["table"] == "systems"} == {
        "secret-first": 6,
        "secret-last": 2,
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
