"""Subjects, speakers and posts in a digest. The sample news is model-written."""

import pytest

from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.pipeline.edition import make_edition
from persum_tools.pipeline.summarizing import Pipeline
from persum_tools.stories.groups import GroupOptions, group
from tests.support import NEWS, read_jsonl

SNOW, METRO = read_jsonl(NEWS)[:3], read_jsonl(NEWS)[3:5]
ASIDE = SNOW[2] | {"text": SNOW[2]["text"] + "\nیک گروه امدادی از آلمان هم به منطقه رفت."}
MENTIONS = {"id": "mentions", "title": "موزه باز شد", "text": "موزهٔ فرش باز شد. سفیر آلمان در مراسم بود."}
ABOUT = {"id": "about", "title": "آلمان نرخ بهره را کم کرد", "text": "نرخ بهره در آلمان نیم درصد کم شد."}
ALSO_ABOUT = {"id": "also", "title": "والیبال آلمان باخت", "text": "تیم والیبال آلمان در فینال شکست خورد."}


def edition_of(records, watch=None, asked=None, **flags):
    def summarize(stories, briefs):
        if asked is not None:
            asked.extend(stories)
        Pipeline(flags).summarize(stories, briefs)
        return stories

    stories = group([to_document(dict(record), Origin()) for record in records], GroupOptions(stories=True))
    return make_edition(stories, flags, summarize, watch=watch)


def first_ids(stories):
    return [story.sources[0].id for story in stories]


def test_a_big_story_stays_on_top_with_its_main_news_and_the_subject_points_to_it():
    edition = edition_of([*SNOW[:2], ASIDE, MENTIONS], ["آلمان"], top=1, sentences=1)
    ((subject,), (snow,)) = edition.subjects, edition.top
    assert "برف" in snow.summary
    assert [(own.story, own.line, own.article) for own in subject.elsewhere] == [
        (snow, "یک گروه امدادی از آلمان هم به منطقه رفت.", 2)
    ]
    assert first_ids(subject.stories) == ["mentions"]


def test_stories_about_a_subject_come_first_and_only_those_within_the_top_are_summarized():
    asked = []
    edition = edition_of([MENTIONS, ABOUT, ALSO_ABOUT, *SNOW, *METRO], ["آلمان", "آتشفشان"], asked, top=2, words=30)
    germany, _ = edition.subjects
    assert (sorted(first_ids(germany.stories)), first_ids(germany.passing)) == (["about", "also"], ["mentions"])
    assert (asked, len(germany.articles), edition.unmatched) == (edition.stories, 3, ["آتشفشان"])


@pytest.mark.parametrize("flags", [{"words": 5}, {"words": 60}, {"sentences": 1, "method": "lead"}])
def test_a_story_that_is_shown_for_a_subject_shows_the_mention(flags):
    assert "آلمان" in edition_of([MENTIONS], ["آلمان"], **flags).stories[0].summary
    if "method" not in flags:
        assert "آلمان" in edition_of([MENTIONS], query="آلمان", **flags).stories[0].summary


def test_a_query_and_a_watch_list_find_the_same_stories():
    records, subject = [MENTIONS, ABOUT, ALSO_ABOUT], "آلمان -والیبال"
    assert first_ids(edition_of(records, query=subject).stories) == ["about", "mentions"]
    assert first_ids(edition_of(records, [subject]).subjects[0].stories) == ["about", "mentions"]


def test_no_match_is_said_on_stderr(persum):
    result = persum("summarize", "--stories", "--query", "سفیر فرش", stdin=[MENTIONS])
    assert (result.text, "no article matches «سفیر فرش»" in result.errors) == ("", True)


def test_a_speaker_and_a_query_keep_what_that_speaker_said_of_that_subject():
    records = [
        {"id": "on", "text": "ظریف گفت: برجام هنوز زنده است.\nسخنگوی دولت گفت: برجام سودی نداشت."},
        {"id": "off", "text": "ظریف گفت: فردا به مسکو سفر خواهم کرد.\nروزنامه‌های روس از برجام نوشتند."},
        {"id": "other", "text": "نمایندهٔ شیراز گفت: ظریف دربارهٔ برجام باید به مجلس پاسخ دهد."},
    ]
    records = [record | {"date": f"2024-0{month}-01"} for month, record in enumerate(records, 1)]
    told = "\n".join(story.summary for story in edition_of(records, speaker="ظریف", words=60).stories)
    assert sorted(told.split("\n")) == ["ظریف گفت: برجام هنوز زنده است.", "ظریف گفت: فردا به مسکو سفر خواهم کرد."]
    (story,) = edition_of(records, speaker="ظریف", query="برجام").stories
    assert story.summary == "ظریف گفت: برجام هنوز زنده است."


