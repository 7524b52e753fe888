"""Study pages, as judges use them in Chromium and Firefox."""

import json

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support import DATA, NEWS, SAMPLES, read_jsonl, wait_for_study, wait_until

MARKUP = '</script><img src=x onerror="document.title=1"><b>$\\frac$'
TEXTS = [
    {"id": "a", "type": "social", "sentences": [MARKUP, "دو", "سه", "چهار"]},
    {"id": "b", "sentences": ["یک", "دو"]},
]


def summaries(topics):
    """A summary says which system's it is, so that a test can rate it accordingly."""
    return [
        {"id": topic, "title": f"موضوع {topic}", "text": "اصل", "system": system, "summary": summary}
        for topic in range(topics)
        for system, summary in (("better", "خوب"), ("worse", "بد"))
    ]


class Judge:
    """What a person does at a page."""

    def __init__(self, browser, page, downloads):
        self.browser, self._page, self._downloads = browser, page, downloads

    def open(self, result):
        self._page.write_bytes(result.output)
        self._visit()

    def _visit(self):
        self.browser.get(self._page.as_uri())
        wait_for_study(self.browser)

    def open_tab(self):
        """Gives the tab that she left."""
        left = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self._visit()
        return left

    def reload(self):
        self.browser.refresh()
        wait_for_study(self.browser)

    def find(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, selector):
        return self.find(selector)[0].text

    def sign(self, name, reply=None, field="#judge"):
        """`reply` is the button that she presses when the page asks what a changed name means."""
        (field,) = self.find(field)
        field.send_keys(Keys.END, Keys.BACKSPACE * len(field.get_property("value")), name, Keys.TAB)
        if reply:
            self.find(reply)[0].click()
        self._wait_for_drawing()

    def _wait_for_drawing(self):
        """Nobody acts twice within a frame. Firefox scrolls to typed text only when it next draws, and would undo
        any scrolling that a quicker action had done by then.
        """
        self.browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def scroll_to(self, selector, place=0, block="center"):
        self.browser.execute_script(
            "arguments[0].scrollIntoView({block: arguments[1]})", self.find(selector)[place], block
        )
        self._wait_for_drawing()

    def current(self):
        """The number of the question that is marked as current, once any scrolling has been drawn."""
        self._wait_for_drawing()
        return self.browser.execute_script(
            "return [...document.querySelectorAll('.question')].findIndex(one => one.matches('.current'))"
        )

    def click(self, selector, *places):
        found = self.find(selector)
        chosen = [found[place] for place in places] or found
        self.browser.execute_script("arguments[0].forEach(element => element.click())", chosen)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self._wait_for_drawing()

    def answers(self):
        return self.browser.execute_script("return [...document.querySelectorAll(':checked')].map(one => +one.value)")

    def save(self, *, complete=True):
        before = set(self._downloads.iterdir())
        self.find("#save")[0].click()
        if not complete:
            self.find("#save-anyway")[0].click()

        def arrived():
            new = set(self._downloads.iterdir()) - before
            return all(path.suffix == ".jsonl" and path.stat().st_size for path in new) and new

        wait_until(arrived, 30)
        (path,) = arrived()
        return path.rename(self._page.with_name(f"{len(list(self._page.parent.iterdir()))}.{path.name}"))

    def sees_focus(self):
        """Whether the focused control and its label lie wholly in the window, clear of the footer and the counter."""
        self._wait_for_drawing()
        return self.browser.execute_script(
            """const focused = document.activeElement;
            const label = focused.closest("label") ?? focused.querySelector(".scale"), box = label.getBoundingClientRect();
            return [box.top + 2, box.bottom - 2].every(y => label.contains(document.elementFromPoint(box.x + 9, y)))"""
        )


@pytest.fixture
def judge(browser, tmp_path, downloads):
    browser.set_window_size(520, 800)
    yield Judge(browser, tmp_path / "page.html", downloads)
    first, *others = browser.window_handles
    for other in others:
        browser.switch_to.window(other)
        browser.close()
    browser.switch_to.window(first)
    browser.refresh()
    wait_for_study(browser)
    browser.execute_script("localStorage.clear(); sessionStorage.clear()")


