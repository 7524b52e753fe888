import os
import signal
import sqlite3
import subprocess
from datetime import date, timedelta

import pytest

from tests.support import ENVIRONMENT, NEWS, read_jsonl, to_jsonl, wait_until

RECORDS = read_jsonl(NEWS)
SNOW, METRO, SAFFRON, LIBRARY = RECORDS[:3], RECORDS[3:5], RECORDS[5:7], RECORDS[7:]
FLOOD = "سیل در ساحل شرقی دریاچه {} کشته بر جای گذاشت. امدادگران از بامداد در روستاها هستند. راه دو روستا بسته است."
MORNING = {"id": "morning", "date": "1405/10/12 08:00", "title": "سیل دو کشته داد", "text": FLOOD.format("دو")}
EVENING = {"id": "evening", "date": "1405/10/12 18:00", "title": "سیل چهل کشته داد", "text": FLOOD.format("چهل")}


def members(result):
    return [[source["id"] for source in story["sources"]] for story in result.records]


@pytest.fixture
def state(tmp_path):
    return tmp_path / "news.state"


@pytest.fixture
def morning(pipe, state):
    return lambda records, flags="--format jsonl": pipe(records, f"summarize --stories --state {state} {flags}")


def test_outlets_count_before_articles(pipe):
    records = [record | {"outlet": "یک"} for record in SNOW] + [record | {"outlet": record["id"]} for record in METRO]
    assert members(pipe(records + LIBRARY, "summarize --stories --top 1 --format jsonl")) == [["metro-1", "metro-2"]]


def test_an_update_is_no_reprint_and_the_later_toll_is_given(pipe):
    stale_copy = MORNING | {"id": "copy", "date": "1405/10/12 20:00", "text": f"به گزارش ایسنا، {MORNING['text']}"}
    story = pipe([MORNING, EVENING, stale_copy], "summarize --stories --words 40 --format jsonl").record
    assert [(source["id"], len(source.get("reprints", ()))) for source in story["sources"]] == [
        ("morning", 1),
        ("evening", 0),
    ]
    assert (story["title"], "چهل کشته" in story["summary"], "دو کشته" in story["summary"]) == (
        EVENING["title"],
        True,
        False,
    )


def test_a_query_keeps_only_its_stories_also_in_a_pipe(pipe):
    found = pipe(NEWS, "summarize --stories --query زعفران --format jsonl")
    assert members(found) == [["saffron-1", "saffron-2"]]
    assert pipe(NEWS, "group --stories", "summarize --query زعفران --format jsonl").records == found.records
    assert pipe(NEWS, "summarize --stories --query آتشفشان").text == ""


def test_watched_subjects_come_first_besides_the_top(pipe, tmp_path):
    (watch := tmp_path / "watch").write_text("# a note\nکتاب | كتابخانه\n\nآتشفشان\nآسانسور\n", "utf-8-sig")
    flags = f"summarize --stories --top 1 --watch {watch}"
    library, metro, snow = pipe(NEWS, f"{flags} --format jsonl").records
    assert (library["watched"], metro["watched"], "watched" in snow) == (["کتاب"], ["آسانسور"], False)
    assert "آسانسور" in metro["summary"]
    for output in ("text", "md", "html"):
        page = pipe(NEWS, f"{flags} --format {output}").text
        assert page.index("آتشفشان") < page.index("خبری دربارهٔ این موضوع نیست") < page.rindex("مهم‌ترین خبرها")


@pytest.mark.parametrize(
    ("line", "watched"), [("یورو، دلار", ["یورو"]), ("یورو, دلار", ["یورو"]), ("بانک یورو، دلار و ین", None)]
)
def test_a_comma_parts_a_subjects_names(pipe, tmp_path, line, watched):
    (watch := tmp_path / "watch").write_text(line, "utf-8")
    record = pipe({"text": "دلار گران شد."}, f"summarize --watch {watch} --format jsonl").record
    assert record.get("watched") == watched


def test_a_mention_that_is_unclear_alone_comes_with_its_context(pipe, tmp_path):
    (watch := tmp_path / "watch").write_text("دلار", "utf-8")
    text = "طرح تازهٔ راه‌آهن آغاز شد.\nباران تندی بارید.\nاین طرح صد دلار خرج دارد."
    summary = pipe({"text": text}, f"summarize --watch {watch} --sentences 2 --format jsonl").record["summary"]
    assert summary == "طرح تازهٔ راه‌آهن آغاز شد.\nاین طرح صد دلار خرج دارد."


def test_a_users_own_fields_are_kept(pipe, state, tmp_path):
    (watch := tmp_path / "watch").write_text("باران")
    own = {"text": "برف آمد.", "watched": ["me"], "continuing": "yes"}
    record = pipe(own, f"summarize --watch {watch} --state {state} --format jsonl").record
    assert (record["original_watched"], record["original_continuing"], "watched" in record) == (["me"], "yes", False)