def test_a_story_of_posts_is_told_from_its_fullest_latest_post():
    texts = [
        "⚽️ گل اول سپیدرود به ملوان در دقیقه ۱۰ ثبت شد\n@sport_one",
        "🔥 کفش با تخفیف و ارسال رایگان\nجهت سفارش پیام دهید @shoes",
        "⚽️ ملوان گل مساوی را به سپیدرود زد\n@sport_two",
        "🔴 ملوان با سه گل سپیدرود را شکست داد\n🔹 ملوان با این برد به صدر جدول لیگ رسید\n"
        "🔹 سپیدرود گل اول بازی را زده بود و در نیمهٔ دوم ده نفره شد\n✅ @sport_one خبر ورزش",
    ]
    posts = [{"id": n, "date": f"2024-03-01T18:{10 + 10 * n}", "text": text} for n, text in enumerate(texts)]
    (story,) = edition_of(posts, words=20).stories
    assert story.title == "ملوان با سه گل سپیدرود را شکست داد"
    assert ("شکست داد" in story.summary, "دقیقه ۱۰" in story.summary) == (True, False)
    assert story.sources[-1].extra["as_posted"]["text"] == texts[-1]


def test_a_story_that_has_taken_a_turn_tells_of_it():
    (story,) = edition_of(SNOW, words=30).stories
    assert ("باز" in story.title, "باز کردند" in story.summary, "را بست و" in story.summary) == (True, True, False)


def test_a_plain_summary_of_a_post_has_no_bullet_or_signature(persum, tmp_path):
    (post := tmp_path / "post.txt").write_text("🔴 ترامپ:\n\n🔹 توافق بسیار نزدیک است\n\n✅ @city_news", "utf-8")
    record = persum("summarize", post, "--words", "20", "--format", "jsonl").record
    assert (record["summary"].rstrip("."), record["speakers"]) == ("ترامپ: توافق بسیار نزدیک است", ["ترامپ"])


UNRELATED = [
    "موزهٔ فرش تبریز پس از مرمت گنبد بازگشایی شد",
    "تیم هندبال بانوان جام قهرمانی آسیا را برد",
    "برداشت زعفران خراسان امسال رکورد تازه‌ای زد",
    "پلنگ زخمی جنگل گلستان درمان و رها گردید",
    "ماهوارهٔ سنجشی دانشگاه شریف به مدار رسید",
    "ارکستر سمفونیک نوجوانان کنسرت خیریه برپا کرد",
]


def mentions_of(names):
    return [{"id": news, "title": news, "text": f"{news}. {names} هم بود."} for news in UNRELATED]


def test_passing_mentions_are_only_listed_where_a_story_is_about_the_subject():
    edition = edition_of([*mentions_of("آلمان"), ABOUT], ["آلمان"], top=0, per_subject=8)
    (germany,) = edition.subjects
    assert (first_ids(germany.stories), len(germany.passing), edition.listed) == (["about"], 6, germany.passing)


def test_passing_mentions_are_summarized_and_marked_where_they_are_all_the_news():
    (germany,) = edition_of(mentions_of("آلمان"), ["آلمان"], top=4).subjects
    assert (len(germany.stories), len(germany.in_passing), len(germany.passing)) == (4, 4, 2)


def test_a_query_keeps_its_passing_mentions_and_marks_them(persum):
    digest = persum("summarize", "--stories", "--top", "8", "--query", "آلمان", stdin=[MENTIONS, ABOUT]).text
    assert [("اشاره به موضوع" in line) for line in digest.split("\n") if line.startswith("#")] == [False, True]


def test_watching_a_subject_does_not_hide_a_top_story_that_mentions_it():
    edition = edition_of([MENTIONS, ABOUT], ["آلمان"], top=1)
    assert (first_ids(edition.top), edition.subjects[0].elsewhere, edition.listed) == (["mentions"], [], [])


@pytest.mark.parametrize(("output", "is_listed"), [("text", False), ("md", True), ("html", True)])
def test_every_format_owns_up_to_passing_mentions_and_the_state_keeps_those_it_only_counts(
    persum, tmp_path, output, is_listed
):
    (watch := tmp_path / "watch").write_text("آلمان", "utf-8")
    command = ["summarize", "--stories", "--state", tmp_path / "state"]
    flags = ["--watch", watch, "--top", "0", "--per-subject", "3", "--format", output]
    digest = persum(*command, *flags, stdin=[MENTIONS, ABOUT]).text
    assert ("اشاره‌های گذرا" in digest, "موزه باز شد" in digest) == (True, is_listed)
    assert ("موزه" in persum(*command, stdin=[MENTIONS, ABOUT, ALSO_ABOUT]).text) is not is_listed