@pytest.fixture
def rating(pipe, judge):
    judge.open(pipe(summaries(2), "study --ratings"))
    judge.sign("مریم")
    return judge


def table(result, name, *columns):
    return [tuple(row[column] for column in columns) for row in result.records if row["table"] == name]


def test_picking_sentences(persum, pipe, judge):
    judge.open(pipe(TEXTS[:1], "study --ratio 0.5"))
    assert (judge.text(".pick"), judge.find("img, b")) == (MARKUP, [])
    assert "۲ جمله برگزینید" in judge.text(".count")
    judge.sign("one")
    judge.click(".pick input", 0, 1, 2)
    assert "یکی را بردارید" in judge.text(".count")
    first = judge.save()
    judge.sign("two", "#other-judge")
    judge.click(".pick input", 1, 3)
    record = persum("pyramid", first, judge.save(), first).record
    assert (record["id"], record["type"], record["annotators"]) == ("a", "social", ["one", "two"])
    assert (record["pyramid"]["weights"], record["pyramid"]["ratio"]) == ([1, 2, 0, 1], 0.5)


def test_withdrawn_picks_stay_withdrawn(persum, pipe, judge):
    judge.open(pipe(TEXTS, "study --ratio 0.5"))
    judge.sign("one")
    judge.click(".pick input", 0, 1, 4)
    first = judge.save()
    judge.click(".pick input", 0, 2, 4)
    assert persum("pyramid", judge.save(complete=False), first).record["extracts"] == [[1, 2]]


def test_rating_summaries(persum, pipe, judge):
    groups = [group | {"description": "شرح موضوع"} for group in pipe(NEWS, "group --by topic").records]
    by_system = {
        name: pipe(groups, f"select --{name} --sentences 1 --system secret-{name}").records
        for name in ("first", "last")
    }
    judge.open(pipe(by_system["first"] + by_system["last"], "study --ratings --seed 1"))
    assert judge.text(".description") == "شرح موضوع"
    firsts = [record["summary"] for record in by_system["first"]]
    is_first = [shown.text in firsts for shown in judge.find(".judged")]
    assert is_first != [True, False] * 4
    judge.sign("three")
    for place, first in enumerate(is_first):
        judge.click(f"input[value='{6 if first else 2}']", place)
    saved = judge.save()
    assert list(read_jsonl(saved)[0]) == ["study", "judge", "sheet", "revision", "saved", "code", "rating"]
    result = persum("stats", "--ratings", saved)
    assert dict(table(result, "systems", "system", "mean_rating")) == {"secret-first": 6, "secret-last": 2}
    assert dict(table(result, "topics", "topic", "documents"))["snow"] == 3


def test_the_questionnaire(persum, pipe, judge):
    judge.open(pipe(SAMPLES / "extracts.jsonl", "pyramid", "study --questionnaire"))
    shown = [element.text for element in judge.find("section:first-child :is(h3, .full, .judged)")]
    gold = pipe(SAMPLES / "extracts.jsonl", "pyramid").records[0]
    assert shown == ["متن اصلی", gold["text"].strip(), "خلاصه", gold["pyramid"]["gold_text"]]
    judge.find("#group")[0].send_keys("teachers")
    judge.sign("four")
    judge.click("input[value='5']")
    result = persum("stats", "--questionnaire", judge.save())
    assert table(result, "by_question", "mean") == [(5,), (5,), (2,), (5,), (2,), (5,)]
    assert table(result, "by_type", "group", "type") == [("teachers", "scientific"), ("teachers", "social")]


def test_a_second_judge_starts_afresh_and_overwrites_nothing(rating):
    rating.click("input[value='7']")
    rating.sign("علی", "#other-judge")
    assert rating.answers() == []
    rating.click("input[value='1']", 0)
    rating.sign("مريم", "#other-judge")
    assert rating.answers() == [7] * 4
    rating.find("#next-judge")[0].click()
    assert rating.answers() == []
    rating.sign("علي")
    assert rating.answers() == [1]


def test_a_new_tab_offers_the_work_but_does_not_inherit_it(rating):
    rating.click("input[value='7']", 0, 1)
    rating.open_tab()
    assert (rating.answers(), rating.find("#judge")[0].get_property("value")) == ([], "")
    assert "مریم" in rating.text("#resume button")
    rating.click("#resume button")
    assert rating.answers() == [7, 7]
    assert rating.browser.switch_to.active_element == rating.find(".question")[2]


