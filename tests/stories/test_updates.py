import pytest

from persum_tools.core.document import Document
from persum_tools.pipeline.preparing import split
from persum_tools.stories.groups import GroupOptions, merge
from persum_tools.stories.headlines import choose_headline
from persum_tools.stories.updates import superseded

STORIES = GroupOptions(stories=True)


def story_of(*texts, dates=("1405/10/12 08:00", "1405/10/12 18:00", "1405/10/12 22:00"), titles=(None,) * 3):
    members = [
        Document(number, title, text, extra={"date": date})
        for number, (text, date, title) in enumerate(zip(texts, dates, titles, strict=False))
    ]
    split([story := merge("story", members, STORIES, titles[0])])
    return story


def outdated(story):
    return [story.sentences.texts[number] for number in sorted(superseded(story))]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("سیل در ساحل دریاچه دو کشته بر جای گذاشت.", "سیل در ساحل دریاچه چهل کشته بر جای گذاشت."),
        ("در این حادثه یک نفر جان باخت.", "شمار قربانیان به ۴۰ نفر رسید."),
        ("۵ تن از مسافران اتوبوس زخمی شدند.", "واژگونی اتوبوس ۱۲ مصدوم داشت."),
        ("زلزله ۵.۲ ریشتری کرمان را لرزاند.", "بامداد امروز زلزله ۵.۹ ریشتری استان کرمان را لرزاند."),
        ("مدرسه‌های تبریز فردا تعطیل است.", "مدرسه‌های تبریز فردا تعطیل نیست."),
        ("وزیر نفت استعفا داد.", "وزیر نفت استعفا را تکذیب کرد."),
        ("جادهٔ کوهستانی سفیدرود بسته شد.", "جادهٔ کوهستانی سفیدرود باز شد."),
        ("برق روستاهای شمال قطع شد.", "برق روستاهای شمال استان دوباره وصل شد."),
        ("کوهنورد جوان تبریزی در دماوند گرفتار شد.", "کوهنورد جوان تبریزی که در دماوند گرفتار شده بود، نجات یافت."),
        ("علی رضایی سرمربی تیم ملی شد.", "حسن کریمی سرمربی تیم ملی شد."),
    ],
)
def test_a_later_article_corrects_numbers_names_and_claims(earlier, later):
    assert outdated(story_of(f"{earlier} هوا سرد بود.", later)) == [earlier]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("سیل چهل کشته داد.", "سیل ۴۰ کشته داد."),
        ("سیل دو کشته داد.", "سیل ۳۰ زخمی داد."),
        ("سیل دو کشته داد.", "سیل در شرق دو کشته داد. در غرب پنج نفر کشته شدند."),
        ("جادهٔ کوهستانی سفیدرود بسته شد.", "فرودگاه شهر باز شد."),
        ("برف راه ۱۲۰ روستا را بست.", "برق ۳۰ روستا قطع شد."),
        ("مدرسه‌های تبریز تعطیل شد.", "مدرسه‌های ارومیه تعطیل شد. در تبریز هم برف آمد."),
    ],
)
def test_what_both_can_say_stands(earlier, later):
    assert outdated(story_of(earlier, later)) == []


@pytest.mark.parametrize("dates", [("1405/01/12", "1405/10/12"), ("1405/10/12", "1405/10/12"), (None, "1405/10/12")])
def test_only_a_report_that_follows_closely_is_an_update(dates):
    assert outdated(story_of("سیل دو کشته داد.", "سیل چهل کشته داد.", dates=dates)) == []


def test_the_last_of_several_updates_holds_and_replaces_the_copy_it_corrects():
    story = story_of(*(f"سیل {toll} کشته داد. راه روستاها بسته است." for toll in ("دو", "ده", "چهل")))
    assert superseded(story) == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("titles", "selected", "headline"),
    [
        (["برف آمد", "راه‌ها بسته شد"], [0], 0),
        (["برف آمد", "راه‌ها بسته شد"], [1], 1),
        (["برف آمد", "راه‌ها بسته شد"], [0, 1], 0),
        (["برف دو کشته داد", "برف چهل کشته داد"], [0, 1], 1),
    ],
)
def test_the_headline_is_a_quoted_articles_and_not_out_of_date(titles, selected, headline):
    story = story_of("برف سنگین بارید.", "جاده‌ها را بستند.", titles=titles)
    story.selected = selected
    choose_headline(story)
    assert story.title == titles[headline]


def test_an_articles_first_sentence_falls_with_its_title():
    titles = ["برف جاده‌های کوهستانی را بست", "جاده‌های کوهستانی پس از برف باز شد"]
    story = story_of("کولاک پنج راه را از کار انداخت. هوا سرد بود.", "راهداران کارشان را تمام کردند.", titles=titles)
    assert outdated(story) == ["کولاک پنج راه را از کار انداخت."]