def test_subjects_have_a_cap_of_their_own(persum):
    edition = edition_of([ABOUT, ALSO_ABOUT, *SNOW], ["آلمان"], top=0, per_subject=1)
    assert (len(edition.stories), len(edition.subjects[0].others), edition.top) == (1, 1, [])
    assert len(edition_of([ABOUT, ALSO_ABOUT, MENTIONS, *SNOW], ["آلمان"], top=0).stories) == 3
    assert "add --watch" in persum("summarize", NEWS, "--per-subject", "1", status=2).errors


def test_a_subject_has_few_pointers_to_other_sections():
    germany, china = edition_of(mentions_of("آلمان و چین"), ["آلمان", "چین"], top=24).subjects
    assert (len(germany.stories), len(china.elsewhere)) == (6, 4)
    germany, china = edition_of(mentions_of("آلمان و چین"), ["آلمان", "چین"], top=2).subjects
    assert (len(china.stories), len(germany.passing), len(germany.elsewhere)) == (2, 2, 2)


def test_a_story_goes_to_the_subject_on_which_it_says_most():
    record = {"title": "صادرات چین به آلمان", "text": "صادرات چین رشد کرد. کارخانه‌های چین پرکارند. چین خشنود است."}
    germany, china = edition_of([record], ["آلمان", "چین"], top=0).subjects
    assert (len(china.stories), [own.line for own in germany.elsewhere]) == (1, [""])


def test_an_article_that_keeps_naming_the_subject_comes_before_a_caption_with_it_in_the_title():
    caption = {"id": "caption", "title": "نمای ساختمان بانک مرکزی در شب", "text": "عکس‌های تازه را ببینید."}
    report = {
        "id": "report",
        "title": "عملیات بازار باز آغاز می‌شود",
        "text": "همایش بانکداری امروز برگزار شد. بانک مرکزی از مهر اوراق دولتی می‌خرد. "
        "نرخ سود را هم بانک مرکزی از همین راه تعیین خواهد کرد. اضافه‌برداشت از بانک مرکزی وثیقه می‌خواهد.",
    }
    (bank,) = edition_of(
        [caption | {"date": "2024-01-01"}, report | {"date": "2024-03-01"}], ["بانک مرکزی"], top=0
    ).subjects
    assert (first_ids(bank.stories), bank.in_passing) == (["report", "caption"], set())


def test_a_pointer_names_its_speaker():
    speech = "\nنگار راد، استاندار البرز، گفت: برف‌روبی ادامه دارد.\nوی افزود: یک گروه امدادی از آلمان به منطقه رفت."
    edition = edition_of([*SNOW[:2], SNOW[2] | {"text": SNOW[2]["text"] + speech}], ["آلمان"], top=1, sentences=1)
    (pointer,) = edition.subjects[0].elsewhere
    assert ("آلمان" in pointer.line, "استاندار" in pointer.line, "وی " in pointer.line) == (True, True, False)


def test_a_pointer_does_not_repeat_a_line_of_its_story():
    edition = edition_of(SNOW, ["راهداران"], top=1, words=60)
    assert "راهداران" in edition.top[0].summary
    assert [own.line for own in edition.subjects[0].elsewhere] == [""]


PRESS_CONFERENCE = {
    "title": "سهمیهٔ سوخت تاکسی‌ها دو برابر می‌شود",
    "text": "نگار راد، سخنگوی دولت، در نشست خبری گفت: فرارسیدن بهار را به همهٔ خبرنگاران و مردم تبریک می‌گویم.\n"
    "وی افزود: سهمیهٔ سوخت تاکسی‌ها از اول خرداد دو برابر می‌شود.\n"
    "وی ادامه داد: نمایشگاه کتاب امسال در مصلا برپا خواهد شد.\n"
    "وی گفت: بهای بنزین امسال تغییر نمی‌کند.\n"
    "وی افزود: ذخیرهٔ بنزین کشور برای سه ماه کافی است.\n"
    "وی گفت: واردات بنزین در زمستان متوقف شده است.",
}


@pytest.mark.parametrize("words", [15, 30])
def test_a_press_conference_is_told_by_its_news_on_the_subject(words):
    (story,) = edition_of([PRESS_CONFERENCE], ["بنزین"], top=0, words=words).stories
    assert [word in story.summary for word in ("دو برابر", "بنزین", "تبریک", "کتاب")] == [True, True, False, False]
    assert not story.summary.startswith("وی")


def test_a_speakers_story_counts_only_the_outlets_that_quote_them():
    quote = "\nنگار راد گفت: همهٔ راه‌ها تا ظهر باز می‌شود."
    records = [record | {"outlet": record["id"]} for record in [*SNOW[:2], SNOW[2] | {"text": SNOW[2]["text"] + quote}]]
    (story,) = edition_of(records, speaker="نگار راد", words=30).stories
    assert ([source.id for source in story.sources], "تا ظهر" in story.summary) == (["snow-3"], True)