def test_two_tabs_merge(rating):
    first_tab = rating.open_tab()
    rating.sign("مریم")
    rating.click("input[value='2']", 2, 3)
    rating.browser.switch_to.window(first_tab)
    rating.click("input[value='6']", 0, 1)
    wait_until(lambda: rating.answers() == [6, 6, 2, 2])
    assert [row["rating"] for row in read_jsonl(rating.save())] == [6, 6, 2, 2]


def test_answers_belong_to_a_study_in_any_order(pipe, rating):
    def rated():
        return [task.text.split()[2] for task in rating.find(".task:has(:checked)")]

    rating.click("input[value='7']", 0)
    before = rated()
    rating.open(pipe(summaries(3), "study --ratings"))
    rating.sign("مریم")
    assert rated() == []
    rating.open(pipe(summaries(2)[::-1], "study --ratings --seed 5"))
    assert rated() == before


def test_the_latest_save_wins_even_under_a_corrected_name(persum, rating):
    rating.click("input[value='7']")
    first = rating.save()
    rating.click("input[value='3']")
    rating.sign("مریم ب", "#same-judge")
    result = persum("stats", "--ratings", rating.save(), first)
    assert table(result, "judges", "judge", "n", "mean") == [("مریم ب", 4, 3)]
    assert f"{first} is left out" in result.errors


def test_clearing_touches_only_her_own_answers(rating):
    rating.click("input[value='7']")
    rating.sign("علی", "#other-judge")
    rating.click("input[value='1']")
    rating.find("#reset")[0].click()
    rating.browser.switch_to.alert.accept()
    assert rating.answers() == []
    rating.sign("مریم")
    assert rating.answers() == [7] * 4


def test_an_incomplete_save_names_what_is_missing_and_goes_there(pipe, judge):
    judge.open(pipe(summaries(6), "study --ratings"))
    judge.find("#save")[0].click()
    assert "نام" in judge.text("#message")
    judge.sign("one")
    judge.click("input[value='4']", *range(9), 10)
    judge.find("#save")[0].click()
    assert "متن ۵، خلاصهٔ ۲؛ متن ۶، خلاصهٔ ۲" in judge.text("#message")
    assert [place for place, mark in enumerate(judge.find(".lack")) if mark.is_displayed()] == [9, 11]
    assert judge.sees_focus()
    judge.press("5")
    assert (judge.answers()[9], len(judge.find(".missing"))) == (5, 1)
    assert [row["rating"] for row in read_jsonl(judge.save(complete=False))] == [4] * 9 + [5, 4, None]


def test_a_save_is_confirmed_until_something_changes(rating):
    rating.click("input[value='7']")
    saved = rating.save()
    assert saved.name.partition(".")[2] in rating.text("#message").replace("\u200e", "")
    assert "ذخیره شده" in rating.text("#status")
    rating.click("input[value='6']", 0)
    assert "ذخیره نشده" in rating.text("#status")


def test_a_reload_keeps_the_judge_her_answers_and_her_place(pipe, judge):
    judge.open(pipe(summaries(9), "study --ratings"))
    judge.sign("one")
    judge.click("input[value='4']", 11)
    top = "return document.querySelector(':checked').getBoundingClientRect().top"
    judge.browser.execute_script("document.querySelector(':checked').scrollIntoView({block: 'center'})")
    before = judge.browser.execute_script(top)
    judge.reload()
    assert judge.browser.execute_script(top) == pytest.approx(before, abs=2)
    assert "one" in judge.text("#status")


@pytest.mark.parametrize("kind", ["extracts", "questionnaire"])
def test_nothing_hides_the_focused_control(pipe, judge, kind):
    judge.open(pipe(SAMPLES / "extracts.jsonl", "pyramid", f"study --{kind}"))
    judge.sign("one")
    judge.find("#save")[0].click()  # its message makes the footer taller
    for _ in range(11):
        judge.press(Keys.TAB)
        assert judge.sees_focus()
    for _ in range(10):
        ActionChains(judge.browser).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
        assert judge.sees_focus()
    assert judge.browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def test_every_scale_explains_its_ends(rating):
    assert [ends.text.split("\n") for ends in rating.find(".ends")] == [["۱: بسیار بد", "۷: بسیار خوب"]] * 4


