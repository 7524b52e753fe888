"""What --state reports, and what it does not. The sample news is model-written."""

import random
import resource
import shutil
import signal
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from persum_tools.core.document import Document
from persum_tools.pipeline.edition import make_edition
from persum_tools.pipeline.summarizing import Pipeline
from persum_tools.stories.articles import copies_of
from persum_tools.stories.groups import GroupOptions, group
from persum_tools.stories.memory import Memory
from persum_tools.stories.state import State
from tests.support import DATA, ENVIRONMENT, NEWS, read_jsonl, to_jsonl, wait_until

FIRST_DAY = datetime(2024, 3, 1, 8, tzinfo=UTC)
NOTICE = "مدرسه‌های شهر فردا به دلیل آلودگی هوا تعطیل است."
STOCK = "برای دیدن ویدیو روی پیوند زیر بزنید."


def article(name, day, text, title=None, outlet="پیک"):
    date = (FIRST_DAY + timedelta(days=day)).isoformat()
    return Document(name, title, text, extra={"date": date, "outlet": outlet})


@pytest.fixture
def morning(tmp_path):
    """Make a digest whose format lists the headlines past the top, and return its edition."""

    def run(articles, **flags):
        flags = {"words": 60} | flags

        def summarize(stories, briefs):
            Pipeline(flags).summarize(stories, briefs)
            return stories

        stories = group(articles, GroupOptions(stories=True))
        with closing(State(str(tmp_path / "state"))) as state:
            memory = Memory(state, stories)
            edition = make_edition(stories, flags, summarize, memory=memory)
            memory.remember(edition.stories, edition.listed)
            state.commit()
        return edition

    return run


def shown(edition):
    sources = [source for story in edition.stories + edition.listed for source in story.sources]
    return [name for source in sources for name in (source.id, *(copy["id"] for copy in copies_of(source)[1:]))]


@pytest.mark.parametrize("keeps_old", [False, True])
@pytest.mark.parametrize(
    ("earlier", "later", "news"),
    [
        (
            "مدیر شرکت ساختمانی آفتاب به اتهام کلاهبرداری از خریداران بازداشت شد.",
            "مدیر شرکت ساختمانی آفتاب که به اتهام کلاهبرداری از خریداران بازداشت شده بود، تبرئه شد. هوا ابری بود.",
            "تبرئه",
        ),
        ("جادهٔ کوهستانی سفیدرود امروز بسته شد.", "جادهٔ کوهستانی سفیدرود امروز باز شد.", "باز شد"),
        ("وزیر راه برای درمان به بیمارستان پایتخت رفت.", "وزیر راه در بیمارستان پایتخت درگذشت.", "درگذشت"),
        ("شورا افزایش کرایه را تصویب کرد.", "شورا افزایش کرایه را تصویب کرد. اما فرمانداری آن را باطل کرد.", "باطل"),
        (NOTICE, NOTICE, "تعطیل"),
    ],
)
def test_a_turn_of_events_and_a_notice_issued_again_are_told(morning, earlier, later, news, keeps_old):
    old = article("old", 0, earlier)
    morning([old])
    edition = morning([old, article("new", 1, later)] if keeps_old else [article("new", 1, later)])
    assert shown(edition) == ["new"]
    assert news in edition.stories[0].summary


def test_a_new_title_over_old_words_shows_as_a_headline(morning):
    morning([article("bridge", 0, STOCK, "پل تازه باز شد")])
    edition = morning([article("fire", 0.1, STOCK, "آتش بازار مهار شد"), article("post", 0.2, STOCK, "استاندار رفت")])
    assert {(story.title, story.summary) for story in edition.stories} == {
        ("آتش بازار مهار شد", ""),
        ("استاندار رفت", ""),
    }


def test_a_reprint_under_a_reworded_title_is_old(morning):
    morning([article("first", 0, NOTICE, "مدرسه‌ها تعطیل است")])
    assert shown(morning([article("copy", 1, f"به گزارش ایسنا، {NOTICE}", "آلودگی هوا", outlet="دیگر")])) == []


def test_what_a_query_or_an_unlisted_top_kept_back_has_its_turn(morning):
    news = [article("school", 0, NOTICE), article("bridge", 0, "پل تازهٔ رودخانه باز شد.")]
    assert shown(morning(news, query="پل")) == ["bridge"]
    assert sorted(shown(morning([*news, article("snow", 1, "برف سنگین بارید.")]))) == ["school", "snow"]


def test_a_retry_that_has_lost_the_oldest_article_gives_the_rest_again(morning, tmp_path):
    news = [article("school", 0, NOTICE), article("bridge", 1, "پل تازهٔ رودخانه باز شد.")]
    morning(news)
    assert shown(morning(news[1:])) == ["bridge"]
    with closing(sqlite3.connect(tmp_path / "state")) as database, database:
        database.execute("UPDATE latest_input SET clock = clock - 24 * 3600")
    assert shown(morning(news[1:])) == []


def test_an_article_dated_in_the_future_does_not_flush_the_state(morning):
    old = article("school", 0, NOTICE)
    morning([old])
    for day in range(1, 10):
        morning([article(day, day, f"نرخ{day} بالا رفت."), article("wrong", 20_000, "پل تازه باز شد.")])
    assert shown(morning([old, article("snow", 10, "برف سنگین بارید.")])) == ["snow"]