def test_articles_are_known_by_content_and_a_story_continues(morning):
    first = morning(SNOW[:1] + LIBRARY)
    assert [story["continuing"] for story in first.records] == [False, False]
    retyped = [record | {"id": "other", "text": record["text"].replace("ی", "ي")} for record in SNOW[:1] + LIBRARY]
    second = morning(retyped + SNOW[2:] + METRO)
    assert members(second) == [["metro-1", "metro-2"], ["snow-3"]]
    assert [story["continuing"] for story in second.records] == [False, True]


def test_a_story_continues_without_any_old_article_and_says_only_what_changed(morning):
    assert "دو کشته" in morning([MORNING], "--ratio 1").text
    story = morning([EVENING], "--ratio 1 --format jsonl").record
    assert (story["continuing"], story["summary"]) == (True, "سیل در ساحل شرقی دریاچه چهل کشته بر جای گذاشت.")


@pytest.mark.parametrize("method", ["--learned", "--lead"])
def test_no_line_comes_twice(morning, method):
    told = morning(SNOW[:1], f"{method} --format jsonl").record["summary"].split("\n")
    longer = SNOW[0] | {"text": SNOW[0]["text"].replace("انتهای پیام/", "برف سقف سه خانهٔ روستایی را فرو ریخت.")}
    later = morning([longer], f"{method} --ratio 1 --format jsonl").record["summary"].split("\n")
    assert told
    assert later == ["برف سقف سه خانهٔ روستایی را فرو ریخت."]


def test_the_same_input_gives_the_same_digest(morning):
    days = [SNOW[:1] + METRO, SNOW + METRO + SAFFRON]
    pages = [morning(day, "--format html").output for day in days]
    assert [morning(day, "--format html").output for day in days[::-1]] == pages[::-1]


@pytest.mark.parametrize(("output", "later"), [("html", []), ("text", [["metro-1", "metro-2"]])])
def test_a_story_below_the_top_counts_as_reported_only_where_it_was_listed(morning, output, later):
    morning(SNOW + METRO, f"--top 1 --format {output}")
    assert members(morning(SNOW + METRO + LIBRARY)) == [*later, ["library-1"]]


def test_a_failed_run_changes_nothing(persum, morning, state, tmp_path):
    morning(LIBRARY)
    before = state.read_bytes()
    persum("summarize", "--stories", "--state", state, stdin=to_jsonl(SNOW) + b"{broken\n", status=1)
    persum("summarize", "--stories", "--state", state, "-o", "/dev/full", stdin=SNOW, status=1)
    assert state.read_bytes() == before


def test_a_killed_run_changes_nothing_and_a_second_run_waits_for_it(morning, state, tmp_path):
    morning(LIBRARY)
    (long := tmp_path / "long.jsonl").write_bytes(to_jsonl([*RECORDS, {"text": "واژه " * 100_000}]))
    command = ["persum-summarize", "--stories", "--state", state, "--format", "jsonl"]
    with subprocess.Popen([*command, long], stdout=subprocess.PIPE, env=ENVIRONMENT) as first:  # it fills the pipe
        wait_until(state.with_name("news.state-journal").exists)
        with subprocess.Popen([*command, NEWS], stdout=subprocess.PIPE, env=ENVIRONMENT) as second:
            os.kill(first.pid, signal.SIGKILL)
            assert second.communicate()[0].count(b"\n") == 3
    assert second.returncode == 0


def test_old_entries_are_forgotten_unless_still_in_the_input(morning, state):
    for week in range(14):
        day = date(2020, 1, 1) + timedelta(weeks=week)
        result = morning([LIBRARY[0] | {"date": "2019-12-01"}, {"date": str(day), "text": f"نرخ{week} بالا رفت."}])
        assert len(result.records) == (1 if week else 2)
    database = sqlite3.connect(state)
    assert database.execute("SELECT count(*) FROM copies").fetchone() == (8,)
    database.close()


@pytest.mark.parametrize(
    ("statement", "message"),
    [("PRAGMA user_version = 99", "newer PerSum"), ("PRAGMA application_id = 0", "another program's")],
)
def test_a_database_that_is_not_ours_is_left_alone(persum, morning, state, statement, message):
    morning(LIBRARY)
    database = sqlite3.connect(state)
    database.execute(statement)
    database.close()
    before = state.read_bytes()
    assert message in persum("summarize", NEWS, "--state", state, status=1).errors
    assert state.read_bytes() == before


def test_misplaced_states_and_options_are_refused(persum, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("These are notes, not a database. " * 9)
    for arguments, message in [
        ([NEWS, "--state", notes], "not a database"),
        ([NEWS, "--state", tmp_path / "absent" / "state"], "a folder that you can write to"),
        ([tmp_path, "--state", tmp_path / "state"], "input folder"),
        ([NEWS, "--state", tmp_path / "both", "-o", tmp_path / "both"], "would replace"),
        ([NEWS, "--story-threshold", "0.1"], "add --stories"),
        ([NEWS, "--all", "--topics", notes], "add --qrels"),
    ]:
        result = persum("summarize", *arguments, status=None)
        assert result.status
        assert message in result.errors