def test_digit_keys_answer_and_move_on(rating):
    rating.sign("J12")
    assert rating.answers() == []
    rating.scroll_to(".question", block="start")
    rating.press("3", "۷", "9", "٢", "5")
    assert rating.answers() == [3, 7, 2, 5]
    rating.press(Keys.BACKSPACE)
    assert rating.answers() == [3, 7, 2]


def test_digit_keys_skip_no_reading_and_answer_nothing_unseen(pipe, judge):
    judge.open(pipe([record | {"summary": "خط\n" * 50} for record in summaries(1)], "study --ratings"))
    judge.sign("one")
    judge.press("3")
    assert (judge.answers(), judge.sees_focus()) == ([], True)
    judge.press("3")
    assert judge.answers() == [3]
    assert judge.browser.execute_script("return arguments[0].getBoundingClientRect().top", judge.find("h3")[1]) > 0


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(pipe, judge):
    judge.open(pipe(summaries(1), "study --ratings"))
    judge.browser.execute_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    judge.sign("one")
    judge.click("input[value='4']")
    assert "صفحه را نبندید" in judge.text("#status")
    assert [row["rating"] for row in read_jsonl(judge.save())] == [4, 4]


@pytest.mark.parametrize("kind", ["extracts", "ratings", "questionnaire"])
def test_no_answer_is_taken_before_a_name(pipe, judge, kind):
    judge.open(pipe(TEXTS if kind == "extracts" else summaries(1), f"study --{kind}"))
    judge.sign("one")
    judge.click("main input", 0)
    own = judge.answers()
    judge.open_tab()
    judge.scroll_to("main input", 1)
    judge.find("main input")[1].click()
    assert (judge.answers(), judge.browser.switch_to.active_element) == ([], judge.find("#judge")[0])
    assert "نام" in judge.text("#message")
    judge.sign("one")
    assert judge.answers() == own


def test_a_digit_before_a_name_answers_nothing(pipe, judge):
    judge.open(pipe(summaries(2), "study --ratings"))
    judge.find(".judged")[0].click()
    judge.scroll_to(".question")
    judge.press("5")
    assert (judge.answers(), judge.find("#judge")[0].get_property("value")) == ([], "")


def test_enter_after_the_name_begins_at_the_first_question(pipe, judge):
    judge.open(pipe(summaries(2), "study --ratings"))
    judge.press("J7", Keys.ENTER, "4")
    assert (judge.answers(), "J7" in judge.text("#status")) == ([4], True)


def test_the_click_that_leaves_the_name_field_counts(pipe, judge):
    judge.open(pipe(TEXTS, "study --ratio 0.5"))
    judge.press("one")
    judge.find(".pick")[1].click()
    assert (judge.answers(), "one" in judge.text("#status")) == ([1], True)


def test_a_corrected_name_keeps_the_work(rating):
    rating.click("input[value='7']", 0, 1)
    rating.sign("مریم احمدی")
    rating.press("3", Keys.SPACE, Keys.ESCAPE)
    assert (rating.answers(), rating.find("#judge")[0].get_property("value")) == ([7, 7], "مریم")
    rating.sign("مریم احمدی", "#same-judge")
    rating.open_tab()
    assert [button.text for button in rating.find("#resume button")] == ["ادامهٔ کار \u2068مریم احمدی\u2069 (۲ از ۴)"]


def test_work_under_a_mistyped_name_joins_her_own_and_overwrites_none(rating):
    rating.click("input[value='7']", 0, 1)
    rating.open_tab()
    rating.sign("مرم")
    rating.click("input[value='2']", 1, 2)
    rating.sign("مریم", "#same-judge")
    assert rating.answers() == [7, 7, 2]