def random_mornings(chance):
    """Yield each morning's feed, and the ids of its new articles that are no reprints."""
    words = sorted({word for record in read_jsonl(NEWS) for word in record["text"].split() if word.isalpha()})
    words = [word for word in words if len(word) > 3]

    def sentence():
        return " ".join(chance.sample(words, 7)) + " شد."

    published, originals = [], []
    for day in range(8):
        new = []
        for number in range(chance.randint(2, 6)):
            name, time = f"{day}-{number}", day + number / 100
            earlier = [own for own in originals if int(own.id.split("-")[0]) in range(day - 3, day)]
            kind = (
                chance.choice(["new", "stock", "edit", "sequel", "retitled", "again", "reprint"]) if number else "new"
            )
            base = earlier and chance.choice(earlier)
            if kind == "stock":
                one = article(name, time, STOCK, sentence())
            elif kind == "new" or not base:
                one = article(name, time, f"{sentence()} {sentence()}", chance.choice([None, sentence()]))
            elif kind == "edit":
                one = article(name, time, f"{base.text} اما {sentence()}", base.title, base.extra["outlet"])
            elif kind == "sequel":
                recalled = base.text.partition(".")[0]
                one = article(name, time, f"{recalled}ه بود، {sentence()}", sentence(), chance.choice(["پیک", "دیگر"]))
            elif kind == "retitled":
                one = article(name, time, base.text, sentence(), base.extra["outlet"])
            elif kind == "again":
                one = article(name, time, base.text, base.title, base.extra["outlet"])
            else:
                published.append(article(name, time, base.text, base.title, outlet=f"بازنشر {name}"))
                continue
            published.append(one)
            originals.append(one)
            new.append(name)
        window = chance.choice([0, 1, 8])
        yield [own for own in published if int(own.id.split("-")[0]) >= day - window], new


@pytest.mark.parametrize("seed", range(12))
def test_every_article_that_is_no_reprint_is_shown_exactly_once(morning, seed):
    chance, times_shown, expected = random.Random(seed), Counter(), []
    for feed, new in random_mornings(chance):
        flags = chance.choice([{}, {"top": 1}, {"top": 3}])
        today = shown(morning(feed, **flags))
        if chance.random() < 0.3:
            assert shown(morning(feed, **flags)) == today
        assert set(new) <= set(today)
        times_shown.update(today)
        expected += new
    assert {name: times_shown[name] for name in expected} == dict.fromkeys(expected, 1)


def test_a_state_of_release_0_2_knows_its_posts_and_lets_a_later_notice_through(pipe, tmp_path):
    """Release 0.2.0 made the file from these two records, with --top 1 --format html."""
    state = shutil.copy(DATA / "0.2.0.posts.state", tmp_path)
    old = [
        {"id": "notice", "date": "2024-03-01T08:00", "text": NOTICE},
        {"id": "post", "date": "2024-03-01T09:00", "text": "🔴 فوری / پل تازهٔ رودخانه باز شد @city_news"},
    ]
    command = f"summarize --stories --state {state} --format jsonl"
    assert len(pipe(old, command).records) == 2  # a retry of that run
    story = pipe([*old, old[0] | {"id": "again", "date": "2024-03-02T08:00"}], command).record
    assert [source["id"] for source in story["sources"]] == ["again"]


def test_a_run_that_waits_for_the_state_ends_on_sigterm(persum, tmp_path):
    state, output = tmp_path / "state", tmp_path / "out" / "digest.md"
    output.parent.mkdir()
    persum("summarize", NEWS, "--stories", "--state", state)
    with closing(sqlite3.connect(state)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        command = ["persum-summarize", NEWS, "--stories", "--state", state, "-o", output]
        with subprocess.Popen(command, env=ENVIRONMENT) as waiting:
            try:
                wait_until(lambda: state in [own.resolve() for own in Path(f"/proc/{waiting.pid}/fd").iterdir()])
                waiting.send_signal(signal.SIGTERM)
                assert waiting.wait(60)
            finally:
                waiting.kill()
    assert not list(output.parent.iterdir())


def test_if_the_state_cannot_be_written_the_output_stays(persum, tmp_path):
    state, output = tmp_path / "state", tmp_path / "digest.txt"
    persum("summarize", "--stories", "--state", state, "-o", output, stdin=[{"text": NOTICE}])
    before = output.read_bytes(), state.read_bytes()
    room = len(before[1])  # the digest fits in a file of this size, and the grown state does not
    many = to_jsonl([{"text": f"نرخ{number} بالا رفت."} for number in range(300)])
    failed = subprocess.run(
        ["persum-summarize", "--stories", "--state", state, "-o", output],
        input=many,
        env=ENVIRONMENT,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2 * room, 2 * room)),
        check=False,
    )
    assert (failed.returncode, b"as the state" in failed.stderr) == (1, True)
    assert (output.read_bytes(), state.read_bytes()) == before


def test_a_model_is_asked_only_about_shown_stories_and_its_failure_changes_nothing(persum, tmp_path):
    state, output, calls = tmp_path / "state", tmp_path / "digest.md", tmp_path / "calls"
    command = ["summarize", "--stories", "--top", "2", "--state", state, "-o", output]
    persum(*command, stdin=[{"text": NOTICE}])
    before = output.read_bytes(), state.read_bytes()
    (model := tmp_path / "model").write_text(f"#!/bin/sh\nprintf '%s\\n' \"$(cksum)\" >>{calls}\nexit 1\n")
    model.chmod(0o755)
    persum(*command, NEWS, "--llm", model, status=1)
    assert 1 <= len(set(calls.read_text().splitlines())) <= 2
    assert (output.read_bytes(), state.read_bytes()) == before