def test_namesakes_in_two_groups_keep_their_own_answers(persum, pipe, judge):
    judge.open(pipe(summaries(1)[:1], "study --questionnaire"))
    saved = []
    for group, value in (("teachers", 5), ("students", 2)):
        judge.sign("علی")
        judge.sign(group, field="#group")
        assert judge.answers() == []
        judge.click(f"input[value='{value}']")
        saved.append(judge.save())
        judge.find("#next-judge")[0].click()
    assert len({path.name.partition(".")[2] for path in saved}) == 2
    judge.sign("علی")
    judge.sign("teachers", field="#group")
    judge.click("input[value='6']", 0)
    judge.sign("lecturers", "#same-judge", field="#group")
    result = persum("stats", "--questionnaire", *saved, judge.save())
    firsts = [row[:2] for row in table(result, "by_question", "group", "mean", "question") if row[2] == "1"]
    assert firsts == [("lecturers", 6), ("students", 2)]


@pytest.fixture
def long_rating(pipe, judge):
    judge.open(pipe(summaries(8), "study --ratings"))
    judge.sign("one")
    judge.scroll_to(".question")
    return judge


@pytest.mark.parametrize("key", ["SPACE", "ARROW_DOWN", "ARROW_UP", "ARROW_LEFT"])
@pytest.mark.parametrize("by", ["digit", "click", "saving"])
def test_keys_that_scroll_rate_nothing(long_rating, by, key):
    if by == "digit":
        long_rating.press("3")
    else:
        long_rating.find(".scale label")[2].click()
    if by == "saving":
        long_rating.find("#save")[0].click()
    long_rating.press(getattr(Keys, key))
    assert long_rating.answers() == [3]


def test_space_after_a_click_keeps_the_pick(pipe, judge):
    judge.open(pipe(TEXTS, "study --ratio 0.5"))
    judge.sign("one")
    judge.find(".pick")[1].click()
    judge.press(Keys.SPACE)
    assert judge.answers() == [1]


def test_backspace_takes_back_the_digit_just_typed(long_rating):
    long_rating.click("input[value='6']", 1)
    long_rating.press("3", Keys.BACKSPACE, Keys.BACKSPACE)
    assert (long_rating.answers(), long_rating.current()) == ([6], 0)


@pytest.mark.parametrize("key", ["1", Keys.BACKSPACE, Keys.ARROW_DOWN], ids=["digit", "backspace", "arrow"])
def test_no_key_changes_a_rating_that_has_scrolled_away(long_rating, key):
    long_rating.click("input[value='6']")
    long_rating.find("input[value='6']")[0].send_keys(Keys.SHIFT)  # it has the focus, as after Tab
    assert long_rating.current() == 0
    long_rating.browser.execute_script("scrollBy(0, document.querySelector('.ends').getBoundingClientRect().top)")
    assert long_rating.current() == -1
    long_rating.press(key)
    assert long_rating.answers() == [6] * 16


def test_a_digit_answers_the_question_that_is_marked(long_rating):
    long_rating.press("3")
    long_rating.scroll_to(".question", 9, "start")
    assert long_rating.current() == 9
    long_rating.press("5")
    assert long_rating.find(".question:has(:checked)") == [long_rating.find(".question")[place] for place in (0, 9)]


def test_answers_that_0_2_0_left_in_a_browser_open_whole(pipe, judge):
    """The file is Chromium's storage after a judge, and someone without a name, used these three pages of 0.2.0."""
    judge.open(pipe(summaries(2), "study --ratings"))
    stored = json.loads((DATA / "0.2.0.browser.json").read_text("utf-8"))
    judge.browser.execute_script("Object.assign(localStorage, arguments[0])", stored)
    judge.reload()
    judge.sign("مریم")
    assert judge.answers() == [7, 7]
    judge.sign("علی", "#other-judge")
    assert judge.answers() == []
    (nameless,) = [button for button in judge.find("#resume button") if button.is_displayed()]
    nameless.click()
    judge.browser.switch_to.alert.accept()
    assert judge.answers() == [2, 2]

    judge.open(pipe(summaries(2), "study --questionnaire"))
    judge.sign("مریم")
    judge.find("#resume button")[0].click()
    assert (judge.answers(), judge.find("#group")[0].get_property("value")) == ([5, 5, 5], "teachers")

    judge.open(pipe({"id": "a", "sentences": ["یک", "دو", "سه", "چهار"]}, "study --ratio 0.5"))
    judge.sign("مریم")
    assert (judge.answers(), "۲ جمله را بردارید" in judge.text(".count")) == ([0, 1, 2, 3], True)
